use entrograph_core::{Control, Error, Result, Series, Steps, Value};
use entrograph_numerics::{Moments, autocorrelation_by_lag, minimize};
use serde::{Deserialize, Serialize};

use super::q_or_reason;

/// One more than the fit has parameters.
pub(super) const MIN_LAGS: usize = 3;
pub(super) const MAX_LAGS: usize = 10_000;
/// The search for the last lag looks this far.
const HORIZON: usize = 1_000;
/// Below this, an autocorrelation is mostly sampling error.
const NOISE_LEVEL: f64 = 0.05;
const LOWEST_Q: f64 = -10.0;
const HIGHEST_Q: f64 = 50.0;

/// A q-exponential fitted to the autocorrelation by least squares.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RelaxationQ {
    /// q: 1 for exponential decay, more for a power law, less for a decay that reaches 0.
    #[serde(flatten)]
    pub value: Value,
    /// The relaxation time, in steps.
    pub time: Option<f64>,
    /// The quality of the fit: the share of the autocorrelation's variance that it explains.
    pub r_squared: Option<f64>,
    /// The fit covers the lags from 1 to this.
    pub max_lag: usize,
}

#[derive(Clone, Copy)]
struct Fit {
    q: f64,
    time: f64,
    r_squared: f64,
}

pub(super) fn fit(
    series: Series<'_>,
    samples: usize,
    max_lag: Option<usize>,
    control: &Control,
) -> Result<RelaxationQ> {
    let decay = match max_lag {
        Some(max_lag) => correlations(series, samples, max_lag, f64::NEG_INFINITY, control)?,
        None => {
            let noise = NOISE_LEVEL.max(2.0 / (samples as f64).sqrt());
            correlations(series, samples, HORIZON.min(samples / 4), noise, control)?
        }
    };
    let (value, fit) = q_or_reason(fit_decay(&decay, control), |fit| Ok(fit.q))?;
    Ok(RelaxationQ {
        value,
        time: fit.map(|fit| fit.time),
        r_squared: fit.map(|fit| fit.r_squared),
        max_lag: decay.len(),
    })
}

/// The autocorrelation from lag 1, while there are pairs and it stays above `floor`. It is a mean
/// over the pairs at hand: otherwise gaps and short trials would pass for decay.
fn correlations(
    series: Series<'_>,
    samples: usize,
    max_lag: usize,
    floor: f64,
    control: &Control,
) -> Result<Vec<f64>> {
    let (series, mut decay) = (series.scanned(), Vec::new());
    let sum = autocorrelation_by_lag(series)?;
    for lag in 1..=max_lag {
        control.check()?;
        let pairs = Steps::usable(&[(series, &[0, lag])], 0)?.len();
        let correlation = sum(lag) * samples as f64 / pairs as f64;
        if pairs == 0 || correlation <= floor {
            break;
        }
        decay.push(correlation);
    }
    Ok(decay)
}

fn fit_decay(decay: &[f64], control: &Control) -> Result<Fit> {
    if decay.len() < MIN_LAGS {
        return Err(Error::Undefined(format!(
            "the autocorrelation is gone within {MIN_LAGS} steps, which leaves no decay to fit"
        )));
    }
    let mean_square_error = |q: f64, time: f64| {
        let errors = decay
            .iter()
            .zip(1u32..)
            .map(|(found, lag)| found - q_exponential(q, -f64::from(lag) / time));
        errors.map(|error| error * error).sum::<f64>() / decay.len() as f64
    };
    let best_time = |q: f64| minimize(-10.0..20.0, |log_time| mean_square_error(q, log_time.exp()));
    let (q, _) = minimize(LOWEST_Q..HIGHEST_Q, |q| {
        control.check().map_or(f64::INFINITY, |()| best_time(q).1)
    });
    control.check()?;
    let (log_time, error) = best_time(q);
    let r_squared = 1.0 - error / Moments::of(decay).sd.powi(2);
    if r_squared > 0.0 && q > LOWEST_Q + 1e-3 && q < HIGHEST_Q - 1e-3 {
        return Ok(Fit { q, time: log_time.exp(), r_squared });
    }
    Err(Error::Undefined(format!(
        "no q-exponential with q between {LOWEST_Q} and {HIGHEST_Q} fits the autocorrelation; \
         remove any trend or cycle, or change max_lag"
    )))
}

fn q_exponential(q: f64, x: f64) -> f64 {
    if q == 1.0 { x.exp() } else { (((1.0 - q) * x).max(-1.0).ln_1p() / (1.0 - q)).exp() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_decays_give_their_q_and_time() {
        for (q, time) in [(-1.0, 100.0), (0.5, 30.0), (1.001, 9.0), (2.0, 3.0), (9.0, 0.5)] {
            let curve = |lag: u32| (1.0 + (q - 1.0) * f64::from(lag) / time).powf(1.0 / (1.0 - q));
            let fit = fit_decay(&(1..40).map(curve).collect::<Vec<_>>(), Control::NONE).unwrap();
            assert!((fit.q - q).abs() < 1e-4 && (fit.time / time - 1.0).abs() < 1e-4, "{q}");
        }
    }
}
