use std::ops::Range;

use entrograph_core::{Control, Result, Rng, Series, Steps};
use entrograph_numerics::{Autoregression, Moments};
use rand_distr::{Distribution, StandardNormal};

/// A Gaussian autoregressive model of one column.
#[derive(Debug)]
pub(crate) struct FittedColumn {
    process: Autoregression,
    moments: Moments,
}

impl FittedColumn {
    pub(crate) fn new(series: Series<'_>, order: Option<usize>, control: &Control) -> Result<Self> {
        let moments = Moments::of(&Steps::present(series)?.gather(series.values(), 0));
        Ok(Self { process: Autoregression::fit(series, order, control)?, moments })
    }

    /// A run of the model for each trial. Time passes in the gaps as well.
    pub(crate) fn draw(&self, trials: &[Range<usize>], rng: &mut Rng) -> Vec<f64> {
        let len = trials.last().map_or(0, |trial| trial.end);
        let mut values: Vec<f64> = StandardNormal.sample_iter(rng).take(len).collect();
        for trial in trials {
            self.process.filter(&mut values[trial.clone()]);
        }
        values.into_iter().map(|score| self.moments.mean + self.moments.sd * score).collect()
    }
}
