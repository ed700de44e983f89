//! The delimiter and the decimal mark, judged by which of them turn the lines into numbers.

use std::collections::BTreeMap;

use entrograph_core::Result;

use super::cell::Spelling;
use super::split::{SPACES, cells_of};
use crate::message::{excerpt, refuse};
use crate::record::Kind;
use crate::{Decimal, ReadParams};

/// In order of preference.
pub(super) const DELIMITERS: [u8; 5] = [b'\t', b';', b'|', b',', SPACES];

/// The delimiter and the number of columns; `None` if no line holds a number.
pub(super) fn delimiter(
    lines: &[&[u8]],
    candidates: &[u8],
    params: &ReadParams,
) -> Result<Option<(u8, usize)>> {
    let mut best = (0, 0, 0);
    for &delimiter in candidates {
        let is_last = Some(&delimiter) == candidates.last();
        // A line scores at most 4.
        let can_win = 2 * 4 * lines.len() > 3 * best.2;
        if !(can_win && (is_last || lines.iter().any(|line| line.contains(&delimiter)))) {
            continue;
        }
        let (width, score) = commonest_width(lines, delimiter, params);
        if (width > 1 || is_last) && 2 * score > 3 * best.2 {
            best = (delimiter, width, score);
        }
    }
    Ok(match best {
        (_, _, 0) => None,
        (b',', 2, _) if is_one_column_with_decimal_commas(lines, params)? => Some((b'\t', 1)),
        // The name of a single column may hold spaces.
        (SPACES, 1, _) => Some((b'\t', 1)),
        (delimiter, width, _) => Some((delimiter, width)),
    })
}

/// The width that most rows of numbers have, and how convincing they are.
fn commonest_width(lines: &[&[u8]], delimiter: u8, params: &ReadParams) -> (usize, usize) {
    let [point, comma] = either_mark(params);
    let mut scores = BTreeMap::new();
    for line in lines {
        let cells = cells_of(line, delimiter);
        let (mut values, mut words, mut muddled) = (0, 0, false);
        for cell in &cells {
            match point.kind(cell) {
                None | Some(Kind::MonthName) => {}
                Some(Kind::Text) if comma.number(cell).is_none() => {
                    words += 1;
                    muddled |= holds_several_numbers(cell);
                }
                _ => values += 1,
            }
        }
        let is_doubtful = muddled || (delimiter == SPACES && words >= values);
        if values > 0 {
            *scores.entry(cells.len()).or_insert(0) += if is_doubtful { 1 } else { 4 };
        }
    }
    scores.into_iter().max_by_key(|&(_, score)| score).unwrap_or((0, 0))
}

fn holds_several_numbers(cell: &[u8]) -> bool {
    cell.iter().any(|byte| DELIMITERS.contains(byte))
        && cell
            .iter()
            .all(|b| b.is_ascii_digit() || DELIMITERS.contains(b) || b"+-./:eE".contains(b))
}

/// Tells a column of 1,25 from two columns of whole numbers.
fn is_one_column_with_decimal_commas(lines: &[&[u8]], params: &ReadParams) -> Result<bool> {
    let spelling = Spelling { decimal: Decimal::Comma, grouped: false, missing: &params.missing };
    let is_number = |line: &&[u8]| spelling.number(line.trim_ascii()).is_some();
    let Some(first) = lines.iter().position(is_number) else { return Ok(false) };
    let (above, rows) = lines.split_at(first);
    let has_comma = |line: &&[u8]| line.contains(&b',');
    let is_no_pair = |line: &&[u8]| match cells_of(line, b',')[..] {
        [b"-0", _] => true,
        [whole, [b'0', _, ..]] => !matches!(whole, [b'0', _, ..]),
        _ => false,
    };
    let all_numbers = rows.iter().filter(|line| has_comma(line)).all(is_number);
    let is_spaced = |line: &[u8]| line.windows(2).any(|pair| pair == b", ");
    Ok(match (params.decimal, above.last()) {
        _ if !all_numbers => false,
        (Some(decimal), _) => decimal == Decimal::Comma,
        (None, Some(header)) if cells_of(header, b',').len() == 1 => true,
        (None, Some(header)) if is_spaced(header) || rows.iter().any(is_no_pair) => refuse!(
            "the rows below '{}', such as '{}', may be one number or two; give --decimal comma \
             for one, or --decimal point for two",
            excerpt(header),
            excerpt(rows.iter().find(|row| is_no_pair(row)).unwrap_or(&rows[0]))
        ),
        (None, Some(_)) => false,
        (None, None) => rows.iter().any(is_no_pair),
    })
}

