//! The delimiter and the decimal mark, judged by which of them turn the lines into numbers.

use std::collections::BTreeMap;

use entrograph_core::Result;

use super::cell::{Spelling, finite, in_thousands};
use super::split::{SPACES, cells_of};
use crate::message::refuse;
use crate::record::Kind;
use crate::{Decimal, ReadParams};

/// In order of preference.
pub(super) const DELIMITERS: [u8; 5] = [b'\t', b';', b'|', b',', SPACES];

/// The delimiter and the number of columns; `None` if no line holds a number.
pub(super) fn delimiter(
    lines: &[&[u8]],
    candidates: &[u8],
    params: &ReadParams,
) -> Option<(u8, usize)> {
    let mut best = (0, 0, 0);
    for &delimiter in candidates {
        let (width, score) = commonest_width(lines, delimiter, params);
        let splits = width > 1 || Some(&delimiter) == candidates.last();
        if splits && 2 * score > 3 * best.2 {
            best = (delimiter, width, score);
        }
    }
    match best {
        (_, _, 0) => None,
        (b',', 2, _) if is_one_column_with_decimal_commas(lines, params) => Some((b'\t', 1)),
        // The name of a single column may hold spaces.
        (SPACES, 1, _) => Some((b'\t', 1)),
        (delimiter, width, _) => Some((delimiter, width)),
    }
}

/// The width that most rows of numbers have, and how convincing they are.
fn commonest_width(lines: &[&[u8]], delimiter: u8, params: &ReadParams) -> (usize, usize) {
    let [point, comma] = [Decimal::Point, Decimal::Comma].map(|decimal| Spelling {
        decimal,
        grouped: true,
        missing: &params.missing,
    });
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
fn is_one_column_with_decimal_commas(lines: &[&[u8]], params: &ReadParams) -> bool {
    let spelling = Spelling { decimal: Decimal::Comma, grouped: false, missing: &params.missing };
    let is_number = |line: &&[u8]| spelling.number(line.trim_ascii()).is_some();
    let Some(first) = lines.iter().position(is_number) else { return false };
    let (above, rows) = lines.split_at(first);
    let has_comma = |line: &&[u8]| line.contains(&b',');
    let is_no_pair = |line: &&[u8]| match cells_of(line, b',')[..] {
        [b"-0", _] => true,
        [whole, [b'0', _, ..]] => !matches!(whole, [b'0', _, ..]),
        _ => false,
    };
    let all_numbers = rows.iter().filter(|line| has_comma(line)).all(is_number);
    match (params.decimal, above.last()) {
        (Some(decimal), _) => all_numbers && decimal == Decimal::Comma,
        (None, Some(header)) => all_numbers && cells_of(header, b',').len() == 1,
        (None, None) => all_numbers && rows.iter().any(is_no_pair),
    }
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
    let marks = [Decimal::Point, Decimal::Comma];
    let (mut votes, mut grouped, mut open) = ([0, 0], [false, false], None);
    for cell in cells.filter(|cell| cell.contains(&b',') || cell.contains(&b'.')) {
        match marks.map(|decimal| spelling(decimal, true).number(cell).is_some()) {
            [true, true] if finite(cell).is_none() => open = open.or(Some(cell)),
            [true, true] | [false, false] => {}
            [_, is_comma] => {
                let mark = usize::from(is_comma);
                votes[mark] += 1;
                grouped[mark] |= cell.contains(&b",."[mark]);
            }
        }
    }
    let open = open.map(String::from_utf8_lossy).filter(|cell| in_thousands(cell, |c| c == ','));
    match open {
        _ if votes[1] > votes[0] => Ok(spelling(Decimal::Comma, grouped[1])),
        Some(_) if votes[0] == 0 && delimiter == b';' => Ok(spelling(Decimal::Comma, false)),
        Some(cell) if votes[0] == 0 => refuse!(
            "the comma in '{cell}' may be a decimal mark or separate thousands; \
             give --decimal comma or --decimal point"
        ),
        open => Ok(spelling(Decimal::Point, grouped[0] || (open.is_some() && delimiter == b','))),
    }
}
