//! Moves the time out of the columns of a record.

use entrograph_core::{Result, find_column};

use super::columns::{repeats_time, starts_with_row_numbers, time_columns};
use super::convert::{date_stamp, decimal_years, packed_dates, resolve_dates};
use super::names::{
    AGE, COMMON_ERA, DAY_OF_YEAR, MONTH, TIME, YEAR, contains, is_before_present, is_one_of,
    is_open_age, unit_in,
};
use super::{Calendar, Clock, DAY, Scale, is_year, settle};
use crate::formats::Reading;
use crate::message::{listed, refuse};
use crate::record::{Column, Kind, Record};

const DATES: Scale = Scale::Seconds(Calendar::Gregorian);

/// 1899-12-30, from which spreadsheets count days.
const SERIAL_ORIGIN: f64 = -25_569.0 * DAY;

/// Moves the time columns of a record, if it has any, into its clock and stamps.
pub(crate) fn take_time(record: &mut Record, reading: &mut Reading<'_>) -> Result<()> {
    let chosen = reading.params.time.as_ref().map(|name| find_column(&record.names(), name));
    let mut parts = time_columns(record, chosen.transpose()?);
    if reading.params.no_time {
        keep_wanted(&mut parts, record, &reading.params.columns);
    }
    if parts.is_empty() {
        return Ok(());
    }
    let has_row_numbers = !parts.contains(&0)
        && record.columns.len() > parts.len() + 1
        && !reading.params.columns.contains(&record.columns[0].name)
        && starts_with_row_numbers(&record.columns);
    let taken: Vec<_> = parts.iter().map(|&i| std::mem::take(&mut record.columns[i])).collect();
    if has_row_numbers {
        reading.notice("set aside for holding row numbers: the first column".to_owned());
        parts.push(0);
    }
    parts.sort_unstable();
    parts.iter().rev().for_each(|&index| drop(record.columns.remove(index)));
    if reading.params.no_time {
        let numbers = taken.iter().filter(|c| c.kind == Kind::Number && !c.name.is_empty());
        let names = listed(numbers.map(|column| &column.name));
        if !names.is_empty() {
            reading.notice(format!("set aside for holding the time: {names}; --columns keeps it"));
        }
        set_spares_aside(record, reading);
        return Ok(());
    }
    taken.iter().try_for_each(Column::check)?;
    if taken[0].kind == Kind::Text {
        refuse!("'{}' is declared to be text; choose another --time", taken[0].name);
    }
    if taken[0].name.is_empty() && taken[0].kind == Kind::Number && reading.params.time.is_none() {
        let columns = match taken.len() {
            1 => "column".to_owned(),
            count => format!("{count} columns"),
        };
        reading.notice(format!(
            "there is no header for the time; it is read from the first {columns}"
        ));
    }
    let (clock, stamps) = stamps(taken, record, reading)?;
    (record.clock, record.stamps) = (Some(clock), stamps);
    drop_undated_rows(record)?;
    set_spares_aside(record, reading);
    record.clock.iter_mut().for_each(|clock| settle(clock, &mut record.stamps));
    Ok(())
}

fn set_spares_aside(record: &mut Record, reading: &mut Reading<'_>) {
    let columns = std::mem::take(&mut record.columns);
    let is_spare = |column: &Column| {
        repeats_time(column, record) && !reading.params.columns.contains(&column.name)
    };
    let (spare, kept): (Vec<_>, Vec<_>) = columns.into_iter().partition(is_spare);
    record.columns = kept;
    if !spare.is_empty() {
        let names = listed(spare.iter().map(|column| &column.name));
        reading.notice(format!("set aside for holding the time again: {names}"));
    }
}

/// Refuses an age that may run either way, since a wrong guess would reverse every lag.
pub(crate) fn check_direction(clock: &Clock) -> Result<()> {
    if clock.scale == Scale::Number && is_open_age(&clock.name) {
        refuse!(
            "'{}' may count forwards, or backwards from the present; give --no-time if the rows \
             are in order, earliest first, or rename the column: 'time' counts forwards and \
             'age BP' backwards",
            clock.name
        );
    }
    Ok(())
}

/// Times that are ignored stay as variables if they are asked for, or were only a guess.
fn keep_wanted(parts: &mut Vec<usize>, record: &Record, wanted: &[String]) {
    let is_guess = parts.len() == 1
        && record.columns.iter().all(|column| column.name.is_empty())
        && !record.columns[0].values.iter().all(|&value| is_year(value));
    parts.retain(|&index| {
        let column = &record.columns[index];
        column.kind != Kind::Number || !(is_guess || wanted.contains(&column.name))
    });
}

