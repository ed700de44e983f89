//! How long a study may take. Up to a load of 1 it is too short to need interrupting, and is
//! spared the hand-over to another thread.

use entrograph::analysis::NetworkParams;
use entrograph::causal::{
    EstimatorKind, EstimatorParams, Extras, MiParams, StorageParams, TeParams,
};

use crate::studies::{Question, Study};

/// Up to this many values, work whose time grows with their square is short.
pub(crate) const SHORT_FOR_PAIRS: f64 = 1e4;
/// The same for work that takes one pass.
pub(crate) const SHORT_FOR_ONE_PASS: f64 = 4e6;
/// Setting up a series or a pair costs as much as a pass over this many values.
const OVERHEAD: f64 = 100.0;
const ONE_PASS_MEASURES: [&str; 9] = [
    "permutation_entropy",
    "missing_patterns",
    "complexity_entropy",
    "shannon_entropy",
    "renyi_entropy",
    "tsallis_entropy",
    "hartley_entropy",
    "block_entropy",
    "divergence",
];

impl Study {
    /// The load of the study on a table of this shape.
    pub(crate) fn load(&self, rows: usize, columns: usize) -> f64 {
        if rows == 0 {
            return 0.0;
        }
        let values = (rows as f64 + OVERHEAD) * columns as f64;
        let (one_pass, pairs) = (values / SHORT_FOR_ONE_PASS, values / SHORT_FOR_PAIRS);
        match self {
            Self::Measure { is_tested: false, name, .. } => {
                if ONE_PASS_MEASURES.contains(name) {
                    one_pass
                } else {
                    pairs
                }
            }
            Self::Redundancy(Question { max_lag: None, .. }, _)
            | Self::LinearRedundancy(Question { max_lag: None, .. }, _) => one_pass,
            Self::MutualInformation(
                Question { max_lag: None, .. },
                MiParams { estimator, extras, .. },
            )
            | Self::TransferEntropy(
                Question { max_lag: None, .. },
                TeParams { estimator, extras, .. },
            )
            | Self::Storage { params: StorageParams { estimator, extras, .. }, .. }
                if estimates_once(estimator, extras) =>
            {
                if counts_neighbors(estimator.estimator) {
                    pairs
                } else {
                    one_pass
                }
            }
            Self::Network(NetworkParams {
                density: Some(_), estimator, max_lag, history, ..
            }) if !counts_neighbors(*estimator) => {
                let passes = (2.0 * max_lag.unwrap_or(0) as f64 + 1.0) * *history as f64;
                one_pass * columns as f64 * passes
            }
            _ => f64::INFINITY,
        }
    }
}

fn estimates_once(estimator: &EstimatorParams, extras: &Extras) -> bool {
    let is_analytic = estimator.estimator == EstimatorKind::Gaussian;
    (is_analytic || !(extras.tests(estimator) || extras.effective)) && extras.confidence.is_none()
}

fn counts_neighbors(estimator: EstimatorKind) -> bool {
    matches!(estimator, EstimatorKind::Knn | EstimatorKind::Ksg)
}
