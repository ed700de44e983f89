//! The redundancy that linear correlation does not explain.
//!
//! No surrogate has exactly the correlations of the data, and a difference there would pass for
//! nonlinearity. The regression takes it out. It treats the data as one more surrogate, which
//! keeps all of them exchangeable under the null hypothesis.

use entrograph_core::{Error, Result};
use entrograph_numerics::{Line, Moments, mean, standardized};
use entrograph_surrogate::MonteCarlo;

use super::NonlinearityRow;

/// A spread of redundancies below this is rounding error.
const LEAST_SPREAD: f64 = 1e-12;

/// The redundancies of one series at one lag.
#[derive(Clone)]
pub(super) struct Redundancies {
    pub(super) general: f64,
    pub(super) linear: f64,
    pub(super) samples: usize,
}

/// The values at one lag: first those of the data, then those of each surrogate.
pub(super) struct LagEvidence {
    general: Vec<f64>,
    linear: Vec<f64>,
    excess: Vec<f64>,
    samples: usize,
}

impl LagEvidence {
    /// The excess of the data is divided by `allowance`; see [`allowance`].
    pub(super) fn new(all: Vec<Redundancies>, allowance: f64) -> Result<Self> {
        let (general, linear): (Vec<f64>, Vec<f64>) =
            all.iter().map(|one| (one.general, one.linear)).unzip();
        let line = Line::fit(&linear, &general);
        let residual =
            |one: &Redundancies| one.general - line.map_or(0.0, |line| line.at(one.linear));
        let residuals: Vec<f64> = all.iter().map(residual).collect();
        if Moments::of(&residuals).sd < LEAST_SPREAD {
            return Err(Error::Undefined(
                "the redundancy does not vary between surrogates; the series is too short, or has \
                 too few distinct values"
                    .into(),
            ));
        }
        let mut excess = standardized(&residuals);
        excess[0] /= allowance;
        Ok(Self { general, linear, excess, samples: all[0].samples })
    }

    /// `null` holds the largest excess of each surrogate.
    pub(super) fn row(&self, lag: usize, null: &[f64]) -> NonlinearityRow {
        let surrogates = Moments::of(&self.general[1..]);
        NonlinearityRow {
            lag,
            redundancy: Some(self.general[0]),
            surrogate_mean: Some(surrogates.mean),
            surrogate_sd: Some(surrogates.sd),
            linear_redundancy: Some(self.linear[0]),
            surrogate_linear_mean: Some(mean(&self.linear[1..])),
            excess: Some(self.excess[0]),
            p_value: Some(MonteCarlo::upper_tail(self.excess[0], null).p_value),
            samples: self.samples,
            reason: None,
        }
    }
}

/// The largest excess over the lags, of the data and of each surrogate.
pub(super) fn largest(lags: &[Result<LagEvidence>]) -> Result<(f64, Vec<f64>)> {
    let tested = || lags.iter().flatten();
    let first = tested().next().map_or_else(|| lags[0].as_ref(), Ok).map_err(Error::clone)?;
    let of = |index: usize| tested().map(|lag| lag.excess[index]).fold(f64::MIN, f64::max);
    Ok((of(0), (1..first.excess.len()).map(of).collect()))
}

/// How much more the excess of a linear series scatters than that of its surrogates.
///
/// The surrogates come from a fitted model, whose error falls with the root of the number of
/// independent samples. The factor 0.5 is empirical, from autoregressive series.
pub(super) fn allowance(samples: usize, autocorrelation: f64) -> f64 {
    let persistence = autocorrelation.abs();
    let independent = samples as f64 * (1.0 - persistence) / (1.0 + persistence);
    1.0 + 0.5 / independent.max(1.0).sqrt()
}
