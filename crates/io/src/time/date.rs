//! Dates in the spellings that people and spreadsheets use.

use super::{Calendar, DAY};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// The German names that do not abbreviate the English ones.
const GERMAN_MONTHS: [(&str, u8); 7] = [
    ("mrz", 3),
    ("märz", 3),
    ("mai", 5),
    ("juni", 6),
    ("juli", 7),
    ("oktober", 10),
    ("dezember", 12),
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// What a date leaves open, for its whole column to settle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct DateStyle {
    /// Day and month may be either way round; the stamp is that of [`Unordered`].
    pub open_order: bool,
    /// The year has two digits, and is taken to be 20xx for now.
    pub open_century: bool,
    /// Offsets from UTC are ignored, because the rows are days of the local calendar.
    pub is_local: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ParsedDate {
    /// Seconds since 1970, in UTC if the text gives an offset.
    pub stamp: f64,
    /// The seconds by which the local time is ahead of `stamp`.
    pub offset: f64,
    pub style: DateStyle,
    pub has_day: bool,
    pub has_time: bool,
}

impl ParsedDate {
    /// The stamp in a column of the given style, if the date is written that way.
    pub(crate) fn stamp_in(self, style: DateStyle) -> Option<f64> {
        let stamp = if style.is_local { self.stamp + self.offset } else { self.stamp };
        (self.style == DateStyle { is_local: false, ..style }).then_some(stamp)
    }
}

/// Whether the dates have offsets from UTC and are whole days apart on the local clock. In UTC
/// they would be uneven across a change to summer time, and could fall on another day.
pub(crate) fn are_local_days(dates: &[ParsedDate]) -> bool {
    let steps = || dates.windows(2).map(|d| d[1].stamp + d[1].offset - (d[0].stamp + d[0].offset));
    dates.iter().any(|date| date.offset != 0.0)
        && steps().any(|step| step != 0.0)
        && steps().all(|step| step % DAY == 0.0)
}

/// A date such as 01/02/2024, which passes as a stamp in a year of 32 by 32 days.
pub(super) struct Unordered {
    pub year: i32,
    pub fields: [u8; 2],
    pub seconds: f64,
}

impl Unordered {
    fn pack(year: i32, [first, second]: [u8; 2]) -> f64 {
        f64::from((year - 2000) * 1024 + i32::from(first) * 32 + i32::from(second)) * DAY
    }

    pub(super) fn unpack(stamp: f64) -> Self {
        let days = (stamp / DAY).floor() as i32;
        let fields = [(days >> 5 & 31) as u8, (days & 31) as u8];
        Self { year: 2000 + (days >> 10), fields, seconds: stamp - f64::from(days) * DAY }
    }
}

#[derive(Debug, Clone, Copy)]
enum Field {
    /// A number and how many digits it has.
    Digits(u32, usize),
    Month(u8),
}

/// 1 to 12 for a month, or for the running three-month season (DJF) of which it is the middle.
pub(crate) fn month_or_season(word: &[u8]) -> Option<u8> {
    let season = || b"DJFMAMJJASONDJ".windows(3).position(|season| season == word);
    month_number(word).or_else(|| season().map(|index| index as u8 + 1))
}

/// 1 to 12 for the English or German name of a month, or for three or more of its first letters.
fn month_number(word: &[u8]) -> Option<u8> {
    let mut names = MONTHS.into_iter().zip(1..).chain(GERMAN_MONTHS);
    names.find(|(name, _)| abbreviates(word, name)).map(|(_, month)| month)
}

fn abbreviates(word: &[u8], name: &str) -> bool {
    word.len() >= 3
        && name.as_bytes().get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word))
}

/// Takes up to nine digits off the front.
#[inline]
fn digits(text: &mut &[u8]) -> Option<(u32, usize)> {
    let (mut value, mut len) = (0, 0);
    while let [digit @ b'0'..=b'9', rest @ ..] = *text
        && len < 9
    {
        (value, len, *text) = (10 * value + u32::from(digit - b'0'), len + 1, rest);
    }
    (len > 0).then_some((value, len))
}

/// Takes a fraction of a second off the front; 0 if there is none.
#[inline]
pub(super) fn fraction(text: &mut &[u8], marks: &[u8]) -> Option<f64> {
    if !text.first().is_some_and(|byte| marks.contains(byte)) {
        return Some(0.0);
    }
    *text = &text[1..];
    digits(text).map(|(value, len)| f64::from(value) / f64::from(10u32.pow(len as u32)))
}

