//! Tells whether a response is all but a function of the conditions.

use entrograph_core::{Control, Result, Steps};
use entrograph_neighbors::nearest::{Exclusion, nearest_neighbors};
use entrograph_numerics::{quantile, sorted};

/// Residuals this much narrower than the response leave nothing worth testing.
const NOTHING_LEFT: f64 = 3e-3;
/// Residuals up to this share may be the error of the fit rather than noise.
const LITTLE_LEFT: f64 = 0.2;
/// Samples this close in time are alike whatever their conditions.
const THEILER: usize = 10;

/// `spaces` lists sets of axes, at the same samples as the response, on which it might depend.
pub(super) fn is_determined(
    response: &[f64],
    residual: &[f64],
    spaces: impl FnOnce() -> Vec<Vec<Vec<f64>>>,
    control: &Control,
) -> Result<bool> {
    let width = |values: &[f64]| {
        let sorted = sorted(values);
        quantile(&sorted, 0.95) - quantile(&sorted, 0.05)
    };
    let (len, share_left) = (residual.len(), width(residual) / width(response));
    if !(NOTHING_LEFT..=LITTLE_LEFT).contains(&share_left) || len <= 4 * THEILER {
        return Ok(share_left < NOTHING_LEFT);
    }
    // An error of the fit is a smooth function of the conditions, so unlike noise it is nearly the
    // same at neighbouring samples.
    let typical_change = |partner: &dyn Fn(usize) -> usize| {
        let changes: Vec<f64> =
            (0..len).map(|i| (residual[i] - residual[partner(i)]).abs()).collect();
        quantile(&sorted(&changes), 0.5)
    };
    let limit = (0.7 - 2.0 / (len as f64).sqrt()) * typical_change(&|i| (i + len / 2) % len);
    let exclusion = Exclusion::theiler(&Steps::present(residual.into())?, THEILER);
    for space in spaces() {
        let axes: Vec<&[f64]> = space.iter().map(Vec::as_slice).collect();
        let nearest = nearest_neighbors(&axes, 1, &exclusion, control)?;
        if typical_change(&|i| nearest[i].index as usize) < limit {
            return Ok(true);
        }
    }
    Ok(false)
}
