//! Columns of dates, years and numbers to stamps.

use entrograph_core::Result;

use super::date::Unordered;
use super::{Calendar, Clock, DAY, DateStyle, Scale};
use crate::DayOrder;
use crate::formats::Reading;
use crate::message::refuse;
use crate::record::Lines;

const CALENDAR: Calendar = Calendar::Gregorian;

/// Two-digit years end no later than this.
const LATEST_SHORT_YEAR: i32 = 2049;

/// Whether a number without a name is likely to be a year.
pub(crate) fn is_year(value: f64) -> bool {
    (1000.0..2500.0).contains(&value)
}

/// Settles what the dates of a column leave open. Missing dates stay NaN.
pub(super) fn resolve_dates(
    stamps: &mut [f64],
    style: DateStyle,
    lines: &Lines,
    reading: &mut Reading<'_>,
) -> Result<()> {
    if style.open_order {
        let order = reading.params.day_order.map_or_else(|| day_order(stamps, lines), Ok)?;
        for (row, stamp) in stamps.iter_mut().enumerate().filter(|(_, stamp)| !stamp.is_nan()) {
            let Unordered { year, fields: [a, b], seconds } = Unordered::unpack(*stamp);
            let (month, day) = if order == DayOrder::Dmy { (b, a) } else { (a, b) };
            let Some(midnight) = CALENDAR.stamp(year, month, day) else {
                refuse!(
                    "{}: there is no day {day} in month {month}; correct the date, or check \
                     --day-order",
                    lines.place(row)
                )
            };
            *stamp = midnight + seconds;
        }
    }
    if style.open_century {
        let last = choose_centuries(stamps);
        reading.notice(format!("the years have two digits; the latest is taken to be {last}"));
    }
    Ok(())
}

fn day_order(stamps: &[f64], lines: &Lines) -> Result<DayOrder> {
    let dates = stamps.iter().enumerate().filter(|(_, stamp)| !stamp.is_nan());
    let mut dates = dates.map(|(row, &stamp)| (row, Unordered::unpack(stamp)));
    if let Some((_, date)) = dates.clone().find(|(_, date)| date.fields.iter().any(|&f| f > 12)) {
        return Ok(if date.fields[0] > 12 { DayOrder::Dmy } else { DayOrder::Mdy });
    }
    match dates.find(|(_, date)| date.fields[0] != date.fields[1]) {
        None => Ok(DayOrder::Dmy),
        Some((row, Unordered { year, fields: [a, b], .. })) => refuse!(
            "{}: the date {a:02}/{b:02}/{year} is ambiguous, and no other date shows whether the \
             day or the month comes first; give --day-order dmy or --day-order mdy",
            lines.place(row)
        ),
    }
}

/// Puts each date in the century nearest to the date before it. Returns the latest year.
fn choose_centuries(stamps: &mut [f64]) -> i32 {
    let mut years: Vec<i32> = Vec::new();
    for &stamp in stamps.iter().filter(|stamp| !stamp.is_nan()) {
        let year = CALENDAR.civil(stamp).year;
        years
            .push(years.last().map_or(year, |last| last + (year - last + 50).rem_euclid(100) - 50));
    }
    let latest = years.iter().copied().max().unwrap_or_default();
    let shift = (LATEST_SHORT_YEAR - latest).div_euclid(100) * 100;
    for (stamp, year) in stamps.iter_mut().filter(|stamp| !stamp.is_nan()).zip(years) {
        let civil = CALENDAR.civil(*stamp);
        let midnight = CALENDAR.stamp(year + shift, civil.month, civil.day);
        *stamp = midnight.map_or(f64::NAN, |midnight| midnight + civil.seconds);
    }
    latest + shift
}

/// The stamp of a date whose parts are numbers from a file.
pub(super) fn date_stamp(year: f64, month: f64, day: f64) -> Option<f64> {
    let are_whole = [year, month, day].iter().all(|part| part.fract() == 0.0);
    CALENDAR.stamp(year as i32, month as u8, day as u8).filter(|_| are_whole)
}

