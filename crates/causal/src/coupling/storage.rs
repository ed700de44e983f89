use entrograph_core::{Control, Data, Result, check};
use serde::{Deserialize, Serialize};

use super::analysis::Analysis;
use super::{Dependence, Extras, MAX_HISTORY, Variables};
use crate::EstimatorParams;

/// The parameters of [`information_storage`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StorageParams {
    /// How many past values are used.
    pub history: usize,
    /// The estimator and its settings.
    #[serde(flatten)]
    pub estimator: EstimatorParams,
    /// What to compute besides the value.
    #[serde(flatten)]
    pub extras: Extras,
}

impl Default for StorageParams {
    fn default() -> Self {
        Self { history: 1, estimator: Default::default(), extras: Default::default() }
    }
}

/// Active information storage: what a column's past tells of its present,
/// I(X(t - 1), ..., X(t - history); X(t)).
///
/// # Errors
/// As for [`mutual_information`](crate::mutual_information).
#[doc(alias = "AIS")]
pub fn information_storage(
    data: &Data<'_>,
    column: &str,
    params: &StorageParams,
    control: &Control,
) -> Result<Dependence> {
    check::within("history", params.history, 1..=MAX_HISTORY)?;
    let query = Variables::new(column, column).query(data, 1..params.history + 1, 0..0, 0..0)?;
    Analysis::new(data, &params.estimator, &params.extras, params.history)?.run(&query, control)
}
