//! Which columns tell the time.

use std::ops::RangeInclusive;

use super::names::{
    AGE, CALENDAR_PART, COUNTER, DAY_OF_MONTH, DAY_OF_YEAR, HOUR, MINUTE, MONTH, SECOND, TIME,
    YEAR, contains, is_before_present, is_one_of, is_only_time, starts_with,
};
use super::{Calendar, DAY, Scale};
use crate::record::{Column, Kind, Record, Role};

/// So many measurements do not keep rising or falling by chance.
const CONVINCING_ROWS: usize = 20;

/// The parts of a date after its year.
const FIELDS: [(&[&str], RangeInclusive<f64>); 5] = [
    (MONTH, 1.0..=12.0),
    (DAY_OF_MONTH, 1.0..=31.0),
    (HOUR, 0.0..=24.0),
    (MINUTE, 0.0..=59.0),
    (SECOND, 0.0..=59.0),
];

/// The main time column, then those that refine it. Empty if there is none.
pub(super) fn time_columns(record: &Record, chosen: Option<usize>) -> Vec<usize> {
    let columns = &record.columns;
    let Some(main) = chosen.or_else(|| main_column(record)) else { return Vec::new() };
    match columns[main].kind {
        Kind::Number if columns[main].name.is_empty() => unnamed_parts(columns, main),
        Kind::Number if starts_with(&columns[main].name, YEAR) => named_parts(columns, main),
        Kind::Date(_) => {
            let is_daily =
                columns[main].values.iter().take(1000).all(|s| s.is_nan() || s % DAY == 0.0);
            let time = find(columns, |c| c.kind == Kind::TimeOfDay)
                .or_else(|| find_number(columns, |c| is_field(c, &FIELDS[2])));
            [main].into_iter().chain(time.filter(|_| is_daily)).collect()
        }
        _ => vec![main],
    }
}

/// The candidates, from the surest to the least sure.
fn main_column(record: &Record) -> Option<usize> {
    let columns = &record.columns;
    let year = find_number(columns, |c| starts_with(&c.name, YEAR));
    let is_counter = |column: &Column| match record.with_role(Role::Trial) {
        Some(trials) => rises_within(&column.values, &trials.values),
        None => {
            is_monotonic(&column.values)
                && (column.values.is_sorted() || record.rows >= CONVINCING_ROWS)
        }
    };

    find(columns, |c| matches!(c.kind, Kind::Date(_)))
        .or_else(|| year.filter(|&year| named_parts(columns, year).len() > 1))
        .or_else(|| find(columns, |c| c.kind == Kind::TimeOfDay))
        .or_else(|| find_number(columns, |c| starts_with(&c.name, TIME) && is_only_time(&c.name)))
        .or_else(|| find_number(columns, |c| is_before_present(&c.name) && is_monotonic(&c.values)))
        .or_else(|| find_number(columns, |c| is_only_time(&c.name)))
        .or_else(|| find_number(columns, |c| contains(&c.name, AGE) && is_monotonic(&c.values)))
        .or_else(|| find_number(columns, |c| starts_with(&c.name, COUNTER) && is_counter(c)))
        .or_else(|| find_number(columns, |c| has_time_word(&c.name) && is_counter(c)))
        .or_else(|| starts_with_unnamed_time(columns).then_some(0))
}

/// Whether the first column holds the row numbers that pandas and R write without a name.
pub(super) fn starts_with_row_numbers(columns: &[Column]) -> bool {
    let is_unnamed = |c: &Column| c.name.is_empty() || c.name == "Unnamed: 0";
    find_number(columns, is_unnamed) == Some(0)
        && !columns[1..].iter().any(|column| column.name.is_empty() && !column.is_empty())
        && is_whole_within(&columns[0], &(0.0..=f64::MAX))
}

fn has_time_word(name: &str) -> bool {
    contains(name, TIME) || contains(name, YEAR)
}

/// Whether the column is one such as `decimal date` or `month`, beside those that tell the time.
pub(super) fn repeats_time(column: &Column, record: &Record) -> bool {
    let Column { name, values, .. } = column;
    let is_other_form =
        || has_time_word(name) && is_monotonic(values) && values.len() >= CONVINCING_ROWS;
    let is_part = || is_one_of(name, CALENDAR_PART) && is_whole_within(column, &(0.0..=9999.0));
    column.role == Role::Variable && (is_other_form() || is_part() || copies_field(column, record))
}

