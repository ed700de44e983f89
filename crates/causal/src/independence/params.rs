use std::fmt;

use entrograph_core::{Data, Error, Result, Seed, Unit, check};
use entrograph_knn::Transform;
use entrograph_surrogate::MAX_DRAWS;
use serde::{Deserialize, Serialize};

use super::IndependenceTest;
use super::gaussian::GaussianTest;
use super::nearest::NearestTest;

/// The estimators of shared information.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EstimatorKind {
    /// Nearest neighbours on what the conditions leave unexplained, with a calibrated test.
    #[default]
    Knn,
    /// The textbook nearest-neighbour estimator with the usual shuffle test.
    Ksg,
    /// Partial correlation with its analytic test: linear dependence only.
    Gaussian,
}

impl EstimatorKind {
    /// Whether it treats values as real numbers, of which a copy holds unlimited information.
    pub(crate) fn is_continuous(self) -> bool {
        matches!(self, Self::Knn | Self::Ksg | Self::Gaussian)
    }
}

impl fmt::Display for EstimatorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// An estimator chosen by name, with its settings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EstimatorParams {
    /// The estimator of shared information.
    pub estimator: EstimatorKind,
    /// Neighbours for knn and ksg. By default 10 when measuring, and more when testing.
    pub k: Option<usize>,
    /// Neighbours when testing, if they should differ from k.
    pub test_k: Option<usize>,
    /// What ksg does to each variable first; none by default.
    pub transform: Option<Transform>,
    /// For knn and ksg: samples at most this many time steps apart are not neighbours.
    pub theiler: usize,
    /// Run exactly this many shuffles for each null. By default a test stops once its outcome is
    /// settled.
    pub shuffles: Option<usize>,
    /// The seed of shuffles and tie-breaks.
    pub seed: Seed,
    /// The unit of the results.
    pub unit: Unit,
}

impl Default for EstimatorParams {
    fn default() -> Self {
        Self {
            estimator: EstimatorKind::default(),
            k: None,
            test_k: None,
            transform: None,
            theiler: 0,
            shuffles: None,
            seed: Seed::default(),
            unit: Unit::Nats,
        }
    }
}

impl EstimatorParams {
    /// The defaults of one estimator.
    pub fn of(estimator: EstimatorKind) -> Self {
        Self { estimator, ..Self::default() }
    }

    /// The estimator and its test, on `data`. Every sample leaves out at least the first `warm_up`
    /// steps of each trial.
    pub fn bind<'a>(
        &self,
        data: &'a Data<'a>,
        warm_up: usize,
    ) -> Result<Box<dyn IndependenceTest + 'a>> {
        self.check()?;
        Ok(match self.estimator {
            EstimatorKind::Knn => Box::new(NearestTest::knn(data, warm_up, self)),
            EstimatorKind::Ksg => Box::new(NearestTest::ksg(data, warm_up, self)),
            EstimatorKind::Gaussian => Box::new(GaussianTest::new(data, warm_up)?),
        })
    }

    /// The same settings with the default k written out, for a result to carry.
    pub(crate) fn resolved(&self) -> Self {
        let counts_neighbors = matches!(self.estimator, EstimatorKind::Knn | EstimatorKind::Ksg);
        Self { k: self.k.or(counts_neighbors.then_some(entrograph_knn::DEFAULT_K)), ..self.clone() }
    }

    fn check(&self) -> Result<()> {
        const MAX_K: usize = 100_000;
        for (name, value, most) in [
            ("k", self.k, MAX_K),
            ("test_k", self.test_k, MAX_K),
            ("shuffles", self.shuffles, MAX_DRAWS),
        ] {
            value.map_or(Ok(()), |value| check::within(name, value, 1..=most))?;
        }
        check::within("theiler", self.theiler, 0..=check::MAX_LAG)?;
        if self.transform.is_some() && self.estimator != EstimatorKind::Ksg {
            return Err(Error::parameter(
                "estimator",
                self.estimator,
                "ksg when a transform is given",
            ));
        }
        Ok(())
    }
}
