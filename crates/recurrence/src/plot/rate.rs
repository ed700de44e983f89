//! The threshold that gives a recurrence rate: an order statistic of distances never stored.
//!
//! A sample of pairs brackets the answer. A pass over the rows counts the pairs below the bracket
//! and sorts those inside it into bins; the bin that holds the answer is the next bracket. The
//! sample affects only the speed.

use std::ops::Range;

use entrograph_core::{Control, Result, Seed};
use entrograph_neighbors::bitset::{BitPositions, count_bits};
use entrograph_numerics::simd::level;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use crate::grid::Grid;
use crate::states::{Ball, States};
use crate::sweep::in_blocks;

const BINS: usize = 8192;
const MAX_SAMPLE: f64 = 1e6;

/// The smallest threshold at which at least `rate` of the cells that count are recurrent.
pub(super) fn threshold_for(
    rate: f64,
    grid: &Grid,
    states: &States,
    control: &Control,
) -> Result<f64> {
    let eligible = grid.eligible(1);
    // 0.07 of 100 cells is 7, although the rounded product lies just above it.
    let mut rank = (rate * eligible as f64 * (1.0 - f64::EPSILON)).ceil() as u64;
    if grid.is_symmetric() {
        rank = rank.saturating_sub(grid.counted_diagonal()).div_ceil(2);
    }
    if rank == 0 {
        return Ok(0.0);
    }
    let mut bracket = Bracket::from_sample(rate, eligible, grid, states, control)?;
    loop {
        let tally = Pass::new(grid, states, bracket, control)?.run(control)?;
        bracket = match tally.bin_of(rank) {
            Some(bin) if bin.low == bin.high => return Ok(bin.low),
            Some(bin) => bin,
            None if rank <= tally.below => Bracket { low: 0.0, high: bracket.low },
            None if bracket.high < f64::MAX => Bracket { low: bracket.high, high: f64::MAX },
            None => return Err(crate::limits::too_large()),
        };
    }
}

/// The distances from `low` to `high`, both included.
#[derive(Debug, Clone, Copy)]
struct Bracket {
    low: f64,
    high: f64,
}

impl Bracket {
    const EMPTY: Self = Self { low: f64::INFINITY, high: 0.0 };

    fn from_sample(
        rate: f64,
        eligible: u64,
        grid: &Grid,
        states: &States,
        control: &Control,
    ) -> Result<Self> {
        let (rows, columns) = (grid.rows.slots(), grid.columns().slots());
        let pick = |slots: &[usize], random: u32| {
            slots[((u64::from(random) * slots.len() as u64) >> 32) as usize]
        };
        // This size balances the cost of the sample against that of the pairs in the bracket.
        let size = (0.5 * (eligible as f64).powf(2.0 / 3.0))
            .min(MAX_SAMPLE / (states.dimension() as f64).sqrt());
        let draw = |index| {
            let random = Seed(0).nth(index).0;
            let (row, column) = (pick(&rows, random as u32), pick(&columns, (random >> 32) as u32));
            (!grid.window(row).contains(&column)).then(|| states.distance(row, column))
        };
        let mut sample = Vec::with_capacity(size as usize);
        for index in 0..size as usize {
            control.check()?;
            sample.extend(draw(index));
        }
        let expected = rate * sample.len() as f64;
        let margin = 3.5 * (expected * (1.0 - rate)).sqrt() + 1.0;
        let mut at = |position: f64| {
            let inside = (0.0..sample.len() as f64).contains(&position);
            inside.then(|| {
                sample.select_nth_unstable_by(position as usize, f64::total_cmp).1.min(f64::MAX)
            })
        };
        Ok(Self {
            low: at(expected - margin).unwrap_or(0.0),
            high: at(expected + margin).unwrap_or(f64::MAX),
        })
    }

    #[inline(always)]
    fn cover(&mut self, other: Self) {
        *self = Self { low: self.low.min(other.low), high: self.high.max(other.high) };
    }
}

/// The number of pairs below a bracket, and the number and extent of those in each of its bins.
struct Tally {
    below: u64,
    bins: Vec<(u64, Bracket)>,
}

impl Tally {
    fn new() -> Self {
        Self { below: 0, bins: vec![(0, Bracket::EMPTY); BINS] }
    }

    fn merge(mut self, other: Self) -> Self {
        self.below += other.below;
        for (bin, (count, extent)) in self.bins.iter_mut().zip(other.bins) {
            bin.0 += count;
            bin.1.cover(extent);
        }
        self
    }

    /// The extent of the bin that holds the distance of `rank`, counted from 1.
    fn bin_of(&self, rank: u64) -> Option<Bracket> {
        let mut reached = self.below;
        let holds = |(count, _): &&(u64, Bracket)| {
            reached += count;
            reached >= rank
        };
        self.bins.iter().find(holds).filter(|_| rank > self.below).map(|bin| bin.1)
    }
}

struct Pass<'a> {
    grid: &'a Grid,
    states: &'a States,
    bracket: Bracket,
    /// Holds the pairs below the bracket, if there can be any.
    inner: Option<Ball>,
    outer: Ball,
}

impl<'a> Pass<'a> {
    fn new(
        grid: &'a Grid,
        states: &'a States,
        bracket: Bracket,
        control: &Control,
    ) -> Result<Self> {
        let inner = (bracket.low > 0.0).then(|| states.ball(bracket.low.next_down(), control));
        let outer = states.ball(bracket.high, control)?;
        Ok(Self { grid, states, bracket, inner: inner.transpose()?, outer })
    }

    fn run(&self, control: &Control) -> Result<Tally> {
        let work = |rows| dispatch!(level(), simd => tally_rows(simd, self, rows, control));
        let blocks = in_blocks(self.grid.rows.len(), self.grid.columns().len(), control, work)?;
        Ok(blocks.into_iter().reduce(Tally::merge).unwrap_or_else(Tally::new))
    }
}

#[simd]
fn tally_rows<S: Simd>(
    _: S,
    pass: &Pass<'_>,
    rows: Range<usize>,
    control: &Control,
) -> Result<Tally> {
    let Pass { grid, states, bracket, inner, outer } = pass;
    // The bits of a distance order as the distance does.
    let origin = bracket.low.to_bits();
    let shift =
        ((bracket.high.to_bits() - origin) / BINS as u64).checked_ilog2().map_or(0, |log| log + 1);
    let mut tally = Tally::new();
    let (mut inside, mut below, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
    let mut positions = BitPositions::default();
    for row in rows {
        control.advance(1)?;
        if !grid.has_state(row) {
            continue;
        }
        let first = grid.distinct_pairs(row, &mut inside);
        states.keep_near(outer, row, first, &mut inside, &mut scratch);
        if let Some(inner) = inner {
            below.clone_from(&inside);
            states.keep_near(inner, row, first, &mut below, &mut scratch);
            tally.below += count_bits(&below);
            inside.iter_mut().zip(&below).for_each(|(inside, below)| *inside ^= below);
        }
        if bracket.low == bracket.high {
            // Tied distances can be most of the matrix, and need no look.
            tally.bins[0] = (tally.bins[0].0 + count_bits(&inside), *bracket);
            continue;
        }
        for &bit in positions.of(&inside) {
            let distance = states.distance(row, 64 * first + bit as usize);
            let bin = &mut tally.bins[((distance.to_bits() - origin) >> shift) as usize];
            bin.0 += 1;
            bin.1.cover(Bracket { low: distance, high: distance });
        }
    }
    Ok(tally)
}
