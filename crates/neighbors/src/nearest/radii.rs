use entrograph_core::{Control, Result};
use entrograph_numerics::simd;
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::tree::{LEAF, PACKET, Tree};
use super::{Exclusion, fill_in_parts, lists};

/// Keeping the k least distances in order costs k steps per candidate; past this, selecting from
/// a list is cheaper.
const MOST_KEPT_IN_ORDER: usize = 160;

/// For each point, the distance to its k-th nearest neighbour.
///
/// # Errors
/// If k is 0, or a point has fewer than k others outside the exclusion.
pub fn kth_distances(
    columns: &[&[f64]],
    k: usize,
    exclusion: &Exclusion,
    control: &Control,
) -> Result<Vec<f64>> {
    kth_distances_at(simd::level(), columns, k, exclusion, control)
}

pub(super) fn kth_distances_at(
    level: Level,
    columns: &[&[f64]],
    k: usize,
    exclusion: &Exclusion,
    control: &Control,
) -> Result<Vec<f64>> {
    let mut distances = vec![0.0; lists::checked_len(columns, k, exclusion)?];
    if k > MOST_KEPT_IN_ORDER {
        let finder = lists::Finder::new(columns, k, exclusion);
        fill_in_parts(&mut distances, 1, control, |start, part| {
            let mut found = Vec::new();
            for (point, distance) in (start..).zip(part) {
                finder.find(point, &mut found);
                *distance = found[k - 1].distance;
            }
        })?;
        return Ok(distances);
    }
    let tree = Tree::new(columns);
    fill_in_parts(&mut distances, 1, control, |start, part| {
        dispatch!(level, simd => search_packets(simd, &tree, k, exclusion, start, part));
    })?;
    Ok(tree.restore_order(&distances))
}

#[simd]
fn search_packets<S: Simd>(
    simd: S,
    tree: &Tree,
    k: usize,
    exclusion: &Exclusion,
    first: usize,
    output: &mut [f64],
) {
    let infinity = f64x8::splat(simd, f64::INFINITY);
    let (mut packet, mut pending, mut least) = (Vec::new(), Vec::new(), vec![infinity; k]);
    for (start, output) in (first..).step_by(PACKET).zip(output.chunks_mut(PACKET)) {
        tree.load_packet(simd, start, &mut packet);
        let windows = tree
            .packet_positions(start)
            .map(|position| exclusion.around(tree.order[position] as usize));
        let excluded_from = f64x8::from_fn(simd, |lane| windows[lane].start as f64);
        let excluded_to = f64x8::from_fn(simd, |lane| windows[lane].end as f64);
        least.fill(infinity);
        pending.push(tree.root());
        while let Some(node) = pending.pop() {
            if !tree.distance_bounds(simd, &packet, node)[0].simd_lt(least[k - 1]).any_true() {
                continue;
            }
            if let Some([left, right]) = node.children() {
                // The side nearer in the tree's order comes first, to shrink the radii early.
                pending.extend(if start / LEAF < right.first_leaf {
                    [right, left]
                } else {
                    [left, right]
                });
                continue;
            }
            let mut distances = tree.leaf_distances(simd, &packet, node.first_leaf);
            if exclusion.has_window() || node.first_leaf == start / LEAF {
                for (distance, &point) in
                    distances.iter_mut().zip(&tree.order[tree.positions(node)])
                {
                    let point = f64::from(point);
                    *distance = (excluded_from.simd_le(point) & excluded_to.simd_gt(point))
                        .select(infinity, *distance);
                }
            }
            keep_least(&mut least, &distances);
        }
        output.copy_from_slice(&least[k - 1].as_slice()[..output.len()]);
    }
}

/// Merges `distances` into the ascending list `least`, lane by lane.
#[inline(always)]
fn keep_least<S: Simd>(least: &mut [f64x8<S>], distances: &[f64x8<S>; LEAF]) {
    // Groups of four share one branch and one pass over the list.
    for group in distances.as_chunks::<4>().0 {
        let mut group = *group;
        let nearest = group[0].min(group[1]).min(group[2].min(group[3]));
        if nearest.simd_lt(least[least.len() - 1]).any_true() {
            for kept in least.iter_mut() {
                for carried in &mut group {
                    (*kept, *carried) = (kept.min(*carried), kept.max(*carried));
                }
            }
        }
    }
}
