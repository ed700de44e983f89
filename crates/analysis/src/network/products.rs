//! The Gaussian estimator for many pairs of gap-free series at once.
//!
//! A target becomes an orthonormal basis: its past, then what that leaves of its present. One
//! matrix product gives the coordinates of every source in every basis, and these hold the partial
//! correlations.

use entrograph_core::{Control, Data, Result};
use entrograph_information::LinearDependence;
use entrograph_numerics::{dot, normal_quantile, standardized};
use ndarray::{Array2, ArrayView2};

/// The most values on one side of a product, which bounds its time and memory.
const MAX_VALUES: usize = 1 << 22;
const MAX_HISTORY: usize = 32;
/// With less than this share of a variance left, a relation may be exact.
const NEARLY_EXACT: f64 = 1e-6;

/// The products of some sources at one lag with some targets.
pub(super) struct Products {
    /// A row per source, and `history + 1` columns per target. NaN for a degenerate target.
    coordinates: Array2<f64>,
    history: usize,
    samples: usize,
}

impl Products {
    /// The most series per side of a product; 0 if pairs must be taken one by one.
    pub(super) fn most_series(len: usize, history: usize, max_lag: usize) -> usize {
        let fits = history <= MAX_HISTORY && len > max_lag.max(history) + history + 2;
        if fits { MAX_VALUES / (len * (history + 1)) } else { 0 }
    }

    pub(super) fn new(
        data: &Data<'_>,
        [sources, targets]: [&[usize]; 2],
        lag: usize,
        history: usize,
        control: &Control,
    ) -> Result<Self> {
        let reach = lag.max(history);
        let samples = data.len() - reach;
        let scores = |column: usize, lag: usize| {
            standardized(&data.series(column).values()[reach - lag..][..samples])
        };
        let mut left = Vec::with_capacity(sources.len() * samples);
        sources.iter().for_each(|&source| left.extend(scores(source, lag)));
        let mut right = Vec::with_capacity(targets.len() * (history + 1) * samples);
        for &target in targets {
            control.check()?;
            let start = right.len();
            for lag in (0..=history).rev() {
                let next = orthogonal(scores(target, lag), &right[start..]);
                right.extend(next);
            }
        }
        let [left, right] = [&left, &right].map(|values| {
            ArrayView2::from_shape((values.len() / samples, samples), values).expect("whole rows")
        });
        Ok(Self { coordinates: left.dot(&right.t()) / samples as f64, history, samples })
    }

    /// The information in nats and its samples; `None` if the pair is nearly degenerate.
    pub(super) fn measure(&self, source: usize, target: usize) -> Option<(f64, usize)> {
        let square = |axis| self.coordinates[[source, target * (self.history + 1) + axis]].powi(2);
        let free = 1.0 - (0..self.history).map(square).sum::<f64>();
        let shared = square(self.history);
        (free - shared > NEARLY_EXACT).then(|| (-0.5 * (-shared / free).ln_1p(), self.samples))
    }
}

/// What the rows of `basis` leave of `scores`, with mean square 1; NaN if that is next to nothing.
fn orthogonal(mut scores: Vec<f64>, basis: &[f64]) -> Vec<f64> {
    let len = scores.len() as f64;
    for axis in basis.chunks(scores.len()) {
        let along = dot(&scores, axis) / len;
        scores.iter_mut().zip(axis).for_each(|(score, axis)| *score -= along * axis);
    }
    let left = dot(&scores, &scores) / len;
    let scale = if left > NEARLY_EXACT { left.sqrt().recip() } else { f64::NAN };
    scores.iter_mut().for_each(|score| *score *= scale);
    scores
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
