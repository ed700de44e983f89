//! The Gaussian estimator for many pairs of gap-free series at once.
//!
//! Matrix products give the covariances of every source with every target's past and present.
//! Each target's Cholesky factor turns them into coordinates along its past, and along what that
//! leaves of its present. These hold the partial correlations.

use std::ops::Range;

use entrograph_core::{Control, Data, Result};
use entrograph_information::LinearDependence;
use entrograph_numerics::{Cholesky, dot, normal_quantile, standardize};
use ndarray::{Array2, ArrayView2, s};
use rayon::prelude::*;

/// The most values on one side of a product, which bounds its time.
const MAX_VALUES: usize = 1 << 22;
const MAX_HISTORY: usize = 32;
/// With less than this share of a variance left, a relation may be exact.
const NEARLY_EXACT: f64 = 1e-6;

/// The standard scores of the nodes, a row each.
pub(super) struct Scores {
    values: Array2<f64>,
    history: usize,
}

/// The squared partial correlations of some sources at one lag with some targets.
pub(super) struct Products {
    /// A row per target, and a column per source. NaN for a nearly degenerate pair.
    shares: Array2<f64>,
    samples: usize,
}

impl Scores {
    /// The most series per side of a product; 0 if pairs must be taken one by one.
    pub(super) fn most_series(len: usize, history: usize, max_lag: usize) -> usize {
        let fits = history <= MAX_HISTORY && len > max_lag.max(history) + history + 2;
        if fits { MAX_VALUES / (len * (history + 1)) } else { 0 }
    }

    pub(super) fn new(data: &Data<'_>, columns: &[usize], history: usize) -> Self {
        const WORTH_THREADS: usize = 1 << 17;
        let mut values = vec![0.0; columns.len() * data.len()];
        let fill = |(row, &column): (&mut [f64], &usize)| {
            row.copy_from_slice(data.series(column).values());
            standardize(row);
        };
        if values.len() < WORTH_THREADS {
            values.chunks_mut(data.len()).zip(columns).for_each(fill);
        } else {
            values.par_chunks_mut(data.len()).zip(columns).for_each(fill);
        }
        let values = Array2::from_shape_vec((columns.len(), data.len()), values);
        Self { values: values.expect("a row per column"), history }
    }

    pub(super) fn products(
        &self,
        [sources, targets]: [&Range<usize>; 2],
        lag: usize,
        control: &Control,
    ) -> Result<Products> {
        let reach = lag.max(self.history);
        let sources = self.window(sources, lag, reach);
        let axes: Vec<_> =
            (0..=self.history).rev().map(|lag| self.window(targets, lag, reach)).collect();
        let multiply =
            |axis: &Window<'_>| control.check().map(|()| axis.values.dot(&sources.values.t()));
        let mut sums = axes.iter().map(multiply).collect::<Result<Vec<_>>>()?;
        let scales: Vec<_> = (0..sources.means.len())
            .map(|source| inverse_spread(sources.covariance(&sources, source)))
            .collect();
        for target in 0..targets.len() {
            let mut rows: Vec<_> = (sums.iter_mut().map(|sums| sums.row_mut(target)))
                .map(|row| row.into_slice().expect("a product of rows is stored by rows"))
                .collect();
            let per_sample = (sources.values.ncols() as f64).recip();
            for (row, axis) in rows.iter_mut().zip(&axes) {
                let own_mean = axis.means[target];
                for ((sum, mean), scale) in row.iter_mut().zip(&sources.means).zip(&scales) {
                    *sum = (*sum * per_sample - own_mean * mean) * scale;
                }
            }
            let factor = Cholesky::new(axes.len(), |a, b| axes[a].covariance(&axes[b], target));
            into_shares(&factor, &mut rows);
        }
        Ok(Products { shares: sums.swap_remove(self.history), samples: sources.values.ncols() })
    }

    /// The scores at `lag`, for the time steps from `reach` on.
    fn window(&self, nodes: &Range<usize>, lag: usize, reach: usize) -> Window<'_> {
        let (rows, steps) =
            (self.values.slice(s![nodes.clone(), ..]), reach - lag..self.values.ncols() - lag);
        // All the scores of a series sum to 0.
        let left_out = |row: ndarray::ArrayView1<'_, f64>| {
            (0..steps.start).chain(steps.end..row.len()).map(|step| row[step]).sum::<f64>()
        };
        let means = rows.outer_iter().map(|row| -left_out(row) / steps.len() as f64).collect();
        Window { values: rows.slice_move(s![.., steps]), means }
    }
}

struct Window<'a> {
    values: ArrayView2<'a, f64>,
    means: Vec<f64>,
}

impl Window<'_> {
    /// That of one node in this window and in another.
    fn covariance(&self, other: &Self, node: usize) -> f64 {
        let [a, b] =
            [self, other].map(|of| of.values.row(node).to_slice().expect("stored by rows"));
        dot(a, b) / a.len() as f64 - self.means[node] * other.means[node]
    }
}

fn inverse_spread(variance: f64) -> f64 {
    if variance > NEARLY_EXACT { variance.sqrt().recip() } else { f64::NAN }
}

/// From the covariances of unit sources with each of a target's axes, to the shares in the last row.
fn into_shares(factor: &Cholesky, rows: &mut [&mut [f64]]) {
    let mut free = vec![1.0; rows[0].len()];
    for axis in 0..rows.len() {
        let (weights, is_present) = (factor.row(axis), axis + 1 == rows.len());
        let (earlier, [row, ..]) = rows.split_at_mut(axis) else { return };
        for (coordinates, weight) in earlier.iter().zip(weights) {
            row.iter_mut()
                .zip(coordinates.iter())
                .for_each(|(value, along)| *value -= weight * along);
        }
        let scale = inverse_spread(weights[axis].powi(2));
        for (value, free) in row.iter_mut().zip(&mut free) {
            *value *= scale;
            let (shared, before) = (value.powi(2), *free);
            *free -= shared;
            if is_present {
                *value = if *free > NEARLY_EXACT { shared / before } else { f64::NAN };
            }
        }
    }
}

impl Products {
    /// The information in nats and its samples; `None` if the pair is nearly degenerate. Below
    /// [`least_share`] the information is given as 0, which spares most logarithms.
    #[inline]
    pub(super) fn measure(&self, source: usize, target: usize, least: f64) -> Option<(f64, usize)> {
        let share = self.shares[[target, source]];
        let nats = if share < least { 0.0 } else { -0.5 * (-share).ln_1p() };
        (!share.is_nan()).then_some((nats, self.samples))
    }
}

/// A squared correlation just under that which gives `nats`.
pub(super) fn least_share(nats: f64) -> f64 {
    -(-2.0 * nats).exp_m1() * (1.0 - 1e-9)
}

/// The nats times samples below which no p-value reaches `level`: Student's t with v degrees of
/// freedom has a heavier tail than a normal variable at sqrt(v ln(1 + t^2 / v)).
pub(super) fn least_evidence(level: f64) -> f64 {
    normal_quantile((level / 2.0).max(f64::MIN_POSITIVE)).powi(2) / 2.0
}

/// The p-value of `nats` between two variables, given `history` others.
pub(super) fn p_value(nats: f64, samples: usize, history: usize) -> Result<f64> {
    let identity = |a, b| f64::from(u8::from(a == b));
    let mut dependence =
        LinearDependence::from_covariances([1, 1, history], samples, identity, |_| String::new())?;
    dependence.value = nats;
    Ok(dependence.p_value())
}
