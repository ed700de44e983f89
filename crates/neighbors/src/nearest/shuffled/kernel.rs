//! The counts of one point under a vector of shuffles, one shuffle per lane.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Fixed;
use super::candidates::Candidates;
use super::lane::{Lane, count_at_most, increment, splat};

/// Adds up the scores of the points at `positions`. Each of `tables` holds Y by tree position for
/// one vector of shuffles; the result has one sum per lane of each.
#[simd]
pub(super) fn sum_scores<S: Simd, L: Lane>(
    simd: S,
    fixed: &Fixed<L>,
    tables: &[Vec<L::Vector<S>>],
    positions: Range<usize>,
    score: &[f64],
) -> Vec<f64> {
    let lanes = L::Vector::<S>::LEN;
    let mut sums = vec![0.0; tables.len() * lanes];
    let mut near = Candidates::<S, L>::new();
    let mut joint = Vec::new();
    let k = fixed.k as f64;
    for position in positions {
        let mut expected = k + 2.0 * k.sqrt() + 2.0;
        near.gather(simd, fixed, position, expected);
        for (y, sums) in tables.iter().zip(sums.chunks_exact_mut(lanes)) {
            while !joint_distances::<S, L>(simd, &near, y, position, k, &mut joint) {
                expected *= 1.4;
                near.gather(simd, fixed, position, expected);
            }
            let radius = kth_least::<S, L>(simd, &joint, k, near.floor, near.reach);
            let in_xz = count_below::<S, L>(simd, near.in_xz.distances(), radius);
            let [in_z, in_yz] = if fixed.z.is_empty() {
                count_without_z::<S, L>(simd, fixed, y, position, radius)
            } else {
                count_in_z::<S, L>(simd, &near, y, position, radius)
            };
            let (in_z, in_xz, in_yz) = (in_z.as_slice(), in_xz.as_slice(), in_yz.as_slice());
            for lane in 0..lanes {
                sums[lane] += score[in_z[lane].to_index()]
                    - score[in_xz[lane].to_index()]
                    - score[in_yz[lane].to_index()];
            }
        }
    }
    sums
}

/// Computes the joint distance to each candidate, and says whether every lane has k within reach.
#[inline(always)]
fn joint_distances<S: Simd, L: Lane>(
    simd: S,
    near: &Candidates<S, L>,
    y: &[L::Vector<S>],
    position: usize,
    k: f64,
    joint: &mut Vec<L::Vector<S>>,
) -> bool {
    let (own, reach) = (y[position], splat::<S, L>(simd, near.reach));
    let mut count = splat::<S, L>(simd, 0.0);
    joint.resize(near.in_xz.distances().len(), reach);
    for (joint, (other, in_xz)) in joint.iter_mut().zip(near.in_xz.iter()) {
        *joint = (y[other] - own).abs().max(L::Vector::<S>::splat(simd, in_xz));
        count = increment::<S, L>(simd, count, joint.simd_le(reach));
    }
    count.simd_ge(splat::<S, L>(simd, k)).all_true()
}

/// The k-th least distance of each lane, which is known to be above `floor` and at most `reach`.
#[inline(always)]
fn kth_least<S: Simd, L: Lane>(
    simd: S,
    distances: &[L::Vector<S>],
    k: f64,
    floor: f64,
    reach: f64,
) -> L::Vector<S> {
    let k = splat::<S, L>(simd, k);
    let (mut low, mut high) = (splat::<S, L>(simd, floor), splat::<S, L>(simd, reach));
    let range = if L::WHOLE { (reach as i64 - floor as i64) as usize } else { 4 * distances.len() };
    for _ in 0..range.next_power_of_two().trailing_zeros() {
        let middle = low + L::halve::<S>(high - low);
        let enough = count_at_most::<S, L>(simd, distances, middle).simd_ge(k);
        (low, high) = (enough.select(low, middle), enough.select(middle, high));
    }
    if L::WHOLE {
        return high;
    }
    // Few real distances are left above `low`: step through them.
    loop {
        let mut next = high;
        for distance in distances {
            next = distance.simd_gt(low).select(next.min(*distance), next);
        }
        let enough = count_at_most::<S, L>(simd, distances, next).simd_ge(k);
        if enough.all_true() {
            return next;
        }
        low = enough.select(low, next);
    }
}

#[inline(always)]
fn count_below<S: Simd, L: Lane>(simd: S, distances: &[L], radius: L::Vector<S>) -> L::Vector<S> {
    let mut counts = [splat::<S, L>(simd, 0.0); 2];
    let (pairs, rest) = distances.as_chunks::<2>();
    for pair in pairs {
        for (count, &distance) in counts.iter_mut().zip(pair) {
            *count = increment::<S, L>(
                simd,
                *count,
                radius.simd_gt(L::Vector::<S>::splat(simd, distance)),
            );
        }
    }
    for &distance in rest {
        counts[0] = increment::<S, L>(
            simd,
            counts[0],
            radius.simd_gt(L::Vector::<S>::splat(simd, distance)),
        );
    }
    counts[0] + counts[1]
}

/// The counts in Z, and in Y and Z together.
#[inline(always)]
fn count_in_z<S: Simd, L: Lane>(
    simd: S,
    near: &Candidates<S, L>,
    y: &[L::Vector<S>],
    position: usize,
    radius: L::Vector<S>,
) -> [L::Vector<S>; 2] {
    let own = y[position];
    let [mut in_z, mut in_yz] = [splat::<S, L>(simd, 0.0); 2];
    for (other, distance) in near.in_z.iter() {
        let distance = L::Vector::<S>::splat(simd, distance);
        in_z = increment::<S, L>(simd, in_z, distance.simd_lt(radius));
        in_yz =
            increment::<S, L>(simd, in_yz, (y[other] - own).abs().max(distance).simd_lt(radius));
    }
    [in_z, in_yz]
}

/// Without Z every point is near in Z, and a shuffle leaves the set of Y's values as it is.
#[inline(always)]
fn count_without_z<S: Simd, L: Lane>(
    simd: S,
    fixed: &Fixed<L>,
    y: &[L::Vector<S>],
    position: usize,
    radius: L::Vector<S>,
) -> [L::Vector<S>; 2] {
    let (own, zero, one) = (y[position], splat::<S, L>(simd, 0.0), splat::<S, L>(simd, 1.0));
    let in_y = if fixed.y_is_ranks {
        let above = splat::<S, L>(simd, (fixed.len() - 1) as f64) - own;
        (own.min(radius - one) + above.min(radius - one) + one).max(zero)
    } else {
        L::Vector::<S>::from_fn(simd, |lane| {
            let (centre, radius) =
                (own.as_slice()[lane].to_f64(), radius.as_slice()[lane].to_f64());
            let start = fixed.sorted_y.partition_point(|value| centre - value.to_f64() >= radius);
            L::from_f64(
                fixed.sorted_y[start..].partition_point(|value| value.to_f64() - centre < radius)
                    as f64,
            )
        })
    };
    let window = fixed.exclusion.around(fixed.tree.order[position] as usize);
    let others = splat::<S, L>(simd, (fixed.len() - window.len()) as f64);
    let mut excluded = zero;
    for &other in &fixed.positions[window] {
        excluded =
            increment::<S, L>(simd, excluded, (y[other as usize] - own).abs().simd_lt(radius));
    }
    [radius.simd_gt(zero).select(others, zero), in_y - excluded]
}
