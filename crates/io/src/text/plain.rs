//! The lines that hold just what their columns promise, read column by column.

use std::ops::Range;

use entrograph_numerics::simd;

use super::digits::short_number;
use super::index::Index;
use super::layout::Layout;
use crate::Decimal;
use crate::record::Kind;
use crate::time::FixedDates;

/// The value of a word in a column of text. No number that is read is infinite.
pub(super) const WORD: f64 = f64::INFINITY;

/// The value of a cell that needs a closer look.
const ODD: f64 = f64::NEG_INFINITY;

/// The values of the lines of a stretch that have one cell for each column.
pub(super) struct Plain {
    index: Index,
    /// Column after column.
    values: Vec<f64>,
    /// Whether a line has a value and no odd cell.
    is_plain: Vec<bool>,
}

impl Plain {
    pub(super) fn read(bytes: &[u8], layout: &Layout<'_>) -> Self {
        let index = Index::new(bytes, layout.delimiter, layout.kinds.len(), simd::level());
        let count = index.lines.len();
        let mut values = Vec::with_capacity(count * layout.kinds.len());
        // The least value of each line, gaps aside.
        let mut least = vec![WORD; count];
        for (column, &kind) in layout.kinds.iter().enumerate() {
            read_column(bytes, index.cells(column), kind, layout, &mut values);
            for (least, &value) in least.iter_mut().zip(&values[column * count..]) {
                let counts = value < *least && (kind != Kind::Label || value == ODD);
                *least = if counts { value } else { *least };
            }
        }
        Self { index, values, is_plain: least.iter().map(|least| least.is_finite()).collect() }
    }

    /// The plain lines that follow each other from the byte `start` on, and the byte after them.
    pub(super) fn run(&self, start: usize) -> (Range<usize>, usize) {
        let lines = &self.index.lines;
        let first = lines.partition_point(|line| (line.start as usize) < start);
        let (mut next, mut end) = (first, start);
        while lines.get(next).is_some_and(|line| line.start as usize == end) && self.is_plain[next]
        {
            (next, end) = (next + 1, lines[next].end as usize);
        }
        (first..next, end)
    }

    pub(super) fn values(&self, column: usize, lines: Range<usize>) -> &[f64] {
        &self.values[column * self.is_plain.len()..][lines]
    }

    /// The byte at which a line starts.
    pub(super) fn start(&self, line: usize) -> usize {
        self.index.lines[line].start as usize
    }
}

fn read_column(
    bytes: &[u8],
    cells: impl Iterator<Item = Range<usize>>,
    kind: Kind,
    layout: &Layout<'_>,
    values: &mut Vec<f64>,
) {
    let cells = cells.map(|cell| bare(bytes, cell));
    let other = |cell: Range<usize>| other_cell(&bytes[cell], kind, layout).unwrap_or(ODD);
    match kind {
        Kind::Number => {
            let mark = if layout.spelling.decimal == Decimal::Point { b'.' } else { b',' };
            values.extend(cells.map(|cell| {
                short_number(bytes, cell.clone(), mark).unwrap_or_else(|| other(cell))
            }));
        }
        Kind::Date(style) => {
            let mut dates = FixedDates::new(style);
            values.extend(
                cells.map(|cell| dates.stamp(&bytes[cell.clone()]).unwrap_or_else(|| other(cell))),
            );
        }
        _ => {
            // Labels and flags mostly repeat the one above.
            let mut last = (&b""[..], f64::NAN);
            values.extend(cells.map(|cell| {
                if bytes[cell.clone()] != *last.0 {
                    last = (&bytes[cell.clone()], other(cell));
                }
                last.1
            }));
        }
    }
}

/// The cell without a carriage return after it, and without a space before it or its quotes.
#[inline(always)]
fn bare(bytes: &[u8], Range { start, mut end }: Range<usize>) -> Range<usize> {
    let mut cell = &bytes[start..end];
    if let [rest @ .., b'\r'] = cell {
        (cell, end) = (rest, end - 1);
    }
    match cell {
        [b'"', .., b'"'] => start + 1..end - 1,
        [b' ', ..] => start + 1..end,
        _ => start..end,
    }
}

/// A cell of any other form, unless it could change how its line is split or the layout is judged.
#[inline(never)]
fn other_cell(cell: &[u8], kind: Kind, layout: &Layout<'_>) -> Option<f64> {
    let (cell, spelling) = (cell.trim_ascii(), &layout.spelling);
    if cell.is_empty() {
        return Some(f64::NAN);
    }
    if kind == Kind::Number
        && let Some(number) = spelling.plain_number(cell)
    {
        return Some(number);
    }
    let may_be_comment = matches!(cell, [b'#' | b'%' | b'/' | b'`', ..]);
    let is_word = cell[0].is_ascii_alphabetic();
    match kind {
        _ if may_be_comment || cell.contains(&b'"') => None,
        Kind::Text if is_word && !spelling.is_missing(cell) => Some(WORD),
        Kind::Number | Kind::Text => spelling.value(kind, cell).filter(|value| value.is_nan()),
        _ => spelling.value(kind, cell),
    }
}
