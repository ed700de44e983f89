//! The measures against closed forms, definitions and outside values.

mod any_input;
mod divergences;
mod entropies;
mod nonextensive;
mod ordinal;
mod shared;

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}

/// Whole numbers below `levels` from the portable generator.
fn symbols(len: usize, start: u32, levels: u32) -> Vec<f64> {
    let uniform = entrograph_models::lehmer(len, start);
    uniform.into_iter().map(|u| (u * f64::from(levels)).floor()).collect()
}
