//! Counts, for every query that reaches one slab, its matches in that slab.

use entrograph_core::{Control, Result};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::batch::{Batch, Cut, count_plane, scan};
use super::block::{AxisTable, BLOCK};
use super::layout::{SLAB_AXIS, SORT_AXIS, Slab, Space};
use super::rank_set::RankSet;

/// Matches `queries` with the templates of `slab`, and keeps a count for `EACH` query or not.
#[simd]
pub(super) fn sweep_slab<S: Simd, const EACH: bool>(
    simd: S,
    space: &Space,
    slab: &Slab,
    queries: &[Slab],
    control: &Control,
) -> Result<Vec<Batch>> {
    let mut batches = Vec::new();
    for (index, source) in queries.iter().enumerate() {
        if source.extent.start < slab.near_any.end && source.extent.end > slab.near_any.start {
            control.check()?;
            add_batches(space, index, source, slab, &mut batches);
        }
    }
    if batches.is_empty() {
        return Ok(batches);
    }
    let mut set = RankSet::new(space.steps());
    let mut local_ranks = Vec::with_capacity(space.axes());
    for (axis, ranks) in slab.ranks.iter().enumerate() {
        set.assign(ranks);
        for batch in &mut batches {
            control.check()?;
            localize(simd, space, &queries[batch.slab], axis, &set, batch);
        }
        // On the sorted axis the position is the rank.
        let mut local = if axis == SORT_AXIS { Vec::new() } else { ranks.clone() };
        for rank in &mut local {
            *rank = set.counter().below(*rank);
        }
        local_ranks.push(local);
    }
    for batch in &mut batches {
        batch.counts = vec![0; if EACH { batch.positions.len() } else { 1 }];
    }
    count_blocks::<S, EACH>(simd, &local_ranks, &mut batches, control)?;
    Ok(batches)
}

/// Splits the queries of `source` that reach `slab` into those whose interval on the slab axis
/// covers it and those that cut through it.
fn add_batches(space: &Space, index: usize, source: &Slab, slab: &Slab, batches: &mut Vec<Batch>) {
    let covering = if space.has_repeated_axis() { &slab.near_any } else { &slab.near_all };
    if covering.start <= source.extent.start && source.extent.end <= covering.end {
        return batches.push(Batch::new(index, Cut::None, (0..source.len() as u16).collect()));
    }
    let (mut whole, mut partial) = (vec![0; source.len()], vec![0; source.len()]);
    let (mut whole_len, mut partial_len) = (0, 0);
    let (any_len, all_len) = (slab.near_any.len() as u32, covering.len() as u32);
    for (position, &rank) in source.ranks[SLAB_AXIS].iter().enumerate() {
        let meets = rank.wrapping_sub(slab.near_any.start) < any_len;
        let covers = rank.wrapping_sub(covering.start) < all_len;
        // Writing to both lists and keeping one avoids an unpredictable branch.
        (whole[whole_len], partial[partial_len]) = (position as u16, position as u16);
        whole_len += usize::from(covers);
        partial_len += usize::from(meets & !covers);
    }
    whole.truncate(whole_len);
    partial.truncate(partial_len);
    // If every query is near the slab's lowest template or below it, only upper bounds can cut.
    let cut = if source.extent.end <= slab.near_all.end { Cut::Above } else { Cut::Both };
    for (cut, positions) in [(Cut::None, whole), (cut, partial)] {
        if !positions.is_empty() {
            batches.push(Batch::new(index, cut, positions));
        }
    }
}

/// Appends the batch's intervals on one axis, renumbered by the swept slab's ranks in `set`.
#[simd]
fn localize<S: Simd>(
    _: S,
    space: &Space,
    source: &Slab,
    axis: usize,
    set: &RankSet,
    batch: &mut Batch,
) {
    let (set, positions) = (set.counter(), &batch.positions);
    let mut local = vec![[0; 2]; positions.len()];
    if axis == SLAB_AXIS {
        let cutting = if batch.cut == Cut::None { &[] } else { positions.as_slice() };
        for (slot, &position) in local.iter_mut().zip(cutting) {
            let [low, high] = space.interval(source.ranks[SLAB_AXIS][usize::from(position)]);
            *slot = [set.below(low) as u16, set.below(high) as u16];
        }
    } else if positions.len() == source.len() {
        for (slot, &bound) in
            local.as_flattened_mut().iter_mut().zip(source.intervals(axis).as_flattened())
        {
            *slot = set.below(bound) as u16;
        }
    } else {
        let intervals = source.intervals(axis);
        for (slot, &position) in local.iter_mut().zip(positions) {
            let [low, high] = intervals[usize::from(position)];
            *slot = [set.below(low) as u16, set.below(high) as u16];
        }
    }
    batch.intervals.push(local);
}

#[simd]
fn count_blocks<S: Simd, const EACH: bool>(
    simd: S,
    local_ranks: &[Vec<u32>],
    batches: &mut [Batch],
    control: &Control,
) -> Result<()> {
    let (axes, len) = (local_ranks.len(), local_ranks[SLAB_AXIS].len());
    let any_cut = batches.iter().any(|batch| batch.cut != Cut::None);
    let planar = axes == 3 && batches.iter().any(|batch| batch.cut == Cut::None);
    let mut tables: Vec<AxisTable> = (0..axes).map(|_| AxisTable::new(len)).collect();
    let mut passed = RankSet::new(len);
    for base in (0..len).step_by(BLOCK) {
        control.check()?;
        let block = base..len.min(base + BLOCK);
        for axis in (0..axes).filter(|&axis| axis > SORT_AXIS || any_cut && axis == SLAB_AXIS) {
            tables[axis].load(simd, &local_ranks[axis][block.clone()]);
        }
        for batch in batches.iter_mut() {
            if planar && batch.cut == Cut::None {
                count_plane::<S, EACH>(simd, batch, base, &tables[2], &passed);
            } else {
                scan::<S, EACH>(simd, batch, base, &tables);
            }
        }
        if planar {
            passed.extend(&local_ranks[2][block]);
        }
    }
    Ok(())
}