/// Converts every stamp that is not missing, or gives up.
fn convert_all(values: &[f64], convert: impl Fn(f64) -> Option<f64>) -> Option<Vec<f64>> {
    values.iter().map(|&value| if value.is_nan() { Some(value) } else { convert(value) }).collect()
}

/// Numbers such as 195001, 19500131 or 1950013118, as dates.
pub(super) fn packed_dates(values: &[f64]) -> Option<Vec<f64>> {
    let first = values.iter().find(|value| !value.is_nan())?;
    // Every form is padded to YYYYMMDDhhmmss.
    let padding = [1e8, 1e6, 1e4, 1e2, 1.0].into_iter().find(|p| is_year(first * p / 1e10))?;
    let stamps = convert_all(values, |value| {
        let part = |place: f64| (value * padding / place).floor() % 100.0;
        let year = Some((value * padding / 1e10).floor()).filter(|&year| is_year(year))?;
        let day = if padding == 1e8 { 1.0 } else { part(1e6) };
        let is_time =
            value.fract() == 0.0 && part(1e4) <= 24.0 && part(1e2) < 60.0 && part(1.0) < 60.0;
        let seconds = is_time.then(|| 3600.0 * part(1e4) + 60.0 * part(1e2) + part(1.0))?;
        Some(date_stamp(year, part(1e8), day)? + seconds)
    })?;
    // Ten digits may also be seconds since 1970, which begin with 1 and a digit below 8.
    (padding != 1e4 || *first >= 1.8e9).then_some(stamps)
}

/// Decimal years as months or days, if each marks the start, or each the middle, of one.
pub(super) fn decimal_years(years: &[f64]) -> Option<(Scale, Vec<f64>)> {
    let snap = |value: f64, offset: f64, tolerance: f64| {
        let whole = (value - offset).round();
        ((value - offset - whole).abs() <= tolerance).then_some(whole)
    };
    let month = |year: f64, offset| snap(12.0 * year, offset, 0.11).filter(|_| year.abs() < 1e4);
    let day = |year: f64, offset| {
        let (start, len) = CALENDAR.year_span(year.floor() as i32)?;
        Some(start + DAY * snap((year - year.floor()) * len / DAY, offset, 0.2)?)
    };
    // A few close values could all lie near the start of one month by chance.
    let distinct = |stamps: &Vec<f64>| {
        stamps.windows(2).zip(years.windows(2)).all(|(s, y)| s[0] != s[1] || y[0] == y[1])
    };
    let snapped = |to: &dyn Fn(f64, f64) -> Option<f64>| {
        [0.0, 0.5]
            .into_iter()
            .find_map(|offset| convert_all(years, |y| to(y, offset)).filter(distinct))
    };
    let is_daily = |days: &Vec<f64>| days.windows(2).any(|d| (d[1] - d[0]).abs() == DAY);
    let months = snapped(&month).map(|months| (Scale::Months, months));
    months.or_else(|| Some((Scale::Seconds(CALENDAR), snapped(&day).filter(is_daily)?)))
}

/// Turns dates that mark the start, the middle or the end of their months into months, whose
/// unequal lengths then count as even.
pub(crate) fn settle(clock: &mut Clock, stamps: &mut [f64]) {
    let Scale::Seconds(calendar) = clock.scale else { return };
    let is_month_apart =
        |pair: &[f64]| pair[0] == pair[1] || (pair[1] - pair[0]).abs() >= 27.0 * DAY;
    if stamps.len() < 2 || !stamps.windows(2).all(is_month_apart) {
        return;
    }
    let days = stamps.iter().map(|&stamp| calendar.civil(stamp).day);
    if days.clone().max().zip(days.min()).is_some_and(|(last, first)| last - first <= 3) {
        stamps.iter_mut().for_each(|stamp| *stamp = calendar.civil(*stamp).months());
        clock.scale = Scale::Months;
    }
}
