//! Any analysis, repeated over a range of lags.

use std::ops::RangeInclusive;

use entrograph_core::{Control, Data, Result, check};
use serde::{Deserialize, Serialize};

use crate::outcome::{Outcome, outcomes};

/// What an analysis found at one lag.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AtLag<T> {
    /// In time steps.
    pub lag: usize,
    /// The result, or why there is none.
    #[serde(flatten)]
    pub result: Outcome<T>,
}

/// Runs `analysis` of the data at each of `lags`, in parallel. A lag without a result says why.
///
/// # Errors
/// If the range is empty or reaches past the data, no lag has enough samples, and any error of
/// the analysis that is not local to a lag.
pub fn each_lag<T: Send>(
    data: &Data<'_>,
    lags: RangeInclusive<usize>,
    control: &Control,
    analysis: impl Fn(usize) -> Result<T> + Sync + Send,
) -> Result<Vec<AtLag<T>>> {
    let (first, last) = lags.into_inner();
    check::within("max_lag", last, first..=data.len())?;
    let size = data.len() * data.names().len();
    let results = outcomes(last - first + 1, size, control, |index, _| analysis(first + index))?;
    Ok((first..).zip(results).map(|(lag, result)| AtLag { lag, result }).collect())
}
