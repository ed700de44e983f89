//! Means over even bins.

use std::collections::BTreeSet;

use entrograph_core::{Error, Result};

use super::season::{Season, keep_months};
use super::{Calendar, Clock, DAY, Grid, Scale, typical_step};
use crate::formats::Reading;
use crate::message::{listed, refuse};
use crate::record::{Record, Role, check_size};

/// The share of a bin that may lie beyond the record, as a holiday at the start of a year does.
const UNCOVERED: f64 = 0.05;

const YEAR: f64 = 365.25 * DAY;
const MONTH: f64 = YEAR / 12.0;
const WEEK: f64 = 7.0 * DAY;

/// 1970 began on a Thursday; weeks begin on Monday.
const FIRST_MONDAY: f64 = 4.0 * DAY;

/// The length of a unit of time, in seconds.
pub(super) fn unit_seconds(unit: &str) -> Option<f64> {
    Some(match unit.to_lowercase().as_str() {
        "ms" => 1e-3,
        "s" | "sec" | "second" | "seconds" => 1.0,
        "min" | "minute" | "minutes" => 60.0,
        "h" | "hr" | "hour" | "hours" | "hourly" => 3600.0,
        "d" | "day" | "days" | "daily" => DAY,
        "w" | "week" | "weeks" | "weekly" => WEEK,
        "mo" | "mon" | "month" | "months" | "monthly" => MONTH,
        "y" | "yr" | "year" | "years" | "yearly" | "annual" => YEAR,
        "ka" | "kyr" => 1000.0 * YEAR,
        _ => return None,
    })
}

/// The scale of the bins, and their width on it.
fn bin_width(text: &str, clock: &Clock) -> Result<(Scale, f64)> {
    let text = text.trim();
    let number = text.trim_end_matches(char::is_alphabetic);
    let (unit, is_plain) = (unit_seconds(&text[number.len()..]), number.len() == text.len());
    let count = if number.is_empty() && !is_plain { Some(1.0) } else { number.trim().parse().ok() };
    let width = count.and_then(|count: f64| match (clock.scale, unit) {
        (Scale::Months | Scale::Seconds(_), Some(unit)) if unit >= MONTH => {
            Some((Scale::Months, count * (unit / MONTH)))
                .filter(|(_, months)| months.fract() == 0.0)
        }
        (Scale::Months, _) => None,
        (Scale::Seconds(_), unit) => Some((clock.scale, count * unit?)),
        (Scale::Rows, _) => (is_plain && count.fract() == 0.0).then_some((Scale::Rows, count)),
        (scale, _) if is_plain => Some((scale, count)),
        (scale, unit) => Some((scale, count * unit? / clock.unit_seconds()?)),
    });
    let allowed = match clock.scale {
        Scale::Months => "whole months or years, such as month, 3months or 10years".to_owned(),
        Scale::Seconds(_) => {
            "a length of time, such as 30s, 10min, 6h, 1d, week or month".to_owned()
        }
        Scale::Rows => "a whole number of rows, as there is no time column".to_owned(),
        _ => format!("a number above 0, in the unit of '{}'", clock.name),
    };
    let width = width.filter(|(_, width)| *width > 0.0 && width.is_finite());
    width.ok_or_else(|| Error::parameter("resample", text, allowed))
}

/// Replaces the rows of an ordered record by the means of bins, and returns their width.
///
/// Bins start at multiples of the width, so that those of different files agree, and each is
/// labelled by its lowest number. An empty bin is a gap, and one that is cut short is left out.
pub(crate) fn resample(
    record: &mut Record,
    clock: &mut Clock,
    width: &str,
    reading: &mut Reading<'_>,
) -> Result<f64> {
    let (scale, step) = bin_width(width, clock)?;
    let (origin, span) = lay_out(record, clock.scale, scale, step, reading)?;
    clock.scale = scale;
    let sign = if scale == Scale::Age { -1.0 } else { 1.0 };
    let row_width = typical_step(&record.stamps).map_or(1.0, |length| length / span);
    // In bins, and rising with the numbers of the file.
    let mut places = std::mem::take(&mut record.stamps);
    places.iter_mut().for_each(|stamp| *stamp = sign * (*stamp - origin) / span);
    let partial = empty_partial_bins(record, &places, row_width);
    let mut bins = places;
    bins.iter_mut().for_each(|place| *place = sign * bin_of(*place));
    let Some((&first, &last)) = bins.first().zip(bins.last()) else { return Ok(step) };
    let len = last - first + 1.0;
    if len > 100.0 * record.rows as f64 + 1e5 {
        return Err(Error::parameter("resample", width, "wider: nearly every bin would be empty"));
    }
    check_size(len, record.columns.len(), "give a wider --resample")?;
    let grid = Grid { start: origin + first * step, step, len: len as usize };
    let empty = grid.len.saturating_sub(average(record, &bins, grid.len));
    record.stamps = (0..grid.len).map(|slot| grid.stamp(slot)).collect();
    if 2 * empty > grid.len {
        reading.notice(format!(
            "{empty} of {len} bins are empty, and so are gaps; give a wider --resample"
        ));
    }
    if !partial.is_empty() {
        let label = |&bin: &i64| clock.label(origin + sign * bin as f64 * step, Some(step));
        let labels = listed(partial.iter().map(label));
        reading.notice(format!("left out bins that the values cover only in part: {labels}"));
        record.keep_span(record.span_of_values().unwrap_or(0..0));
    }
    Ok(step)
}

