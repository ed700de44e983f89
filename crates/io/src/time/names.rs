//! What people call their time columns.

use super::DAY;
use super::resample::unit_seconds;

pub(super) const YEAR: &[&str] = &["year", "years", "yr", "yyyy", "yy", "jahr", "decyear"];
pub(super) const MONTH: &[&str] = &["month", "mon", "mo", "mm", "mn", "mth", "monat", "seas"];
pub(super) const DAY_OF_MONTH: &[&str] = &["day", "dd", "dy", "da", "tag"];
pub(super) const DAY_OF_YEAR: &[&str] = &["doy", "day", "yday", "jday"];
pub(super) const HOUR: &[&str] = &["hour", "hr", "hh"];
pub(super) const MINUTE: &[&str] = &["minute", "min", "mm", "mn"];
pub(super) const SECOND: &[&str] = &["second", "sec", "ss"];
pub(super) const AGE: &[&str] = &["age"];
pub(super) const COMMON_ERA: &[&str] = &["ad", "ce"];
const BEFORE_PRESENT: &[&str] = &["bp", "b2k", "ka", "kyr", "kya", "mya", "ybp", "yrbp", "calbp"];

/// These mean the same only beside a word for time: `ma` is also a moving average.
const PAST: &[&str] = &["ma", "myr", "ga", "gyr", "ky", "kyrs", "ago", "bc", "bce"];

/// Parts of a date that no measurement is named after.
pub(super) const CALENDAR_PART: &[&str] = &[
    "year",
    "yyyy",
    "jahr",
    "quarter",
    "month",
    "monat",
    "week",
    "weekofyear",
    "day",
    "doy",
    "yday",
    "jday",
    "dayofyear",
    "day_of_year",
    "weekday",
    "dayofweek",
    "day_of_week",
    "hour",
    "minute",
    "second",
];

/// Words that say how a time is written, not what was timed.
const QUALIFIER: &[&str] = &[
    "utc", "gmt", "local", "stamp", "unix", "decimal", "dec", "frac", "in", "of", "and", "secs",
    "mins", "hrs", "msec", "us", "ns", "ad", "ce",
];

/// Names that mean time whatever the values.
pub(super) const TIME: &[&str] =
    &["time", "date", "datetime", "timestamp", "datum", "zeit", "fecha", "yyyymm", "yyyymmdd"];

/// Names that mean time only above values that keep rising or falling.
pub(super) const COUNTER: &[&str] = &[
    "t", "times", "step", "timestep", "sample", "index", "frame", "elapsed", "epoch", "seconds",
    "sec", "ms", "minute", "minutes", "hour", "hours", "day", "days", "week", "month", "months",
    "doy", "jd", "mjd", "unnamed",
];

fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub(super) fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub(super) fn starts_with(name: &str, names: &[&str]) -> bool {
    words(name).next().is_some_and(|word| is_one_of(word, names))
}

pub(super) fn contains(name: &str, names: &[&str]) -> bool {
    words(name).any(|word| is_one_of(word, names))
}

pub(crate) fn is_time_name(name: &str) -> bool {
    starts_with(name, TIME) || starts_with(name, YEAR)
}

/// Whether the name is one such as `time_s` or `Year (AD)`, unlike `time_in_bed`.
pub(super) fn is_only_time(name: &str) -> bool {
    let is_known = |word: &str| {
        [TIME, YEAR, COUNTER, QUALIFIER, BEFORE_PRESENT, PAST].iter().any(|k| is_one_of(word, k))
            || unit_seconds(word).is_some()
    };
    is_time_name(name) && name.split(['(', '[']).take(1).flat_map(words).all(is_known)
}

/// Whether the name says that its numbers grow into the past.
pub(super) fn is_before_present(name: &str) -> bool {
    let is_time = [AGE, TIME, YEAR].iter().any(|names| contains(name, names));
    let is_past = contains(name, BEFORE_PRESENT)
        || name == "Ma"
        || (is_time && (contains(name, PAST) || name.to_lowercase().contains("before present")))
        || (contains(name, AGE) && contains(name, &["cal", "14c"]));
    is_past && !contains(name, COMMON_ERA)
}

/// Whether the name may be the age of a sediment as well as that of a person. Nobody counts the
/// past in days, weeks or months.
pub(super) fn is_open_age(name: &str) -> bool {
    let has_short_unit = words(name).filter_map(unit_seconds).any(|unit| unit < 360.0 * DAY);
    contains(name, AGE)
        && !(has_short_unit || contains(name, COMMON_ERA) || is_before_present(name))
}

/// The unit in a name such as `Age (cal. yr BP)`, `time [ms]` or `time_s`.
pub(super) fn unit_in(name: &str) -> Option<String> {
    if let Some((_, rest)) = name.split_once(['(', '[']) {
        return Some(rest.trim_end_matches([')', ']']).trim().to_owned());
    }
    let is_unit = |word: &&str| unit_seconds(word).is_some();
    words(name).next_back().filter(is_unit).map(str::to_lowercase)
}
