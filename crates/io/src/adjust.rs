//! Removing cycles and trends.

use entrograph_core::{Data, Error, MaskScope, Result, Steps, check};
use entrograph_numerics::{Line, mean};

use crate::TimeAxis;
use crate::message::refuse;
use crate::time::{Calendar, DAY, Scale};

/// Removes a cycle of `period` steps from each column:
///
/// ```text
/// a(t) = x(t) - mean of x(s) over all s with s mod period = t mod period
/// ```
///
/// Gaps stay gaps. Steps are counted from the start of each trial, and the means are taken over
/// all trials. Masked steps do not enter the means, unless the mask only selects a season
/// ([`MaskScope::Target`]).
///
/// # Errors
/// If `period` is 0, there are fewer than two cycles, or a value is infinite.
///
/// ```
/// # use entrograph_core::Data;
/// let data = Data::new([("x", vec![1.0, 10.0, 3.0, 20.0])])?;
/// let anomalies = entrograph_io::anomalies(&data, 2)?;
/// assert_eq!(anomalies.series(0).values(), [-1.0, -5.0, 1.0, 5.0]);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "deseasonalize")]
pub fn anomalies(data: &Data<'_>, period: usize) -> Result<Data<'static>> {
    if period == 0 {
        return Err(Error::parameter("period", period, "1 or more"));
    }
    let purpose = format!("removing a cycle of {period} steps");
    check::enough_samples(data.len(), period.saturating_mul(2), purpose)?;
    let trials = data.series(0).trial_ranges();
    let phases: Vec<_> =
        trials.iter().flat_map(|t| (0..t.len()).map(|step| step % period)).collect();
    subtract_phase_means(data, &phases)
}

/// Removes the least-squares straight line from each column, in each trial.
///
/// Gaps stay gaps and keep their place in time. Masks apply as in [`anomalies`].
///
/// # Errors
/// If a value is infinite.
///
/// ```
/// # use entrograph_core::Data;
/// let data = Data::new([("x", vec![1.0, 3.0, f64::NAN, 7.0])])?;
/// assert!(entrograph_io::detrend(&data)?.series(0).values()[3].abs() < 1e-12);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
pub fn detrend(data: &Data<'_>) -> Result<Data<'static>> {
    let trials = data.series(0).trial_ranges();
    subtract(data, |values, is_used| {
        let mut trend = Vec::with_capacity(values.len());
        for trial in &trials {
            let used = trial.clone().filter(|&step| is_used(step));
            let (x, y): (Vec<_>, Vec<_>) = used.map(|step| (step as f64, values[step])).unzip();
            let (line, level) = (Line::fit(&x, &y), y.first().copied().unwrap_or(0.0));
            trend.extend(trial.clone().map(|step| line.map_or(level, |line| line.at(step as f64))));
        }
        trend
    })
}

/// Removes the mean of each calendar month or, for shorter steps, of each time of the year.
pub(crate) fn calendar_anomalies(data: &Data<'_>, time: &TimeAxis) -> Result<Data<'static>> {
    let step = time.step.unwrap_or(f64::INFINITY);
    let steps_per_year = match time.clock.scale {
        Scale::Months => 12.0 / step,
        Scale::Seconds(Calendar::Days360) => 360.0 * DAY / step,
        Scale::Seconds(_) => 365.0 * DAY / step,
        _ => refuse!(
            "anomalies need dates, and '{}' holds none; give the length of the cycle in steps \
             with --period, such as 12 for monthly values",
            time.name()
        ),
    };
    if steps_per_year <= 1.0 || (data.len() as f64) < 2.0 * steps_per_year.floor() {
        refuse!(
            "anomalies need at least two years of steps shorter than a year; leave out \
             --anomalies, or remove another cycle with --period"
        );
    }
    let phase = |index: usize| match time.clock.scale {
        Scale::Seconds(calendar) => {
            let date = calendar.civil(time.stamp(index));
            // The leap day goes with the day before it.
            let common = if calendar == Calendar::Gregorian { Calendar::NoLeap } else { calendar };
            let day =
                [date.day, 28].into_iter().find_map(|day| common.stamp(1970, date.month, day));
            let phase = (day.unwrap_or(0.0) + date.seconds) / step + 1e-6;
            phase.min(steps_per_year.round() - 1.0) as usize
        }
        _ => time.stamp(index).rem_euclid(12.0) as usize,
    };
    subtract_phase_means(data, &(0..data.len()).map(phase).collect::<Vec<_>>())
}

fn subtract_phase_means(data: &Data<'_>, phases: &[usize]) -> Result<Data<'static>> {
    let mut groups = vec![Vec::new(); phases.iter().max().map_or(0, |last| last + 1)];
    subtract(data, |values, is_used| {
        groups.iter_mut().for_each(Vec::clear);
        for step in (0..values.len()).filter(|&step| is_used(step)) {
            groups[phases[step]].push(values[step]);
        }
        let means: Vec<_> = groups.iter().map(|group| mean(group)).collect();
        phases.iter().map(|&phase| means[phase]).collect()
    })
}

/// Subtracts from each column what `fit` makes of its values and of which steps to use.
fn subtract(
    data: &Data<'_>,
    mut fit: impl FnMut(&[f64], &dyn Fn(usize) -> bool) -> Vec<f64>,
) -> Result<Data<'static>> {
    let mask = data.mask().filter(|_| data.mask_scope() == MaskScope::Vector);
    let mut columns = Vec::new();
    for series in data.iter() {
        // This rejects infinities.
        Steps::present(series)?;
        let values = series.values();
        let mut rest =
            fit(values, &|step| !values[step].is_nan() && !mask.is_some_and(|m| m[step]));
        rest.iter_mut()
            .zip(values)
            .for_each(|(fitted, value)| *fitted = difference(*value, *fitted));
        if rest.iter().zip(values).any(|(rest, value)| rest.is_finite() != value.is_finite()) {
            refuse!("'{}' is too large to subtract from; rescale it", series.name());
        }
        columns.push((series.name(), rest));
    }
    Ok(data.with_columns(columns)?.into_owned())
}

/// `value - fitted`, without the last twelve bits of `fitted`, which are rounding noise. Otherwise
/// that noise would decide which differences tie, and ranks would depend on the units.
fn difference(value: f64, fitted: f64) -> f64 {
    const EXPONENT: u64 = 0x7ff << 52;
    let grid = f64::from_bits(fitted.to_bits() & EXPONENT) * 0.5f64.powi(40);
    let rounded = ((value - fitted) / grid).round() * grid;
    if rounded.is_finite() { rounded } else { value - fitted }
}
