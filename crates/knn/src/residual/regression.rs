//! Least squares on a [`Basis`], keeping only the groups of terms that explain something.

use std::ops::Range;

use entrograph_numerics::{Cholesky, dot};
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, s};

use super::basis::Basis;

/// Curved terms can be all but collinear, and this slight ridge keeps rounding from growing.
const RIDGE: f64 = 1e-7;

pub(super) struct Regression<'a> {
    pub(super) basis: Basis<'a>,
    pub(super) design: Array2<f64>,
    factor: Cholesky,
    /// Of the most persistent condition.
    persistence: f64,
}

/// A response along the orthonormalised terms. One factorisation thus serves every response and
/// every choice of groups.
pub(super) struct Projection {
    coordinates: Vec<f64>,
    /// How much of the response a term explains by chance.
    noise: f64,
}

impl<'a> Regression<'a> {
    pub(super) fn new(basis: Basis<'a>, rows: &[u32]) -> Self {
        let design = basis.evaluate(rows);
        let gram = lower_products(&design);
        let is_ridged = |row, column| row == column && row >= basis.groups[1].end;
        let entry = |row, column| {
            gram[[row, column]] * if is_ridged(row, column) { 1.0 + RIDGE } else { 1.0 }
        };
        let factor = Cholesky::new(design.nrows(), entry);
        let persistence =
            terms(&design).skip(1).take(basis.groups[1].len()).map(persistence).fold(0.0, f64::max);
        Self { basis, design, factor, persistence }
    }

    pub(super) fn project(&self, response: &[f64]) -> Projection {
        let mut coordinates: Vec<f64> =
            terms(&self.design).map(|term| dot(term, response)).collect();
        self.factor.solve_lower(&mut coordinates);
        let mut coefficients = coordinates.clone();
        self.factor.solve_upper(&mut coefficients);
        let residual = self.residual(response, &coefficients);
        let rank = (0..coordinates.len()).filter(|&term| self.factor.is_independent(term)).count();
        let variance =
            dot(&residual, &residual) / response.len().saturating_sub(rank).max(1) as f64;
        // Persistent terms explain more of persistent noise by chance. Curved terms lose their
        // memory about twice as fast as the conditions do.
        let shared = (persistence(&residual) * self.persistence.powi(2)).min(0.95);
        Projection { coordinates, noise: variance * (1.0 + shared) / (1.0 - shared) }
    }

    /// Whether the `groups` together explain more of the response than chance would, by about
    /// `margin` standard deviations.
    pub(super) fn explain<'g>(
        &self,
        projection: &Projection,
        groups: impl IntoIterator<Item = &'g Range<usize>>,
        margin: f64,
    ) -> bool {
        let terms = groups
            .into_iter()
            .flat_map(Clone::clone)
            .filter(|&term| self.factor.is_independent(term));
        let (rank, energy) = terms.fold((0f64, 0.0), |(rank, sum), term| {
            (rank + 1.0, sum + projection.coordinates[term].powi(2))
        });
        energy > projection.noise * (rank + margin * (2.0 * rank).sqrt() + margin * margin / 2.0)
    }

    /// Which groups [`explain`](Self::explain) the response each on its own.
    pub(super) fn useful_groups(&self, projection: &Projection, margin: f64) -> Vec<bool> {
        self.basis.groups.iter().map(|group| self.explain(projection, [group], margin)).collect()
    }

    /// The coefficients of the fit that uses the `kept` groups.
    pub(super) fn coefficients(&self, projection: &Projection, kept: &[bool]) -> Vec<f64> {
        let mut coefficients = projection.coordinates.clone();
        for (group, _) in self.basis.groups.iter().zip(kept).filter(|(_, kept)| !**kept) {
            coefficients[group.clone()].fill(0.0);
        }
        self.factor.solve_upper(&mut coefficients);
        coefficients
    }

    /// What the fit leaves of the response.
    pub(super) fn residual(&self, response: &[f64], coefficients: &[f64]) -> Vec<f64> {
        response
            .iter()
            .zip(predict(&self.design, coefficients))
            .map(|(value, fit)| value - fit)
            .collect()
    }
}

/// The products of all terms with each other, on and below the diagonal at least.
fn lower_products(design: &Array2<f64>) -> Array2<f64> {
    const BAND: usize = 32;
    let mut products = Array2::zeros((design.nrows(), design.nrows()));
    for start in (0..design.nrows()).step_by(BAND) {
        let end = design.nrows().min(start + BAND);
        let (band, earlier) = (design.slice(s![start..end, ..]), design.slice(s![..end, ..]));
        general_mat_mul(
            1.0,
            &band,
            &earlier.t(),
            0.0,
            &mut products.slice_mut(s![start..end, ..end]),
        );
    }
    products
}

pub(super) fn predict(design: &Array2<f64>, coefficients: &[f64]) -> Vec<f64> {
    let mut fit = vec![0.0; design.ncols()];
    for (term, &coefficient) in terms(design).zip(coefficients).filter(|(_, c)| **c != 0.0) {
        fit.iter_mut().zip(term).for_each(|(fit, value)| *fit += coefficient * value);
    }
    fit
}

/// The autocorrelation at lag 1 of centred values, or 0 if it is negative.
fn persistence(values: &[f64]) -> f64 {
    (dot(values, &values[1..]) / dot(values, values).max(f64::MIN_POSITIVE)).max(0.0)
}

fn terms(design: &Array2<f64>) -> impl Iterator<Item = &[f64]> {
    design.rows().into_iter().map(|row| row.to_slice().expect("a design is in standard layout"))
}
