//! Time coordinates that follow the CF conventions.

use entrograph_core::Result;
use netcdf_reader::cf::time::{CfCalendar, decode_time_exact, parse_time_units};
use netcdf_reader::{NcFile, NcVariable};

use super::{text_attribute, values_of};
use crate::marks::extremes;
use crate::message::{refuse, unreadable};
use crate::time::{Calendar, Clock, Scale, from_numbers, settle};

/// The clock and the stamps of a time coordinate.
pub(super) fn decode(file: &NcFile, variable: &NcVariable) -> Result<(Clock, Vec<f64>)> {
    let (name, values) = (variable.name(), values_of(file, variable)?);
    if !values.iter().all(|value| value.is_finite()) {
        refuse!("some values of '{name}' are missing; ignore the times with --no-time");
    }
    let units = text_attribute(variable, "units").unwrap_or_default();
    let (mut clock, mut stamps) = match units.to_lowercase().split_once(" since ") {
        Some((unit, origin)) if unit.starts_with("month") => months(&values, 1.0, origin)?,
        Some((unit, origin)) if unit.contains("year") => months(&values, 12.0, origin)?,
        Some(_) => {
            dates(&values, &units, &text_attribute(variable, "calendar").unwrap_or_default())?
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
fn months(values: &[f64], per_unit: f64, origin: &str) -> Result<(Clock, Vec<f64>)> {
    let mut fields = origin.trim().split(['-', ' ', 't']).map(|field| field.parse::<u16>().ok());
    let Some(year) = fields.next().flatten() else {
        refuse!("the time origin '{origin}' is no date; ignore the times with --no-time")
    };
    let first = 12.0 * f64::from(year) + f64::from(fields.next().flatten().unwrap_or(1)) - 1.0;
    Ok((Clock::months(), values.iter().map(|v| first + (v * per_unit + 0.01).floor()).collect()))
}

fn dates(values: &[f64], units: &str, calendar: &str) -> Result<(Clock, Vec<f64>)> {
    let cf_calendar = CfCalendar::parse(calendar);
    let calendar = match cf_calendar {
        CfCalendar::NoLeap => Calendar::NoLeap,
        CfCalendar::AllLeap => Calendar::AllLeap,
        CfCalendar::Day360 => Calendar::Days360,
        _ => Calendar::Gregorian,
    };
    let origin = parse_time_units(units, cf_calendar)
        .map_err(|error| unreadable(format!("{error}; ignore the times with --no-time")))?;
    let stamp = |&value: &f64| {
        let date = decode_time_exact(value, &origin).map_err(unreadable)?;
        let Some(midnight) = calendar.stamp(date.year, date.month, date.day) else {
            refuse!(
                "the date {date} is not in the Gregorian calendar; ignore the times with --no-time"
            )
        };
        let seconds = [date.hour, date.minute, date.second]
            .iter()
            .fold(0.0, |sum, &part| 60.0 * sum + f64::from(part));
        // Fractions of days are not exact.
        Ok(midnight + seconds + (f64::from(date.nanosecond) / 1e6).round() / 1e3)
    };
    Ok((
        Clock::new("time", Scale::Seconds(calendar)),
        values.iter().map(stamp).collect::<Result<_>>()?,
    ))
}
