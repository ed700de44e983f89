//! Which columns tell the time.

use entrograph_core::{Result, find_column};

use super::convert::{date_stamp, decimal_years, packed_dates, resolve_dates};
use super::{Calendar, Clock, DAY, Scale, is_year, settle};
use crate::formats::Reading;
use crate::message::refuse;
use crate::record::{Column, Kind, Record, Role};

const DATES: Scale = Scale::Seconds(Calendar::Gregorian);

const YEAR: &[&str] = &["year", "years", "yr", "yyyy", "yy", "jahr", "decyear"];
const MONTH: &[&str] = &["month", "mon", "mo", "mm", "mn", "mth", "monat"];
const DAY_OF_MONTH: &[&str] = &["day", "dd", "dy", "da", "tag"];
const DAY_OF_YEAR: &[&str] = &["doy", "day", "yday", "jday"];
const HOUR: &[&str] = &["hour", "hr", "hh"];
const MINUTE: &[&str] = &["minute", "min", "mm", "mn"];
const SECOND: &[&str] = &["second", "sec", "ss"];
/// Names that mean time whatever the values.
const TIME: &[&str] = &["time", "date", "datetime", "timestamp", "datum", "zeit", "fecha"];
/// Names that mean time only above values that keep rising or falling.
const COUNTER: &[&str] = &[
    "t", "times", "step", "timestep", "sample", "index", "frame", "elapsed", "epoch", "seconds",
    "sec", "ms", "minute", "minutes", "hour", "hours", "day", "days", "week", "month", "months",
    "doy", "jd", "mjd", "unnamed",
];
const AGE: &[&str] = &["age", "bp", "b2k", "ka", "kyr", "yrbp", "calbp"];

fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

fn starts_with(name: &str, names: &[&str]) -> bool {
    words(name).first().is_some_and(|word| names.contains(&word.as_str()))
}

fn contains(name: &str, names: &[&str]) -> bool {
    words(name).iter().any(|word| names.contains(&word.as_str()))
}

pub(crate) fn is_time_name(name: &str) -> bool {
    starts_with(name, TIME) || starts_with(name, YEAR)
}

/// Moves the time columns of a record, if it has any, into its clock and stamps.
pub(crate) fn take_time(record: &mut Record, reading: &mut Reading<'_>) -> Result<()> {
    let chosen = reading.params.time.as_ref().map(|name| find_column(&record.names(), name));
    let mut parts = time_columns(record, chosen.transpose()?, reading);
    let Some(&main) = parts.first() else { return Ok(()) };
    let taken: Vec<_> = parts.iter().map(|&i| std::mem::take(&mut record.columns[i])).collect();
    parts.sort_unstable();
    parts.iter().rev().for_each(|&index| drop(record.columns.remove(index)));
    if reading.params.no_time {
        return Ok(());
    }
    taken.iter().try_for_each(Column::check)?;
    if taken[0].kind == Kind::Text {
        refuse!("'{}' is declared to be text; choose another --time", taken[0].name);
    }
    if taken[0].name.is_empty() && taken[0].kind == Kind::Number && reading.params.time.is_none() {
        let position = main + 1;
        reading.notice(format!(
            "column {position} has no name and keeps rising or falling: it is taken as time"
        ));
    }
    let (clock, stamps) = stamps(taken, record, reading)?;
    (record.clock, record.stamps) = (Some(clock), stamps);
    drop_undated_rows(record)?;
    record.clock.iter_mut().for_each(|clock| settle(clock, &mut record.stamps));
    Ok(())
}

/// The main time column, then those that refine it.
fn time_columns(record: &Record, chosen: Option<usize>, reading: &Reading<'_>) -> Vec<usize> {
    let columns = &record.columns;
    let find = |test: &dyn Fn(&Column) -> bool| {
        columns.iter().position(|column| column.role == Role::Variable && test(column))
    };
    let number = |test: &dyn Fn(&Column) -> bool| {
        find(&|c| c.kind == Kind::Number && columns.len() > 1 && !c.is_empty() && test(c))
    };
    let time_of_day = find(&|column| column.kind == Kind::TimeOfDay);
    let year = number(&|c| starts_with(&c.name, YEAR));
    let restarts = reading.params.trial.is_some();
    let is_counter = |c: &Column| (restarts && !c.name.is_empty()) || is_monotonic(&c.values);
    let main = chosen
        .or_else(|| find(&|column| matches!(column.kind, Kind::Date(_))))
        .or_else(|| year.filter(|&year| calendar_parts(columns, year).len() > 1))
        .or(time_of_day)
        .or_else(|| number(&|c| starts_with(&c.name, TIME)))
        .or_else(|| number(&|c| contains(&c.name, AGE) && is_monotonic(&c.values)))
        .or(year)
        .or_else(|| number(&|c| starts_with(&c.name, COUNTER) && is_counter(c)))
        .or_else(|| {
            number(&|c| {
                (contains(&c.name, TIME) || contains(&c.name, YEAR)) && is_monotonic(&c.values)
            })
        })
        .or_else(|| is_unnamed_time(columns).then_some(0));
    let Some(main) = main else { return Vec::new() };
    match columns[main].kind {
        Kind::Number => calendar_parts(columns, main),
        Kind::Date(_) => {
            let is_daily =
                columns[main].values.iter().take(1000).all(|s| s.is_nan() || s % DAY == 0.0);
            let hour = number(&|c| HOUR.contains(&c.name.to_lowercase().as_str()));
            [main].into_iter().chain(time_of_day.or(hour).filter(|_| is_daily)).collect()
        }
        _ => vec![main],
    }
}