/// Whether no cell shows the point to be the decimal mark, as 0.125 or 1.25 would.
pub(super) fn points_may_group<'c>(
    mut cells: impl Iterator<Item = &'c [u8]>,
    params: &ReadParams,
) -> bool {
    let [point, comma] = either_mark(params);
    let is_decimal = |cell: &[u8]| {
        cell.contains(&b'.') && comma.number(cell).is_none() && point.number(cell).is_some()
    };
    params.decimal.is_none() && !cells.any(is_decimal)
}

/// Asks about a column such as 1.017, 986, 1.014, whose whole numbers lie far above all the others.
/// Few rows may show this, so it is judged from the values. `marks` stand for missing ones.
pub(super) fn doubt_about_points(values: &[f64], marks: &[f64]) -> Option<String> {
    let (lowest, highest) = entrograph_numerics::extremes(values);
    if !(100.0..1000.0).contains(&highest.max(-lowest)) {
        return None;
    }
    let (mut whole, mut pointed) = (0.0, 0.0);
    for value in values.iter().filter(|value| !value.is_nan() && !marks.contains(value)) {
        let size = value.abs();
        if size == f64::from(size as i32) {
            whole = if size == 999.0 { whole } else { size.max(whole) };
        } else if size >= 1.0 && (1000.0 * size).round() / 1000.0 == size {
            pointed = size.max(pointed);
        } else {
            return None;
        }
    }
    (pointed > 0.0 && whole >= 100.0 && whole > 2.0 * pointed).then(|| {
        format!(
            "beside {whole}, the point in {pointed:.3} may separate thousands; give --decimal \
             comma if it does, or --decimal point"
        )
    })
}

/// How the cells write their numbers.
pub(super) fn spelling<'a, 'c>(
    cells: impl Iterator<Item = &'c [u8]>,
    delimiter: u8,
    params: &'a ReadParams,
) -> Result<Spelling<'a>> {
    let spelling = |decimal, grouped| Spelling { decimal, grouped, missing: &params.missing };
    if let Some(decimal) = params.decimal {
        return Ok(spelling(decimal, true));
    }
    let [point, comma] = evidence(cells, params);
    // Where one mark is plainly decimal, the other separates thousands unless it is a lone slip.
    let is_grouped = |decimal: &Evidence<'_>, other: &Evidence<'_>| {
        decimal.grouped || (other.open.len() > 1 && other.decimal == 0)
    };
    match comma.open.first() {
        _ if comma.decimal > point.decimal => {
            Ok(spelling(Decimal::Comma, is_grouped(&comma, &point)))
        }
        Some(_) if point.decimal == 0 && point.open.is_empty() && delimiter == b';' => {
            Ok(spelling(Decimal::Comma, false))
        }
        Some(cell) if point.decimal == 0 => refuse!(
            "the comma in '{}' may be a decimal mark or separate thousands; give --decimal comma \
             or --decimal point",
            excerpt(cell)
        ),
        _ => Ok(spelling(Decimal::Point, is_grouped(&point, &comma) || delimiter == b',')),
    }
}

/// What the cells say of the point, or of the comma.
#[derive(Default)]
struct Evidence<'c> {
    /// The number of cells in which it can only be the decimal mark.
    decimal: usize,
    /// Whether the other mark occurs in one of those.
    grouped: bool,
    /// The cells, such as 1,234, in which it may be either.
    open: Vec<&'c [u8]>,
}

fn evidence<'c>(cells: impl Iterator<Item = &'c [u8]>, params: &ReadParams) -> [Evidence<'c>; 2] {
    let mut evidence: [Evidence<'c>; 2] = Default::default();
    for cell in cells.filter(|cell| cell.contains(&b',') || cell.contains(&b'.')) {
        match either_mark(params).map(|spelling| spelling.number(cell).is_some()) {
            [true, true] => evidence[usize::from(cell.contains(&b','))].open.push(cell),
            [false, false] => {}
            [_, is_comma] => {
                let mark = usize::from(is_comma);
                evidence[mark].decimal += 1;
                evidence[mark].grouped |= cell.contains(&b",."[mark]);
            }
        }
    }
    evidence
}

fn either_mark(params: &ReadParams) -> [Spelling<'_>; 2] {
    let missing = &params.missing;
    [Decimal::Point, Decimal::Comma].map(|decimal| Spelling { decimal, grouped: true, missing })
}
