//! The time range that a user asks for.

use entrograph_core::{Error, Result};

use super::{Calendar, Clock, DAY, Scale, parse_date};
use crate::ReadParams;
use crate::record::Record;

/// Keeps the rows of an ordered record that lie between `from` and `to`.
pub(crate) fn keep_range(record: &mut Record, clock: &Clock, params: &ReadParams) -> Result<()> {
    let span = |name, text: &Option<String>| {
        text.as_ref().map(|t| span(name, t.trim(), clock)).transpose()
    };
    let (mut from, mut to) = (span("from", &params.from)?, span("to", &params.to)?);
    // On an axis of ages, `from` and `to` bound the numbers in the file, and may come either way.
    if clock.scale == Scale::Age && from.zip(to).is_none_or(|(from, to)| from.0 > to.0) {
        (from, to) = (to, from);
    }
    let first = from.map_or(0, |(start, _)| record.stamps.partition_point(|&s| s < start));
    let end = to.map_or(record.rows, |(_, end)| record.stamps.partition_point(|&s| s < end));
    record.keep_span(first.min(end)..end);
    Ok(())
}

/// The first stamp of the time that the text names, and the first after it.
fn span(name: &str, text: &str, clock: &Clock) -> Result<(f64, f64)> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    let instant = |stamp: f64| (stamp, stamp.next_up());
    if clock.scale == Scale::Rows {
        let row = number.filter(|number| number.fract() == 0.0).map(instant);
        let allowed = "a whole row number, as no time column is in use";
        return row.ok_or_else(|| Error::parameter(name, text, allowed));
    }
    if !clock.is_calendar() {
        let allowed = format!("a number on the axis '{}'", clock.name);
        let number = number.ok_or_else(|| Error::parameter(name, text, allowed))?;
        return Ok(instant(if clock.scale == Scale::Age { -number } else { number }));
    }
    let months = |first: f64, count: f64| match clock.scale {
        Scale::Seconds(calendar) => {
            calendar.month_start(first).zip(calendar.month_start(first + count))
        }
        _ => Some((first, first + count)),
    };
    let date = parse_date(text.as_bytes()).filter(|d| !d.style.open_order && !d.style.open_century);
    let span = match (number, date) {
        (Some(year), _) if year.abs() >= 1e4 => None,
        (Some(year), _) if !text.contains('.') => months(12.0 * year, 12.0),
        (Some(year), _) => months((12.0 * year + 0.01).floor(), 1.0),
        (None, Some(date)) => {
            let civil = Calendar::Gregorian.civil(date.stamp);
            match clock.scale {
                Scale::Seconds(calendar) if date.has_day => {
                    let day = calendar.stamp(civil.year, civil.month, civil.day);
                    day.map(|day| {
                        if date.has_time { instant(day + civil.seconds) } else { (day, day + DAY) }
                    })
                }
                _ => months(civil.months(), 1.0),
            }
        }
        (None, None) => None,
    };
    span.ok_or_else(|| Error::parameter(name, text, "a date such as 1950, 1950-03 or 1950-03-21"))
}
