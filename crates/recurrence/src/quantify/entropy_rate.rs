//! The entropy H2 from how fast long diagonal lines become rare.

use std::ops::RangeInclusive;

use entrograph_core::{Control, Error, Result, Series, Steps, Unit, Value, check};
use entrograph_numerics::Line;
use serde::{Deserialize, Serialize};

use super::Lines;
use crate::embedding::theiler_or_chosen;
use crate::limits::LEVELLED;
use crate::params::DEFAULT_RATE;
use crate::{MAX_LENGTH, RecurrenceKind, RecurrenceParams, RecurrencePlot, RecurrenceSettings};

/// The first threshold tried gives each state about this many neighbours.
const NEIGHBORS: f64 = 30.0;
/// Each further one raises the recurrence rate by this factor, up to the highest rate.
const RATE_FACTOR: f64 = 3.0;
const HIGHEST_RATE: f64 = 0.1;
/// A curve that is this many times steeper before the range than in it has not begun to straighten.
const HOPELESS_BEND: f64 = 1.5;
/// The automatic range ends where fewer lines than this are left.
const FEWEST_LINES: u64 = 200;
/// The curve is evaluated at no more lengths than this.
const MAX_POINTS: usize = 100;

/// The line lengths from which H2 is fitted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LineRangeParams {
    /// The shortest length in the fit. By default half of the longest.
    pub min_length: Option<usize>,
    /// The longest length in the fit. By default the longest that 200 lines reach.
    pub max_length: Option<usize>,
    /// The time between samples. H2 is given per unit of this time.
    pub sampling_interval: f64,
}

impl Default for LineRangeParams {
    fn default() -> Self {
        Self { min_length: None, max_length: None, sampling_interval: 1.0 }
    }
}

/// How common diagonal stretches of one length are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LineShare {
    /// The length, in cells.
    pub length: usize,
    /// The share of diagonal stretches of that length that are recurrent throughout.
    pub share: f64,
}

/// The second-order entropy rate, estimated from diagonal lines.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LineEntropyRate {
    /// H2, in `unit` per unit of time.
    #[serde(flatten)]
    pub value: Value,
    /// The unit of information.
    pub unit: Unit,
    /// The shortest length in the fit.
    pub min_length: usize,
    /// The longest length in the fit.
    pub max_length: usize,
    /// The time between samples.
    pub sampling_interval: f64,
    /// The curve that was fitted, with the lengths below the range.
    pub shares: Vec<LineShare>,
    /// The parameters as resolved.
    #[serde(flatten)]
    pub settings: RecurrenceSettings,
}

/// The entropy H2 from the diagonal lines of a series; see [`RecurrencePlot::entropy_rate`].
///
/// H2 is a limit of small thresholds, of long lines, and of pairs that are not close merely in
/// time. Two defaults therefore differ from those of [`rqa`](crate::rqa). The Theiler window is
/// twice the decorrelation time. The rate first gives each state about 30 neighbours, and is then
/// tripled, up to 10%, until the lines are long enough for their curve to straighten. If it is far
/// from straight even then, the value is undefined.
///
/// ```
/// use entrograph_core::{Control, Seed};
/// use entrograph_recurrence::line_entropy_rate;
///
/// let x = entrograph_models::logistic_map(5000, 4.0, Seed(0));
/// let result = line_entropy_rate(&x, &Default::default(), &Default::default(), Control::NONE)?;
/// assert!((result.value.require()? - 2f64.ln()).abs() < 0.05);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "K2", alias = "H2")]
pub fn line_entropy_rate<'a>(
    series: impl Into<Series<'a>>,
    params: &RecurrenceParams,
    range: &LineRangeParams,
    control: &Control,
) -> Result<LineEntropyRate> {
    estimate(series.into(), params.clone(), range, control)
}