/// Turns the stamps from the scale `own` into numbers on which the bins are even, and returns where
/// one bin starts and how long it is.
fn lay_out(
    record: &mut Record,
    own: Scale,
    scale: Scale,
    step: f64,
    reading: &mut Reading<'_>,
) -> Result<(f64, f64)> {
    let months = &reading.params.months;
    if own == Scale::Months
        && !months.is_empty()
        && typical_step(&record.stamps).is_some_and(|months| months > 1.0)
    {
        refuse!("the steps are longer than a month, so --months cannot choose what to average");
    }
    if let (Scale::Seconds(calendar), Scale::Months) = (own, scale) {
        count_months(&mut record.stamps, calendar);
    }
    Ok(match (Season::new(months, scale, step)?, scale) {
        (Season::Yearly(places), _) => {
            if places[0] < 0.0 {
                reading.notice("each season is labelled by the year of its January".to_owned());
            }
            keep_months(record, &places);
            (0.0, step / 12.0 * places.len() as f64)
        }
        (_, Scale::Rows) => (1.0, step),
        (_, Scale::Seconds(_)) if step % WEEK == 0.0 => (FIRST_MONDAY, step),
        (Season::Shifted(origin), _) => (origin, step),
    })
}

/// Turns seconds into months and their fractions.
fn count_months(stamps: &mut [f64], calendar: Calendar) {
    let (mut month, mut start, mut end) = (0.0, 0.0, 0.0);
    for stamp in stamps {
        if !(start..end).contains(stamp) {
            month = calendar.civil(*stamp).months();
            start = calendar.month_start(month).unwrap_or(*stamp);
            end = calendar.month_start(month + 1.0).unwrap_or(start + 31.0 * DAY);
        }
        *stamp = month + ((*stamp - start) / (end - start)).clamp(0.0, 1.0 - 1e-6);
    }
}

/// 0.3 / 0.1 is a hair below 3, and must not fall into the bin before.
fn bin_of(place: f64) -> f64 {
    (place + 1e-9 + 4.0 * f64::EPSILON * place.abs()).floor()
}

/// Removes the values from the bin at either end of each variable, if they start late or end early
/// in it. Returns those bins.
fn empty_partial_bins(record: &mut Record, places: &[f64], row_width: f64) -> BTreeSet<i64> {
    let mut partial = BTreeSet::new();
    for column in record.columns.iter_mut().filter(|column| column.role == Role::Variable) {
        let mut present = places.iter().zip(&column.values).filter(|(_, value)| value.is_finite());
        let Some((&first, _)) = present.next() else { continue };
        let last = present.next_back().map_or(first, |(&place, _)| place);
        let (low, high) = (first.min(last), first.max(last));
        let starts_late = low - bin_of(low) > row_width.max(UNCOVERED) - 1e-6;
        let ends_early = bin_of(high) + 1.0 - (high + row_width) > UNCOVERED;
        for bin in [starts_late.then(|| bin_of(low)), ends_early.then(|| bin_of(high))] {
            let Some(bin) = bin else { continue };
            let is_before = |&place: &f64| (bin_of(place) - bin) * (last - first) < 0.0;
            let rows =
                places.iter().zip(&mut column.values).skip(places.partition_point(is_before));
            let rows = rows.skip_while(|(place, _)| bin_of(**place) != bin);
            rows.take_while(|(place, _)| bin_of(**place) == bin).for_each(|(_, v)| *v = f64::NAN);
            partial.insert(bin as i64);
        }
    }
    partial
}

/// Replaces the rows by the means of `len` bins, and returns how many of those had a row.
fn average(record: &mut Record, bins: &[f64], len: usize) -> usize {
    record.rearrange(len, |values| {
        let mut means = vec![f64::NAN; len];
        let (mut rest, mut present) = (&values[..], Vec::new());
        for bin in bins.chunk_by(|a, b| a == b) {
            present.clear();
            present.extend(
                rest.split_off(..bin.len()).into_iter().flatten().filter(|v| v.is_finite()),
            );
            if !present.is_empty() {
                means[(bin[0] - bins[0]) as usize] = entrograph_numerics::mean(&present);
            }
        }
        *values = means;
    });
    bins.chunk_by(|a, b| a == b).count()
}
