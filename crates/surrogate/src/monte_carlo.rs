use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// The most shuffles or surrogates that one test may draw.
pub const MAX_DRAWS: usize = 1_000_000;

/// A Monte Carlo p-value. It is never 0, and null values that tie with the observed one count
/// against it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MonteCarlo {
    /// (b + 1) / (B + 1) for b of B null values at or above the observed one, or b / B where the
    /// test stopped early.
    pub p_value: f64,
    /// B, the number of null values that the p-value rests on.
    pub draws: usize,
    /// No null value reached the observed one, so more draws could give a smaller p-value.
    pub at_floor: bool,
}

impl MonteCarlo {
    /// The upper-tail p-value from a fixed number of null values.
    ///
    /// ```
    /// let test = entrograph_surrogate::MonteCarlo::upper_tail(1.0, &[0.0; 19]);
    /// assert_eq!((test.p_value, test.at_floor), (0.05, true));
    /// ```
    pub fn upper_tail(observed: f64, null: &[f64]) -> Self {
        let exceeding = null.iter().filter(|&&value| reaches(value, observed)).count();
        let p_value = (exceeding + 1) as f64 / (null.len() + 1) as f64;
        Self { p_value, draws: null.len(), at_floor: exceeding == 0 }
    }

    /// The sequential p-value of Besag and Clifford (1991), if `enough` null values have reached
    /// the observed one: `enough` over the number of draws that it took.
    pub fn stopped_early(observed: f64, null: &[f64], enough: usize) -> Option<Self> {
        let mut exceeding = (0..null.len()).filter(|&index| reaches(null[index], observed));
        let draws = exceeding.nth(enough.checked_sub(1)?)? + 1;
        Some(Self { p_value: enough as f64 / draws as f64, draws, at_floor: false })
    }
}

/// Sums of the same terms in another order differ by rounding, and must still tie. A NaN on
/// either side counts too, so that it never passes for significance.
fn reaches(value: f64, observed: f64) -> bool {
    let rounding = 1e-12 * observed.abs().max(value.abs()).min(f64::MAX);
    value.partial_cmp(&(observed - rounding)).is_none_or(Ordering::is_ge)
}