fn stamps(
    mut parts: Vec<Column>,
    record: &Record,
    reading: &mut Reading<'_>,
) -> Result<(Clock, Vec<f64>)> {
    if parts[0].kind == Kind::Number && parts.len() > 1 {
        return from_calendar_parts(&parts, record);
    }
    let Column { name, kind, mut values, .. } = parts.remove(0);
    let title = if name.is_empty() { "time" } else { &name };
    match kind {
        Kind::Date(style) => {
            resolve_dates(&mut values, style, &record.lines, reading)?;
            for part in parts {
                let unit = if part.kind == Kind::TimeOfDay { 1.0 } else { 3600.0 };
                values.iter_mut().zip(part.values).for_each(|(stamp, time)| *stamp += unit * time);
            }
            Ok((Clock::new(title, DATES), values))
        }
        Kind::TimeOfDay => {
            let mut last = f64::NEG_INFINITY;
            for value in values.iter_mut().filter(|value| !value.is_nan()) {
                // A fall by more than half a day is midnight.
                *value += DAY * ((last - *value) / DAY).round().max(0.0);
                last = *value;
            }
            Ok((Clock { unit: Some("s".into()), ..Clock::new(title, Scale::Number) }, values))
        }
        _ if is_one_of(&name, &["date", "datum"]) && are_serial_days(&values) => {
            reading.notice(format!("'{name}' is taken to hold a spreadsheet's day numbers"));
            values.iter_mut().for_each(|day| *day = SERIAL_ORIGIN + (*day * DAY).round());
            Ok((Clock::new(title, DATES), values))
        }
        _ => Ok(from_numbers(&name, values)),
    }
}

/// Whether the numbers are dates from 1927 to 2064 that have lost their format.
fn are_serial_days(values: &[f64]) -> bool {
    values.iter().all(|day| day.is_nan() || (10_000.0..60_000.0).contains(day))
}

fn from_calendar_parts(parts: &[Column], record: &Record) -> Result<(Clock, Vec<f64>)> {
    let by_day_of_year = is_one_of(&parts[1].name, DAY_OF_YEAR);
    let is_monthly = parts.len() == 2 && !by_day_of_year;
    let stamp = |row: usize| {
        let part = |index: usize, default| parts.get(index).map_or(default, |c| c.values[row]);
        let stamp = if by_day_of_year {
            let start =
                date_stamp(part(0, 0.0), 1.0, 1.0).filter(|_| (1.0..367.0).contains(&part(1, 0.0)));
            start.map(|start| start + DAY * (part(1, 0.0) - 1.0) + 3600.0 * part(2, 0.0))
        } else {
            let seconds = 3600.0 * part(3, 0.0) + 60.0 * part(4, 0.0) + part(5, 0.0);
            let midnight = date_stamp(part(0, 0.0), part(1, 1.0), part(2, 1.0));
            midnight.map(|midnight| {
                if is_monthly {
                    12.0 * part(0, 0.0) + part(1, 1.0) - 1.0
                } else {
                    midnight + seconds
                }
            })
        };
        match stamp.filter(|stamp| stamp.abs() < 1e12) {
            Some(stamp) => Ok(stamp),
            None if parts.iter().any(|column| column.values[row].is_nan()) => Ok(f64::NAN),
            None => refuse!("{}: there is no such date; correct it", record.lines.place(row)),
        }
    };
    let clock = if is_monthly { Clock::months() } else { Clock::new("time", DATES) };
    Ok((clock, (0..record.rows).map(stamp).collect::<Result<_>>()?))
}

pub(crate) fn from_numbers(name: &str, mut values: Vec<f64>) -> (Clock, Vec<f64>) {
    let title = if name.is_empty() { "time" } else { name };
    let unit = unit_in(name);
    if is_before_present(name) || contains(name, &["depth"]) {
        values.iter_mut().for_each(|value| *value = -*value);
        return (Clock { unit, ..Clock::new(title, Scale::Age) }, values);
    }
    if contains(name, AGE) && !contains(name, COMMON_ERA) {
        return (Clock { unit, ..Clock::new(title, Scale::Number) }, values);
    }
    let may_be_date =
        unit.is_none() && (name.is_empty() || contains(name, TIME) || contains(name, MONTH));
    if let Some(stamps) = may_be_date.then(|| packed_dates(&values)).flatten() {
        return (Clock::new(title, DATES), stamps);
    }
    // Seconds since 1970, from 2001 to 2049.
    if may_be_date
        && !name.is_empty()
        && values.iter().all(|v| v.is_nan() || (1e9..2.5e9).contains(v))
    {
        return (Clock::new(title, DATES), values);
    }
    let is_years =
        contains(name, YEAR) || (may_be_date && values.iter().all(|&v| v.is_nan() || is_year(v)));
    match is_years.then(|| decimal_years(&values)).flatten() {
        Some((scale, stamps)) => (Clock::new(title, scale), stamps),
        None => {
            let unit = unit.or_else(|| contains(name, YEAR).then(|| "year".into()));
            (Clock { unit, ..Clock::new(title, Scale::Number) }, values)
        }
    }
}

/// A row without a time is dropped if it holds nothing else either.
fn drop_undated_rows(record: &mut Record) -> Result<()> {
    let mut undated = (0..record.rows).filter(|&row| !record.stamps[row].is_finite()).peekable();
    if undated.peek().is_none() {
        return Ok(());
    }
    let has_value = |&row: &usize| {
        record.columns.iter().any(|c| c.values.get(row).is_some_and(|v| !v.is_nan()))
    };
    if let Some(row) = undated.find(has_value) {
        refuse!(
            "{} has values but no time; give it one, remove it, or ignore the times with --no-time",
            record.lines.place(row)
        );
    }
    let dated: Vec<_> = (0..record.rows).filter(|&row| record.stamps[row].is_finite()).collect();
    let lines = record.lines.select(&dated);
    record.keep_rows(&dated);
    record.lines = lines;
    Ok(())
}
