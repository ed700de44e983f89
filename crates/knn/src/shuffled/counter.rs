use entrograph_core::{Control, Result};
use entrograph_neighbors::nearest::{ShuffledCounts, kth_distances};
use entrograph_numerics::{digamma_table, mean};
use rayon::prelude::*;

use crate::Points;
use crate::points::{slices, take};

/// Equation 43 on one set of points, for permutations of Y's ranks.
pub(super) struct Counter {
    k: usize,
    method: Method,
}

enum Method {
    /// One shuffle per SIMD lane, for a Y of one coordinate.
    Lanes { counts: ShuffledCounts, digamma: Vec<f64> },
    /// One search per shuffle.
    Plain { points: Points, sorted_y: Vec<Vec<f64>> },
}

impl Counter {
    /// `order` sorts the first coordinate of Y.
    pub(super) fn new(points: &Points, order: &[u32], k: usize) -> Result<Self> {
        let sorted_y: Vec<Vec<f64>> = points.y.iter().map(|column| take(column, order)).collect();
        let method = if let [y] = sorted_y.as_slice() {
            let (x, z) = (slices(&[&points.x]), points.conditions());
            let counts = ShuffledCounts::new(&x, y, &z, k, &points.exclusion)?;
            Method::Lanes { counts, digamma: digamma_table(points.len) }
        } else {
            Method::Plain { points: points.clone(), sorted_y }
        };
        Ok(Self { k, method })
    }

    pub(super) fn estimates(&self, shuffles: &[Vec<u32>], control: &Control) -> Result<Vec<f64>> {
        let k = self.k;
        match &self.method {
            Method::Lanes { counts, digamma } => {
                let sums = counts.sums(shuffles, &digamma[1..], control)?.into_iter().zip(shuffles);
                Ok(sums.map(|(sum, shuffle)| digamma[k] + sum / shuffle.len() as f64).collect())
            }
            Method::Plain { points, sorted_y } => {
                let estimate = |shuffle: &Vec<u32>| {
                    let y: Vec<_> = sorted_y.iter().map(|column| take(column, shuffle)).collect();
                    let joint = slices(&[&points.x, &y, &points.z]);
                    let radii = kth_distances(&joint, k, &points.exclusion, control)?;
                    Ok(mean(&points.local_values_at(&y, &radii, k, control)?))
                };
                shuffles.par_iter().map(estimate).collect()
            }
        }
    }
}
