use std::f64::consts::{E, TAU};

use entrograph_core::{Control, Error, Result, Series, Steps, Unit};
use entrograph_numerics::{Autoregression, Moments};
use serde::{Deserialize, Serialize};

/// Below this share of unpredictable variance, the fit sees only its own rounding.
const LEAST_NOISE: f64 = 1e-24;

/// Parameters of [`gaussian_entropy_rate`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GaussianRateParams {
    /// The number of earlier steps that predict a value. By default Akaike's criterion chooses it.
    pub order: Option<usize>,
    /// The unit of the result.
    pub unit: Unit,
}

impl Default for GaussianRateParams {
    fn default() -> Self {
        Self { order: None, unit: Unit::Nats }
    }
}

/// The result of [`gaussian_entropy_rate`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GaussianRate {
    /// The differential entropy per step. It depends on the units of the data, and may be negative.
    pub value: f64,
    /// The rate of the series scaled to unit variance, for comparing series. White noise has the
    /// largest, ln(2 pi e) / 2 = 1.419 nats.
    pub standardized: f64,
    /// The order of the autoregressive model.
    pub order: usize,
    /// The unit of both rates.
    pub unit: Unit,
    /// The number of usable steps.
    pub samples: usize,
}

/// The entropy rate of the Gaussian process that has the spectrum S of the series.
///
/// ```text
/// h = ln(2 pi e) / 2 + (the mean of ln S over frequency) / 2 = ln(2 pi e s^2) / 2
/// ```
///
/// s^2 is the variance of the best linear prediction's error. It comes from an autoregressive fit
/// by Burg's method, which has no spectral leakage and never predicts across a gap.
///
/// ```
/// use entrograph_core::{Control, Seed};
/// use entrograph_information::gaussian_entropy_rate;
///
/// let series = entrograph_models::ar1(20_000, 0.9, Seed(1));
/// let rate = gaussian_entropy_rate(&series, &Default::default(), Control::NONE)?;
/// assert!((rate.value - 1.419).abs() < 0.02);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If the series is too short for the order, or is constant or otherwise exactly predictable.
#[doc(alias = "GPER")]
pub fn gaussian_entropy_rate<'a>(
    series: impl Into<Series<'a>>,
    params: &GaussianRateParams,
    control: &Control,
) -> Result<GaussianRate> {
    rate(series.into(), params, control)
}

fn rate(
    series: Series<'_>,
    params: &GaussianRateParams,
    control: &Control,
) -> Result<GaussianRate> {
    let process = Autoregression::fit(series, params.order, control)?;
    let present = Steps::present(series)?;
    let sd = Moments::of(&present.gather(series.values(), 0)).sd;
    if sd == 0.0 || process.noise_variance() < LEAST_NOISE {
        return Err(Error::Undefined(format!(
            "'{}' is constant or exactly predictable, so its Gaussian entropy rate is minus infinity",
            series.name()
        )));
    }
    let standardized = (TAU * E * process.noise_variance()).ln() / 2.0;
    Ok(GaussianRate {
        value: params.unit.convert(standardized + sd.ln()),
        standardized: params.unit.convert(standardized),
        order: process.order(),
        unit: params.unit,
        samples: present.len(),
    })
}
