//! Chosen months in bins that are longer than a month.

use entrograph_core::{Result, check};

use super::{DAY, Scale};
use crate::message::refuse;
use crate::record::Record;

/// How bins are laid out so that none mixes the chosen months with others, or splits a season.
pub(super) enum Season {
    /// All rows count, and the bins start this many months after the usual ones.
    Shifted(f64),
    /// Bins of whole years take only these months, counted from January as 0 and ascending. Those
    /// below 0 lie before New Year.
    Yearly(Vec<f64>),
}

impl Season {
    /// The layout of bins that are `width` wide on `scale`.
    pub(super) fn new(months: &[u8], scale: Scale, width: f64) -> Result<Self> {
        months.iter().try_for_each(|&month| check::within("months", month, 1..=12))?;
        let is_long = match scale {
            Scale::Months => width > 1.0,
            Scale::Seconds(_) => width > 31.0 * DAY,
            _ => false,
        };
        if months.is_empty() || !is_long {
            return Ok(Self::Shifted(0.0));
        }
        let chosen = || (1..=12).filter(|month| months.contains(month));
        let starts: Vec<_> = chosen().filter(|m| !months.contains(&((m + 10) % 12 + 1))).collect();
        let first = starts.first().copied().unwrap_or(months[0]);
        let crosses_new_year = first > 1 && months.contains(&1) && months.contains(&12);
        if scale == Scale::Months && width % 12.0 == 0.0 {
            if crosses_new_year && starts.len() > 1 {
                refuse!("--months that cross New Year must be consecutive to share a yearly bin");
            }
            let is_early = |month| crosses_new_year && month >= first;
            let place = |month| f64::from(month) - if is_early(month) { 13.0 } else { 1.0 };
            let mut places: Vec<_> = chosen().map(place).collect();
            places.sort_by(f64::total_cmp);
            return Ok(Self::Yearly(places));
        }
        if starts.len() > 1 || 12.0 % width != 0.0 || chosen().count() as f64 % width != 0.0 {
            refuse!(
                "bins of this width would mix the chosen --months with others; give --resample \
                 year for one mean of those months in each year, or --resample month"
            );
        }
        Ok(Self::Shifted(f64::from(first - 1) % width))
    }
}

/// Keeps the rows in the months at these `places` of each year. Their stamps, which count months,
/// then count only those.
pub(super) fn keep_months(record: &mut Record, places: &[f64]) {
    let count = |&stamp: &f64| {
        let year = ((stamp - places[0]) / 12.0).floor();
        let rank = places.iter().position(|&place| place == stamp.floor() - 12.0 * year)?;
        Some(year * places.len() as f64 + rank as f64 + (stamp - stamp.floor()))
    };
    let counts = record.stamps.iter().map(count).enumerate();
    let (rows, stamps): (Vec<_>, _) = counts.filter_map(|(row, count)| Some((row, count?))).unzip();
    record.keep_rows(&rows);
    record.stamps = stamps;
}
