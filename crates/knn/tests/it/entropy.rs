use std::f64::consts::{E, TAU};

use entrograph_core::{Control, Seed};
use entrograph_knn::{DifferentialEntropyParams, differential_entropy};
use entrograph_models::{ar1, lehmer};

use crate::{assert_near, mix};

fn value(values: &[f64], params: DifferentialEntropyParams) -> f64 {
    differential_entropy(&[values.into()], &params, Control::NONE).unwrap().value
}

#[test]
fn it_converges_to_closed_forms() {
    assert_near(value(&lehmer(10_000, 1), DifferentialEntropyParams::default()), 0.0, 0.02);
    let pairs = value(
        &ar1(10_000, 0.6, Seed(1)),
        DifferentialEntropyParams { dimension: 2, theiler: 5, ..Default::default() },
    );
    assert_near(pairs, (TAU * E).ln() - 0.5 * 0.64f64.ln(), 0.04);
}

#[test]
fn it_matches_the_formula_by_hand() {
    // The nearest-neighbour distances are 1, 1 and 2, and psi(3) - psi(1) = 1.5.
    let found = value(&[0.0, 1.0, 3.0], DifferentialEntropyParams { k: 1, ..Default::default() });
    assert_near(found, 1.5 + 16f64.ln() / 3.0, 1e-12);
}

#[test]
fn scaling_adds_its_logarithm() {
    let values = lehmer(500, 1);
    let gain =
        value(&mix(&[(8.0, &values)]), Default::default()) - value(&values, Default::default());
    assert_near(gain, 8f64.ln(), 1e-12);
}

#[test]
fn ties_and_short_series_are_refused() {
    for values in [&[1.0; 20][..], &[1.0, 2.0], &[]] {
        assert!(
            differential_entropy(&[values.into()], &Default::default(), Control::NONE).is_err()
        );
    }
}
