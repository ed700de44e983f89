use entrograph_core::{Control, Query, Result, Seed, Unit};
use entrograph_numerics::mean;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::IndependenceTest;

/// A confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// How often the sample is split in two.
const SPLITS: usize = 24;
/// Samples go to a half in this many stretches of time, which keeps their serial dependence.
const STRETCHES: usize = 40;

impl Interval {
    /// The interval around the measurement `value` (in nats) at the level `confidence`.
    ///
    /// It compares disjoint halves of the sample, since resampling with replacement makes ties that
    /// bias nearest-neighbour estimates. Two halves differ with four times the variance of the
    /// whole, and their mean differs from the whole by about its bias, which widens one side.
    pub(crate) fn around(
        value: f64,
        test: &dyn IndependenceTest,
        query: &Query,
        confidence: f64,
        seed: Seed,
        control: &Control,
    ) -> Result<Self> {
        let sample = test.sample(query)?;
        let seed = sample.seed(seed).named("halves");
        let halves = |split: usize| -> Result<[f64; 2]> {
            let mut sides: Vec<bool> = (0..STRETCHES).map(|stretch| stretch % 2 == 0).collect();
            sides.shuffle(&mut seed.nth(split).rng());
            let estimate = |side: bool| {
                let keep: Vec<bool> = (0..sample.len())
                    .map(|i| sides[i * STRETCHES / sample.len()] == side)
                    .collect();
                test.estimator().estimate(&sample.subset(&keep), control)
            };
            Ok([estimate(true)?, estimate(false)?])
        };
        let pairs: Vec<[f64; 2]> =
            (0..SPLITS).into_par_iter().map(halves).collect::<Result<_>>()?;
        let variance =
            pairs.iter().map(|[a, b]| (a - b).powi(2) / 4.0).sum::<f64>() / SPLITS as f64;
        let margin = student_quantile(0.5 + confidence / 2.0) * variance.sqrt();
        let shortfall = value - mean(pairs.as_flattened());
        Ok(Self {
            low: value - margin + shortfall.min(0.0),
            high: value + margin + shortfall.max(0.0),
        })
    }

    pub(crate) fn in_unit(self, unit: Unit) -> Self {
        Self { low: unit.convert(self.low), high: unit.convert(self.high) }
    }
}

/// The variance is itself uncertain, since both the splits and the stretches are few.
fn student_quantile(p: f64) -> f64 {
    let freedom = 1.0 / (1.0 / SPLITS as f64 + 1.0 / (STRETCHES - 1) as f64);
    StudentsT::new(0.0, 1.0, freedom).expect("the degrees of freedom are positive").inverse_cdf(p)
}
