//! Time coordinates that follow the CF conventions.

use entrograph_core::Result;
use netcdf_reader::{NcFile, NcVariable};

use super::origin::{CfCalendar, parse_origin, unit_seconds};
use super::{text_attribute, values_of};
use crate::formats::Reading;
use crate::marks::extremes;
use crate::message::{counted, refuse};
use crate::time::{Calendar, Civil, Clock, DAY, Scale, from_numbers, settle};

/// The clock and the stamps of a time coordinate.
pub(super) fn decode(
    file: &NcFile,
    variable: &NcVariable,
    reading: &mut Reading<'_>,
) -> Result<(Clock, Vec<f64>)> {
    let (name, values) = (variable.name(), values_of(file, variable)?);
    if !values.iter().all(|value| value.is_finite()) {
        refuse!("some values of '{name}' are missing; ignore the times with --no-time");
    }
    let units = text_attribute(variable, "units").unwrap_or_default();
    let (mut clock, mut stamps) = match units.to_lowercase().split_once(" since ") {
        Some((unit, origin)) => {
            let Some(origin) = parse_origin(origin) else {
                refuse!("the time origin '{origin}' is no date; ignore the times with --no-time")
            };
            match unit.trim() {
                unit if unit.starts_with("month") => months(&values, 1.0, origin),
                unit if unit.contains("year") => months(&values, 12.0, origin),
                unit => dates(file, variable, &values, (unit, origin), reading)?,
            }
        }
        None if units.is_empty() || units.to_lowercase().starts_with("yyyy") => {
            from_numbers(name, values)
        }
        None if units.eq_ignore_ascii_case("days") && are_months_apart(&values) => from_numbers(
            &format!("{name} (months)"),
            (0..values.len()).map(|month| month as f64).collect(),
        ),
        None => from_numbers(&format!("{name} ({units})"), values),
    };
    settle(&mut clock, &mut stamps);
    Ok((clock, stamps))
}

/// Whether a count of days without an origin advances by calendar months.
fn are_months_apart(days: &[f64]) -> bool {
    let (shortest, longest) = extremes(days.windows(2).map(|pair| pair[1] - pair[0]));
    28.0 <= shortest && shortest < longest && longest == 31.0
}

/// Files that count months or years mean those of the calendar.
fn months(values: &[f64], per_unit: f64, origin: Civil) -> (Clock, Vec<f64>) {
    let month = |value: &f64| origin.months() + (value * per_unit + 0.01).floor();
    (Clock::months(), values.iter().map(month).collect())
}

fn dates(
    file: &NcFile,
    variable: &NcVariable,
    values: &[f64],
    (unit, origin): (&str, Civil),
    reading: &mut Reading<'_>,
) -> Result<(Clock, Vec<f64>)> {
    let name = text_attribute(variable, "calendar").unwrap_or_default();
    let Some(calendar) = CfCalendar::parse(&name) else {
        refuse!("the calendar '{name}' is not known; ignore the times with --no-time")
    };
    let Some(unit) = unit_seconds(unit) else {
        refuse!("the time unit '{unit}' is not known; ignore the times with --no-time")
    };
    let Some(start) = calendar.stamp(origin.year, origin.month, origin.day) else {
        refuse!("the time origin is no date in its calendar; ignore the times with --no-time")
    };
    let stamp = |value: &f64| {
        // Fractions of days are not exact.
        let seconds = if unit > 1.0 { (value * unit * 1e3).round() / 1e3 } else { value * unit };
        start + origin.seconds + seconds
    };
    let stamps: Vec<_> = values.iter().map(stamp).collect();
    // Real dates end with the year 9999, but a model may run for longer.
    let longest = if calendar.base() == Calendar::Gregorian { 2.5e11 } else { 1e14 };
    if !stamps.iter().all(|stamp| stamp.abs() < longest) {
        refuse!(
            "some values of '{}' are no dates; ignore the times with --no-time",
            variable.name()
        );
    }
    let bounds = text_attribute(variable, "bounds").and_then(|name| file.variable(&name).ok());
    if let Some(bounds) = bounds.and_then(|bounds| values_of(file, bounds).ok())
        && bounds.len() == 2 * stamps.len()
        && let Some(months) = whole_months(bounds.iter().map(stamp), longest, calendar)
    {
        if calendar.civil(stamps[0]).months() != months[0] {
            reading.notice("each step is dated by the first month within its bounds".to_owned());
        }
        return Ok((Clock::months(), months));
    }
    Ok(in_base_calendar(stamps, calendar, reading))
}

/// The month in which each pair of bounds begins, if they all span whole months. Some models stamp
/// the mean of January with the first of February.
fn whole_months(
    bounds: impl Iterator<Item = f64>,
    longest: f64,
    calendar: CfCalendar,
) -> Option<Vec<f64>> {
    let month = |stamp: f64| {
        let date = (stamp.abs() < longest).then(|| calendar.civil(stamp))?;
        (date.day == 1 && date.seconds == 0.0).then(|| date.months())
    };
    let months = bounds.map(month).collect::<Option<Vec<_>>>()?;
    months.as_chunks().0.iter().map(|[first, end]| (first < end).then_some(*first)).collect()
}

/// Julian dates keep their months. Shorter steps must stay even, so they keep the last date, and
/// count back from it in the Gregorian calendar.
fn in_base_calendar(
    mut stamps: Vec<f64>,
    calendar: CfCalendar,
    reading: &mut Reading<'_>,
) -> (Clock, Vec<f64>) {
    let mut clock = Clock::new("time", Scale::Seconds(calendar.base()));
    let (first, last) = extremes(stamps.iter().copied());
    if !calendar.is_julian_at(first) {
        return (clock, stamps);
    }
    let same_date = |stamp: f64| {
        let date = calendar.civil(stamp);
        let month = Calendar::Gregorian.month_start(date.months()).unwrap_or(stamp);
        month + f64::from(date.day - 1) * DAY + date.seconds
    };
    let mut dated: Vec<_> = stamps.iter().map(|&stamp| same_date(stamp)).collect();
    settle(&mut clock, &mut dated);
    if clock.scale == Scale::Months {
        return (clock, dated);
    }
    let [at_first, at_last] = [first, last].map(|stamp| ((same_date(stamp) - stamp) / DAY).round());
    if at_first != at_last {
        let days = counted((at_first - at_last).abs() as usize, "day");
        reading
            .notice(format!("Julian dates are shown as Gregorian ones, the earliest {days} off"));
    }
    stamps.iter_mut().for_each(|stamp| *stamp += at_last * DAY);
    (clock, stamps)
}
