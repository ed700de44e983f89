//! What one cell says.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::Decimal;
use crate::record::Kind;
use crate::time::{month_or_season, parse_date, parse_time_of_day};

const MISSING_WORDS: [&str; 14] = [
    "na", "n/a", "n.a.", "nan", "-nan", "nat", "<na>", "#n/a", "#nv", "null", "none", "missing",
    "\u{2013}", "\u{2014}",
];

/// As spreadsheets write them in English, German and French.
const TRUTH_WORDS: [[&str; 2]; 3] = [["false", "true"], ["falsch", "wahr"], ["faux", "vrai"]];

/// How a file writes numbers and missing values.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spelling<'a> {
    pub decimal: Decimal,
    /// Whether the other mark is known to separate thousands.
    pub grouped: bool,
    pub missing: &'a [String],
}

impl Spelling<'_> {
    pub(super) fn is_missing(&self, cell: &[u8]) -> bool {
        cell.iter().all(|byte| b"-*.?".contains(byte))
            || MISSING_WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
            || self.missing.iter().any(|mark| mark.as_bytes() == cell)
    }

    /// The cell's value in a column of the given kind: NaN if it is missing, `None` if it is bad.
    pub(super) fn value(&self, kind: Kind, cell: &[u8]) -> Option<f64> {
        let value = match kind {
            Kind::Number | Kind::Text => self.number(cell),
            Kind::Date(style) => parse_date(cell).and_then(|date| date.stamp_in(style)),
            Kind::TimeOfDay => parse_time_of_day(cell),
            Kind::MonthName => month_or_season(cell).map(f64::from),
            Kind::Flag => flag(cell),
            Kind::Truth => truth(cell),
            Kind::Label => (!cell.is_empty()).then(|| label(cell)),
        };
        value.or_else(|| self.is_missing(cell).then_some(f64::NAN))
    }

    /// A finite number.
    pub(super) fn number(&self, cell: &[u8]) -> Option<f64> {
        self.plain_number(cell).or_else(|| self.typeset_number(cell))
    }

    /// A finite number as programs write it.
    pub(super) fn plain_number(&self, cell: &[u8]) -> Option<f64> {
        match self.decimal {
            Decimal::Point => finite(cell),
            Decimal::Comma => with_decimal_comma(cell),
        }
    }

    /// A number with thousands separators, a typographic minus or a Fortran exponent.
    fn typeset_number(&self, cell: &[u8]) -> Option<f64> {
        let (mark, other) = if self.decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
        // Judging a layout tries every delimiter and mark, so most cells that come here are no
        // numbers. They are turned away before anything is allocated.
        let is_foreign = |byte: &u8| b":/;|".contains(byte);
        let mut after_mark = cell.iter().skip_while(|&&byte| byte != mark as u8).skip(1);
        if cell.first()?.is_ascii_alphabetic()
            || cell.len() > 40
            || after_mark.any(|byte| b".,".contains(byte))
            || cell.iter().any(is_foreign)
            || !cell.iter().any(u8::is_ascii_digit)
        {
            return None;
        }
        let mut text = Cow::from(str::from_utf8(cell).ok()?.trim());
        if !text.is_ascii() {
            text = text.replace(['\u{2212}', '\u{2013}'], "-").into();
        }
        let (whole, fraction) = text.split_once(mark).unwrap_or((&text, ""));
        let separates = |c| {
            matches!(c, '\'' | '\u{2019}' | '\u{a0}' | '\u{202f}') || (self.grouped && c == other)
        };
        let whole = match whole.contains(separates) {
            true if in_thousands(whole, separates) => whole.replace(separates, ""),
            _ if whole.contains(other) => return None,
            _ => whole.to_owned(),
        };
        let point = if text.contains(mark) { "." } else { "" };
        finite(format!("{whole}{point}{}", fraction.replace(['D', 'd'], "e")).as_bytes())
    }

    /// The kind of column to which the cell belongs; `None` if it is missing.
    pub(super) fn kind(&self, cell: &[u8]) -> Option<Kind> {
        if self.number(cell).is_some() {
            Some(Kind::Number)
        } else if self.is_missing(cell) {
            None
        } else if truth(cell).is_some() {
            Some(Kind::Truth)
        } else if let Some(date) = parse_date(cell) {
            Some(Kind::Date(date.style))
        } else if parse_time_of_day(cell).is_some() {
            Some(Kind::TimeOfDay)
        } else {
            Some(month_or_season(cell).map_or(Kind::Text, |_| Kind::MonthName))
        }
    }
}

/// Whether the text is digits in groups of three, such as 12,345.
fn in_thousands(whole: &str, separates: impl Fn(char) -> bool) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = whole.trim_start_matches(['-', '+']).split(separates);
    let leads = |group: &str| (1..=3).contains(&group.len()) && !group.starts_with('0');
    groups.next().is_some_and(|group| leads(group) && digits(group))
        && groups.all(|group| group.len() == 3 && digits(group))
}

/// Whether the cell starts as words do. One that starts like a number is a mistyped number.
pub(super) fn is_wordy(cell: &[u8]) -> bool {
    let is_infinite = fast_float2::parse(cell).is_ok_and(f64::is_infinite);
    let text = String::from_utf8_lossy(cell);
    let first = text.chars().find(|&c| !"+-.,<>~(\u{2212}\u{ff0d}".contains(c));
    !is_infinite && first.is_some_and(|c| !c.is_numeric() && c != '#')
}

pub(super) fn finite(text: &[u8]) -> Option<f64> {
    fast_float2::parse(text).ok().filter(|value: &f64| value.is_finite())
}

fn with_decimal_comma(cell: &[u8]) -> Option<f64> {
    let mut buffer = [0; 40];
    let swapped = buffer.get_mut(..cell.len())?;
    for (to, &from) in swapped.iter_mut().zip(cell) {
        *to = match from {
            b',' => b'.',
            b'.' => return None,
            other => other,
        };
    }
    finite(swapped).filter(|_| !cell.ends_with(b","))
}

fn truth(cell: &[u8]) -> Option<f64> {
    let is = |word: &str| cell.eq_ignore_ascii_case(word.as_bytes());
    TRUTH_WORDS.iter().find_map(|&[no, yes]| (is(no) || is(yes)).then(|| f64::from(is(yes))))
}

fn flag(cell: &[u8]) -> Option<f64> {
    match cell.to_ascii_lowercase().as_slice() {
        b"t" | b"yes" | b"y" | b"1" => Some(1.0),
        b"f" | b"no" | b"n" | b"0" => Some(0.0),
        _ => truth(cell),
    }
}

fn label(cell: &[u8]) -> f64 {
    let mut hasher = DefaultHasher::new();
    cell.hash(&mut hasher);
    (hasher.finish() >> 11) as f64
}
