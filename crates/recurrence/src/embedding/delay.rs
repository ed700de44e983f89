//! The delay, from the first minimum of the auto mutual information.

use entrograph_core::{Control, Error, Result, Series, Unit, Value, check};
use entrograph_information::Distribution;
use entrograph_numerics::autocorrelation_by_lag;
use entrograph_symbolic::{Encoder, Letter, States, SymbolParams};
use serde::{Deserialize, Serialize};

use super::{LONGEST_SEARCH, decorrelation_time, longest_trial};
use crate::spread::Spread;

/// The curve is always computed this far, if the series allows, so that it can be judged by eye.
const SHORTEST_CURVE: usize = 20;

/// Parameters of [`choose_delay`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DelayParams {
    /// The longest delay to try. By default the search runs until it has passed a minimum, up to
    /// a quarter of the series or 2,000 steps.
    pub max_delay: Option<usize>,
    /// The number of equally filled bins. By default it grows with the length, from 2 to 16.
    pub bins: Option<usize>,
    /// The unit of the mutual information.
    pub unit: Unit,
}

impl Default for DelayParams {
    fn default() -> Self {
        Self { max_delay: None, bins: None, unit: Unit::Nats }
    }
}

/// What decided the delay.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DelayRule {
    /// The first minimum of the auto mutual information.
    FirstMinimum,
    /// The first lag at which the autocorrelation is below 1/e. It is used if there is no minimum,
    /// or a spurious one: the information of a map or of noise only decays, with chance dips.
    Decorrelation,
}

/// The mutual information between a series and its past at one lag.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AutoInformation {
    /// The lag.
    pub lag: usize,
    /// The information.
    #[serde(flatten)]
    pub value: Value,
    /// The number of pairs of values.
    pub samples: usize,
}

/// A delay, and the curve that it was read from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DelayChoice {
    /// The delay to use.
    pub delay: usize,
    /// What decided it.
    pub rule: DelayRule,
    /// The first minimum of the curve, whether it was used or not.
    pub first_minimum: Option<usize>,
    /// The auto mutual information from lag 0 on.
    pub curve: Vec<AutoInformation>,
    /// Its unit.
    pub unit: Unit,
    /// The number of bins.
    pub bins: usize,
    /// The number of usable values.
    pub samples: usize,
}

/// The delay of an embedding: the first minimum of the auto mutual information.
///
/// A lag is a minimum if no lag up to half as long again has less information, which passes over
/// the jitter of a binned estimate. See [`DelayRule`] for series whose curve only decays.
///
/// # Errors
/// If a parameter is out of range, the series is constant or too short, or it stays correlated
/// over the whole search.
///
/// ```
/// use entrograph_core::{Control, Seed};
/// use entrograph_recurrence::{DelayParams, choose_delay};
///
/// let [x, _, _] = entrograph_models::lorenz(20_000, 0.01, Seed(0));
/// let choice = choose_delay(&x, &DelayParams::default(), Control::NONE)?;
/// assert!((14..=20).contains(&choice.delay));
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "AMI")]
pub fn choose_delay<'a>(
    series: impl Into<Series<'a>>,
    params: &DelayParams,
    control: &Control,
) -> Result<DelayChoice> {
    choose(series.into(), params, control)
}

fn choose(series: Series<'_>, params: &DelayParams, control: &Control) -> Result<DelayChoice> {
    let samples = Spread::of(series)?.samples;
    let automatic = (longest_trial(series) / 4).clamp(1, LONGEST_SEARCH);
    let max_delay = params.max_delay.unwrap_or(automatic);
    check::within("max_delay", max_delay, 1..=check::MAX_LAG)?;
    let max_delay = max_delay.min(series.len() - 1);
    let bins = params.bins.unwrap_or((samples / 20).isqrt().clamp(2, 16));
    control.check()?;
    let encoder = Encoder::new(series, &SymbolParams::equal_frequency(bins))?;

    let mut curve: Vec<AutoInformation> = Vec::new();
    let mut first_minimum = None;
    control.add_work(max_delay + 1);
    for lag in 0..=max_delay {
        control.advance(1)?;
        let far_enough = first_minimum.is_some_and(|minimum| lag > SHORTEST_CURVE.max(3 * minimum));
        if params.max_delay.is_some() || !far_enough {
            curve.push(auto_information(&encoder, lag, params.unit)?);
            first_minimum = first_minimum.or_else(|| confirmed_minimum(&curve));
        }
    }
    let (delay, rule) = decide(series, first_minimum, max_delay, control)?;
    Ok(DelayChoice { delay, rule, first_minimum, curve, unit: params.unit, bins, samples })
}

fn decide(
    series: Series<'_>,
    minimum: Option<usize>,
    max_delay: usize,
    control: &Control,
) -> Result<(usize, DelayRule)> {
    match (minimum, decorrelation_time(series, max_delay, control)?) {
        (Some(minimum), Some(time)) if is_spurious(series, minimum, time)? => {
            Ok((time, DelayRule::Decorrelation))
        }
        (Some(minimum), _) => Ok((minimum, DelayRule::FirstMinimum)),
        (None, Some(time)) => Ok((time, DelayRule::Decorrelation)),
        (None, None) => Err(Error::Undefined(format!(
            "'{}' stays correlated up to lag {max_delay}, so no delay stands out; remove its \
             trend, search further with max_delay, or give the delay",
            series.name()
        ))),
    }
}

/// A minimum long after the decorrelation `time` is a chance dip in a curve that only decays. One
/// at which the series is still almost unchanged comes from the bins, as for a clean sine.
fn is_spurious(series: Series<'_>, minimum: usize, time: usize) -> Result<bool> {
    let is_late = minimum > if time == 1 { 1 } else { 4 * time };
    Ok(is_late || autocorrelation_by_lag(series)?(minimum) > 0.9)
}

fn auto_information(encoder: &Encoder<'_>, lag: usize, unit: Unit) -> Result<AutoInformation> {
    let letters = [Letter { encoder, lag }, Letter { encoder, lag: 0 }];
    let steps = Letter::steps(&letters, 0)?;
    let nats = check::enough_samples(steps.len(), 2, format_args!("lag {lag}")).map(|()| {
        let [past, present] = letters.map(|letter| States::of(&[letter], &steps));
        let entropy = |states: &States| Distribution::from_counts(states.counts()).shannon();
        (entropy(&past) + entropy(&present) - entropy(&past.join(&present))).max(0.0)
    });
    let value = Value::or_reason(nats)?.map(|nats| unit.convert(nats));
    Ok(AutoInformation { lag, value, samples: steps.len() })
}

/// The lag of the least information so far, once the curve reaches half as far again.
fn confirmed_minimum(curve: &[AutoInformation]) -> Option<usize> {
    let defined = curve.iter().skip(1).filter_map(|row| Some((row.lag, row.value.get()?)));
    let (last, _) = defined.clone().next_back()?;
    let (least, _) = defined.min_by(|a, b| a.1.total_cmp(&b.1))?;
    (last >= least + least.div_ceil(2)).then_some(least)
}
