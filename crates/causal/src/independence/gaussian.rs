//! The analytic test of the Gaussian estimator.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use entrograph_core::{Control, Data, Estimator, Lagged, Query, Result, Sample, Steps};
use entrograph_information::{Gaussian, LinearDependence};
use entrograph_numerics::{dot, standardized};

use super::{Draws, IndependenceTest, Measurement, TestOutcome};

pub(super) struct GaussianTest<'a> {
    data: &'a Data<'a>,
    warm_up: usize,
    shared: Option<LaggedCovariances<'a>>,
}

impl<'a> GaussianTest<'a> {
    pub(super) fn new(data: &'a Data<'a>, warm_up: usize) -> Result<Self> {
        Ok(Self { data, warm_up, shared: LaggedCovariances::new(data, warm_up)? })
    }

    fn dependence(&self, query: &Query) -> Result<LinearDependence> {
        let Some(shared) = self.shared.as_ref().filter(|shared| shared.covers(query)) else {
            return Gaussian.dependence(&self.sample(query)?);
        };
        let names = self.data.names();
        let mut terms = Vec::with_capacity(query.terms().count());
        for group in [&query.x, &query.y, &query.z] {
            let start = terms.len();
            terms.extend(group.iter().map(|&term| (shared.index(term), term)));
            terms[start..].sort_unstable_by_key(|(index, _)| *index);
        }
        LinearDependence::from_covariances(
            [query.x.len(), query.y.len(), query.z.len()],
            self.data.len() - self.warm_up,
            |a, b| shared.between(terms[a], terms[b]),
            |index| terms[index].1.label(names),
        )
    }
}

impl IndependenceTest for GaussianTest<'_> {
    fn sample(&self, query: &Query) -> Result<Sample<'_>> {
        self.data.sample(&query.clone().ordered_by_name(self.data.names()), self.warm_up)
    }

    fn estimator(&self) -> &dyn Estimator {
        &Gaussian
    }

    fn test(&self, query: &Query, _: Draws, _: &Control) -> Result<TestOutcome> {
        let dependence = self.dependence(query)?;
        Ok(TestOutcome {
            statistic: dependence.value,
            p_value: dependence.p_value(),
            ..TestOutcome::TRIVIAL
        })
    }

    fn measure(&self, query: &Query, _: &Control) -> Result<Measurement> {
        let LinearDependence { value, samples, .. } = self.dependence(query)?;
        Ok(Measurement { value, samples })
    }

    fn measure_tested(
        &self,
        query: &Query,
        outcome: &TestOutcome,
        _: &Control,
    ) -> Result<Measurement> {
        let samples = match &self.shared {
            Some(shared) if shared.covers(query) => self.data.len() - self.warm_up,
            _ => self.data.steps(query, self.warm_up)?.len(),
        };
        Ok(Measurement { value: outcome.statistic, samples })
    }

    fn null_mean(&self, query: &Query, _: &Control) -> Result<f64> {
        Ok(self.dependence(query)?.null_mean())
    }
}

/// Without gaps, every query whose lags fit into the warm-up uses the same time steps, so one
/// matrix of covariances serves them all. Entries are computed when first asked for.
struct LaggedCovariances<'a> {
    data: &'a Data<'a>,
    warm_up: usize,
    /// The place of each column in the order of the names, on which alone results may depend.
    places: Vec<usize>,
    scores: Vec<OnceLock<Vec<f64>>>,
    /// For each lagged variable: its mean over the steps, or `None` if it is constant there.
    means: Vec<OnceLock<Option<f64>>>,
    /// The lower triangle, as complemented bits so that 0 means unknown. Empty if too large.
    known: Vec<AtomicU64>,
}

impl<'a> LaggedCovariances<'a> {
    const MOST_KEPT: usize = 1 << 24;

    fn new(data: &'a Data<'a>, warm_up: usize) -> Result<Option<Self>> {
        if warm_up == 0 || warm_up >= data.len() || data.trials().is_some() {
            return Ok(None);
        }
        for series in data.iter() {
            if Steps::present(series)?.len() < data.len() {
                return Ok(None);
            }
        }
        let terms = data.names().len() * (warm_up + 1);
        let entries = Some(terms * (terms + 1) / 2).filter(|&entries| entries <= Self::MOST_KEPT);
        let mut places = vec![0; data.names().len()];
        data.columns_by_name()
            .into_iter()
            .zip(0..)
            .for_each(|(column, place)| places[column] = place);
        Ok(Some(Self {
            data,
            warm_up,
            places,
            scores: vec![OnceLock::new(); data.names().len()],
            means: vec![OnceLock::new(); terms],
            known: (0..entries.unwrap_or(0)).map(|_| AtomicU64::new(0)).collect(),
        }))
    }

    fn covers(&self, query: &Query) -> bool {
        let is_held = |term: Lagged| term.lag <= self.warm_up && term.variable < self.scores.len();
        !query.x.is_empty() && !query.y.is_empty() && query.terms().all(is_held)
    }

    /// Each term comes with its [`index`](Self::index).
    #[inline]
    fn between(&self, a: (usize, Lagged), b: (usize, Lagged)) -> f64 {
        let (row, column) = (a.0.max(b.0), a.0.min(b.0));
        let slot = self.known.get(row * (row + 1) / 2 + column);
        match slot.map(|slot| slot.load(Relaxed)) {
            Some(bits @ 1..) => f64::from_bits(!bits),
            _ => self.compute(a.1, b.1, slot),
        }
    }

    fn compute(&self, a: Lagged, b: Lagged, slot: Option<&AtomicU64>) -> f64 {
        let covariance = self.mean(a).zip(self.mean(b)).map_or(0.0, |(mean_a, mean_b)| {
            let (a, b) = (self.values(a), self.values(b));
            dot(a, b) / a.len() as f64 - mean_a * mean_b
        });
        slot.inspect(|slot| slot.store(!covariance.to_bits(), Relaxed));
        covariance
    }

    fn index(&self, term: Lagged) -> usize {
        self.places[term.variable] * (self.warm_up + 1) + term.lag
    }

    fn mean(&self, term: Lagged) -> Option<f64> {
        *self.means[self.index(term)].get_or_init(|| {
            let moments = entrograph_numerics::Moments::of(self.values(term));
            (moments.sd > 0.0).then_some(moments.mean)
        })
    }

    fn values(&self, term: Lagged) -> &[f64] {
        let scores = self.scores[term.variable]
            .get_or_init(|| standardized(self.data.series(term.variable).values()));
        &scores[self.warm_up - term.lag..scores.len() - term.lag]
    }
}
