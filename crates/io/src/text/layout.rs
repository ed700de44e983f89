//! Where the table starts among titles, prose and comments, and what its columns hold.

use entrograph_core::{Result, find_column};

use super::cell::{Spelling, finite, is_wordy};
use super::dialect;
use super::header::{Header, is_field_format, names_in};
use super::numbered::{CONVINCING_ROWS, Numbered};
use super::rows::{Cells, Rows};
use super::split::{Line, cells_of, is_comment};
use crate::message::{counted, excerpt, refuse};
use crate::record::Kind;
use crate::time::{DAY, are_local_days, is_time_name, is_year, parse_date};
use crate::{Decimal, HasHeader, ReadParams};

/// The layout is judged from this many lines that are no comments, or from fewer if they are long.
const SAMPLE_LINES: usize = 2000;
const SAMPLE_BYTES: usize = 1 << 17;
const FEWEST_LINES: usize = 20;

/// A first guess is made from this many lines.
const GLANCE_LINES: usize = 12;

/// A column is text if it has more than this many words for each value. Otherwise the words are
/// bad cells.
pub(super) const TEXT_PER_VALUE: usize = 3;

#[derive(Debug)]
pub(super) struct Layout<'a> {
    pub delimiter: u8,
    pub spelling: Spelling<'a>,
    /// Whether points are read as decimal marks only for want of evidence.
    pub points_may_group: bool,
    pub kinds: Vec<Kind>,
    pub header: Header,
    /// The lines above the table, some of which may return on each page.
    pub above: Vec<Vec<u8>>,
    /// The byte and the line, from 1, at which the first row starts.
    pub start: (usize, usize),
    /// Whether the rows look like a year and its twelve months, so that the last may be short.
    pub is_year_table: bool,
    numbered: Option<Numbered>,
    /// Whether more rows of the same kind could change the verdict.
    is_open: bool,
}

/// A line of the sample that is not blank.
struct Sampled<'a> {
    text: &'a [u8],
    start: (usize, usize),
}

/// How well the cells of a line suit the columns.
#[derive(Debug, Default)]
pub(super) struct Fit {
    pub good: usize,
    pub bad: usize,
    /// Cells that say that they are missing, unlike empty ones.
    pub marked: usize,
}

impl Fit {
    /// Counts a cell, given its [value](Spelling::value).
    pub(super) fn add(&mut self, kind: Kind, cell: &[u8], value: Option<f64>) {
        match (kind, value) {
            (Kind::Text, Some(value)) if !value.is_nan() => self.good += 1,
            (Kind::Text | Kind::Label, _) => {}
            (_, None) => self.bad += 1,
            (_, Some(value)) if value.is_nan() => self.marked += usize::from(!cell.is_empty()),
            _ => self.good += 1,
        }
    }
}

impl<'a> Layout<'a> {
    pub(super) fn find(head: &[u8], delimiters: &[u8], params: &'a ReadParams) -> Result<Self> {
        Self::judge(&sample(head, SAMPLE_LINES), delimiters, params)
    }

    /// What the first few lines suggest. Judging a line costs twenty times as much as reading it,
    /// so this replaces [`find`](Self::find) wherever the rows [confirm](Self::is_confirmed) it.
    pub(super) fn guess(head: &[u8], delimiters: &[u8], params: &'a ReadParams) -> Option<Self> {
        Self::judge(&sample(head, GLANCE_LINES), delimiters, params).ok().filter(|l| !l.is_open)
    }

    /// Whether the first stretch, read by a guess, holds nothing that speaks for another layout.
    pub(super) fn is_confirmed(&self, rows: &Rows) -> bool {
        let is_daily = |pair: &[f64]| (pair[1] - pair[0]) % DAY == 0.0;
        let confirms = |(kind, cells): (&Kind, &Cells)| match (kind, &cells.first_bad) {
            // The first word of a column that was empty so far may be a date.
            (Kind::Text, Some((line, _))) => *line < GLANCE_LINES / 2,
            // A change to summer time may show that the rows are local days.
            (Kind::Date(style), _) => {
                let mut steps = cells.values.windows(2).map(is_daily);
                let first = cells.values.first_chunk::<2>().filter(|[a, b]| (a + b).is_finite());
                !style.is_local && (first.is_some_and(|p| !is_daily(p)) || steps.all(|day| day))
            }
            _ => true,
        };
        rows.are_plain
            && rows.rows >= FEWEST_LINES
            && self.kinds.iter().zip(&rows.columns).all(confirms)
    }

