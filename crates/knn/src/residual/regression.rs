//! Least squares on a [`Basis`], keeping only the groups of terms that explain something.

use std::ops::Range;

use entrograph_numerics::{Cholesky, dot};
use ndarray::Array2;

use super::basis::Basis;

pub(super) struct Regression<'a> {
    pub(super) design: Array2<f64>,
    groups: &'a [Range<usize>],
    factor: Cholesky,
}

/// A response along the orthonormalised terms. One factorisation thus serves every response and
/// every choice of groups.
pub(super) struct Projection {
    coordinates: Vec<f64>,
    /// The variance that all the terms together leave.
    noise: f64,
}

impl<'a> Regression<'a> {
    pub(super) fn new(basis: &'a Basis<'_>, rows: &[u32]) -> Self {
        let design = basis.evaluate(rows);
        let gram = design.dot(&design.t());
        let factor = Cholesky::new(design.nrows(), |row, column| gram[[row, column]]);
        Self { design, groups: &basis.groups, factor }
    }

    pub(super) fn project(&self, response: &[f64]) -> Projection {
        let mut coordinates: Vec<f64> =
            terms(&self.design).map(|term| dot(term, response)).collect();
        self.factor.solve_lower(&mut coordinates);
        let freedom = response.len().saturating_sub(self.rank(&(0..coordinates.len()))).max(1);
        let noise =
            (dot(response, response) - dot(&coordinates, &coordinates)).max(0.0) / freedom as f64;
        Projection { coordinates, noise }
    }

    /// Which groups explain more of the response than chance would, by about `margin` standard
    /// deviations.
    pub(super) fn useful_groups(&self, projection: &Projection, margin: f64) -> Vec<bool> {
        let is_useful = |group: &Range<usize>| {
            let (part, rank) = (&projection.coordinates[group.clone()], self.rank(group) as f64);
            dot(part, part)
                > projection.noise * (rank + margin * (2.0 * rank).sqrt() + margin * margin / 2.0)
        };
        self.groups.iter().map(is_useful).collect()
    }

    /// The coefficients of the fit that uses the `kept` groups.
    pub(super) fn coefficients(&self, projection: &Projection, kept: &[bool]) -> Vec<f64> {
        let mut coefficients = projection.coordinates.clone();
        for (group, _) in self.groups.iter().zip(kept).filter(|(_, kept)| !**kept) {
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

    fn rank(&self, group: &Range<usize>) -> usize {
        group.clone().filter(|&term| self.factor.is_independent(term)).count()
    }
}

pub(super) fn predict(design: &Array2<f64>, coefficients: &[f64]) -> Vec<f64> {
    let mut fit = vec![0.0; design.ncols()];
    for (term, &coefficient) in terms(design).zip(coefficients).filter(|(_, c)| **c != 0.0) {
        fit.iter_mut().zip(term).for_each(|(fit, value)| *fit += coefficient * value);
    }
    fit
}

fn terms(design: &Array2<f64>) -> impl Iterator<Item = &[f64]> {
    design.rows().into_iter().map(|row| row.to_slice().expect("a design is in standard layout"))
}
