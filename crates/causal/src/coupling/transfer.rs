use std::ops::RangeInclusive;

use entrograph_core::{Control, Data, Query, Result, check};
use serde::{Deserialize, Serialize};

use super::analysis::Analysis;
use super::{Dependence, Extras, MAX_HISTORY, Variables};
use crate::EstimatorParams;

/// The parameters of [`transfer_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TeParams {
    /// Time steps from the source's latest value to the target.
    pub lag: usize,
    /// How many past values of the target, and of each condition, are given.
    pub history: usize,
    /// How many values of the source are used.
    pub source_history: usize,
    /// The estimator and its settings.
    #[serde(flatten)]
    pub estimator: EstimatorParams,
    /// What to compute besides the value.
    #[serde(flatten)]
    pub extras: Extras,
}

impl Default for TeParams {
    fn default() -> Self {
        Self {
            lag: 1,
            history: 1,
            source_history: 1,
            estimator: Default::default(),
            extras: Default::default(),
        }
    }
}

impl TeParams {
    fn longest_lag(&self, lag: usize) -> usize {
        self.history.max(lag.saturating_add(self.source_history.saturating_sub(1)))
    }
}

/// Transfer entropy (equation 36): what the source's past tells of the target's present beyond
/// the target's own past.
///
/// ```text
/// I(X(t - lag), ..., X(t - lag - source_history + 1); Y(t) | Y(t - 1), ..., Y(t - history))
/// ```
///
/// A further condition enters with the same past as the target, unless it names its lag. For
/// Gaussian data the value is half of Granger's log variance ratio.
///
/// # Errors
/// As for [`mutual_information`](crate::mutual_information).
///
/// ```
/// use entrograph_causal::{TeParams, Variables, transfer_entropy};
/// use entrograph_core::{Control, Data, Seed};
/// use entrograph_models::{PairLink, ar1_pair};
///
/// let [x, y] = ar1_pair(1000, 0.5, 0.8, PairLink::Linear, Seed(1));
/// let data = Data::new([("x", x), ("y", y)])?;
/// let te = |from, to| transfer_entropy(&data, &Variables::new(from, to), &TeParams::default(), Control::NONE);
/// assert!(te("x", "y")?.value.require()? > 0.2 && te("y", "x")?.value.require()? < 0.05);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "TE")]
pub fn transfer_entropy(
    data: &Data<'_>,
    variables: &Variables,
    params: &TeParams,
    control: &Control,
) -> Result<Dependence> {
    Analysis::new(data, &params.estimator, &params.extras, params.longest_lag(params.lag))?
        .run(&query(data, variables, params.lag, params)?, control)
}

/// [`transfer_entropy`] at each of `lags`. A lag without a value says why.
pub fn transfer_entropy_scan(
    data: &Data<'_>,
    variables: &Variables,
    lags: RangeInclusive<usize>,
    params: &TeParams,
    control: &Control,
) -> Result<Vec<Dependence>> {
    Analysis::new(data, &params.estimator, &params.extras, params.longest_lag(*lags.end()))?.scan(
        variables,
        lags,
        control,
        |lag| query(data, variables, lag, params),
    )
}

fn query(data: &Data<'_>, variables: &Variables, lag: usize, params: &TeParams) -> Result<Query> {
    check::within("lag", lag, 0..=check::MAX_LAG)?;
    check::within("history", params.history, 1..=MAX_HISTORY)?;
    check::within("source_history", params.source_history, 1..=MAX_HISTORY)?;
    let past = 1..params.history + 1;
    variables.query(data, lag..lag + params.source_history, past.clone(), past)
}
