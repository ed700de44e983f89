//! A first line of numbers, which may be names: years, station numbers, wavelengths, or the `0`,
//! `0,1` and so on that pandas gives unnamed columns.

use entrograph_core::Result;

use super::cell::Spelling;
use crate::marks::{extremes, is_customary};
use crate::message::{excerpt, refuse};
use crate::record::Kind;
use crate::time::is_year;

/// Fewer values than this show their range only roughly.
pub(super) const CONVINCING_ROWS: usize = 10;

/// So many numbers do not count upwards by chance.
const CONVINCING_COLUMNS: usize = 6;

/// A line that counts from 0 is a row if one row in this many would read the same.
const USUAL: f64 = 30.0;

/// What a line that might be names is taken for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Numbered {
    Header,
    /// Values, most likely.
    Row,
    /// Values, beyond doubt.
    Values,
}

impl Numbered {
    /// Judges a line by the rows `below`. `None` if nothing makes it suspect; once there are
    /// [`CONVINCING_ROWS`], no further row would.
    pub(super) fn judge(
        cells: &[&[u8]],
        below: &[Vec<&[u8]>],
        kinds: &[Kind],
        spelling: &Spelling<'_>,
    ) -> Result<Option<Self>> {
        let Some(line) = Suspect::new(cells, below, kinds, spelling) else { return Ok(None) };
        let verdict = match line.counts_from() {
            Some(0.0) => line.as_from_pandas(),
            _ if !line.is_suspect() => return Ok(None),
            _ => line.as_labels(),
        };
        if verdict.is_none() {
            refuse!(
                "the first line, '{}', may be values or names, such as years, stations or the \
                 numbers that pandas gives unnamed columns; give --header yes or --header no",
                excerpt(&cells.join(&b' '))
            );
        }
        Ok(verdict)
    }

    pub(super) fn notice(self) -> Option<&'static str> {
        match self {
            Self::Header => {
                Some("the first line of numbers is read as names; --header no keeps it")
            }
            Self::Row => {
                Some("the first line is read as values; if it is names, give --header yes")
            }
            Self::Values => None,
        }
    }
}

/// The numbers of a line, each beside its column.
struct Suspect {
    heads: Vec<Head>,
    /// Whether the first cell is empty, above a full column.
    has_corner: bool,
    /// Whether the numbers of the next row rise or fall in equal steps.
    next_is_scale: bool,
}

impl Suspect {
    /// `None` if the line cannot be names: it holds a time, a gap, a mark or one number twice.
    fn new(
        cells: &[&[u8]],
        below: &[Vec<&[u8]>],
        kinds: &[Kind],
        spelling: &Spelling<'_>,
    ) -> Option<Self> {
        let (mut heads, mut has_corner) = (Vec::new(), false);
        for (index, (&cell, &kind)) in cells.iter().zip(kinds).enumerate() {
            let column = below.iter().map(|row| row[index]);
            match (kind, spelling.value(kind, cell)) {
                (Kind::Number, Some(value)) if !value.is_nan() && !is_customary(value) => {
                    heads.push(Head::new(cell, value, column, spelling));
                }
                _ if index == 0 && cell.is_empty() => {
                    has_corner = column.take(CONVINCING_ROWS).all(|cell| !cell.is_empty());
                }
                (Kind::Text, _) => {}
                _ => return None,
            }
        }
        let mut values: Vec<_> = heads.iter().map(|head| head.value).collect();
        values.sort_by(f64::total_cmp);
        let next: Vec<_> = below.first()?.iter().filter_map(|cell| spelling.number(cell)).collect();
        let are_distinct = !values.is_empty() && values.is_sorted_by(|a, b| a < b);
        are_distinct.then(|| Self { heads, has_corner, next_is_scale: is_scale(&next) })
    }

    fn all(&self, test: impl Fn(&Head) -> bool) -> bool {
        self.heads.iter().all(test)
    }

    fn any(&self, test: impl Fn(&Head) -> bool) -> bool {
        self.heads.iter().any(test)
    }

    /// The first number, if all are whole and each is one more than the last.
    fn counts_from(&self) -> Option<f64> {
        let counts = self.heads.windows(2).all(|pair| pair[1].value == pair[0].value + 1.0);
        (counts && self.all(|head| head.is_whole)).then_some(self.heads[0].value)
    }

    fn is_scale(&self) -> bool {
        is_scale(&self.heads.iter().map(|head| head.value).collect::<Vec<_>>())
    }

    /// Whether the numbers lie far from their columns. The first may be 0 above a column of times.
    fn is_far(&self) -> bool {
        let names = &self.heads[usize::from(self.heads.len() > 3)..];
        names.iter().all(|head| head.is_far) && (names.len() > 1 || names[0].is_whole)
    }

