//! Means over even bins.

use entrograph_core::{Error, Result};

use super::{Clock, DAY, Grid, Scale};
use crate::record::{Record, check_size};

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
/// labelled by its lowest number. An empty bin is a gap.
pub(crate) fn resample(record: &mut Record, clock: &mut Clock, width: &str) -> Result<f64> {
    let (scale, step) = bin_width(width, clock)?;
    let mut bins = std::mem::take(&mut record.stamps);
    if let (Scale::Seconds(calendar), Scale::Months) = (clock.scale, scale) {
        bins.iter_mut().for_each(|stamp| *stamp = calendar.civil(*stamp).months());
    }
    let origin = match scale {
        Scale::Rows => 1.0,
        Scale::Seconds(_) if step % WEEK == 0.0 => FIRST_MONDAY,
        _ => 0.0,
    };
    let sign = if scale == Scale::Age { -1.0 } else { 1.0 };
    // 0.3 / 0.1 is a hair below 3, and must not fall into the bin before.
    let floor = |bin: f64| (bin + 1e-9 + 4.0 * f64::EPSILON * bin.abs()).floor();
    bins.iter_mut().for_each(|stamp| *stamp = sign * floor(sign * (*stamp - origin) / step));
    clock.scale = scale;
    let Some((&first, &last)) = bins.first().zip(bins.last()) else { return Ok(step) };
    let len = last - first + 1.0;
    if len > 100.0 * record.rows as f64 + 1e5 {
        return Err(Error::parameter("resample", width, "wider: nearly every bin would be empty"));
    }
    check_size(len, record.columns.len(), "give a wider --resample")?;
    let grid = Grid { start: origin + first * step, step, len: len as usize };
    record.rearrange(grid.len, |values| {
        let mut means = vec![f64::NAN; grid.len];
        let (mut rest, mut present) = (&values[..], Vec::new());
        for bin in bins.chunk_by(|a, b| a == b) {
            present.clear();
            present.extend(
                rest.split_off(..bin.len()).into_iter().flatten().filter(|v| v.is_finite()),
            );
            if !present.is_empty() {
                means[(bin[0] - first) as usize] = entrograph_numerics::mean(&present);
            }
        }
        *values = means;
    });
    record.stamps = (0..grid.len).map(|slot| grid.stamp(slot)).collect();
    Ok(step)
}
