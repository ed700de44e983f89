//! A line that reads `0`, `0,1` and so on: the header that pandas gives unnamed columns, or a row.

use entrograph_core::Result;

use super::cell::Spelling;
use crate::marks::extremes;
use crate::message::refuse;

/// Fewer values than this do not show their range.
const CONVINCING_ROWS: usize = 10;

/// What such a line is taken for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Numbered {
    Header,
    Row,
}

impl Numbered {
    /// Judges a line by the rows `below`. `None` if it does not count from 0, or leaves no doubt
    /// that it is a row. Only the file's very first line is suspect without plain evidence.
    pub(super) fn judge(
        cells: &[&[u8]],
        below: &[Vec<&[u8]>],
        is_first_line: bool,
        spelling: &Spelling<'_>,
    ) -> Result<Option<Self>> {
        let numbers = cells.strip_prefix(&[&b""[..]]).unwrap_or(cells);
        let index = cells.len() - numbers.len();
        let counts = numbers.iter().enumerate().all(|(i, cell)| *cell == i.to_string().as_bytes());
        let Some(next) = below.first().filter(|_| counts && !numbers.is_empty()) else {
            return Ok(None);
        };
        let has_fractions = next[index..].iter().all(|cell| is_float(cell));
        if (has_fractions && (index > 0 || numbers.len() > 2)) || (index > 0 && next[0] == b"0") {
            return Ok(Some(Self::Header));
        }
        if !is_first_line {
            return Ok(None);
        }
        let style =
            |name: usize| Style::of(name, below.iter().map(|row| row[index + name]), spelling);
        let styles: Vec<_> = (0..numbers.len()).map(style).collect();
        let any = |test: fn(&Style) -> bool| styles.iter().any(test);
        // pandas gives every float a point, so it never mixes 3 and 2.5 in a column.
        let is_mixed = any(|s| s.has_floats && s.has_integers);
        let may_be_pandas = !is_mixed && any(|s| s.has_floats);
        if may_be_pandas && any(|s| s.is_far || s.keeps_zeros) {
            return Ok(Some(Self::Header));
        }
        if may_be_pandas || any(|s| s.is_far) {
            refuse!(
                "the first line counts from 0, so it may be values or the header that pandas gives \
                 unnamed columns; replace it with names if it is a header, or put names above it \
                 if it is values"
            );
        }
        Ok((!is_mixed).then_some(Self::Row))
    }

    pub(super) fn notice(self) -> &'static str {
        match self {
            Self::Header => {
                "the line that counts from 0 is read as the header, as pandas writes it"
            }
            Self::Row => {
                "the first line is read as values; remove it if it is a header from pandas"
            }
        }
    }
}

/// How the numbers of a column compare with the one above them.
struct Style {
    has_floats: bool,
    has_integers: bool,
    /// Whether a fraction ends in 0, so that the writer would have put 0.0 for 0.
    keeps_zeros: bool,
    /// Whether the number above is further from the values than their whole range.
    is_far: bool,
}

impl Style {
    fn of<'c>(
        above: usize,
        cells: impl Iterator<Item = &'c [u8]>,
        spelling: &Spelling<'_>,
    ) -> Self {
        let (cells, values): (Vec<_>, Vec<_>) =
            cells.filter_map(|cell| Some((cell, spelling.number(cell)?))).unzip();
        let (low, high) = extremes(values.iter().copied());
        let distance = (low - above as f64).max(above as f64 - high);
        let has_exponent = |cell: &[u8]| cell.iter().any(u8::is_ascii_alphabetic);
        Self {
            has_floats: cells.iter().any(|cell| is_float(cell)),
            has_integers: cells.iter().any(|cell| !is_float(cell)),
            keeps_zeros: cells.iter().any(|c| is_float(c) && c.ends_with(b"0") && !has_exponent(c)),
            is_far: values.len() >= CONVINCING_ROWS && low < high && distance > high - low,
        }
    }
}

fn is_float(cell: &[u8]) -> bool {
    cell.first().is_some_and(|byte| !byte.is_ascii_alphabetic())
        && cell.iter().any(|byte| b".,eE".contains(byte))
}
