//! Choosing the delay and the dimension of an embedding.

mod delay;
mod false_neighbors;

pub use delay::{AutoInformation, DelayChoice, DelayParams, DelayRule, choose_delay};
pub use false_neighbors::{DimensionChoice, DimensionParams, FalseNeighbors, choose_dimension};

use entrograph_core::{Control, Result, Series, Steps};
use entrograph_numerics::autocorrelation_by_lag;

/// The longest lag that is searched unless the user asks for more.
const LONGEST_SEARCH: usize = 2_000;

/// The given delay, or the chosen one, kept short enough to leave half of the series as vectors.
pub(crate) fn delay_or_chosen(
    given: Option<usize>,
    series: Series<'_>,
    dimension: usize,
    control: &Control,
) -> Result<usize> {
    if let Some(delay) = given {
        return Ok(delay);
    }
    let chosen = choose_delay(series, &DelayParams::default(), &control.inner())?.delay;
    Ok(chosen.min(longest_trial(series) / (2 * dimension)).max(1))
}

/// The given Theiler window, or one past which pairs are no longer close merely in time.
pub(crate) fn theiler_or_chosen(
    given: Option<usize>,
    series: Series<'_>,
    control: &Control,
) -> Result<usize> {
    if let Some(window) = given {
        return Ok(window);
    }
    let limit = Steps::present(series)?.len() / 10;
    Ok(decorrelation_time(series, limit.min(LONGEST_SEARCH), control)?
        .map_or(limit, |time| limit.min(2 * time)))
}

/// The steps that a vector can reach across: it may straddle a gap, but no trial boundary.
pub(crate) fn longest_trial(series: Series<'_>) -> usize {
    series.trial_ranges().iter().map(ExactSizeIterator::len).max().unwrap_or(0)
}

/// The first lag, up to `max_lag`, at which the autocorrelation is below 1/e.
fn decorrelation_time(
    series: Series<'_>,
    max_lag: usize,
    control: &Control,
) -> Result<Option<usize>> {
    let correlation = autocorrelation_by_lag(series)?;
    for lag in 1..=max_lag {
        control.check()?;
        if correlation(lag) < (-1f64).exp() {
            return Ok(Some(lag));
        }
    }
    Ok(None)
}
