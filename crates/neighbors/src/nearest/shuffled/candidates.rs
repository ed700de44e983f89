//! The points that can be one point's neighbours under any shuffle. Shuffling Y moves nothing in
//! X or Z, so they are found once for a whole batch of shuffles.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Fixed;
use super::lane::{Lane, count_at_most, splat};

/// Positions in the tree, each with its distance from the point in hand.
pub(super) struct Near<L> {
    positions: Vec<L>,
    distances: Vec<L>,
    len: usize,
}

impl<L: Lane> Near<L> {
    fn new() -> Self {
        Self { positions: Vec::new(), distances: Vec::new(), len: 0 }
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (usize, L)> {
        self.positions[..self.len]
            .iter()
            .map(|p| p.to_index())
            .zip(self.distances().iter().copied())
    }

    #[inline(always)]
    pub(super) fn distances(&self) -> &[L] {
        &self.distances[..self.len]
    }

    /// Keeps the scanned points whose distance is at most `reach`.
    #[inline(always)]
    fn select<S: Simd>(
        &mut self,
        positions: &[L::Vector<S>],
        distances: &[L::Vector<S>],
        reach: L::Vector<S>,
    ) {
        let lanes = L::Vector::<S>::LEN;
        if self.positions.len() < positions.len() * lanes {
            self.positions.resize(positions.len() * lanes, L::FAR);
            self.distances.resize(positions.len() * lanes, L::FAR);
        }
        let mut len = 0;
        for (positions, distances) in positions.iter().zip(distances) {
            let near = distances.simd_le(reach);
            positions.compress(near).store_slice(&mut self.positions[len..len + lanes]);
            distances.compress(near).store_slice(&mut self.distances[len..len + lanes]);
            len += near.to_bitmask().count_ones() as usize;
        }
        self.len = len;
    }
}

pub(super) struct Candidates<S: Simd, L: Lane> {
    /// The points within `reach` in X and Z together.
    pub(super) in_xz: Near<L>,
    /// The points within `reach` in Z; none if there is no Z.
    pub(super) in_z: Near<L>,
    pub(super) reach: f64,
    /// Fewer than k points are within this distance in X and Z, whatever Y is.
    pub(super) floor: f64,
    runs: Vec<Range<usize>>,
    scanned: Vec<L::Vector<S>>,
    scanned_xz: Vec<L::Vector<S>>,
    scanned_z: Vec<L::Vector<S>>,
}

impl<S: Simd, L: Lane> Candidates<S, L> {
    pub(super) fn new() -> Self {
        let (runs, scanned, scanned_xz, scanned_z) = Default::default();
        Self {
            in_xz: Near::new(),
            in_z: Near::new(),
            reach: 0.0,
            floor: 0.0,
            runs,
            scanned,
            scanned_xz,
            scanned_z,
        }
    }

    /// Finds a reach at which even a shuffle that puts the point at the edge of Y's range should
    /// have `expected` joint neighbours. It is only a guess: the caller asks for more if it fails.
    #[simd]
    pub(super) fn gather(&mut self, simd: S, fixed: &Fixed<L>, position: usize, expected: f64) {
        const STEPS: usize = 6;
        let suffices = |count: f64, reach: f64| count * reach >= expected * fixed.y_spread;
        let mut high = (1.2 * self.reach).max(fixed.y_spread * expected / fixed.len() as f64);
        loop {
            high = high.min(fixed.diameter);
            self.scan(simd, fixed, position, high);
            if high >= fixed.diameter || suffices(self.count_xz(simd, high), high) {
                break;
            }
            high *= 1.4;
        }
        let (mut low, mut floor, mut above_floor) = (0.0, -1.0, high);
        for _ in 0..STEPS {
            let middle = 0.5 * (low + high);
            (low, high) = if suffices(self.count_xz(simd, middle), middle) {
                (low, middle)
            } else {
                (middle, high)
            };
            let middle = 0.5 * (f64::max(floor, 0.0) + above_floor);
            let too_few = self.count_xz(simd, middle) < fixed.k as f64;
            (floor, above_floor) = if too_few { (middle, above_floor) } else { (floor, middle) };
        }
        (self.reach, self.floor) = (high, floor);
        let reach = splat::<S, L>(simd, high);
        self.in_xz.select::<S>(&self.scanned, &self.scanned_xz, reach);
        if !fixed.z.is_empty() {
            self.in_z.select::<S>(&self.scanned, &self.scanned_z, reach);
        }
    }

    #[inline(always)]
    fn count_xz(&self, simd: S, reach: f64) -> f64 {
        count_at_most::<S, L>(simd, &self.scanned_xz, splat::<S, L>(simd, reach))
            .reduce_sum()
            .to_f64()
    }

    /// Computes the distances to at least the points within `reach`.
    #[inline(always)]
    fn scan(&mut self, simd: S, fixed: &Fixed<L>, position: usize, reach: f64) {
        let lanes = L::Vector::<S>::LEN;
        let offsets = L::Vector::<S>::from_fn(simd, |lane| L::from_f64(lane as f64));
        let far = L::Vector::<S>::splat(simd, L::FAR);
        let window = fixed.exclusion.around(fixed.tree.order[position] as usize);
        let (window_start, window_end) =
            (splat::<S, L>(simd, window.start as f64), splat::<S, L>(simd, window.end as f64));
        fixed.tree.runs_near(position, reach, &mut self.runs);
        self.scanned.clear();
        self.scanned_xz.clear();
        self.scanned_z.clear();
        for run in &self.runs {
            let end = splat::<S, L>(simd, run.end as f64);
            for start in run.clone().step_by(lanes) {
                let positions = splat::<S, L>(simd, start as f64) + offsets;
                let points = L::Vector::<S>::from_slice(simd, &fixed.points[start..start + lanes]);
                let left_out = positions.simd_ge(end)
                    | (points.simd_ge(window_start) & points.simd_lt(window_end));
                let in_z = widen::<S, L>(
                    simd,
                    left_out.select(far, splat::<S, L>(simd, 0.0)),
                    &fixed.z,
                    start,
                    position,
                );
                self.scanned.push(positions);
                self.scanned_z.push(in_z);
                self.scanned_xz.push(widen::<S, L>(simd, in_z, &fixed.x, start, position));
            }
        }
    }
}

/// Takes more coordinates into the distances from `position` to the points from `start` on.
#[inline(always)]
fn widen<S: Simd, L: Lane>(
    simd: S,
    mut distances: L::Vector<S>,
    columns: &[Vec<L>],
    start: usize,
    position: usize,
) -> L::Vector<S> {
    for column in columns {
        let others = L::Vector::<S>::from_slice(simd, &column[start..start + L::Vector::<S>::LEN]);
        distances = distances.max((others - L::Vector::<S>::splat(simd, column[position])).abs());
    }
    distances
}