fn estimate(
    series: Series<'_>,
    mut params: RecurrenceParams,
    range: &LineRangeParams,
    control: &Control,
) -> Result<LineEntropyRate> {
    if !params.main_diagonal {
        params.theiler = Some(theiler_or_chosen(params.theiler, series, control)?);
    }
    let fit = |rate: Option<f64>| {
        let params = RecurrenceParams { rate, ..params.clone() };
        RecurrencePlot::new(series, &params, control)?.entropy_rate(range, control)
    };
    if params.kind != RecurrenceKind::Distance
        || params.threshold.or(params.r).or(params.rate).is_some()
    {
        return fit(params.rate);
    }
    let mut rate = (NEIGHBORS / Steps::present(series)?.len() as f64).min(DEFAULT_RATE);
    loop {
        let mut result = fit(Some(rate))?;
        let bend = bend(&result).filter(|_| range.min_length.or(range.max_length).is_none());
        if bend > Some(LEVELLED) && rate < HIGHEST_RATE {
            rate = (RATE_FACTOR * rate).min(HIGHEST_RATE);
            continue;
        }
        // The lines of a periodic orbit hardly thin out, and slopes of about 0 need not agree.
        let fall = decay(&result.shares, result.min_length..=result.max_length).unwrap_or(0.0);
        if bend > Some(HOPELESS_BEND) && fall * result.max_length as f64 > 1.0 {
            result.value = Value::Undefined(
                "the diagonal lines are too short for their decay to settle; use a longer series, \
                 or give min_length and max_length"
                    .into(),
            );
        }
        return Ok(result);
    }
}

/// How many times steeper the curve is over the lengths just below the range than within it.
fn bend(result: &LineEntropyRate) -> Option<f64> {
    let LineEntropyRate { ref shares, min_length, max_length, .. } = *result;
    let before = decay(shares, min_length.div_ceil(2)..=min_length).ok()?;
    let within = decay(shares, min_length..=max_length).ok()?;
    Some(before / within).filter(|ratio| !ratio.is_nan())
}

impl RecurrencePlot {
    /// The second-order Rényi entropy rate H2, from the diagonal lines.
    ///
    /// ```text
    /// P(l) ~ exp(-l dt H2)
    /// ```
    ///
    /// P(l) is the share of diagonal stretches of l cells that are recurrent throughout. Dividing
    /// by the stretches that fit between borders and gaps removes the bias of cut lines.
    ///
    /// # Errors
    /// If the range is empty or the sampling interval is not positive. The value is undefined if
    /// too few lines reach the range.
    pub fn entropy_rate(
        &self,
        range: &LineRangeParams,
        control: &Control,
    ) -> Result<LineEntropyRate> {
        crate::limits::check_sampling_interval(range.sampling_interval)?;
        let least = range.min_length.unwrap_or(1);
        check::within("min_length", least, 1..=MAX_LENGTH - 1)?;
        check::within(
            "max_length",
            range.max_length.unwrap_or(MAX_LENGTH),
            least + 1..=MAX_LENGTH,
        )?;
        let histogram = self.lines(control)?.diagonal;
        let max_length =
            range.max_length.unwrap_or_else(|| common_length(&histogram).max(least + 1));
        let min_length = range.min_length.unwrap_or(max_length.div_ceil(2));
        let mut shares = Vec::new();
        for length in spaced(1, min_length).chain(spaced(min_length, max_length + 1)) {
            control.check()?;
            if length < histogram.len() {
                let stretches = Lines::from(&histogram, length).stretches();
                shares.push(LineShare {
                    length,
                    share: stretches as f64 / self.grid.eligible(length) as f64,
                });
            }
        }
        let unit = self.params.unit;
        let per_step = Value::or_reason(decay(&shares, min_length..=max_length))?;
        Ok(LineEntropyRate {
            value: per_step.map(|nats| unit.convert(nats) / range.sampling_interval),
            unit,
            min_length,
            max_length,
            sampling_interval: range.sampling_interval,
            shares,
            settings: self.settings.clone(),
        })
    }
}

/// The longest length that enough lines reach. Where lines are few, as for a slow periodic orbit,
/// half of them are enough.
fn common_length(histogram: &[u64]) -> usize {
    let enough = FEWEST_LINES.min(histogram.iter().sum::<u64>() / 2);
    let mut reaching = 0;
    let is_common = |count: &u64| {
        reaching += count;
        reaching >= enough
    };
    histogram.iter().rposition(is_common).unwrap_or(0)
}

fn spaced(start: usize, end: usize) -> impl Iterator<Item = usize> {
    (start..end).step_by((end - start).div_ceil(MAX_POINTS).max(1))
}

/// Minus the slope of ln P(l), over the lengths in `range`.
fn decay(shares: &[LineShare], range: RangeInclusive<usize>) -> Result<f64> {
    let fitted = shares.iter().filter(|point| range.contains(&point.length));
    let (lengths, logs): (Vec<f64>, Vec<f64>) =
        fitted.map(|point| (point.length as f64, point.share.ln())).unzip();
    Line::fit(&lengths, &logs).map(|line| 0.0 - line.slope).ok_or_else(|| {
        Error::Undefined(format!(
            "too few diagonal lines are longer than {}; use a larger threshold, a longer series \
             or shorter lengths",
            range.start()
        ))
    })
}