pub(crate) fn parse_date(text: &[u8]) -> Option<ParsedDate> {
    use Field::{Digits, Month};
    let (fields, count, time) = date_fields(text)?;
    let dotted = text[..text.len() - time.len()].contains(&b'.');
    let (mut open_order, mut has_day) = (false, true);
    let ((year, year_digits), month, day) = match fields[..count] {
        [Digits(y, 4), Digits(m, 1..=2), Digits(d, 1..=2)] => ((y, 4), m, d),
        [Digits(y, 4), Month(m), Digits(d, 1..=2)] => ((y, 4), m.into(), d),
        [Digits(d, 1..=2), Month(m), Digits(y, len @ (2 | 4))]
        | [Month(m), Digits(d, 1..=2), Digits(y, len @ (2 | 4))] => ((y, len), m.into(), d),
        [Digits(d, 1..=2), Digits(m, 1..=2), Digits(y, len @ (2 | 4))] => {
            // With dots, the day comes first everywhere.
            open_order = !dotted;
            ((y, len), m, d)
        }
        [Digits(packed, 8)] if !time.is_empty() => {
            ((packed / 10_000, 4), packed / 100 % 100, packed % 100)
        }
        [a, b] if time.is_empty() => {
            has_day = false;
            match (a, b) {
                (Digits(y, 4), Digits(m, 1..=2)) | (Digits(m, 1..=2), Digits(y, 4)) if !dotted => {
                    ((y, 4), m, 1)
                }
                (Digits(y, 4), Month(m)) => ((y, 4), m.into(), 1),
                (Month(m), Digits(y, len @ (2 | 4))) => ((y, len), m.into(), 1),
                _ => return None,
            }
        }
        _ => return None,
    };
    let style = DateStyle { open_order, open_century: year_digits == 2, is_local: false };
    let year = year as i32 + if style.open_century { 2000 } else { 0 };
    let (month, day) = (month as u8, day as u8);
    let (seconds, offset) =
        if time.is_empty() { (0.0, 0.0) } else { time_with_zone(time, !open_order)? };
    let midnight = midnight(year, month, day, seconds, open_order)?;
    Some(ParsedDate {
        stamp: midnight + seconds - offset,
        offset,
        style,
        has_day,
        has_time: !time.is_empty(),
    })
}

/// The stamp at the start of a date. If the order is open, `day` is just the first of the two.
pub(super) fn midnight(
    year: i32,
    month: u8,
    day: u8,
    seconds: f64,
    open_order: bool,
) -> Option<f64> {
    if !open_order {
        return Calendar::Gregorian.stamp(year, month, day);
    }
    // The lower of the two can be the month if either can.
    let either_way = Calendar::Gregorian.stamp(year, month.min(day), month.max(day));
    either_way.filter(|_| seconds < DAY).map(|_| Unordered::pack(year, [day, month]))
}

/// The numbers and month names of the date, how many they are, and the time that follows.
fn date_fields(mut text: &[u8]) -> Option<([Field; 3], usize, &[u8])> {
    let (mut fields, mut count) = ([Field::Month(0); 3], 0);
    let mut spaced_numbers = false;
    while let Some(&byte) = text.first() {
        let before = text;
        let field = if byte.is_ascii_digit() {
            let (value, len) = digits(&mut text)?;
            if text.first() == Some(&b':') {
                text = before;
                break;
            }
            Field::Digits(value, len)
        } else if byte.is_ascii_alphabetic() {
            let is_letter = |byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
            let word = text.split_off(..text.iter().take_while(is_letter).count())?;
            match word {
                b"T" | b"M" | b"m" | b"st" | b"nd" | b"rd" | b"th" if count > 0 => continue,
                b"Q" | b"q" => {
                    let (quarter @ 1..=4, _) = digits(&mut text)? else { return None };
                    Field::Month(3 * quarter as u8 - 2)
                }
                _ if count == 0 && WEEKDAYS.iter().any(|name| abbreviates(word, name)) => continue,
                _ => Field::Month(month_number(word)?),
            }
        } else {
            let is_inner = matches!(byte, b'-' | b'/' | b'.') && count > 0;
            let is_gap = matches!(byte, b' ' | b',');
            text = text.get(1..).filter(|_| is_inner || is_gap)?;
            spaced_numbers |=
                is_gap && count < 3 && !text.get(..3).is_some_and(|t| t.contains(&b':'));
            continue;
        };
        *fields.get_mut(count)? = field;
        count += 1;
    }
    // `1950 1 23` is three cells, not a date.
    let has_name = fields[..count].iter().any(|field| matches!(field, Field::Month(_)));
    (has_name || !spaced_numbers).then_some((fields, count, text))
}

/// Seconds since midnight of `H:MM`, `H:MM:SS` or `H:MM:SS.fff`, with or without AM or PM.
pub(crate) fn parse_time_of_day(text: &[u8]) -> Option<f64> {
    time_with_zone(text, false).map(|(seconds, _)| seconds)
}

/// The seconds since the local midnight, and those by which the zone is ahead of UTC.
fn time_with_zone(mut text: &[u8], allows_offset: bool) -> Option<(f64, f64)> {
    let sixtieth = |text: &mut &[u8]| {
        *text = text.strip_prefix(b":")?;
        digits(text)
            .filter(|&(value, len)| value < 60 && len == 2)
            .map(|(value, _)| f64::from(value))
    };
    let (hour, _) = digits(&mut text)?;
    let mut seconds = 60.0 * sixtieth(&mut text)?;
    if text.starts_with(b":") {
        seconds += sixtieth(&mut text)?;
    }
    seconds += fraction(&mut text, b".,")?;
    let mut ahead = 0.0;
    let hours = match text.trim_ascii() {
        b"" | b"Z" | b"UTC" | b"GMT" => f64::from(hour),
        b"AM" | b"am" if hour <= 12 => f64::from(hour % 12),
        b"PM" | b"pm" if hour <= 12 => f64::from(hour % 12 + 12),
        [sign @ (b'+' | b'-'), offset @ ..] if allows_offset => {
            let mut offset = offset;
            let minutes = match digits(&mut offset)? {
                (packed, 4) => f64::from(packed / 100 * 60 + packed % 100),
                (hours, 2) if offset.is_empty() => f64::from(60 * hours),
                (hours, 1..=2) => f64::from(60 * hours) + sixtieth(&mut offset)?,
                _ => return None,
            };
            ahead = 60.0 * if *sign == b'+' { minutes } else { -minutes };
            offset.is_empty().then_some(f64::from(hour))?
        }
        _ => return None,
    };
    (hour < 1000).then_some((3600.0 * hours + seconds, ahead))
}
