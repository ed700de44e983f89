//! For each state, the sum of a random 64-bit label over its neighbours, itself included. Equal
//! sums stand in for equal rows of the recurrence matrix, which is never built.
//!
//! A neighbourhood is a box of ranks, so this is a range tree, walked by many boxes at once and
//! never stored. The states are sorted along one axis and halved again and again. A part that lies
//! within a box along this axis is passed on to the next, and on the last axis a sum is the
//! difference of two running sums.

use std::ops::Range;

use entrograph_core::{Control, Result, Seed};
use entrograph_neighbors::RankIntervals;
use entrograph_numerics::map_tasks;
use fearless_simd::{Level, dispatch};

/// Testing this many states one by one costs about as much as halving them.
const MOST_SCANNED: usize = 1024;
/// Each axis that is halved multiplies the number of parts, so the later ones are not.
const HALVED_AXES: usize = 3;
/// Fewer boxes than this do not repay sorting a part along the next axis.
const FEWEST_PASSED_ON: usize = 64;
const TASKS: usize = 8;
const LEAST_PER_TASK: usize = 4096;

pub(super) fn fingerprints(
    level: Level,
    axes: &[RankIntervals],
    control: &Control,
) -> Result<Vec<u64>> {
    let order = axes[0].order();
    let tasks: Vec<_> = order.chunks(order.len().div_ceil(TASKS).max(LEAST_PER_TASK)).collect();
    control.add_work(tasks.len());
    let sums = map_tasks(tasks.len(), true, |task| {
        let own = tasks[task];
        let sides = |&state: &u32| axes.iter().map(move |axis| axis.interval(state as usize));
        let sides: Vec<_> = own.iter().flat_map(sides).collect();
        let reached = sides[0].start as usize..sides[sides.len() - axes.len()].end as usize;
        let (sums, near) = (vec![0; own.len()], Vec::new());
        let mut search = Search { level, axes, control, sides, sums, near };
        search.add(0, &order[reached], 0..own.len())?;
        control.advance(1).map(|()| search.sums)
    })?;
    let sums = sums.concat();
    Ok(axes[0].ranks().iter().map(|&rank| sums[rank as usize]).collect())
}

fn label(state: u32) -> u64 {
    Seed(0).nth(state as usize).0
}

struct Search<'a> {
    level: Level,
    axes: &'a [RankIntervals],
    control: &'a Control,
    /// For each box, its ranks along each axis.
    sides: Vec<Range<u32>>,
    sums: Vec<u64>,
    near: Vec<i32>,
}

/// States in the order of one axis.
struct Line {
    axis: usize,
    states: Vec<u32>,
    labels: Vec<u64>,
    /// Their ranks along each later axis.
    later: Vec<Vec<u32>>,
}

/// The number of a box, and the stretch of a [`Line`] that lies within it along that line's axis.
type Span = (usize, Range<usize>);

