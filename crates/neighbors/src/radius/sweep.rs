//! Counts, for every query that reaches one slab, its matches in that slab.

use entrograph_core::{Control, Result};
use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::block::{AxisTable, BLOCK, before};
use super::layout::{SLAB_AXIS, SORT_AXIS, Slab, Space};
use super::rank_set::RankSet;

/// Two counts in one word, so that one addition serves both: matches in the low half, extended
/// matches in the high half. The pairs of two slabs fit either half.
pub(super) type Packed = u64;

/// Queries from one slab, ascending along the sorted axis, in the ranks of the swept slab.
pub(super) struct Batch {
    /// The index of the queries' slab.
    pub(super) slab: usize,
    /// The position of each query in that slab.
    pub(super) positions: Vec<u16>,
    /// The count of each query, or else only their total.
    pub(super) counts: Vec<Packed>,
    /// Whether the slab axis rules nothing out for these queries.
    covering: bool,
    /// The queries' intervals, one axis after the other.
    intervals: Vec<[u16; 2]>,
}

/// The swept slab, renumbered on each axis.
struct Ranked {
    sets: Vec<RankSet>,
    /// The rank of each template within the slab, for each axis but the sorted one.
    ranks: Vec<Vec<u32>>,
}

/// Matches `queries` with the templates of `slab`, and keeps a count for `EACH` query or not.
#[simd]
pub(super) fn sweep_slab<S: Simd, const EACH: bool>(
    simd: S,
    space: &Space,
    slab: &Slab,
    queries: &[Slab],
    control: &Control,
) -> Result<Vec<Batch>> {
    let ranked = Ranked::new(space, slab);
    let mut batches = Vec::new();
    for (index, source) in queries.iter().enumerate() {
        if source.reach.start >= slab.extent.end || source.reach.end <= slab.extent.start {
            continue;
        }
        control.check()?;
        for (covering, positions) in sort_out(space, source, slab) {
            if !positions.is_empty() {
                let intervals = ranked.localize(source, &positions, covering);
                let counts = vec![0; if EACH { positions.len() } else { 1 }];
                batches.push(Batch { slab: index, positions, counts, covering, intervals });
            }
        }
    }
    count_blocks::<S, EACH>(simd, &ranked, &mut batches, control)?;
    Ok(batches)
}

/// The queries whose interval on the slab axis covers `slab`, and those that cut through it.
#[inline(always)]
fn sort_out(space: &Space, source: &Slab, slab: &Slab) -> [(bool, Vec<u16>); 2] {
    let (mut covering, mut cutting) = (vec![0; source.len()], vec![0; source.len()]);
    let (mut covers_len, mut cuts_len) = (0, 0);
    let repeated = space.has_repeated_axis();
    for (position, &[low, high]) in source.intervals(SLAB_AXIS).iter().enumerate() {
        let meets = (low < slab.extent.end) & (high > slab.extent.start);
        let covers = meets & (repeated | (low <= slab.extent.start) & (high >= slab.extent.end));
        // Writing to both lists and keeping one avoids an unpredictable branch.
        (covering[covers_len], cutting[cuts_len]) = (position as u16, position as u16);
        covers_len += usize::from(covers);
        cuts_len += usize::from(meets & !covers);
    }
    covering.truncate(covers_len);
    cutting.truncate(cuts_len);
    [(true, covering), (false, cutting)]
}

impl Ranked {
    #[inline(always)]
    fn new(space: &Space, slab: &Slab) -> Self {
        let mut ranked = Self { sets: Vec::new(), ranks: Vec::new() };
        for axis in 0..space.axes() {
            let mut ranks: Vec<u32> = slab.starts.iter().map(|&t| space.rank(t, axis)).collect();
            let mut set = RankSet::new(space.steps());
            set.extend(&ranks);
            if axis != SORT_AXIS {
                for rank in &mut ranks {
                    *rank = set.below(*rank);
                }
            }
            ranked.sets.push(set);
            ranked.ranks.push(ranks);
        }
        ranked
    }

    #[inline(always)]
    fn localize(&self, source: &Slab, positions: &[u16], covering: bool) -> Vec<[u16; 2]> {
        let mut local = vec![[0; 2]; self.sets.len() * positions.len()];
        let axes = local.chunks_exact_mut(positions.len()).zip(&self.sets).enumerate();
        for (axis, (local, set)) in axes.skip(usize::from(covering)) {
            let intervals = source.intervals(axis);
            for (slot, &position) in local.iter_mut().zip(positions) {
                let [low, high] = intervals[usize::from(position)];
                *slot = [set.below(low) as u16, set.below(high) as u16];
            }
        }
        local
    }
}

