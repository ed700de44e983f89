use entrograph_core::{Control, Result};
use entrograph_numerics::simd;
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::tree::{LEAF, PACKET, Tree};
use super::walk::{Keeper, Walk};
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
    let (mut walk, mut least) = (Walk::new(simd, tree, exclusion), Least(vec![infinity; k]));
    for (start, output) in (first..).step_by(PACKET).zip(output.chunks_mut(PACKET)) {
        least.0.fill(infinity);
        walk.run(tree.packet_positions(start), &mut least);
        output.copy_from_slice(&least.bound().as_slice()[..output.len()]);
    }
}

/// The k least distances so far, ascending in each lane.
struct Least<S: Simd>(Vec<f64x8<S>>);

impl<S: Simd> Keeper<S> for Least<S> {
    #[inline(always)]
    fn bound(&self) -> f64x8<S> {
        self.0[self.0.len() - 1]
    }

    #[inline(always)]
    fn meet(&mut self, _: &[u32], distances: &[f64x8<S>; LEAF]) {
        // Groups of four share one branch and one pass over the list.
        for group in distances.as_chunks::<4>().0 {
            let mut group = *group;
            let nearest = group[0].min(group[1]).min(group[2].min(group[3]));
            if nearest.simd_lt(self.bound()).any_true() {
                for kept in &mut self.0 {
                    for carried in &mut group {
                        (*kept, *carried) = (kept.min(*carried), kept.max(*carried));
                    }
                }
            }
        }
    }
}
