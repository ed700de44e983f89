use entrograph_core::{Result, Series, Steps};

use crate::{dot, standardized};

/// The autocorrelation at lags 0 to `max_lag`: the sum of products over the usable pairs,
/// divided by the sum of squares. That keeps the sequence positive semi-definite.
/// It is all 0 for a constant series.
pub fn autocorrelation(series: Series<'_>, max_lag: usize) -> Result<Vec<f64>> {
    Ok((0..=max_lag).map(autocorrelation_by_lag(series)?).collect())
}

/// The [`autocorrelation`] as a function of the lag, for callers that need only some lags.
pub fn autocorrelation_by_lag(series: Series<'_>) -> Result<impl Fn(usize) -> f64> {
    let present = Steps::present(series)?;
    let mut scores = vec![0.0; series.len()];
    for (step, score) in present.iter().zip(standardized(&present.gather(series.values(), 0))) {
        scores[step] = score;
    }
    let trials = series.trial_ranges();
    let at_lag = move |lag: usize| {
        let within =
            trials.iter().filter(|trial| trial.len() > lag).map(|trial| &scores[trial.clone()]);
        within.map(|trial| dot(trial, &trial[lag..])).sum::<f64>() / present.len().max(1) as f64
    };
    Ok(at_lag)
}