    /// Whether whole numbers stand above columns that have none.
    fn is_unlike(&self) -> bool {
        self.all(|head| head.is_whole && head.has_floats && !head.has_integers)
    }

    fn is_suspect(&self) -> bool {
        self.is_far() || self.is_scale() || (self.heads.len() > 1 && self.is_unlike())
    }

    /// The verdict on `0,1,2`; `None` if there is none.
    fn as_from_pandas(&self) -> Option<Numbered> {
        // pandas gives every float a point, so it never mixes 3 and 2.5 in a column.
        let is_mixed = self.any(|head| head.has_floats && head.has_integers);
        let has_floats = !is_mixed && self.any(|head| head.has_floats);
        let chance: f64 = self.heads.iter().map(|head| head.share).product();
        if self.has_corner
            || self.heads.len() >= CONVINCING_COLUMNS
            || (self.heads.len() > 2 && self.is_unlike())
            || (self.heads.len() > 1 && self.is_far())
            || (has_floats && self.any(|head| head.is_far || head.keeps_zeros))
        {
            return Some(Numbered::Header);
        }
        match self.any(|head| head.is_far) || has_floats {
            true => None,
            false if is_mixed || self.heads[0].starts_count => Some(Numbered::Values),
            false => (USUAL * chance >= 1.0).then_some(Numbered::Row),
        }
    }

    /// The verdict on other numbers; `None` if there is none.
    fn as_labels(&self) -> Option<Numbered> {
        let is_other_writer = self.is_unlike() && self.any(|head| head.keeps_zeros);
        let is_far = self.all(|head| head.is_far);
        let is_ordered = self.heads.len() >= CONVINCING_COLUMNS
            && (self.heads.is_sorted_by_key(|head| head.value)
                || self.heads.is_sorted_by_key(|head| -head.value));
        let signs = [self.has_corner, self.is_scale(), self.is_unlike(), is_ordered];
        if is_far && signs.contains(&true) {
            return Some(Numbered::Header);
        }
        // Short scales arise by chance, unless they are years.
        let is_telling = is_ordered || self.all(|head| head.is_whole && is_year(head.value));
        let is_open = self.is_far()
            || (is_other_writer && self.heads.len() > 1)
            || (self.is_scale() && (self.is_unlike() || (is_telling && !self.next_is_scale)));
        (!is_open).then_some(Numbered::Values)
    }
}

/// How a number compares with those below it.
struct Head {
    value: f64,
    is_whole: bool,
    has_floats: bool,
    has_integers: bool,
    /// Whether a fraction ends in 0, so that the writer would have put 0.0 for 0.
    keeps_zeros: bool,
    /// Whether it is further from the values than their whole range.
    is_far: bool,
    /// Whether the column goes on from it in equal steps.
    starts_count: bool,
    /// The share of the values that equal it.
    share: f64,
}

impl Head {
    fn new<'c>(
        cell: &[u8],
        value: f64,
        below: impl Iterator<Item = &'c [u8]>,
        spelling: &Spelling<'_>,
    ) -> Self {
        let (cells, values): (Vec<_>, Vec<_>) =
            below.filter_map(|cell| Some((cell, spelling.number(cell)?))).unzip();
        let (low, high) = extremes(values.iter().copied());
        let margin = if values.len() < CONVINCING_ROWS { 20.0 } else { 1.0 };
        let has_exponent = |cell: &[u8]| cell.iter().any(u8::is_ascii_alphabetic);
        let step = values.first().map_or(0.0, |first| first - value);
        let starts_count = step != 0.0 && values.windows(2).all(|pair| pair[1] - pair[0] == step);
        Self {
            value,
            is_whole: !is_float(cell),
            has_floats: cells.iter().any(|cell| is_float(cell)),
            has_integers: cells.iter().any(|cell| !is_float(cell)),
            keeps_zeros: cells.iter().any(|c| is_float(c) && c.ends_with(b"0") && !has_exponent(c)),
            is_far: low < high && (low - value).max(value - high) > margin * (high - low),
            starts_count,
            share: values.iter().filter(|&&other| other == value).count() as f64
                / values.len() as f64,
        }
    }
}

/// Whether three or more numbers rise or fall in equal steps.
fn is_scale(values: &[f64]) -> bool {
    let step = |pair: &[f64]| pair[1] - pair[0];
    values.len() > 2 && values.windows(2).all(|pair| (step(pair) / step(values) - 1.0).abs() < 0.01)
}

fn is_float(cell: &[u8]) -> bool {
    cell.iter().any(|byte| b".,eE".contains(byte))
}
