//! What a file holds, on its way to becoming a [`Table`](crate::Table).

use std::ops::Range;

use entrograph_core::Result;
use rayon::prelude::*;

use crate::Location;
use crate::message::refuse;
use crate::time::{Clock, DateStyle};

/// The most values that gaps, bins or grid points may add up to: 8 GB.
const MAX_VALUES: f64 = 1e9;

/// Refuses a table that would not fit in memory. `remedy` says how to make it smaller.
pub(crate) fn check_size(rows: f64, columns: usize, remedy: &str) -> Result<()> {
    if rows * columns.max(1) as f64 <= MAX_VALUES {
        return Ok(());
    }
    refuse!(
        "{rows:.3e} steps of {columns} variables exceed the limit of {MAX_VALUES:e} values; \
         {remedy}"
    )
}

/// What the cells of a column are, and so what its values mean.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Number,
    Date(DateStyle),
    /// Seconds since midnight.
    TimeOfDay,
    /// 1 to 12.
    MonthName,
    /// 1 for true, 0 for false, in any spelling of a mask.
    Flag,
    /// 1 for the word `true`, 0 for `false`.
    Truth,
    /// A hash of the text.
    Label,
    /// The values are not kept.
    Text,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Variable,
    Mask,
    Trial,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Column {
    /// Empty until a column without a header is given a name.
    pub name: String,
    pub kind: Kind,
    pub role: Role,
    pub values: Vec<f64>,
    /// The first bad cell. It is an error only if the column is used.
    pub problem: Option<String>,
    pub location: Option<Location>,
}

impl Column {
    pub(crate) fn new(name: impl Into<String>, values: Vec<f64>) -> Self {
        Self { name: name.into(), values, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        match &self.problem {
            Some(problem) => refuse!("{problem}"),
            None => Ok(()),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.problem.is_none() && self.values.iter().all(|value| value.is_nan())
    }

    fn with_values(&self, values: Vec<f64>) -> Self {
        Self { name: self.name.clone(), values, problem: self.problem.clone(), ..*self }
    }
}

/// Lengthens each column by its `value` in each of the `rows`, which have `width` items.
pub(crate) fn append_rows<T: Sync>(
    columns: &mut [Column],
    rows: &[T],
    width: usize,
    value: impl Fn(usize, &[T]) -> f64 + Sync,
) {
    /// So many columns share cache lines, of which those of so many rows stay in the cache.
    const GROUP: usize = 64;
    let append = |(group, columns): (usize, &mut [Column])| {
        for block in rows.chunks(width * GROUP.max(4096 / width)) {
            for (column, index) in columns.iter_mut().zip(GROUP * group..) {
                column.values.extend(block.chunks_exact(width).map(|row| value(index, row)));
            }
        }
    };
    match columns.len() > GROUP && rows.len() > 1 << 17 {
        true => columns.par_chunks_mut(GROUP).enumerate().for_each(append),
        false => columns.chunks_mut(GROUP).enumerate().for_each(append),
    }
}

/// The line of the file on which each row stands.
#[derive(Debug, Clone, Default)]
pub(crate) struct Lines {
    /// Row and line, wherever lines were skipped.
    jumps: Vec<(usize, usize)>,
}

impl Lines {
    pub(crate) fn push(&mut self, row: usize, line: usize) {
        if self.jumps.last().is_none_or(|&(last_row, last)| last + (row - last_row) != line) {
            self.jumps.push((row, line));
        }
    }

    pub(crate) fn append(&mut self, other: &Self, first_row: usize, first_line: usize) {
        other.jumps.iter().for_each(|(row, line)| self.push(first_row + row, first_line + line));
    }

    pub(crate) fn number(&self, row: usize) -> usize {
        let before = &self.jumps[..self.jumps.partition_point(|jump| jump.0 <= row)];
        before.last().map_or(row + 1, |(first_row, line)| line + row - first_row)
    }

    /// The lines of the given rows.
    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        let mut lines = Self::default();
        rows.iter().enumerate().for_each(|(new, &row)| lines.push(new, self.number(row)));
        lines
    }

    /// "line 7", or "row 6" for a file without lines.
    pub(crate) fn place(&self, row: usize) -> String {
        format!("{} {}", if self.jumps.is_empty() { "row" } else { "line" }, self.number(row))
    }
}

/// Columns of equal length, and the time of each row once that is known.
#[derive(Debug, Clone, Default)]
pub(crate) struct Record {
    pub columns: Vec<Column>,
    pub rows: usize,
    pub clock: Option<Clock>,
    /// One per row if there is a clock.
    pub stamps: Vec<f64>,
    pub lines: Lines,
    /// The rows before which the file has a row of empty cells.
    pub empty_rows: Vec<usize>,
    /// The missing-value marks that the file declares.
    pub marks: Vec<f64>,
}

impl Record {
    pub(crate) fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    pub(crate) fn with_role(&self, role: Role) -> Option<&Column> {
        self.columns.iter().find(|column| column.role == role)
    }

    /// The rows from the first to the last in which a variable has a value.
    pub(crate) fn span_of_values(&self) -> Option<Range<usize>> {
        let variables = || self.columns.iter().filter(|column| column.role == Role::Variable);
        let has_value = |&row: &usize| variables().any(|column| !column.values[row].is_nan());
        Some((0..self.rows).find(has_value)?..(0..self.rows).rfind(has_value)? + 1)
    }

    /// Rebuilds the stamps and each column in turn, so that only one is ever held twice.
    pub(crate) fn rearrange(&mut self, rows: usize, change: impl Fn(&mut Vec<f64>)) {
        let columns = self.columns.iter_mut().map(|column| &mut column.values);
        columns.chain([&mut self.stamps]).filter(|values| !values.is_empty()).for_each(change);
        (self.rows, self.lines) = (rows, Lines::default());
    }

    /// Keeps the given rows, in the given order.
    pub(crate) fn keep_rows(&mut self, rows: &[usize]) {
        self.rearrange(rows.len(), |values| *values = gather(values, rows));
    }

    pub(crate) fn keep_span(&mut self, rows: Range<usize>) {
        self.rearrange(rows.len(), |values| {
            values.truncate(rows.end);
            values.drain(..rows.start);
        });
    }

    /// Moves each row to its `slot` among `rows`, in place. Slots ascend; the other rows are gaps.
    pub(crate) fn spread(&mut self, rows: usize, slot: impl Fn(usize) -> usize) {
        self.rearrange(rows, |values| {
            let old_rows = values.len();
            values.resize(rows, f64::NAN);
            for row in (0..old_rows).rev() {
                let value = std::mem::replace(&mut values[row], f64::NAN);
                values[slot(row)] = value;
            }
        });
    }

    /// A copy of the given rows of a record with a clock.
    pub(crate) fn part(&self, rows: &[usize]) -> Self {
        Self {
            columns: self.columns.iter().map(|c| c.with_values(gather(&c.values, rows))).collect(),
            rows: rows.len(),
            clock: self.clock.clone(),
            stamps: gather(&self.stamps, rows),
            lines: self.lines.select(rows),
            ..Self::default()
        }
    }

    /// Adds the rows of a record with the same columns.
    pub(crate) fn append(&mut self, other: Self) {
        for (column, more) in self.columns.iter_mut().zip(other.columns) {
            column.values.extend(more.values);
            column.problem = column.problem.take().or(more.problem);
        }
        self.stamps.extend(other.stamps);
        self.rows += other.rows;
    }
}

fn gather(values: &[f64], rows: &[usize]) -> Vec<f64> {
    rows.iter().map(|&row| values[row]).collect()
}
