//! The model of one response: its scale, its location and its spread.

use entrograph_core::{Control, Result};
use entrograph_numerics::{ranks_from_order, sorted};
use ndarray::Array2;

use super::determinism::is_determined;
use super::regression::{Projection, Regression, predict};
use super::scales::{Ordered, spread_values};
use crate::points::take;

/// In standard deviations above chance. A group stays in the fit of the location on slight
/// evidence, since a missed effect raises false alarms and a needless one costs little.
const GROUP_MARGIN: f64 = 0.8;
const POOLED_MARGIN: f64 = 1.6;
/// Fitting the spread, or interactions, costs power and needs strong evidence.
const STRONG_MARGIN: f64 = 3.0;

/// The regression of one response on one scale.
pub(super) struct Fit {
    /// At every sample, and at those that the fit uses.
    response: Vec<f64>,
    fitted_rows: Vec<f64>,
    projection: Projection,
    pub(super) kept: Vec<bool>,
    /// The entropy of the response less that of its residual: comparable between scales.
    information: f64,
    residual: Vec<f64>,
}

impl Fit {
    /// On the response's own values or on its normal scores, whichever the conditions tell more of.
    pub(super) fn on_better_scale(
        response: &Ordered<'_>,
        normal_scores: &[f64],
        rows: &[u32],
        regression: &Regression<'_>,
    ) -> Self {
        let ranks = ranks_from_order(&response.order);
        let fit = |sorted: &[f64]| Self::new(take(sorted, &ranks), rows, regression);
        let (own, scores) = (fit(&spread_values(response)), fit(normal_scores));
        // Scores add noise of their own, so they must win by more than the estimates' error.
        let handicap = 0.5 / (rows.len() as f64).sqrt();
        if own.information + handicap > scores.information { own } else { scores }
    }

    fn new(response: Vec<f64>, rows: &[u32], regression: &Regression<'_>) -> Self {
        let fitted_rows = take(&response, rows);
        let projection = regression.project(&fitted_rows);
        let mut kept = regression.useful_groups(&projection, GROUP_MARGIN);
        kept[..2].fill(true);
        let dropped = regression
            .basis
            .groups
            .iter()
            .zip(&kept)
            .filter(|(_, kept)| !**kept)
            .map(|(group, _)| group);
        // Many small effects can add up to a large one.
        if regression.explain(&projection, dropped, POOLED_MARGIN) {
            kept.fill(true);
        }
        let residual =
            regression.residual(&fitted_rows, &regression.coefficients(&projection, &kept));
        let information =
            spacing_entropy(&sorted(&fitted_rows)) - spacing_entropy(&sorted(&residual));
        Self { response, fitted_rows, projection, kept, information, residual }
    }

    /// Whether the response is all but a function of the conditions.
    pub(super) fn is_determined(
        &self,
        rows: &[u32],
        regression: &Regression<'_>,
        control: &Control,
    ) -> Result<bool> {
        is_determined(&self.fitted_rows, &self.residual, || regression.basis.spaces(rows), control)
    }

    /// Whether the conditions clearly act together, not just each on its own.
    pub(super) fn has_interactions(&self, regression: &Regression<'_>) -> bool {
        let interactions =
            regression.basis.groups.iter().filter(|group| regression.basis.is_interaction(group));
        regression.explain(&self.projection, interactions, STRONG_MARGIN)
    }

    pub(super) fn coefficients(&self, kept: &[bool], regression: &Regression<'_>) -> Vec<f64> {
        regression.coefficients(&self.projection, kept)
    }
}

/// The coefficients for a response's location and for the logarithm of its spread.
pub(super) struct Model<'a> {
    response: &'a [f64],
    location: Vec<f64>,
    log_spread: Vec<f64>,
}

impl<'a> Model<'a> {
    /// The sizes of residuals are offset by this share of their median, so that those near 0 don't
    /// dominate the logarithm. That flattens the fit, which the gain makes up for.
    const OFFSET: f64 = 0.2;
    const GAIN: f64 = 1.3;

    pub(super) fn new(fit: &'a Fit, kept: &[bool], regression: &Regression<'_>) -> Self {
        let location = fit.coefficients(kept, regression);
        let mut sizes: Vec<f64> =
            regression.residual(&fit.fitted_rows, &location).iter().map(|r| r.abs()).collect();
        let median = *sizes.clone().select_nth_unstable_by(sizes.len() / 2, f64::total_cmp).1;
        sizes.iter_mut().for_each(|size| *size = (*size / (median + 1e-12) + Self::OFFSET).ln());
        let projection = regression.project(&sizes);
        let log_spread = regression
            .coefficients(&projection, &regression.useful_groups(&projection, STRONG_MARGIN));
        Self { response: &fit.response, location, log_spread }
    }

    /// The standardised residuals at `rows`, where the terms have the values `design`.
    pub(super) fn standardize(&self, design: &Array2<f64>, rows: &[u32]) -> Vec<f64> {
        let fits =
            predict(design, &self.location).into_iter().zip(predict(design, &self.log_spread));
        let residual = |(&row, (location, log_spread)): (&u32, (f64, f64))| {
            (self.response[row as usize] - location)
                * (-Self::GAIN * log_spread).clamp(-100.0, 100.0).exp()
        };
        rows.iter().zip(fits).map(residual).collect()
    }
}

/// Vasicek's entropy estimate from the spacings of ascending values, up to a constant.
fn spacing_entropy(sorted: &[f64]) -> f64 {
    let (last, reach) = (sorted.len() - 1, (sorted.len().isqrt() / 4).max(1));
    let spacing =
        |rank: usize| sorted[(rank + reach).min(last)] - sorted[rank.saturating_sub(reach)];
    (0..=last).map(|rank| spacing(rank).max(1e-300).ln()).sum::<f64>() / sorted.len() as f64
}
