use jiff::SignedDuration;
use jiff::civil::{Date, date};

/// Seconds in a day.
pub(crate) const DAY: f64 = 86_400.0;

const EPOCH: Date = date(1970, 1, 1);

/// The real calendar, or one of those of climate models, whose years are all alike.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "netcdf"), allow(dead_code))]
pub(crate) enum Calendar {
    Gregorian,
    NoLeap,
    AllLeap,
    Days360,
}

/// A date and the seconds since its midnight.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Civil {
    pub year: i32,
    pub month: u8,
    pub day: u8,
    pub seconds: f64,
}

impl Civil {
    /// Months since January of the year 0.
    pub(crate) fn months(&self) -> f64 {
        12.0 * f64::from(self.year) + f64::from(self.month) - 1.0
    }
}

impl Calendar {
    fn month_lengths(self) -> [i64; 12] {
        let february = if self == Self::AllLeap { 29 } else { 28 };
        match self {
            Self::Days360 => [30; 12],
            _ => [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31],
        }
    }

    /// Seconds from the start of 1970 to the start of a date; `None` if there is no such date.
    pub(crate) fn stamp(self, year: i32, month: u8, day: u8) -> Option<f64> {
        if self == Self::Gregorian {
            let date =
                Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?);
            return Some(date.ok()?.duration_since(EPOCH).as_secs() as f64);
        }
        let (lengths, month) = (self.month_lengths(), usize::from(month).checked_sub(1)?);
        let day = Some(i64::from(day) - 1).filter(|day| *day >= 0)?;
        (day < *lengths.get(month)?).then(|| {
            let years = (i64::from(year) - 1970) * lengths.iter().sum::<i64>();
            (years + lengths[..month].iter().sum::<i64>() + day) as f64 * DAY
        })
    }

    /// The start of the month that is `months` after January of the year 0.
    pub(crate) fn month_start(self, months: f64) -> Option<f64> {
        self.stamp(months.div_euclid(12.0) as i32, months.rem_euclid(12.0) as u8 + 1, 1)
    }

    /// The start and the length of a year, in seconds.
    pub(crate) fn year_span(self, year: i32) -> Option<(f64, f64)> {
        let start = self.stamp(year, 1, 1)?;
        let december = if self == Self::Days360 { 30.0 } else { 31.0 };
        Some((start, self.stamp(year, 12, 1)? + december * DAY - start))
    }

    /// The inverse of [`stamp`](Self::stamp).
    pub(crate) fn civil(self, stamp: f64) -> Civil {
        let days = (stamp / DAY).floor();
        let seconds = stamp - days * DAY;
        if self == Self::Gregorian {
            let date = EPOCH.saturating_add(SignedDuration::from_secs((days * DAY) as i64));
            let (month, day) = (date.month() as u8, date.day() as u8);
            return Civil { year: date.year().into(), month, day, seconds };
        }
        let (lengths, days) = (self.month_lengths(), i64::from(days as i32));
        let year_length: i64 = lengths.iter().sum();
        let (mut month, mut day) = (0, days.rem_euclid(year_length));
        while day >= lengths[month] {
            (day, month) = (day - lengths[month], month + 1);
        }
        let year = 1970 + days.div_euclid(year_length) as i32;
        Civil { year, month: month as u8 + 1, day: day as u8 + 1, seconds }
    }
}
