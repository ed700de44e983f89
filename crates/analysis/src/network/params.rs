use entrograph_causal::{EstimatorKind, EstimatorParams};
use entrograph_core::{Error, Lagged, Query, Result, Seed, Unit, check};
use serde::{Deserialize, Serialize};

/// The longest lag or history of a network.
const MAX_REACH: usize = 1_000;

/// What links two series.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NetworkMeasure {
    /// Lagged mutual information: one undirected link per pair.
    #[default]
    #[serde(alias = "mi")]
    MutualInformation,
    /// Transfer entropy: one link per direction.
    #[serde(alias = "te")]
    TransferEntropy,
}

/// The parameters of [`network`](crate::network()).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NetworkParams {
    /// What links two series.
    pub measure: NetworkMeasure,
    /// A link has the largest value over the lags up to this. By default 0 for mutual
    /// information, and 1 for transfer entropy.
    pub max_lag: Option<usize>,
    /// For transfer entropy: how many past values of the target are given.
    pub history: usize,
    /// Keep the links that are significant at this level; 0.05 unless a density is given.
    pub alpha: Option<f64>,
    /// Keep this share of all possible links, the strongest, and test none.
    pub density: Option<f64>,
    /// Skip pairs with fewer samples. With a density, by default a quarter of those of the
    /// fullest column, since bias alone would put sparse pairs on top.
    pub min_samples: Option<usize>,
    /// The estimator of shared information.
    pub estimator: EstimatorKind,
    /// The bins per variable for binned; 4 by default.
    pub bins: Option<usize>,
    /// The values per order pattern for ordinal; 3 by default.
    pub order: Option<usize>,
    /// The time steps between the values of an order pattern; by default enough to avoid overlap.
    pub delay: Option<usize>,
    /// Neighbours for knn and ksg.
    pub k: Option<usize>,
    /// Run exactly this many shuffles for each null. By default a test stops once its outcome is
    /// settled.
    pub shuffles: Option<usize>,
    /// The seed of shuffles and tie-breaks.
    pub seed: Seed,
    /// The unit of the values.
    pub unit: Unit,
}

impl Default for NetworkParams {
    fn default() -> Self {
        Self {
            measure: NetworkMeasure::default(),
            max_lag: None,
            history: 1,
            alpha: None,
            density: None,
            min_samples: None,
            estimator: EstimatorKind::Binned,
            bins: None,
            order: None,
            delay: None,
            k: None,
            shuffles: None,
            seed: Seed::default(),
            unit: Unit::Nats,
        }
    }
}

impl NetworkParams {
    /// Checked, and with the defaults written out. `fullest` is the most samples of any column.
    pub(super) fn resolved(&self, fullest: usize) -> Result<Self> {
        let (first, last) = self.lags().into_inner();
        check::within("max_lag", last, first..=MAX_REACH)?;
        check::within("history", self.history, 1..=MAX_REACH)?;
        self.alpha.map_or(Ok(()), |alpha| check::fraction("alpha", alpha))?;
        if let Some(density) = self.density {
            check::positive("density", density)?;
            check::within("density", density, 0.0..=1.0)?;
            if let Some(alpha) = self.alpha {
                return Err(Error::parameter("alpha", alpha, "left out when a density is given"));
            }
        }
        let alpha = self.alpha.or(self.density.is_none().then_some(0.05));
        if let Some(alpha) = alpha {
            self.estimator().require_reach("alpha", alpha / self.values_per_link() as f64)?;
        }
        let EstimatorParams { bins, order, delay, .. } = self.estimator();
        Ok(Self {
            max_lag: Some(last),
            alpha,
            min_samples: self.min_samples.or(self.density.map(|_| fullest / 4)),
            bins,
            order,
            delay,
            ..*self
        })
    }

    pub(super) fn estimator(&self) -> EstimatorParams {
        let Self { estimator, bins, order, delay, k, shuffles, seed, unit, .. } = *self;
        let chosen = EstimatorParams {
            bins,
            order,
            delay,
            k,
            shuffles,
            seed,
            unit,
            ..EstimatorParams::of(estimator)
        };
        chosen.for_lags(self.given_past().max(*self.lags().end()))
    }

    pub(super) fn is_directed(&self) -> bool {
        self.measure == NetworkMeasure::TransferEntropy
    }

    pub(super) fn lags(&self) -> std::ops::RangeInclusive<usize> {
        let first = usize::from(self.is_directed());
        first..=self.max_lag.unwrap_or(first)
    }

    /// How many values compete for one link: an undirected one has each lag in both directions.
    pub(super) fn values_per_link(&self) -> usize {
        let last = *self.lags().end();
        if self.is_directed() { last } else { 2 * last + 1 }
    }

    /// How many past values of the target are conditions.
    pub(super) fn given_past(&self) -> usize {
        if self.is_directed() { self.history } else { 0 }
    }

    pub(super) fn query(&self, source: usize, target: usize, lag: usize) -> Query {
        let past = (1..=self.given_past()).map(|back| Lagged::new(target, back));
        Query::pair(Lagged::new(source, lag), Lagged::new(target, 0)).given(past)
    }
}
