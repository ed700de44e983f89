//! Tests of the regularity statistics through the public API.

mod definitions;
mod extremes;
mod known;
mod multiscale;

use entrograph_regularity::RegularityParams;

/// The first `len` values of the portable uniform sequence that starts from 1.
fn uniform(len: usize) -> Vec<f64> {
    entrograph_models::lehmer(len, 1)
}

fn absolute(tolerance: f64) -> RegularityParams {
    RegularityParams { tolerance: Some(tolerance), ..Default::default() }
}

#[track_caller]
fn assert_close(value: &entrograph_core::Value, expected: f64, within: f64) {
    let value = value.require().unwrap();
    assert!((value - expected).abs() <= within, "{value} is not {expected}");
}