/// Never turning back, and mostly moving.
fn is_monotonic(values: &[f64]) -> bool {
    let present = || values.iter().filter(|value| !value.is_nan());
    let ties = values.windows(2).filter(|pair| pair[0] == pair[1]).count();
    (present().is_sorted() || present().rev().is_sorted()) && 10 * ties < values.len()
}

/// Whether a first column without a name is a time or a row number. A handful of measurements
/// may rise by chance, but not in equal steps.
fn is_unnamed_time(columns: &[Column]) -> bool {
    let [first, _, ..] = columns else { return false };
    let values = &first.values;
    let step = |pair: &[f64]| pair[1] - pair[0];
    let is_even = || values.windows(2).all(|pair| (step(pair) / step(values) - 1.0).abs() < 0.01);
    let is_ordered =
        || is_monotonic(values) && (values.len() >= 20 || (values.len() > 2 && is_even()));
    (first.name.is_empty() && first.kind == Kind::Number && first.role == Role::Variable)
        && !first.is_empty()
        && (calendar_parts(columns, 0).len() > 1 || is_ordered())
}

/// The column `year`, and those of month, day, hour, minute and second as far as there are any.
/// A day of the year stands in the place of the month.
fn calendar_parts(columns: &[Column], year: usize) -> Vec<usize> {
    let mut parts = vec![year];
    let is_whole_within = |column: &Column, low: f64, high: f64| {
        let fits = |v: &f64| v.is_nan() || (v.fract() == 0.0 && (low..=high).contains(v));
        !column.values.is_empty() && !column.is_empty() && column.values.iter().all(fits)
    };
    let is_unnamed = columns[year].name.is_empty();
    let years = &columns[year].values;
    let is_year_column = match is_unnamed {
        true => is_whole_within(&columns[year], 1000.0, 2500.0) && is_monotonic_or_level(years),
        false => starts_with(&columns[year].name, YEAR),
    };
    if !is_year_column {
        return parts;
    }
    let fields = [
        (MONTH, 1.0, 12.0),
        (DAY_OF_MONTH, 1.0, 31.0),
        (HOUR, 0.0, 24.0),
        (MINUTE, 0.0, 59.0),
        (SECOND, 0.0, 59.0),
    ];
    for (names, low, high) in fields {
        let next = if is_unnamed {
            // Without names, a column belongs to the time only while the time so far repeats.
            let repeats = |row: &usize| {
                parts.iter().all(|&p| columns[p].values[*row] == columns[p].values[row - 1])
            };
            let is_needed = 2 * (1..years.len()).filter(repeats).count() >= years.len();
            let next = year + parts.len();
            (is_needed && next + 1 < columns.len() && is_whole_within(&columns[next], low, high))
                .then_some(next)
        } else {
            let is_field = |c: &Column| {
                c.kind != Kind::Text && names.contains(&c.name.to_lowercase().as_str())
            };
            // `min` and `mm` may also be measurements.
            let is_plausible = |c: &Column| c.name.len() > 3 || is_whole_within(c, low, high);
            (0..columns.len()).find(|i| {
                !parts.contains(i) && is_field(&columns[*i]) && is_plausible(&columns[*i])
            })
        };
        let Some(next) = next else { break };
        parts.push(next);
    }
    if parts.len() == 1 {
        let find = |names: &[&str]| {
            columns.iter().position(|c| {
                c.kind == Kind::Number && names.contains(&c.name.to_lowercase().as_str())
            })
        };
        parts.extend(
            find(DAY_OF_YEAR).into_iter().flat_map(|day| [Some(day), find(HOUR)]).flatten(),
        );
    }
    parts
}

fn is_monotonic_or_level(values: &[f64]) -> bool {
    values.is_sorted() || values.iter().rev().is_sorted()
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
        _ => Ok(from_numbers(&name, values)),
    }
}

fn from_calendar_parts(parts: &[Column], record: &Record) -> Result<(Clock, Vec<f64>)> {
    let by_day_of_year = DAY_OF_YEAR.contains(&parts[1].name.to_lowercase().as_str());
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
    if contains(name, AGE) || contains(name, &["depth"]) {
        values.iter_mut().for_each(|value| *value = -*value);
        return (Clock { unit, ..Clock::new(title, Scale::Age) }, values);
    }
    let may_be_date =
        unit.is_none() && (name.is_empty() || contains(name, TIME) || contains(name, MONTH));
    if let Some(stamps) = may_be_date.then(|| packed_dates(&values)).flatten() {
        return (Clock::new(title, DATES), stamps);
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

/// The unit in a name such as `Age (cal. yr BP)`, `time [ms]` or `time_s`.
fn unit_in(name: &str) -> Option<String> {
    if let Some((_, rest)) = name.split_once(['(', '[']) {
        return Some(rest.trim_end_matches([')', ']']).trim().to_owned());
    }
    words(name).pop().filter(|word| super::resample::unit_seconds(word).is_some())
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
    record.keep_rows(&dated);
    Ok(())
}
