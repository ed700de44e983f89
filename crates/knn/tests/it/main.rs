//! The nearest-neighbour estimators against closed forms, plain loops and outside values.

mod bad_input;
mod default_estimator;
mod entropy;
mod textbook;

use entrograph_core::{Control, Data, Estimator, Lagged, Query, Result};

/// The estimate with the first column as X, the second as Y and the rest as Z.
fn estimate(estimator: &dyn Estimator, columns: &[&[f64]]) -> Result<f64> {
    let data = Data::new(columns.iter().enumerate().map(|(i, column)| (i.to_string(), *column)))?;
    let query = Query::pair(Lagged::new(0, 0), Lagged::new(1, 0))
        .given((2..columns.len()).map(|i| Lagged::new(i, 0)));
    estimator.estimate(&data.sample(&query, 0)?, Control::NONE)
}

fn mix(parts: &[(f64, &[f64])]) -> Vec<f64> {
    (0..parts[0].1.len())
        .map(|t| parts.iter().map(|(weight, values)| weight * values[t]).sum())
        .collect()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
