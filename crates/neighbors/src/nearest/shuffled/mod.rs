//! Neighbour counts under many rearrangements of one coordinate, one per SIMD lane.

mod candidates;
mod kernel;
mod lane;

use entrograph_core::{Control, Result, check};
use entrograph_numerics::{quantile, ranks_from_order, simd};
use fearless_simd::{Level, dispatch, prelude::*};
use rayon::prelude::*;

use super::Exclusion;
use super::lists::checked_len;
use super::tree::Tree;
use lane::Lane;

/// Points in X, Y and Z, ready to be counted with Y's values dealt out in many ways.
///
/// Each point's radius is the distance to its k-th nearest neighbour in all coordinates. The
/// counts are of other points strictly closer than that in Z, in X and Z, and in Y and Z.
/// Coordinates that are all small whole numbers, such as ranks, run several times faster.
pub struct ShuffledCounts(Width);

enum Width {
    Short(Fixed<i16>),
    Long(Fixed<i32>),
    Real(Fixed<f64>),
}

/// More than the lanes of any vector: loads may run this far past the last point.
const PADDING: usize = 64;

impl ShuffledCounts {
    /// Prepares the counts. `x` has at least one column, and `sorted_y` is ascending.
    ///
    /// # Errors
    /// If k is 0, or a point has fewer than k others outside the exclusion, or a value is so large
    /// that distances could overflow.
    pub fn new(
        x: &[&[f64]],
        sorted_y: &[f64],
        z: &[&[f64]],
        k: usize,
        exclusion: &Exclusion,
    ) -> Result<Self> {
        let len = checked_len(x, k, exclusion)?;
        let values = || x.iter().chain(z).copied().flatten().chain(sorted_y);
        check::within(
            "the size of a value",
            values().fold(0.0, |most, v| v.abs().max(most)),
            0.0..=1e295,
        )?;
        let whole = values().all(|&value| f64::from(value as u32) == value);
        let largest =
            values().fold(len as f64, |largest, &value| largest.max(value)) + PADDING as f64;
        Ok(Self(match whole {
            true if largest < i16::MAX.into() => {
                Width::Short(Fixed::new(x, sorted_y, z, k, exclusion))
            }
            true if largest < i32::MAX.into() => {
                Width::Long(Fixed::new(x, sorted_y, z, k, exclusion))
            }
            _ => Width::Real(Fixed::new(x, sorted_y, z, k, exclusion)),
        }))
    }

    /// For each shuffle, the sum over the points of
    /// `score[count in Z] - score[count in XZ] - score[count in YZ]`.
    ///
    /// A shuffle is a permutation: point `i` takes the value `sorted_y[shuffle[i]]`. `score` has
    /// an entry for each count below the number of points. Batches of 64 to 256 shuffles run best.
    ///
    /// # Panics
    /// May panic if a shuffle is no permutation, or `score` is too short.
    pub fn sums(
        &self,
        shuffles: &[Vec<u32>],
        score: &[f64],
        control: &Control,
    ) -> Result<Vec<f64>> {
        self.sums_at(simd::level(), shuffles, score, control)
    }

    pub(super) fn sums_at(
        &self,
        level: Level,
        shuffles: &[Vec<u32>],
        score: &[f64],
        control: &Control,
    ) -> Result<Vec<f64>> {
        match &self.0 {
            Width::Short(fixed) => {
                dispatch!(level, simd => fixed.sums(simd, shuffles, score, control))
            }
            Width::Long(fixed) => {
                dispatch!(level, simd => fixed.sums(simd, shuffles, score, control))
            }
            Width::Real(fixed) => {
                dispatch!(level, simd => fixed.sums(simd, shuffles, score, control))
            }
        }
    }
}

/// What no shuffle changes. Columns are in the order of the tree, and padded.
struct Fixed<L> {
    /// On Z, or on X if there is no Z.
    tree: Tree,
    x: Vec<Vec<L>>,
    z: Vec<Vec<L>>,
    /// The original index at each position, and its inverse.
    points: Vec<L>,
    positions: Vec<u32>,
    sorted_y: Vec<L>,
    /// Whether Y's values are 0, 1, 2, ...
    y_is_ranks: bool,
    /// The range that Y would have if it were uniform.
    y_spread: f64,
    /// No distance is greater.
    diameter: f64,
    k: usize,
    exclusion: Exclusion,
}

impl<L: Lane> Fixed<L> {
    fn new(x: &[&[f64]], sorted_y: &[f64], z: &[&[f64]], k: usize, exclusion: &Exclusion) -> Self {
        let tree = Tree::new(if z.is_empty() { x } else { z });
        let arrange = |value: &dyn Fn(u32) -> f64| -> Vec<L> {
            tree.order
                .iter()
                .map(|&point| value(point))
                .chain([0.0; PADDING])
                .map(L::from_f64)
                .collect()
        };
        let arrange_all = |columns: &[&[f64]]| {
            columns.iter().map(|c| arrange(&|point| c[point as usize])).collect()
        };
        let width = |column: &&[f64]| {
            let [low, high] = super::tree::extent(column);
            high - low
        };
        let diameter = x.iter().chain(z).chain([&sorted_y]).map(width).fold(0.0, f64::max);
        let spread = 2.0 * (quantile(sorted_y, 0.75) - quantile(sorted_y, 0.25));
        Self {
            x: arrange_all(x),
            z: arrange_all(z),
            points: arrange(&f64::from),
            positions: ranks_from_order(&tree.order),
            sorted_y: sorted_y.iter().copied().map(L::from_f64).collect(),
            y_is_ranks: sorted_y.iter().enumerate().all(|(rank, &value)| value == rank as f64),
            // A spread of 0 would keep the reach from ever growing.
            y_spread: spread.max(diameter * 1e-9).max(1e-300),
            diameter,
            k,
            exclusion: exclusion.clone(),
            tree,
        }
    }

    fn len(&self) -> usize {
        self.sorted_y.len()
    }

    fn sums<S: Simd>(
        &self,
        simd: S,
        shuffles: &[Vec<u32>],
        score: &[f64],
        control: &Control,
    ) -> Result<Vec<f64>> {
        // Parts of a fixed size, added in order, give the same bits on any number of threads.
        const PART: usize = 32;
        let tables: Vec<_> =
            shuffles.par_chunks(L::Vector::<S>::LEN).map(|group| self.table(simd, group)).collect();
        let sum_part = |part: usize| {
            control.check()?;
            Ok(kernel::sum_scores(
                simd,
                self,
                &tables,
                part * PART..self.len().min((part + 1) * PART),
                score,
            ))
        };
        let parts: Vec<Vec<f64>> =
            (0..self.len().div_ceil(PART)).into_par_iter().map(sum_part).collect::<Result<_>>()?;
        let mut sums = vec![0.0; shuffles.len()];
        for part in parts {
            sums.iter_mut().zip(part).for_each(|(sum, term)| *sum += term);
        }
        Ok(sums)
    }

    /// Y by position, one shuffle per lane. Spare lanes repeat the first shuffles.
    fn table<S: Simd>(&self, simd: S, shuffles: &[Vec<u32>]) -> Vec<L::Vector<S>> {
        let lanes: Vec<&[u32]> =
            shuffles.iter().map(Vec::as_slice).cycle().take(L::Vector::<S>::LEN).collect();
        let row = |&point: &u32| {
            L::Vector::<S>::from_fn(simd, |lane| {
                self.sorted_y[lanes[lane][point as usize] as usize]
            })
        };
        self.tree.order.iter().map(row).collect()
    }
}
