use std::fmt;

use entrograph_core::{Data, Error, Result, Seed, Unit, check};
use entrograph_knn::Transform;
use entrograph_surrogate::MAX_DRAWS;
use entrograph_symbolic::{Encoding, SymbolParams};
use serde::{Deserialize, Serialize};

use super::IndependenceTest;
use super::gaussian::GaussianTest;
use super::nearest::NearestTest;
use super::symbolic::SymbolicTest;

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
    /// Counts in bins that hold equally many values.
    Binned,
    /// Counts of order patterns.
    Ordinal,
    /// Counts of the values themselves, which are already symbols.
    Discrete,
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
    /// Neighbours for knn and ksg. By default 10 to 40 when measuring, and more when testing.
    pub k: Option<usize>,
    /// Neighbours when testing, if they should differ from k.
    pub test_k: Option<usize>,
    /// What ksg does to each variable first; none by default.
    pub transform: Option<Transform>,
    /// For knn and ksg: samples at most this many time steps apart are not neighbours.
    pub theiler: usize,
    /// The bins per variable for binned; 4 by default.
    pub bins: Option<usize>,
    /// The values per order pattern for ordinal; 3 by default.
    pub order: Option<usize>,
    /// The time steps between the values of an order pattern. By default 1 if nothing is lagged,
    /// and otherwise so many that patterns at different lags do not overlap.
    pub delay: Option<usize>,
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
            bins: None,
            order: None,
            delay: None,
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
            EstimatorKind::Binned | EstimatorKind::Ordinal | EstimatorKind::Discrete => {
                let symbols = self.for_lags(warm_up / 2).symbols().unwrap_or_default();
                Box::new(SymbolicTest { data, warm_up, symbols, seed: self.seed })
            }
        })
    }

    /// The same settings with the defaults of a counting estimator written out, for questions
    /// with lags up to `max_lag`.
    ///
    /// Order patterns that share a value are dependent without any link, and a link would show
    /// at every lag where patterns share the linked values. The default delay rules out both, in
    /// either direction, for links at lags up to `max_lag` and at least up to 5.
    pub fn for_lags(&self, max_lag: usize) -> Self {
        let usual = SymbolParams::default();
        let clear = if max_lag == 0 { 1 } else { 2 * max_lag.clamp(5, check::MAX_LAG / 2 - 1) + 1 };
        let only = |kind, value| (self.estimator == kind).then_some(value);
        Self {
            bins: self.bins.or(only(EstimatorKind::Binned, usual.bins)),
            order: self.order.or(only(EstimatorKind::Ordinal, usual.order)),
            delay: self.delay.or(only(EstimatorKind::Ordinal, clear)),
            ..self.clone()
        }
    }

    /// The encoding, if the estimator counts symbols.
    pub fn symbols(&self) -> Option<SymbolParams> {
        let Self { estimator, bins, order, delay, .. } = self.for_lags(0);
        match estimator {
            EstimatorKind::Binned => Some(SymbolParams::equal_frequency(bins?)),
            EstimatorKind::Ordinal => Some(SymbolParams::ordinal(order?, delay?)),
            EstimatorKind::Discrete => Some(Encoding::Discrete.into()),
            _ => None,
        }
    }

    /// Fails if no p-value of the test could reach `level`, which the parameter `name` sets. Every
    /// link would be missed.
    pub fn require_reach(&self, name: &str, level: f64) -> Result<()> {
        let least = (1.0 / level - 1.0 - 1e-9).ceil();
        match self.shuffles {
            _ if self.estimator == EstimatorKind::Gaussian => Ok(()),
            _ if least >= MAX_DRAWS as f64 => Err(Error::InvalidData(format!(
                "{name} asks for a p-value of {level:.2e}, which {MAX_DRAWS} shuffles cannot \
                 reach; raise it, or use the gaussian estimator"
            ))),
            Some(shuffles) if (shuffles as f64) < least => {
                let allowed =
                    format!("at least {least} for a p-value to reach the level {level:.2e}");
                Err(Error::parameter("shuffles", shuffles, allowed))
            }
            _ => Ok(()),
        }
    }

    /// The same settings with the default k of `ksg` written out, for a result to carry.
    pub(crate) fn resolved(&self) -> Self {
        let default = (self.estimator == EstimatorKind::Ksg).then_some(entrograph_knn::DEFAULT_K);
        Self { k: self.k.or(default), ..self.clone() }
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
        for (name, value, kind) in [
            ("bins", self.bins, EstimatorKind::Binned),
            ("order", self.order, EstimatorKind::Ordinal),
            ("delay", self.delay, EstimatorKind::Ordinal),
        ] {
            if value.is_some() && self.estimator != kind {
                return Err(Error::parameter(
                    "estimator",
                    self.estimator,
                    format!("{kind} when {name} is given"),
                ));
            }
        }
        self.symbols().map_or(Ok(()), |symbols| symbols.check())
    }
}
