//! The shuffle tests of the two nearest-neighbour estimators.

use entrograph_core::{Control, Data, Estimator, Query, Result, Sample, Seed};
use entrograph_knn::{DEFAULT_K, Knn, Ksg, Measured, Points, ShuffledEstimates};
use entrograph_numerics::mean;
use entrograph_surrogate::{NeighborShuffle, Shifts};
use rand::seq::SliceRandom;

use super::shuffle_test::ShuffleTest;
use super::{
    Draws, EstimatorParams, IndependenceTest, Measurement, TestOutcome, is_auto_dependence,
};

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
        let knn = Knn { k: params.k, theiler: params.theiler, seed: params.seed };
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

    /// The outcome, and the points that were tested.
    fn test_points(
        &self,
        query: &Query,
        draws: Draws,
        control: &Control,
    ) -> Result<(TestOutcome, Points)> {
        let sample = self.sample(query)?;
        let k = self.test_k.unwrap_or_else(|| default_test_k(sample.len()));
        let points = match self.method {
            Method::Knn(knn) => Knn { k: Some(k), ..knn }.points(&sample, control)?,
            Method::Ksg(ksg) => Ksg { k, ..ksg }.untied_points(&sample, control)?,
        };
        if points.is_trivial() {
            return Ok((TestOutcome::TRIVIAL, points));
        }
        let estimates = match (&self.method, self.test_k) {
            (Method::Knn(_), None) => points.shuffled_in_parts(k),
            _ => points.shuffled(k),
        }?;
        Ok((self.shuffle_test(query, &sample, &points, &estimates, draws, control)?, points))
    }

    /// Shuffles Y among the points.
    fn shuffle_test(
        &self,
        query: &Query,
        sample: &Sample<'_>,
        points: &Points,
        estimates: &ShuffledEstimates,
        draws: Draws,
        control: &Control,
    ) -> Result<TestOutcome> {
        let (observed, conditions, seed) =
            (estimates.ranks(), points.conditions(), sample.seed(self.seed));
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
}

/// Large k suits testing. It stops growing on long series, where the cost grows with it.
fn default_test_k(samples: usize) -> usize {
    (samples / 10).clamp(3, 100)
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
        Ok(self.test_points(query, draws, control)?.0)
    }

    fn test_and_measure(
        &self,
        query: &Query,
        draws: Draws,
        control: &Control,
    ) -> Result<(TestOutcome, Measurement)> {
        let (outcome, points) = self.test_points(query, draws, control)?;
        let Method::Knn(knn) = self.method else {
            return Ok((outcome, self.measure(query, control)?));
        };
        let local = knn.measure(points, control)?.local;
        let value = local.iter().sum::<f64>() / local.len() as f64;
        Ok((outcome, Measurement { value, samples: local.len() }))
    }

    fn null_mean(&self, query: &Query, control: &Control) -> Result<f64> {
        let sample = self.sample(query)?;
        let (points, k) = match self.method {
            Method::Knn(knn) => {
                let Measured { points, k, .. } =
                    knn.measure(knn.points(&sample, control)?, control)?;
                (points, k)
            }
            Method::Ksg(ksg) => (ksg.untied_points(&sample, control)?, ksg.k),
        };
        if points.is_trivial() {
            return Ok(0.0);
        }
        let (estimates, draws) = (points.shuffled(k)?, Draws::FOR_NULL_MEAN);
        Ok(mean(&self.shuffle_test(query, &sample, &points, &estimates, draws, control)?.null))
    }
}
