//! What people call their time columns.

pub(super) const YEAR: &[&str] = &["year", "years", "yr", "yyyy", "yy", "jahr", "decyear"];
pub(super) const MONTH: &[&str] = &["month", "mon", "mo", "mm", "mn", "mth", "monat", "seas"];
pub(super) const DAY_OF_MONTH: &[&str] = &["day", "dd", "dy", "da", "tag"];
pub(super) const DAY_OF_YEAR: &[&str] = &["doy", "day", "yday", "jday"];
pub(super) const HOUR: &[&str] = &["hour", "hr", "hh"];
pub(super) const MINUTE: &[&str] = &["minute", "min", "mm", "mn"];
pub(super) const SECOND: &[&str] = &["second", "sec", "ss"];
pub(super) const AGE: &[&str] = &["age", "bp", "b2k", "ka", "kyr", "yrbp", "calbp"];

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

/// The unit in a name such as `Age (cal. yr BP)`, `time [ms]` or `time_s`.
pub(super) fn unit_in(name: &str) -> Option<String> {
    if let Some((_, rest)) = name.split_once(['(', '[']) {
        return Some(rest.trim_end_matches([')', ']']).trim().to_owned());
    }
    let is_unit = |word: &&str| super::resample::unit_seconds(word).is_some();
    words(name).next_back().filter(is_unit).map(str::to_lowercase)
}
