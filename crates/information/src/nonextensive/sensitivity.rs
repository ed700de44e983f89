use std::f64::consts::LN_2;
use std::ops::Range;

use entrograph_core::{Control, Error, Result, Series, Steps, Value, check};
use entrograph_numerics::{Line, dot};
use serde::{Deserialize, Serialize};

use super::{QTripletParams, q_or_reason};

const MIN_BOXES: usize = 8;
const MIN_SIZES: usize = 3;

/// The ends of the multifractal spectrum, by detrended fluctuation analysis.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SensitivityQ {
    /// q, from 1 / (1 - q) = 1 / alpha_min - 1 / alpha_max. It is below 1, and falls without bound
    /// as the spectrum narrows to a single exponent.
    #[serde(flatten)]
    pub value: Value,
    /// The scaling exponent of the largest fluctuations.
    pub alpha_min: Option<f64>,
    /// The scaling exponent of the smallest fluctuations.
    pub alpha_max: Option<f64>,
    /// The quality of the fit: the lower R^2 of the two scaling laws.
    pub r_squared: Option<f64>,
}

pub(super) fn fit(
    series: Series<'_>,
    present: &Steps,
    params: &QTripletParams,
    control: &Control,
) -> Result<SensitivityQ> {
    let (value, laws) =
        q_or_reason(scaling_laws(series, present, params, control), |[large, small]| {
            let (alpha_min, alpha_max) = (large.slope, small.slope);
            if alpha_min > 0.0 && alpha_max > alpha_min + 1e-9 {
                return Ok(1.0 - alpha_min * alpha_max / (alpha_max - alpha_min));
            }
            Err(Error::Undefined(format!(
                "the series is not multifractal: its exponents run from {alpha_min:.3} to \
             {alpha_max:.3}, but must be positive and rise"
            )))
        })?;
    Ok(SensitivityQ {
        value,
        alpha_min: laws.map(|[large, _]| large.slope),
        alpha_max: laws.map(|[_, small]| small.slope),
        r_squared: laws.map(|[large, small]| large.r_squared.min(small.r_squared)),
    })
}

/// How the largest and the smallest fluctuations grow with the box size, in logarithms.
fn scaling_laws(
    series: Series<'_>,
    present: &Steps,
    params: &QTripletParams,
    control: &Control,
) -> Result<[Line; 2]> {
    let needed = (params.min_box * MIN_BOXES) << (MIN_SIZES - 1);
    check::enough_samples(present.len(), needed, "the multifractal spectrum")?;
    let largest =
        present.iter().map(|step| series.values()[step].abs()).fold(f64::MIN_POSITIVE, f64::max);
    let scaled = |run: &Range<usize>| {
        series.values()[run.clone()].iter().map(|value| value / largest).collect()
    };
    let mut stretches: Vec<Vec<f64>> = present.runs().iter().map(scaled).collect();
    let (mut log_sizes, mut typical) = (Vec::new(), [Vec::new(), Vec::new()]);
    // Boxes double by summing pairs of steps, so each holds equally many points. Coarse sampling
    // then distorts every size alike, and drops out of the slope.
    for doublings in 0u32.. {
        control.check()?;
        let boxes = stretches.iter().flat_map(|stretch| stretch.chunks_exact(params.min_box));
        // A flat box has no exponent, and would swamp every negative moment.
        let logs: Vec<f64> = boxes.map(fluctuation).filter(|&f| f > 0.0).map(f64::ln).collect();
        if logs.len() < MIN_BOXES {
            break;
        }
        log_sizes.push(f64::from(doublings) * LN_2);
        typical[0].push(weighted_log(&logs, params.moment));
        typical[1].push(weighted_log(&logs, -params.moment));
        for stretch in &mut stretches {
            *stretch = stretch.as_chunks().0.iter().map(|[a, b]| a + b).collect();
        }
    }
    match typical.map(|logs| Line::fit(&log_sizes, &logs)) {
        [Some(large), Some(small)] if log_sizes.len() >= MIN_SIZES => Ok([large, small]),
        _ => Err(Error::Undefined(format!(
            "the multifractal spectrum needs {MIN_BOXES} boxes of {} steps that vary and have no \
             gap; lower min_box",
            needed / MIN_BOXES
        ))),
    }
}

/// The root mean square of a box's running sum about its straight line.
fn fluctuation(values: &[f64]) -> f64 {
    // The first value only shifts the running sum, and an offset only tilts it. Leaving out both
    // makes the fluctuation of a flat box exactly 0.
    let offset = values[values.len() - 1];
    let len = values.len() as f64;
    let points = || {
        let sums = values[1..].iter().scan(0.0, |sum, value| {
            *sum += value - offset;
            Some(*sum)
        });
        [0.0]
            .into_iter()
            .chain(sums)
            .zip(0u32..)
            .map(|(sum, step)| (f64::from(step) - (len - 1.0) / 2.0, sum))
    };
    let (total, moment) =
        points().fold((0.0, 0.0), |(a, b), (time, sum)| (a + sum, b + time * sum));
    let (mean, slope) = (total / len, 12.0 * moment / (len * (len * len - 1.0)));
    (points().map(|(time, sum)| (sum - mean - slope * time).powi(2)).sum::<f64>() / len).sqrt()
}

/// The mean of ln F with weights F^moment. Its slope against ln size is alpha at that moment.
fn weighted_log(logs: &[f64], moment: f64) -> f64 {
    let heaviest = logs.iter().map(|log| moment * log).fold(f64::MIN, f64::max);
    let weights: Vec<f64> = logs.iter().map(|log| (moment * log - heaviest).exp()).collect();
    dot(&weights, logs) / weights.iter().sum::<f64>()
}
