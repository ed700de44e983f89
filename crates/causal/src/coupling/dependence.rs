use entrograph_core::{Error, Result, Value, check};
use serde::{Deserialize, Serialize};

use crate::{EstimatorParams, Interval};

/// What to compute besides the value.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    /// Test for independence. A number of shuffles implies it.
    pub test: bool,
    /// Also give the value less its mean under independence.
    pub effective: bool,
    /// Also give the local value at each time step.
    pub local: bool,
    /// Also give a confidence interval at this level, such as 0.9.
    pub confidence: Option<f64>,
    /// Give the Renyi form of this order in place of Shannon's, with a counting estimator.
    pub q: Option<f64>,
}

impl Extras {
    /// Whether a test is run under these settings.
    pub fn tests(&self, params: &EstimatorParams) -> bool {
        self.test || params.shuffles.is_some()
    }

    pub(super) fn check(&self, params: &EstimatorParams) -> Result<()> {
        self.confidence.map_or(Ok(()), |level| check::fraction("confidence", level))?;
        let Some(q) = self.q else { return Ok(()) };
        if params.estimator.is_continuous() {
            let allowed = "binned, ordinal or discrete when q is given";
            return Err(Error::parameter("estimator", params.estimator, allowed));
        }
        if self.tests(params) || self.effective || self.local || self.confidence.is_some() {
            let allowed = "left out for tests, intervals, and effective and local values";
            return Err(Error::parameter("q", q, allowed));
        }
        Ok(())
    }
}

/// An estimate of I(X; Y | Z), with whatever [`Extras`] were asked for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dependence {
    /// The source's name; several are joined by commas.
    pub source: String,
    /// The target's name.
    pub target: String,
    /// Time steps from the source's latest value to the target.
    pub lag: usize,
    /// The estimate. It may be slightly negative.
    #[serde(flatten)]
    pub value: Value,
    /// The number of samples used.
    pub samples: usize,
    /// The outcome of the test.
    #[serde(flatten)]
    pub test: Option<Significance>,
    /// The estimate less its mean under independence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effective: Option<f64>,
    /// The confidence interval.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<Interval>,
    /// Every condition, such as `river(t-1)`.
    pub given: Vec<String>,
    /// The local value at each of the target's time steps; none where a step was left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub local: Option<Vec<Option<f64>>>,
    /// The estimator, its settings and the unit. `shuffles` is the number that the p-value rests on.
    #[serde(flatten)]
    pub params: EstimatorParams,
    /// The order, if the value is a Renyi form: H(X, Z) + H(Y, Z) - H(Z) - H(X, Y, Z) with Renyi
    /// entropies. Away from 1 that can be far below 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub q: Option<f64>,
}

/// The outcome of the test of a [`Dependence`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Significance {
    /// The chance of so large a statistic under independence.
    pub p_value: f64,
    /// No shuffle reached the statistic, so more of them could give a smaller p-value.
    pub at_floor: bool,
    /// The estimate that was tested. It may use more neighbours than the value does.
    pub statistic: f64,
    /// The statistic of each shuffle; none for an analytic test.
    pub null: Vec<f64>,
}