#[simd]
fn count_blocks<S: Simd, const EACH: bool>(
    simd: S,
    ranked: &Ranked,
    batches: &mut [Batch],
    control: &Control,
) -> Result<()> {
    let (axes, len) = (ranked.ranks.len(), ranked.ranks[SORT_AXIS].len());
    let any_cutting = batches.iter().any(|batch| !batch.covering);
    let mut tables: Vec<AxisTable> = (0..axes).map(|_| AxisTable::new(len)).collect();
    let mut passed = RankSet::new(len);
    for base in (0..len).step_by(BLOCK) {
        control.check()?;
        let block = base..len.min(base + BLOCK);
        for axis in (0..axes).filter(|&axis| axis > SORT_AXIS || any_cutting && axis == SLAB_AXIS) {
            tables[axis].load(simd, &ranked.ranks[axis][block.clone()]);
        }
        for batch in batches.iter_mut() {
            match (batch.covering, axes) {
                (true, 3) => count_plane::<S, EACH>(simd, batch, base, &tables[2], &passed),
                (true, _) => scan::<S, EACH, false>(simd, batch, base, &tables),
                (false, _) => scan::<S, EACH, true>(simd, batch, base, &tables),
            }
        }
        if axes == 3 {
            passed.extend(&ranked.ranks[2][block]);
        }
    }
    Ok(())
}

/// Tests a block against each query whose interval on the sorted axis overlaps it.
#[simd]
fn scan<S: Simd, const EACH: bool, const CUTTING: bool>(
    simd: S,
    batch: &mut Batch,
    base: usize,
    tables: &[AxisTable],
) {
    let (len, last) = (batch.positions.len(), tables.len() - 1);
    let column = |axis: usize| &batch.intervals[axis * len..][..len];
    let (cuts, spans, extensions) = (column(SLAB_AXIS), column(SORT_AXIS), column(last));
    let first = spans.partition_point(|span| usize::from(span[1]) <= base);
    let end = spans.partition_point(|span| usize::from(span[0]) < base + BLOCK);
    let mut total = u64x8::splat(simd, 0);
    for query in first..end {
        let mut near = before(simd, base, spans[query][0]) ^ before(simd, base, spans[query][1]);
        if CUTTING {
            near &= tables[SLAB_AXIS].within(simd, cuts[query]);
        }
        for (axis, table) in tables[..last].iter().enumerate().skip(SORT_AXIS + 1) {
            near &= table.within(simd, batch.intervals[axis * len + query]);
        }
        let extended = near & tables[last].within(simd, extensions[query]);
        let counts = near.count_ones() + (extended.count_ones() << 32);
        if EACH {
            batch.counts[query] += counts.reduce_sum();
        } else {
            total += counts;
        }
    }
    batch.counts[0] += total.reduce_sum();
}

/// With only the sorted axis and the extension left, a query's count is the difference of two
/// running counts, so it needs only the two blocks in which its interval begins and ends.
/// `passed` holds the extensions of the earlier blocks.
#[simd]
fn count_plane<S: Simd, const EACH: bool>(
    simd: S,
    batch: &mut Batch,
    base: usize,
    table: &AxisTable,
    passed: &RankSet,
) {
    let (spans, extensions) =
        batch.intervals[batch.positions.len()..].split_at(batch.positions.len());
    for (side, sign) in [(0, Packed::MAX), (1, 1)] {
        let first = spans.partition_point(|span| usize::from(span[side]) <= base);
        let end = spans.partition_point(|span| usize::from(span[side]) <= base + BLOCK);
        let (mut total, mut total_here) = (0, u64x8::splat(simd, 0));
        for query in first..end {
            let (bound, [low, high]) = (spans[query][side], extensions[query]);
            let here = (before(simd, base, bound) & table.within(simd, [low, high])).count_ones();
            let earlier = passed.below(high.into()) - passed.below(low.into());
            let running = Packed::from(bound) + (Packed::from(earlier) << 32);
            if EACH {
                add_signed(&mut batch.counts[query], running + (here.reduce_sum() << 32), sign);
            } else {
                total += running;
                total_here += here;
            }
        }
        add_signed(&mut batch.counts[0], total + (total_here.reduce_sum() << 32), sign);
    }
}

/// A count may wrap below zero until the other end of its interval has been added.
#[inline(always)]
fn add_signed(count: &mut Packed, amount: Packed, sign: Packed) {
    *count = count.wrapping_add(amount.wrapping_mul(sign));
}
