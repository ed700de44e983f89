//! The units and the calendar of a CF time coordinate.

use crate::time::{Calendar, Civil, DAY};

/// 1582-10-15, the first Gregorian day of the standard calendar.
const REFORM: f64 = -141_427.0 * DAY;

/// The seconds in four Julian years.
const LEAP_CYCLE: f64 = 1461.0 * DAY;

/// A calendar by its CF name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum CfCalendar {
    /// Julian before the [`REFORM`], Gregorian from then on.
    Standard,
    Julian,
    Other(Calendar),
}

impl CfCalendar {
    pub(super) fn parse(name: &str) -> Option<Self> {
        Some(match name.to_lowercase().as_str() {
            "" | "standard" | "gregorian" | "utc" | "tai" => Self::Standard,
            "julian" => Self::Julian,
            "proleptic_gregorian" => Self::Other(Calendar::Gregorian),
            "noleap" | "no_leap" | "365_day" | "365_days" | "365" => Self::Other(Calendar::NoLeap),
            "all_leap" | "366_day" | "366_days" | "366" => Self::Other(Calendar::AllLeap),
            "360_day" | "360_days" | "360" => Self::Other(Calendar::Days360),
            _ => return None,
        })
    }

    /// The calendar in which stamps are counted.
    pub(super) fn base(self) -> Calendar {
        if let Self::Other(calendar) = self { calendar } else { Calendar::Gregorian }
    }

    pub(super) fn is_julian_at(self, stamp: f64) -> bool {
        self == Self::Julian || (self == Self::Standard && stamp < REFORM)
    }

    /// The stamp of a date. Julian years run like 2000 to 2003, which were 13 days behind.
    pub(super) fn stamp(self, year: i32, month: u8, day: u8) -> Option<f64> {
        if self != Self::Julian && (self != Self::Standard || (year, month, day) >= (1582, 10, 15))
        {
            return self.base().stamp(year, month, day);
        }
        let alike = Calendar::Gregorian.stamp(2000 + year.rem_euclid(4), month, day)?;
        Some(alike + f64::from(year.div_euclid(4) - 500) * LEAP_CYCLE + 13.0 * DAY)
    }

    pub(super) fn civil(self, stamp: f64) -> Civil {
        if !self.is_julian_at(stamp) {
            return self.base().civil(stamp);
        }
        let start_of_2000 = 10_957.0 * DAY;
        let cycles = ((stamp - 13.0 * DAY - start_of_2000) / LEAP_CYCLE).floor();
        let alike = Calendar::Gregorian.civil(stamp - 13.0 * DAY - cycles * LEAP_CYCLE);
        Civil { year: alike.year + 4 * cycles as i32, ..alike }
    }
}

/// The length in seconds of a unit up to a week.
pub(super) fn unit_seconds(unit: &str) -> Option<f64> {
    Some(match unit.strip_suffix('s').filter(|rest| rest.len() > 1).unwrap_or(unit) {
        "ns" | "nanosecond" => 1e-9,
        "us" | "microsecond" | "microsec" => 1e-6,
        "ms" | "millisecond" | "millisec" | "msec" => 1e-3,
        "s" | "second" | "sec" => 1.0,
        "minute" | "min" => 60.0,
        "h" | "hour" | "hr" => 3600.0,
        "d" | "day" => DAY,
        "week" => 7.0 * DAY,
        _ => return None,
    })
}

/// Reads `1992-10-8 15:15:42.5 -6:00`, in lower case. All after the year may be left out. The
/// seconds are those in UTC, and so may lie outside the day.
pub(super) fn parse_origin(text: &str) -> Option<Civil> {
    let text =
        ["z", "utc", "gmt"].iter().fold(text.trim(), |text, zone| text.trim_end_matches(zone));
    let (date, time) = text.split_once([' ', 't', '_']).unwrap_or((text, ""));
    let (sign, date) = date.strip_prefix('-').map_or((1, date), |rest| (-1, rest));
    let mut fields = date.splitn(3, '-');
    let year = sign * i32::from(fields.next()?.parse::<u16>().ok()?);
    let mut field = || fields.next().map_or(Some(1), |field| field.parse().ok());
    let (month, day) = (field()?, field()?);
    let time = time.trim();
    let (time, zone) = time.split_at(time.find([' ', '+', '-']).unwrap_or(time.len()));
    let zone = zone.trim();
    let ahead = match zone.trim_start_matches(['+', '-']) {
        packed if packed.len() > 2 && packed.bytes().all(|byte| byte.is_ascii_digit()) => {
            let (hours, minutes) = packed.split_at(packed.len() - 2);
            clock_seconds(&format!("{hours}:{minutes}"))
        }
        other => clock_seconds(other),
    }?;
    let seconds = clock_seconds(time)? - if zone.starts_with('-') { -ahead } else { ahead };
    Some(Civil { year, month, day, seconds })
}

/// The seconds in `6`, `6:30` or `6:30:15.5`.
fn clock_seconds(text: &str) -> Option<f64> {
    let parts = text.splitn(3, ':').filter(|_| !text.is_empty()).zip([3600.0, 60.0, 1.0]);
    let part = |text: &str| text.parse::<f64>().ok().filter(|part| (0.0..=60.0).contains(part));
    parts.map(|(text, unit)| Some(unit * part(text)?)).sum()
}
