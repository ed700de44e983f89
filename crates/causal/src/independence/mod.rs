//! Estimators bound to a table, each with its test of conditional independence.

mod draws;
mod gaussian;
mod identical;
mod interval;
mod nearest;
mod params;
mod shuffle_test;
mod strata;
mod symbolic;

use entrograph_core::{Control, Estimator, Query, Result, Sample};
use entrograph_numerics::mean;

pub use draws::Draws;
pub(crate) use identical::require_distinct;
pub use interval::Interval;
pub use params::{EstimatorKind, EstimatorParams};

/// Answers questions about I(X; Y | Z) on one table. Values are in nats.
///
/// Answers depend only on the seed and on the names and lags in the query. Where the quantity has
/// no value, they are [local](entrograph_core::Error::is_local) errors.
pub trait IndependenceTest: Sync {
    /// The values that the estimator works on.
    fn sample(&self, query: &Query) -> Result<Sample<'_>>;

    /// The estimator that measures strengths.
    fn estimator(&self) -> &dyn Estimator;

    /// Tests whether X and Y are independent given Z.
    fn test(&self, query: &Query, draws: Draws, control: &Control) -> Result<TestOutcome>;

    /// The strength of the dependence.
    fn measure(&self, query: &Query, control: &Control) -> Result<Measurement> {
        let sample = self.sample(query)?;
        Ok(Measurement {
            value: self.estimator().estimate(&sample, control)?,
            samples: sample.len(),
        })
    }

    /// The same for a query that has been tested, in case the outcome already holds the answer.
    fn measure_tested(
        &self,
        query: &Query,
        _: &TestOutcome,
        control: &Control,
    ) -> Result<Measurement> {
        self.measure(query, control)
    }

    /// [`test`](Self::test) and [`measure`](Self::measure), doing once what they share.
    fn test_and_measure(
        &self,
        query: &Query,
        draws: Draws,
        control: &Control,
    ) -> Result<(TestOutcome, Measurement)> {
        let outcome = self.test(query, draws, control)?;
        self.measure_tested(query, &outcome, control).map(|measured| (outcome, measured))
    }

    /// What [`measure`](Self::measure) gives on average if X and Y are independent given Z.
    fn null_mean(&self, query: &Query, control: &Control) -> Result<f64> {
        Ok(mean(&self.test(query, Draws::FOR_NULL_MEAN, control)?.null))
    }
}

/// An estimate of I(X; Y | Z).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Measurement {
    /// In nats.
    pub value: f64,
    /// The number of samples used.
    pub samples: usize,
}

/// The outcome of an independence test.
#[derive(Debug, Clone, PartialEq)]
pub struct TestOutcome {
    /// The estimate that was tested, in nats. It may use more neighbours than a measurement does.
    pub statistic: f64,
    /// The chance of so large a statistic under independence.
    pub p_value: f64,
    /// No shuffle reached the statistic, so more of them could give a smaller p-value.
    pub at_floor: bool,
    /// The statistic of each shuffle that the p-value rests on; none for an analytic test.
    pub null: Vec<f64>,
}

impl TestOutcome {
    /// For a constant variable, which shares nothing.
    pub const TRIVIAL: Self =
        Self { statistic: 0.0, p_value: 1.0, at_floor: false, null: Vec::new() };
}

/// Whether X and Y hold the same variable. Its serial dependence is then what is tested, so a
/// null must not keep it.
fn is_auto_dependence(query: &Query) -> bool {
    query.x.iter().any(|x| query.y.iter().any(|y| x.variable == y.variable))
}
