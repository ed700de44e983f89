//! Tsallis' q-triplet: three fits, each of which gives q = 1 for Boltzmann-Gibbs behaviour.

mod q_gaussian;
mod relaxation;
mod sensitivity;
mod stationary;

use entrograph_core::{Control, Result, Series, Steps, Value, check};
use serde::{Deserialize, Serialize};

pub use self::relaxation::RelaxationQ;
pub use self::sensitivity::SensitivityQ;
pub use self::stationary::{StationaryQ, StationaryQParams, stationary_q};

/// The fewest values that any of the fits accepts.
const MIN_SAMPLES: usize = 30;

/// Parameters of [`q_triplet`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct QTripletParams {
    /// The stationary q is that of the increments over this many steps; 0 takes the values.
    pub scale: usize,
    /// The last lag of the relaxation fit. By default it is the last one before the
    /// autocorrelation falls to the level of noise.
    pub max_lag: Option<usize>,
    /// The ends of the multifractal spectrum are taken at plus and minus this moment.
    pub moment: f64,
    /// The steps in the smallest box of the multifractal analysis. The sizes double from there.
    pub min_box: usize,
}

impl Default for QTripletParams {
    fn default() -> Self {
        Self { scale: 1, max_lag: None, moment: 10.0, min_box: 16 }
    }
}

/// The result of [`q_triplet`]. A fit that has no answer on the data says why.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QTriplet {
    /// From the distribution of the increments.
    pub stationary: StationaryQ,
    /// From the multifractal spectrum.
    pub sensitivity: SensitivityQ,
    /// From the decay of the autocorrelation.
    pub relaxation: RelaxationQ,
    /// The number of usable steps.
    pub samples: usize,
    /// The parameters used.
    pub params: QTripletParams,
}

/// Tsallis' q-triplet, with the quality of each fit.
///
/// ```text
/// exp_q(x)     = (1 + (1 - q) x)^(1 / (1 - q))
/// stationary:  the density of the increments is proportional to exp_q(-(x / width)^2)
/// sensitivity: 1 / (1 - q) = 1 / alpha_min - 1 / alpha_max
/// relaxation:  the autocorrelation is exp_q(-lag / time)
/// ```
///
/// None of the three depends on the units or the offset of the data.
///
/// ```
/// use entrograph_core::{Control, Seed};
/// use entrograph_information::q_triplet;
///
/// let series = entrograph_models::ar1(50_000, 0.8, Seed(1));
/// let triplet = q_triplet(&series, &Default::default(), Control::NONE)?;
/// assert!((triplet.stationary.value.require()? - 1.0).abs() < 0.05);
/// assert!((triplet.relaxation.value.require()? - 1.0).abs() < 0.1);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If a parameter is out of range, or fewer than 30 steps are usable.
pub fn q_triplet<'a>(
    series: impl Into<Series<'a>>,
    params: &QTripletParams,
    control: &Control,
) -> Result<QTriplet> {
    triplet(series.into(), params, control)
}

fn triplet(series: Series<'_>, params: &QTripletParams, control: &Control) -> Result<QTriplet> {
    check::within(
        "max_lag",
        params.max_lag.unwrap_or(relaxation::MIN_LAGS),
        relaxation::MIN_LAGS..=relaxation::MAX_LAGS,
    )?;
    check::within("moment", params.moment, 0.1..=1_000.0)?;
    check::within("min_box", params.min_box, 4..=check::MAX_LAG)?;
    let present = Steps::present(series)?;
    check::enough_samples(present.len(), MIN_SAMPLES, "the q-triplet")?;
    Ok(QTriplet {
        stationary: stationary::at_scale(series, params.scale, control)?,
        sensitivity: sensitivity::fit(series, &present, params, control)?,
        relaxation: relaxation::fit(series, present.len(), params.max_lag, control)?,
        samples: present.len(),
        params: params.clone(),
    })
}

/// Splits a fit into its q, or the reason why there is none, and the fit itself.
fn q_or_reason<T: Copy>(
    fit: Result<T>,
    q: impl FnOnce(T) -> Result<f64>,
) -> Result<(Value, Option<T>)> {
    Ok((Value::or_reason(fit.clone().and_then(q))?, fit.ok()))
}
