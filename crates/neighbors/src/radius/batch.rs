//! The inner loops: a batch of queries against one block of templates.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::block::{AxisTable, BLOCK, before};
use super::layout::{SLAB_AXIS, SORT_AXIS};
use super::rank_set::RankSet;

/// Two counts in one word, so that one addition serves both: matches in the low half, extended
/// matches in the high half. The pairs of two slabs fit either half.
pub(super) type Packed = u64;

/// Which bounds of a batch's intervals on the slab axis may fall inside the swept slab.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    None,
    Above,
    Both,
}

/// Queries from one slab, ascending along the sorted axis.
pub(super) struct Batch {
    /// The index of the queries' slab.
    pub(super) slab: usize,
    pub(super) cut: Cut,
    /// The position of each query in its slab.
    pub(super) positions: Vec<u16>,
    /// The queries' intervals on each axis, in the ranks of the swept slab.
    pub(super) intervals: Vec<Vec<[u16; 2]>>,
    /// The count of each query, or else only their total.
    pub(super) counts: Vec<Packed>,
}

impl Batch {
    pub(super) fn new(slab: usize, cut: Cut, positions: Vec<u16>) -> Self {
        Self { slab, cut, positions, intervals: Vec::new(), counts: Vec::new() }
    }

    /// The number of queries whose lower (0) or upper (1) bound on the sorted axis is below `end`.
    fn bounds_below(&self, side: usize, end: usize) -> usize {
        self.intervals[SORT_AXIS].partition_point(|span| usize::from(span[side]) < end)
    }
}

/// Tests the block at `base` against each query whose interval on the sorted axis overlaps it.
#[inline(always)]
pub(super) fn scan<S: Simd, const EACH: bool>(
    simd: S,
    batch: &mut Batch,
    base: usize,
    tables: &[AxisTable],
) {
    let (first, end) = (batch.bounds_below(1, base + 1), batch.bounds_below(0, base + BLOCK));
    // In the middle of that range are the queries whose interval holds the whole block.
    let inner_first = batch.bounds_below(1, base + BLOCK).clamp(first, end);
    let inner_end = batch.bounds_below(0, base + 1).clamp(inner_first, end);
    scan_range::<S, EACH, true>(simd, batch, first..inner_first, base, tables);
    scan_range::<S, EACH, false>(simd, batch, inner_first..inner_end, base, tables);
    scan_range::<S, EACH, true>(simd, batch, inner_end..end, base, tables);
}

/// Gives the usual case, templates of two values, loops of its own without any choices in them.
#[inline(never)]
#[simd]
fn scan_range<S: Simd, const EACH: bool, const PARTLY: bool>(
    simd: S,
    batch: &mut Batch,
    queries: Range<usize>,
    base: usize,
    tables: &[AxisTable],
) {
    match (tables.len(), batch.cut) {
        _ if queries.is_empty() => {}
        (3, Cut::Above) => {
            scan_loop::<S, EACH, PARTLY>(simd, batch, queries, base, &tables[..3], Cut::Above)
        }
        (3, Cut::Both) => {
            scan_loop::<S, EACH, PARTLY>(simd, batch, queries, base, &tables[..3], Cut::Both)
        }
        (_, cut) => scan_loop::<S, EACH, PARTLY>(simd, batch, queries, base, tables, cut),
    }
}

/// `PARTLY` says whether an interval on the sorted axis may end inside the block.
#[inline(always)]
fn scan_loop<S: Simd, const EACH: bool, const PARTLY: bool>(
    simd: S,
    batch: &mut Batch,
    queries: Range<usize>,
    base: usize,
    tables: &[AxisTable],
    cut: Cut,
) {
    let last = tables.len() - 1;
    let column = |axis: usize| &batch.intervals[axis][queries.clone()];
    let (cuts, spans, extensions) = (column(SLAB_AXIS), column(SORT_AXIS), column(last));
    let (cut_table, extension_table) = (tables[SLAB_AXIS].lookup(), tables[last].lookup());
    let mut inner = Vec::new();
    for (axis, table) in tables[..last].iter().enumerate().skip(SORT_AXIS + 1) {
        inner.push((table.lookup(), column(axis)));
    }
    let mut total = u64x8::splat(simd, 0);
    for query in 0..spans.len() {
        let mut near = if PARTLY {
            before(simd, base, spans[query][0]) ^ before(simd, base, spans[query][1])
        } else {
            u64x8::splat(simd, u64::MAX)
        };
        match cut {
            Cut::None => {}
            Cut::Above => near &= cut_table.below(simd, cuts[query][1]),
            Cut::Both => near &= cut_table.within(simd, cuts[query]),
        }
        for (table, intervals) in &inner {
            near &= table.within(simd, intervals[query]);
        }
        let extended = near & extension_table.within(simd, extensions[query]);
        let counts = near.count_ones() + (extended.count_ones() << 32);
        if EACH {
            batch.counts[queries.start + query] += counts.reduce_sum();
        } else {
            total += counts;
        }
    }
    batch.counts[0] += total.reduce_sum();
}

/// With only the sorted axis and the extension left, a query's count is the difference of two
/// running counts, so it needs only the two blocks in which its interval begins and ends.
/// `passed` holds the extensions of the earlier blocks.
#[inline(never)]
#[simd]
pub(super) fn count_plane<S: Simd, const EACH: bool>(
    simd: S,
    batch: &mut Batch,
    base: usize,
    table: &AxisTable,
    passed: &RankSet,
) {
    let (table, passed) = (table.lookup(), passed.counter());
    for (side, sign) in [(0, Packed::MAX), (1, 1)] {
        let queries =
            batch.bounds_below(side, base + 1)..batch.bounds_below(side, base + BLOCK + 1);
        let [spans, extensions] =
            [SORT_AXIS, 2].map(|axis| &batch.intervals[axis][queries.clone()]);
        let (mut total, mut total_here) = (0, u64x8::splat(simd, 0));
        for (query, (span, &[low, high])) in spans.iter().zip(extensions).enumerate() {
            let here =
                (before(simd, base, span[side]) & table.within(simd, [low, high])).count_ones();
            let earlier = passed.below(high.into()) - passed.below(low.into());
            let running = Packed::from(span[side]) + (Packed::from(earlier) << 32);
            if EACH {
                let count = &mut batch.counts[queries.start + query];
                add_signed(count, running + (here.reduce_sum() << 32), sign);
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
