//! Tests, couplings and graphs on processes with known answers.

mod bad_input;
mod calibration;
mod coupling;
mod gaussian;
mod graph;
mod symbolic;

use entrograph_causal::{DiscoverParams, EstimatorKind, EstimatorParams};
use entrograph_core::{Data, Seed};
use entrograph_models::{PairLink, ar1_pair};

/// The columns `x` and `y`, with a link from x to y at lag 1.
fn pair(len: usize, a: f64, coupling: f64, link: PairLink, seed: u64) -> Data<'static> {
    Data::new(["x", "y"].into_iter().zip(ar1_pair(len, a, coupling, link, Seed(seed)))).unwrap()
}

fn graph_params(estimator: EstimatorKind, max_lag: usize) -> DiscoverParams {
    DiscoverParams { max_lag, estimator: EstimatorParams::of(estimator), ..Default::default() }
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