impl Search<'_> {
    /// Adds to each of `boxes` the `states` that lie within it along `axis` and the later axes.
    fn add(
        &mut self,
        axis: usize,
        states: &[u32],
        boxes: impl Iterator<Item = usize>,
    ) -> Result<()> {
        let ranks_along = |axis: &RankIntervals, states: &[u32]| -> Vec<u32> {
            states.iter().map(|&state| axis.ranks()[state as usize]).collect()
        };
        let mut ranks = ranks_along(&self.axes[axis], states);
        ranks.sort_unstable();
        let states: Vec<u32> =
            ranks.iter().map(|&rank| self.axes[axis].order()[rank as usize]).collect();
        let place = |bound: u32| ranks.partition_point(|&rank| rank < bound);
        let span = |index: usize| {
            let side = &self.sides[index * self.axes.len() + axis];
            (index, place(side.start)..place(side.end))
        };
        let spans: Vec<Span> = boxes.map(span).collect();
        let mut labels: Vec<u64> = states.iter().copied().map(label).collect();
        if axis + 1 < self.axes.len() {
            let later =
                self.axes[axis + 1..].iter().map(|axis| ranks_along(axis, &states)).collect();
            return self.halve(&Line { axis, states, labels, later }, 0..ranks.len(), &spans);
        }
        labels.push(0);
        labels
            .iter_mut()
            .fold(0u64, |before, label| before.wrapping_add(std::mem::replace(label, before)));
        for (index, span) in spans {
            let sum = labels[span.end].wrapping_sub(labels[span.start]);
            self.sums[index] = self.sums[index].wrapping_add(sum);
        }
        Ok(())
    }

    /// Adds what lies in one `part` of the line.
    fn halve(&mut self, line: &Line, part: Range<usize>, spans: &[Span]) -> Result<()> {
        let (mut whole, mut partial) = (Vec::new(), Vec::new());
        for (index, span) in spans {
            let shared = span.start.max(part.start)..span.end.min(part.end);
            match shared.len() {
                0 => {}
                len if len <= MOST_SCANNED || line.axis >= HALVED_AXES => {
                    self.scan(line, *index, shared)?
                }
                len if len == part.len() => whole.push(*index),
                _ => partial.push((*index, shared)),
            }
        }
        if whole.len() < FEWEST_PASSED_ON {
            whole.into_iter().try_for_each(|index| self.scan(line, index, part.clone()))?;
        } else {
            self.add(line.axis + 1, &line.states[part.clone()], whole.into_iter())?;
        }
        if !partial.is_empty() {
            let middle = part.start.midpoint(part.end);
            self.halve(line, part.start..middle, &partial)?;
            self.halve(line, middle..part.end, &partial)?;
        }
        Ok(())
    }

    fn scan(&mut self, line: &Line, index: usize, stretch: Range<usize>) -> Result<()> {
        let (sides, near) =
            (&self.sides[index * self.axes.len() + line.axis + 1..], &mut self.near);
        let sum = dispatch!(self.level, _ => sum_within(line, stretch, sides, near));
        self.sums[index] = self.sums[index].wrapping_add(sum);
        self.control.check()
    }
}

#[inline(always)]
fn sum_within(
    line: &Line,
    stretch: Range<usize>,
    sides: &[Range<u32>],
    near: &mut Vec<i32>,
) -> u64 {
    near.clear();
    near.resize(stretch.len(), -1);
    for (ranks, &Range { start, end }) in line.later.iter().zip(sides) {
        for (near, rank) in near.iter_mut().zip(&ranks[stretch.clone()]) {
            *near &= -i32::from(rank.wrapping_sub(start) < end - start);
        }
    }
    let mut sum = 0u64;
    for (label, &near) in line.labels[stretch].iter().zip(near.iter()) {
        sum = sum.wrapping_add(label & near as u64);
    }
    sum
}

#[cfg(test)]
mod tests {
    use entrograph_numerics::simd::available_levels;

    use super::*;

    #[test]
    fn sums_equal_the_plain_loop_at_every_level() {
        let smooth = entrograph_models::ar1(9000, 0.9, Seed(1));
        let rounded: Vec<f64> = smooth.iter().map(|value| value.round()).collect();
        for (x, dimension, radius) in
            [(&smooth, 1, 0.5), (&rounded, 2, 1.0), (&smooth, 3, 2.0), (&smooth, 6, 6.0)]
        {
            let states: Vec<&[f64]> = x.windows(dimension).collect();
            let axis = |axis: usize| RankIntervals::new(&x[axis..][..states.len()], radius);
            let axes: Vec<_> = (0..dimension).map(axis).collect();
            let plain = |own: &&[f64]| {
                let is_near =
                    |other: &[f64]| own.iter().zip(other).all(|(a, b)| (a - b).abs() <= radius);
                let near = (0..).zip(&states).filter(|(_, other)| is_near(other));
                near.map(|(state, _)| label(state)).fold(0, u64::wrapping_add)
            };
            let expected: Vec<u64> = states.iter().step_by(37).map(plain).collect();
            for (name, level) in available_levels() {
                let found = fingerprints(level, &axes, Control::NONE).unwrap();
                assert!(found.iter().step_by(37).eq(&expected), "{name}, dimension {dimension}");
            }
        }
    }
}
