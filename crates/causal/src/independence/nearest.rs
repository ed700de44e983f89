//! The shuffle tests of the two nearest-neighbour estimators.

use entrograph_core::{Control, Data, Estimator, Query, Result, Sample, Seed};
use entrograph_knn::{DEFAULT_K, Knn, Ksg, Points};
use entrograph_numerics::{lowest_ranks, mean};
use entrograph_surrogate::{NeighborShuffle, Shifts};
use rand::seq::SliceRandom;

use super::draws::ShuffleTest;
use super::{Draws, EstimatorParams, IndependenceTest, TestOutcome, is_auto_dependence};

enum Method {
    Knn(Knn),
    Ksg(Ksg),
}

pub(super) struct NearestTest<'a> {
    data: &'a Data<'a>,
    warm_up: usize,
    method: Method,
    test_k: Option<usize>,
    seed: Seed,
}

impl<'a> NearestTest<'a> {
    pub(super) fn knn(data: &'a Data<'a>, warm_up: usize, params: &EstimatorParams) -> Self {
        let knn =
            Knn { k: params.k.unwrap_or(DEFAULT_K), theiler: params.theiler, seed: params.seed };
        Self::new(data, warm_up, Method::Knn(knn), params)
    }

    pub(super) fn ksg(data: &'a Data<'a>, warm_up: usize, params: &EstimatorParams) -> Self {
        let transform = params.transform.unwrap_or_default();
        let ksg = Ksg { k: params.k.unwrap_or(DEFAULT_K), transform, theiler: params.theiler };
        Self::new(data, warm_up, Method::Ksg(ksg), params)
    }

    fn new(data: &'a Data<'a>, warm_up: usize, method: Method, params: &EstimatorParams) -> Self {
        Self { data, warm_up, method, test_k: params.test_k.or(params.k), seed: params.seed }
    }

    /// Large k suits testing. It stops growing on long series, where the cost grows with it.
    fn default_test_k(&self, samples: usize) -> usize {
        let divisor = match self.method {
            Method::Knn(_) => std::env::var("KD").map_or(10, |v| v.parse().unwrap()),
            Method::Ksg(_) => 10,
        };
        (samples / divisor).clamp(3, 200)
    }

    fn test_with(
        &self,
        query: &Query,
        k: Option<usize>,
        draws: Draws,
        control: &Control,
    ) -> Result<TestOutcome> {
        let sample = self.sample(query)?;
        let k = k.unwrap_or_else(|| self.default_test_k(sample.len()));
        let points = self.points(&sample, k, control)?;
        if points.is_trivial() {
            return Ok(TestOutcome::TRIVIAL);
        }
        let estimates = points.shuffled(k)?;
        let (observed, seed) = (estimates.ranks(), sample.seed(self.seed));
        let ranks: Vec<Vec<f64>> = points
            .conditions()
            .into_iter()
            .map(|z| lowest_ranks(z).into_iter().map(f64::from).collect())
            .collect();
        let conditions = if std::env::var("RR").is_ok() || matches!(self.method, Method::Ksg(_)) {
            ranks.iter().map(Vec::as_slice).collect()
        } else {
            points.conditions()
        };
        let among_neighbors = (!conditions.is_empty())
            .then(|| NeighborShuffle::new(observed, &conditions, seed.named("donors"), control))
            .transpose()?;
        let shuffle = |index: usize| match &among_neighbors {
            Some(shuffle) => shuffle.draw(seed.nth(index)),
            None => {
                let mut shuffled = observed.to_vec();
                shuffled.shuffle(&mut seed.nth(index).rng());
                shuffled
            }
        };
        let keeps_serial_dependence =
            matches!(self.method, Method::Knn(_)) && !is_auto_dependence(query);
        let shifts =
            keeps_serial_dependence.then(|| Shifts::new(sample.len(), seed.named("shifts")));
        ShuffleTest { observed, shuffle: &shuffle, shifts, shifted: None }.run(
            draws,
            control,
            |batch| estimates.estimates(batch, control),
        )
    }

    fn points(&self, sample: &Sample<'_>, k: usize, control: &Control) -> Result<Points> {
        match self.method {
            Method::Knn(knn) => Knn { k, ..knn }.points(sample, control),
            Method::Ksg(ksg) => {
                let points = ksg.points(sample);
                points.require_untied(k, control)?;
                Ok(points)
            }
        }
    }
}

impl IndependenceTest for NearestTest<'_> {
    fn sample(&self, query: &Query) -> Result<Sample<'_>> {
        self.data.sample(&query.clone().ordered_by_name(self.data.names()), self.warm_up)
    }

    fn estimator(&self) -> &dyn Estimator {
        match &self.method {
            Method::Knn(knn) => knn,
            Method::Ksg(ksg) => ksg,
        }
    }

    fn test(&self, query: &Query, draws: Draws, control: &Control) -> Result<TestOutcome> {
        self.test_with(query, self.test_k, draws, control)
    }

    fn null_mean(&self, query: &Query, control: &Control) -> Result<f64> {
        let (Method::Knn(Knn { k, .. }) | Method::Ksg(Ksg { k, .. })) = self.method;
        Ok(mean(&self.test_with(query, Some(k), Draws::FOR_NULL_MEAN, control)?.null))
    }
}