    fn judge(sample: &[Sampled<'_>], delimiters: &[u8], params: &'a ReadParams) -> Result<Self> {
        let plain: Vec<_> = sample.iter().map(|l| l.text).filter(|l| !is_comment(l)).collect();
        let Some((delimiter, width)) = dialect::delimiter(&plain, delimiters, params)? else {
            match plain.last() {
                Some(line) => refuse!(
                    "no rows of numbers were found (one line reads '{}'); give a table whose \
                     columns are separated by commas, semicolons, tabs or spaces",
                    excerpt(line)
                ),
                None => refuse!("the file holds no data"),
            }
        };
        let rows = plain.iter().map(|line| cells_of(line, delimiter));
        let rows: Vec<_> = rows.filter(|cells| cells.len() == width).collect();
        let spelling = dialect::spelling(rows.iter().flatten().copied(), delimiter, params)?;
        let mut kinds = column_kinds(&rows, width, &spelling);
        mark_local_days(&mut kinds, &rows);
        let is_dated = |cells: &&Vec<&[u8]>| finite(cells[0]).is_some_and(is_year);
        let is_year_table = width >= 13 && 2 * rows.iter().filter(is_dated).count() >= rows.len();
        // A workbook, which has only one delimiter, knows its numbers.
        let points_may_group = delimiters.len() > 1
            && spelling.decimal == Decimal::Point
            && dialect::points_may_group(rows.iter().flatten().copied(), params);
        let (header, above) = Default::default();
        let mut layout = Self {
            delimiter,
            spelling,
            points_may_group,
            kinds,
            header,
            above,
            start: (0, 1),
            is_year_table,
            numbered: None,
            is_open: false,
        };
        let Some(mut first) = layout.first_row(sample) else {
            refuse!("no row of numbers was found; check that all rows have the same columns")
        };
        let last_above = sample[..first].iter().rfind(|line| !is_comment(line.text));
        if last_above.is_none_or(|line| names_in(line.text, delimiter, &layout.kinds).is_none()) {
            let below = sample[first + 1..].iter().filter(|line| !is_comment(line.text)).count();
            if layout.starts_with_names(&sample[first..], params.header)? {
                let comments = sample[first + 1..].iter().take_while(|l| is_comment(l.text));
                first += 1 + comments.count();
            }
            layout.is_open = layout.numbered.is_some() || below < CONVINCING_ROWS;
        }
        // Only 2,05 shows that two columns of whole numbers are one with decimal commas.
        layout.is_open |= delimiter == b','
            && layout.kinds == [Kind::Number; 2]
            && !plain[plain.len() - 1].contains(&b'.');
        let above: Vec<_> = sample[..first].iter().map(|line| line.text).collect();
        layout.header = Header::find(&above, delimiter, &layout.kinds)?;
        layout.above = above.iter().filter(|line| !is_comment(line)).map(|l| l.to_vec()).collect();
        let Some(row) = sample.get(first) else { refuse!("the file holds only a header") };
        layout.start = row.start;
        layout.read_text_as(Kind::Flag, params.mask.as_deref());
        layout.read_text_as(Kind::Label, params.trial.as_deref());
        Ok(layout)
    }

    /// What to say of the header and the lines above it.
    pub(super) fn notices(&self) -> impl Iterator<Item = String> {
        let skipped = self.above.len() - self.header.height;
        let skipped =
            (skipped > 0).then(|| format!("skipped {} above the table", counted(skipped, "line")));
        skipped.into_iter().chain(self.numbered.and_then(Numbered::notice).map(str::to_owned))
    }

    /// Whether the first of these lines, which passes for a row and has no header above it, is one.
    fn starts_with_names(
        &mut self,
        lines: &[Sampled<'_>],
        given: Option<HasHeader>,
    ) -> Result<bool> {
        if let Some(given) = given {
            return Ok(given == HasHeader::Yes);
        }
        let rows = lines.iter().filter(|line| !is_comment(line.text));
        let mut rows = rows.map(|line| cells_of(line.text, self.delimiter));
        let is_full = |cells: &Vec<&[u8]>| cells.len() == self.kinds.len();
        if let Some(first) = rows.next().filter(is_full) {
            let below: Vec<_> = rows.filter(is_full).collect();
            self.numbered = Numbered::judge(&first, &below, &self.kinds, &self.spelling)?;
        }
        Ok(self.numbered == Some(Numbered::Header))
    }

    fn read_text_as(&mut self, kind: Kind, name: Option<&str>) {
        let column = name.and_then(|name| find_column(&self.header.names, name).ok());
        if let Some(column) = column.filter(|&column| self.kinds[column] != Kind::Number) {
            self.kinds[column] = kind;
        }
    }

    pub(super) fn fit(&self, cells: &[&[u8]]) -> Fit {
        let mut fit = Fit::default();
        for (&kind, cell) in self.kinds.iter().zip(cells) {
            fit.add(kind, cell, self.spelling.value(kind, cell));
        }
        fit
    }

    /// The first flawless row, or the first of the flawed rows right above it: those must be
    /// reported, not skipped.
    fn first_row(&self, sample: &[Sampled<'_>]) -> Option<usize> {
        let rows = sample.iter().enumerate().filter(|(_, line)| !is_comment(line.text));
        let rows: Vec<_> = rows.map(|(i, line)| (i, cells_of(line.text, self.delimiter))).collect();
        let full = |cells: &[&[u8]]| (cells.len() == self.kinds.len()).then(|| self.fit(cells));
        let first_with =
            |test: fn(Fit) -> bool| rows.iter().position(|r| full(&r.1).is_some_and(test));
        let mut first = first_with(|fit| fit.good > 0 && fit.bad == 0)
            .or_else(|| first_with(|fit| fit.good > 0))?;
        let is_header =
            |cells: &[&[u8]]| full(cells).is_some_and(|fit| fit.good == 0 && fit.bad > 0);
        let is_flawed = |index: usize| {
            self.is_flawed_row(&rows[index].1, index > 0 && is_header(&rows[index - 1].1))
        };
        // A row of words is no header if a row that starts with a value stands above it.
        let table = (0..first).rev().take_while(|&index| full(&rows[index].1).is_some());
        let has_value = |&index: &usize| self.fit(&rows[index].1[..1]).good > 0;
        first = table.filter(|index| has_value(index) && is_flawed(*index)).last().unwrap_or(first);
        while first > 0 && is_flawed(first - 1) {
            first -= 1;
        }
        Some(rows[first].0)
    }

    fn is_flawed_row(&self, cells: &[&[u8]], is_below_header: bool) -> bool {
        let Fit { good, bad, marked } = self.fit(cells);
        if cells.len() != self.kinds.len() {
            // Above a year-by-month table stand its first and last year.
            let is_count = cells.len() == 1 || self.is_year_table;
            return good > 0 && bad == 0 && (is_below_header || !is_count);
        }
        let has_words = cells.iter().any(|cell| is_wordy(cell));
        match (good, bad) {
            // A row of dashes stands for units.
            (0, 0) if cells.iter().all(|cell| cell == b"-") => false,
            (0, 0) => is_below_header || !has_words || marked == cells.len(),
            (0, _)
                if cells.len() > 1
                    && cells.iter().all(|cell| str::from_utf8(cell).is_ok_and(is_field_format)) =>
            {
                false
            }
            (0, _) => {
                is_below_header && (!has_words || cells.iter().any(|cell| holds_fraction(cell)))
            }
            (_, 0) => true,
            // Some names are numbers, as in `date,500,850`.
            _ if is_time_name(&String::from_utf8_lossy(cells[0])) => false,
            _ => is_below_header || !has_words || (good > bad && !is_wordy(cells[0])),
        }
    }
}

fn holds_fraction(cell: &[u8]) -> bool {
    cell.split(|&byte| byte == b' ').any(|word| word.contains(&b'.') && finite(word).is_some())
}

fn mark_local_days(kinds: &mut [Kind], rows: &[Vec<&[u8]>]) {
    for (column, kind) in kinds.iter_mut().enumerate() {
        if let Kind::Date(style) = kind {
            let dates: Vec<_> = rows.iter().filter_map(|cells| parse_date(cells[column])).collect();
            style.is_local = are_local_days(&dates);
        }
    }
}

fn sample(head: &[u8], most: usize) -> Vec<Sampled<'_>> {
    let (mut sample, mut at, mut number) = (Vec::new(), 0, 1);
    let (mut lines, mut bytes) = (0, 0);
    while at < head.len() && lines < most && (bytes < SAMPLE_BYTES || lines < FEWEST_LINES) {
        let line = Line::first(&head[at..]);
        if !line.text.iter().all(|byte| b",;| \t".contains(byte)) {
            sample.push(Sampled { text: line.text, start: (at, number) });
            if !is_comment(line.text) {
                (lines, bytes) = (lines + 1, bytes + line.len);
            }
        }
        (at, number) = (at + line.len, number + line.height);
    }
    sample
}

/// The commonest kind of cell in each column, over the rows that hold more than words.
fn column_kinds(rows: &[Vec<&[u8]>], width: usize, spelling: &Spelling<'_>) -> Vec<Kind> {
    let mut tallies: Vec<Vec<(Kind, usize)>> = vec![Vec::new(); width];
    for cells in rows {
        let kinds: Vec<_> = cells.iter().map(|cell| spelling.kind(cell)).collect();
        if kinds.iter().flatten().all(|kind| matches!(kind, Kind::Text | Kind::MonthName)) {
            continue;
        }
        for (tally, kind) in tallies.iter_mut().zip(kinds) {
            match (tally.iter_mut().find(|(seen, _)| Some(*seen) == kind), kind) {
                (Some((_, count)), _) => *count += 1,
                (None, kind) => tally.extend(kind.map(|kind| (kind, 1))),
            }
        }
    }
    let commonest = |tally: Vec<(Kind, usize)>| {
        let weight = |&(kind, count): &(Kind, usize)| match kind {
            Kind::Text => (count, false),
            _ => (TEXT_PER_VALUE * count, true),
        };
        let best = tally.into_iter().max_by_key(weight);
        best.map_or(Kind::Text, |(kind, _)| kind)
    };
    tallies.into_iter().map(commonest).collect()
}
