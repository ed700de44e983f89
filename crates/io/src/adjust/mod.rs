//! Removing cycles and trends.

mod cycle;
mod trend;

use std::borrow::Cow;
use std::ops::Range;

use entrograph_core::{Data, Error, MaskScope, Result, Series, Steps, check};
use entrograph_numerics::simd;
use fearless_simd::dispatch;
use rayon::prelude::*;

use crate::TimeAxis;
use crate::message::refuse;
use crate::time::{Calendar, DAY, Scale};
use cycle::Phases;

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
    Adjustment::cycle(data, period)?.copy_of(data)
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
    Adjustment::trend(data).copy_of(data)
}

pub(crate) fn calendar_anomalies(data: &Data<'_>, time: &TimeAxis) -> Result<Data<'static>> {
    Adjustment::calendar(data, time)?.copy_of(data)
}

/// The calendar month of each step or, for shorter steps, its time of the year.
fn calendar_phases(time: &TimeAxis) -> Result<Phases> {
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
    if steps_per_year <= 1.0 || (time.len() as f64) < 2.0 * steps_per_year.floor() {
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
    Ok(Phases::listed((0..time.len()).map(phase)))
}

/// [`anomalies`] or [`detrend`] for values that may be overwritten, which spares a copy.
#[derive(Debug, Clone)]
pub struct Adjustment {
    model: Model,
    names: Vec<String>,
    len: usize,
    mask: Option<Vec<bool>>,
}

#[derive(Debug, Clone)]
enum Model {
    Cycle(Phases),
    /// A line in each of these trials.
    Trend(Vec<Range<usize>>),
}

impl Adjustment {
    /// Removes a cycle of `period` steps from columns like those of `data`.
    ///
    /// # Errors
    /// If `period` is 0, or there are fewer than two cycles.
    pub fn cycle(data: &Data<'_>, period: usize) -> Result<Self> {
        if period == 0 {
            return Err(Error::parameter("period", period, "1 or more"));
        }
        let purpose = format_args!("removing a cycle of {period} steps");
        check::enough_samples(data.len(), period.saturating_mul(2), purpose)?;
        Ok(Self::new(data, Model::Cycle(Phases::periodic(&data.series(0).trial_ranges(), period))))
    }

    /// Removes the mean of each calendar month or, for shorter steps, of each time of the year.
    ///
    /// # Errors
    /// If `time` has another length than the data, holds no dates, or spans less than two years.
    pub fn calendar(data: &Data<'_>, time: &TimeAxis) -> Result<Self> {
        check::within("the number of dates", time.len(), data.len()..=data.len())?;
        Ok(Self::new(data, Model::Cycle(calendar_phases(time)?)))
    }

    /// Removes straight lines from columns like those of `data`.
    pub fn trend(data: &Data<'_>) -> Self {
        Self::new(data, Model::Trend(data.series(0).trial_ranges()))
    }

    fn new(data: &Data<'_>, model: Model) -> Self {
        let mask = data.mask().filter(|_| data.mask_scope() == MaskScope::Vector);
        Self { model, names: data.names().to_vec(), len: data.len(), mask: mask.map(Vec::from) }
    }

    /// Adjusts the columns, which come in the order of the data's.
    ///
    /// # Errors
    /// If a column has another length than the data, or a value is infinite.
    pub fn apply<'c>(&self, columns: impl IntoIterator<Item = &'c mut [f64]>) -> Result<()> {
        const WORTH_THREADS: usize = 1 << 17;
        let mut columns = self.names.iter().zip(columns);
        if self.names.len() * self.len < WORTH_THREADS {
            return columns.try_for_each(|(name, values)| self.adjust(name, values));
        }
        let columns = Vec::from_iter(columns).into_par_iter();
        let outcomes: Vec<_> = columns.map(|(name, values)| self.adjust(name, values)).collect();
        outcomes.into_iter().collect()
    }

    fn copy_of(&self, data: &Data<'_>) -> Result<Data<'static>> {
        let mut columns: Vec<_> = data.iter().map(|series| series.values().to_vec()).collect();
        self.apply(columns.iter_mut().map(Vec::as_mut_slice))?;
        Ok(data.with_columns(data.names().iter().zip(columns))?.into_owned())
    }

    fn adjust(&self, name: &str, values: &mut [f64]) -> Result<()> {
        check::within("the length of a column", values.len(), self.len..=self.len)?;
        if dispatch!(simd::level(), _ => values.iter().fold(false, |seen, v| seen | v.is_infinite()))
        {
            Steps::present(Series::from(&*values).named(name))?;
        }
        let is_finite = match &self.model {
            Model::Cycle(phases) => {
                let means = phases.means(&self.used(values));
                phases.subtract(&means, values)
            }
            Model::Trend(trials) => {
                let lines = trend::fit(&self.used(values), trials);
                trend::subtract(&lines, trials, values)
            }
        };
        if !is_finite {
            refuse!("'{name}' is too large to subtract from; rescale it");
        }
        Ok(())
    }

    /// The values, with gaps at the masked steps.
    fn used<'v>(&self, values: &'v [f64]) -> Cow<'v, [f64]> {
        let Some(mask) = &self.mask else { return values.into() };
        values.iter().zip(mask).map(|(&v, &masked)| if masked { f64::NAN } else { v }).collect()
    }
}

/// Takes `fitted` from `value`, and says whether that leaves a gap or a finite number.
///
/// The last twelve bits of `fitted` are rounding noise, and are rounded off the difference.
/// Otherwise they would decide which differences tie, and ranks would depend on the units.
#[inline(always)]
fn take_away(value: &mut f64, fitted: f64) -> bool {
    const EXPONENT: u64 = 0x7ff << 52;
    // Adding this leaves no room for those bits.
    let coarse = f64::from_bits(fitted.to_bits() & EXPONENT) * (1.5 * 4096.0);
    let (exact, is_gap) = (*value - fitted, value.is_nan());
    let rounded = (exact + coarse) - coarse;
    *value = if rounded.is_finite() { rounded } else { exact };
    is_gap | value.is_finite()
}
