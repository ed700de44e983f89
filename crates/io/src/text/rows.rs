//! The rows of one stretch of a table. Stretches are parsed side by side and then appended.

use std::ops::Range;

use super::cell::{finite, is_wordy};
use super::layout::{Fit, Layout};
use super::plain::{Plain, WORD};
use super::split::{Line, SPACES, cells_of, is_comment, split};
use crate::message::excerpt;
use crate::record::{Kind, Lines};

const SUMMARY_WORDS: [&str; 8] = ["total", "totals", "sum", "mean", "average", "min", "max", "std"];

/// Only the first notes can matter.
const KEPT_NOTES: usize = 50;

#[derive(Debug, Clone, Default)]
pub(super) struct Cells {
    /// Shorter than the table if the last cells are missing, so that text takes no memory.
    pub values: Vec<f64>,
    pub bad: usize,
    /// The line and text of the first bad cell.
    pub first_bad: Option<(usize, String)>,
}

impl Cells {
    fn push(&mut self, row: usize, value: f64) {
        if self.values.len() < row {
            self.values.resize(row, f64::NAN);
        }
        self.values.push(value);
    }
}

/// A line that is not a row.
#[derive(Debug)]
pub(super) struct Note {
    /// The number of rows above it.
    pub row: usize,
    pub line: usize,
    pub text: String,
    pub width: usize,
    /// Whether it would be a row if it had the right number of cells.
    pub is_numeric: bool,
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    pub columns: Vec<Cells>,
    pub rows: usize,
    /// The number of the next line.
    pub line: usize,
    pub lines: Lines,
    pub empty_rows: Vec<usize>,
    pub notes: Vec<Note>,
    pub first_short_line: Option<usize>,
    /// Whether each line of the stretch is [`Plain`], a comment or all gaps.
    pub are_plain: bool,
}

impl Rows {
    pub(super) fn new(layout: &Layout<'_>, line: usize) -> Self {
        let columns = vec![Cells::default(); layout.kinds.len()];
        Self { columns, line, are_plain: true, ..Self::default() }
    }

    /// Parses whole lines, which are counted from 0.
    pub(super) fn parse(bytes: &[u8], layout: &Layout<'_>) -> Self {
        let (mut rows, plain) = (Self::new(layout, 0), Plain::read(bytes, layout));
        let (mut cells, mut values, mut at) = (Vec::new(), Vec::new(), 0);
        while at < bytes.len() {
            let (run, end) = plain.run(at);
            if !run.is_empty() {
                rows.add_run(&plain, run, bytes, layout);
                at = end;
                continue;
            }
            let line = Line::first(&bytes[at..]);
            if is_comment(line.text) {
                rows.add_comment(line.text, &mut values, layout);
            } else {
                split(line.text, layout.delimiter, &mut cells);
                rows.are_plain &= cells.iter().all(|cell| layout.spelling.is_missing(cell));
                rows.add_line(line.text, &cells, &mut values, layout);
            }
            (at, rows.line) = (at + line.len, rows.line + line.height);
        }
        rows
    }

    fn add_run(&mut self, plain: &Plain, run: Range<usize>, bytes: &[u8], layout: &Layout<'_>) {
        for (index, column) in self.columns.iter_mut().enumerate() {
            let values = plain.values(index, run.clone());
            if layout.kinds[index] != Kind::Text {
                column.values.resize(self.rows, f64::NAN);
                column.values.extend_from_slice(values);
                continue;
            }
            column.bad += values.iter().filter(|&&value| value == WORD).count();
            if column.first_bad.is_none()
                && let Some(first) = values.iter().position(|&value| value == WORD)
            {
                let line = Line::first(&bytes[plain.start(run.start + first)..]);
                let word =
                    cells_of(line.text, layout.delimiter).get(index).map(|cell| excerpt(cell));
                column.first_bad = Some((self.line + first, word.unwrap_or_default()));
            }
        }
        self.lines.push(self.rows, self.line);
        (self.rows, self.line) = (self.rows + run.len(), self.line + run.len());
    }

    /// Keeps the place of a row that starts with `#`. Either that is part of a label, or the row
    /// was struck out and counts as an empty one.
    fn add_comment(&mut self, text: &[u8], values: &mut Vec<Option<f64>>, layout: &Layout<'_>) {
        let Some(rest) = text.trim_ascii_start().strip_prefix(b"#") else { return };
        let cells = cells_of(rest, layout.delimiter);
        let fit = layout.fit(&cells);
        if cells.len() != layout.kinds.len() || fit.good == 0 || fit.bad > 0 {
            return;
        }
        let is_spaced = rest.starts_with(b" ");
        match layout.kinds[0] {
            Kind::Text | Kind::Label if is_spaced => {}
            Kind::Text | Kind::Label => {
                self.add_line(text, &cells_of(text, layout.delimiter), values, layout);
            }
            // Such as `# 2020`.
            _ if is_spaced && cells.len() == 1 => {}
            _ => self.empty_rows.push(self.rows),
        }
    }