/// Whether a column with a short name such as `mm` or `hr` agrees with that field of every date.
fn copies_field(column: &Column, record: &Record) -> bool {
    let Some(clock) = record.clock.as_ref().filter(|_| column.kind == Kind::Number) else {
        return false;
    };
    let fields = |stamp: f64| {
        let civil = Calendar::Gregorian.civil(stamp);
        let (hour, minute) = (civil.seconds / 3600.0, civil.seconds / 60.0 % 60.0);
        [civil.year.into(), civil.month.into(), civil.day.into(), hour.floor(), minute.floor()]
    };
    let agrees = |field: usize| {
        record
            .stamps
            .iter()
            .zip(&column.values)
            .all(|(&stamp, &value)| fields(stamp)[field] == value)
    };
    let mut names = [YEAR, MONTH, DAY_OF_MONTH, HOUR, MINUTE].into_iter().enumerate();
    matches!(clock.scale, Scale::Seconds(_))
        && names.any(|(field, names)| is_one_of(&column.name, names) && agrees(field))
}

fn find(columns: &[Column], test: impl Fn(&Column) -> bool) -> Option<usize> {
    columns.iter().position(|column| column.role == Role::Variable && test(column))
}

/// A file's only column is never its time.
fn find_number(columns: &[Column], test: impl Fn(&Column) -> bool) -> Option<usize> {
    find(columns, |c| c.kind == Kind::Number && columns.len() > 1 && !c.is_empty() && test(c))
}

fn never_turns(values: &[f64]) -> bool {
    let present = || values.iter().filter(|value| !value.is_nan());
    present().is_sorted() || present().rev().is_sorted()
}

/// Never turning back, and mostly moving.
fn is_monotonic(values: &[f64]) -> bool {
    never_turns(values)
        && 10 * values.windows(2).filter(|pair| pair[0] == pair[1]).count() < values.len()
}

fn rises_within(values: &[f64], trials: &[f64]) -> bool {
    let mut pairs =
        values.windows(2).zip(trials.windows(2)).filter(|(_, t)| t[0] == t[1]).peekable();
    if pairs.peek().is_none() { values.is_sorted() } else { pairs.all(|(v, _)| v[0] < v[1]) }
}

/// Whether a first column without a name is a time or a row number. A handful of measurements
/// may rise by chance, but not in equal steps.
fn starts_with_unnamed_time(columns: &[Column]) -> bool {
    if find_number(columns, |column| column.name.is_empty()) != Some(0) {
        return false;
    }
    let values = &columns[0].values;
    let step = |pair: &[f64]| pair[1] - pair[0];
    let is_even = || values.windows(2).all(|pair| (step(pair) / step(values) - 1.0).abs() < 0.01);
    unnamed_parts(columns, 0).len() > 1
        || (is_monotonic(values)
            && (values.len() >= CONVINCING_ROWS || (values.len() > 2 && is_even())))
}

fn is_whole_within(column: &Column, range: &RangeInclusive<f64>) -> bool {
    let fits = |value: &f64| value.is_nan() || (value.fract() == 0.0 && range.contains(value));
    column.values.iter().any(|value| !value.is_nan()) && column.values.iter().all(fits)
}

/// Short names such as `min`, `mm` and `hr` may also be those of measurements.
fn is_field(column: &Column, (names, range): &(&[&str], RangeInclusive<f64>)) -> bool {
    matches!(column.kind, Kind::Number | Kind::MonthName)
        && is_one_of(&column.name, names)
        && (column.name.len() > 3 || is_whole_within(column, range))
}

/// The year, then month, day, hour, minute and second as far as there are any; or the year, the
/// day of the year and perhaps the hour.
fn named_parts(columns: &[Column], year: usize) -> Vec<usize> {
    let mut parts = vec![year];
    for field in &FIELDS {
        let next = (0..columns.len()).find(|i| !parts.contains(i) && is_field(&columns[*i], field));
        let Some(next) = next else { break };
        parts.push(next);
    }
    let day = find_number(columns, |column| is_one_of(&column.name, DAY_OF_YEAR));
    if let (1, Some(day)) = (parts.len(), day) {
        parts.push(day);
        parts.extend(find_number(columns, |column| is_field(column, &FIELDS[2])));
    }
    parts
}

/// Without names, the next column belongs to the time only while the time so far repeats.
fn unnamed_parts(columns: &[Column], year: usize) -> Vec<usize> {
    let (mut parts, years) = (vec![year], &columns[year].values);
    if !is_whole_within(&columns[year], &(1000.0..=2500.0)) || !never_turns(years) {
        return parts;
    }
    for ((_, range), next) in FIELDS.iter().zip(year + 1..columns.len() - 1) {
        let is_same =
            |part: usize, row: usize| columns[part].values[row] == columns[part].values[row - 1];
        let repeats = (1..years.len()).filter(|&row| parts.iter().all(|&part| is_same(part, row)));
        if 2 * repeats.count() < years.len() || !is_whole_within(&columns[next], range) {
            break;
        }
        parts.push(next);
    }
    parts
}