    fn add_line(
        &mut self,
        text: &[u8],
        cells: &[&[u8]],
        values: &mut Vec<Option<f64>>,
        layout: &Layout<'_>,
    ) {
        let width = layout.kinds.len();
        let mut fit = Fit::default();
        values.clear();
        for (&kind, cell) in layout.kinds.iter().zip(cells) {
            let value = layout.spelling.value(kind, cell);
            fit.add(kind, cell, value);
            values.push(value);
        }
        let is_long = cells.iter().skip(width).any(|cell| !cell.is_empty());
        let is_short = cells.len() < width;
        if fit.good + fit.bad + fit.marked == 0 && !is_long {
            // A blank line is an empty cell only if there is one column.
            let is_row = !is_short && (width > 1 || !text.starts_with(b" "));
            return self.empty_rows.extend(is_row.then_some(self.rows));
        }
        if fit.bad > 0 && is_repeated_header(text, cells, layout) {
            return;
        }
        // Between spaces there is no telling which cell is absent.
        let can_pad = layout.delimiter != SPACES || layout.is_year_table;
        let is_ragged = is_long || (is_short && !(can_pad && cells.len() > 1 && fit.bad == 0));
        if is_ragged || (fit.bad > 0 && is_prose(cells, values, &fit, layout)) {
            let is_numeric = fit.good > fit.bad && values[0].is_some();
            return self.add_note(text, cells.len(), is_numeric);
        }
        if is_short {
            self.first_short_line.get_or_insert(self.line);
        }
        self.add_row(cells, values);
    }

    fn add_row(&mut self, cells: &[&[u8]], values: &[Option<f64>]) {
        for ((column, value), cell) in self.columns.iter_mut().zip(values).zip(cells) {
            match value {
                Some(value) if value.is_nan() => {}
                Some(value) => column.push(self.rows, *value),
                None => {
                    column.bad += 1;
                    column.first_bad.get_or_insert_with(|| (self.line, excerpt(cell)));
                }
            }
        }
        self.lines.push(self.rows, self.line);
        self.rows += 1;
    }

    fn add_note(&mut self, text: &[u8], width: usize, is_numeric: bool) {
        if self.notes.len() < KEPT_NOTES {
            let (row, line, text) = (self.rows, self.line, excerpt(text));
            self.notes.push(Note { row, line, text, width, is_numeric });
        }
    }

    /// Makes room for `factor` times the rows so far, so that the columns need not move as they grow.
    pub(super) fn reserve(&mut self, factor: f64) {
        for column in self.columns.iter_mut().filter(|column| !column.values.is_empty()) {
            // Without the room, they grow step by step.
            _ = column.values.try_reserve_exact((factor * self.rows as f64) as usize);
        }
    }

    /// Adds the stretch that follows.
    pub(super) fn append(&mut self, next: Self) {
        let (rows, line) = (self.rows, self.line);
        for (column, more) in self.columns.iter_mut().zip(next.columns) {
            if rows == 0 {
                column.values = more.values;
            } else if !more.values.is_empty() {
                column.values.resize(rows, f64::NAN);
                column.values.extend(more.values);
            }
            column.bad += more.bad;
            if column.first_bad.is_none() {
                column.first_bad = more.first_bad.map(|(at, cell)| (line + at, cell));
            }
        }
        self.lines.append(&next.lines, rows, line);
        self.empty_rows.extend(next.empty_rows.iter().map(|row| rows + row));
        let moved = |note: Note| Note { row: rows + note.row, line: line + note.line, ..note };
        self.notes.extend(next.notes.into_iter().map(moved));
        self.first_short_line = self.first_short_line.or(next.first_short_line.map(|at| line + at));
        (self.rows, self.line) = (rows + next.rows, line + next.line);
    }
}

fn is_repeated_header(text: &[u8], cells: &[&[u8]], layout: &Layout<'_>) -> bool {
    // Files that were joined end to end keep their byte-order marks.
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii();
    let names = layout.header.names.iter().map(|name| name.as_bytes());
    names.eq(cells.iter().copied()) || layout.above.iter().take(200).any(|l| l.trim_ascii() == text)
}

/// Tells a note or a row of totals from a row with a bad cell.
fn is_prose(cells: &[&[u8]], values: &[Option<f64>], fit: &Fit, layout: &Layout<'_>) -> bool {
    let first = cells[0];
    // Such as `Source: NOAA`.
    let is_remark = first.contains(&b':') && is_wordy(first);
    let is_summary = SUMMARY_WORDS.iter().any(|word| first.eq_ignore_ascii_case(word.as_bytes()));
    let is_undated =
        matches!(layout.kinds[0], Kind::Date(_)) && !first.iter().any(u8::is_ascii_digit);
    let is_sentence =
        first.split(|&byte| byte == b' ').filter(|word| finite(word).is_none()).count() > 2;
    values[0].is_none()
        && (is_wordy(first) || is_sentence)
        && (fit.bad > fit.good || is_remark || is_summary || is_undated)
}
