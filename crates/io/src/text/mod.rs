//! Delimited text, read in blocks so that the file is never in memory whole.

mod cell;
mod dialect;
mod digits;
mod header;
mod index;
mod layout;
mod numbered;
mod plain;
mod rows;
mod split;
mod year_table;

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use entrograph_core::Result;
use memchr::{memchr2, memchr2_iter};
use rayon::prelude::*;

use self::layout::{Layout, TEXT_PER_VALUE};
use self::rows::{Cells, Note, Rows};
use self::split::{LONGEST_QUOTE, Line, line_end_len, may_end_in_quote};
use crate::ReadParams;
use crate::formats::Reading;
use crate::marks::{self, declared_mark};
use crate::message::{counted, refuse, unreadable};
use crate::record::{Column, Kind, Record};

const BLOCK_BYTES: usize = 1 << 22;
const STRETCH_BYTES: usize = 1 << 17;
const LONGEST_LINE: usize = 1 << 26;

/// Reads text with any of the usual delimiters.
pub(crate) fn read(input: impl Read, reading: &mut Reading<'_>) -> Result<Record> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let size = reading.source.size().and_then(|size| size.try_into().ok());
    read_delimited(text, size.unwrap_or(0), &dialect::DELIMITERS, reading)
}

/// Reads UTF-8 text with one of the given delimiters. `size` is its likely length, or 0.
pub(crate) fn read_delimited(
    mut input: impl Read,
    size: usize,
    delimiters: &[u8],
    reading: &mut Reading<'_>,
) -> Result<Record> {
    let room = size.min(BLOCK_BYTES) + 1;
    let mut buffer = Vec::with_capacity(room);
    let mut is_last = fill(&mut input, &mut buffer)?;
    while !is_last && memchr2_iter(b'\n', b'\r', &buffer).nth(8).is_none() {
        is_last = fill(&mut input, &mut buffer)?;
    }
    if buffer.iter().take(1024).filter(|&&byte| byte < b'\t').count() > 4 {
        refuse!(
            "the file is not text, xlsx, npy or NetCDF; save it as one of these (text as UTF-8)"
        );
    }
    let (layout, first, mut at) = first_stretch(&buffer, is_last, delimiters, reading.params)?;
    let preamble = buffer[..layout.start.0].to_vec();
    let mut rows = Rows::new(&layout, layout.start.1);
    store(&mut rows, vec![first], &layout)?;
    if size > at {
        rows.reserve(1.1 * (size - at) as f64 / (at - layout.start.0) as f64);
    }
    let (mut waiting, mut next) = (Vec::new(), Vec::new());
    while !is_last {
        reading.control.check()?;
        let stretches: Vec<_> = stretches(&buffer[at..], false).collect();
        let used = at + stretches.iter().map(|stretch| stretch.len()).sum::<usize>();
        next.clear();
        next.reserve(room + STRETCH_BYTES + LONGEST_QUOTE);
        next.extend_from_slice(&buffer[used..]);
        let earlier = std::mem::take(&mut waiting);
        // While this block is parsed, the one before it is stored and the one after it is read.
        is_last = rayon::in_place_scope(|scope| {
            scope.spawn(|_| waiting = parse(&stretches, &layout));
            store(&mut rows, earlier, &layout)?;
            fill(&mut input, &mut next)
        })?;
        std::mem::swap(&mut buffer, &mut next);
        at = 0;
    }
    waiting.extend(parse(&Vec::from_iter(stretches(&buffer[at..], true)), &layout));
    store(&mut rows, waiting, &layout)?;
    finish(rows, &layout, &preamble, reading)
}

/// The layout, the rows of the first stretch, and where that ends.
fn first_stretch<'p>(
    head: &[u8],
    is_last: bool,
    delimiters: &[u8],
    params: &'p ReadParams,
) -> Result<(Layout<'p>, Rows, usize)> {
    let read_as = |layout: Layout<'p>| {
        let stretch = stretches(&head[layout.start.0..], is_last).next().unwrap_or_default();
        let (rows, end) = (Rows::parse(stretch, &layout), layout.start.0 + stretch.len());
        (layout, rows, end)
    };
    let guess = Layout::guess(head, delimiters, params).map(read_as);
    match guess.filter(|(layout, rows, _)| layout.is_confirmed(rows)) {
        Some(confirmed) => Ok(confirmed),
        None => Layout::find(head, delimiters, params).map(read_as),
    }
}

fn parse(stretches: &[&[u8]], layout: &Layout<'_>) -> Vec<Rows> {
    let parse = |stretch: &&[u8]| Rows::parse(stretch, layout);
    match stretches.len() {
        0..=1 => stretches.iter().map(parse).collect(),
        _ => stretches.par_iter().with_max_len(1).map(parse).collect(),
    }
}

/// Appends parsed stretches, and fails if a line among the rows is not one.
fn store(rows: &mut Rows, parsed: Vec<Rows>, layout: &Layout<'_>) -> Result<()> {
    parsed.into_iter().for_each(|stretch| rows.append(stretch));
    let stray = rows.notes.first().filter(|note| note.row < rows.rows);
    stray.map_or(Ok(()), |note| refuse_line(note, layout))
}

/// Appends a block, and says whether it was the last.
fn fill(input: &mut impl Read, buffer: &mut Vec<u8>) -> Result<bool> {
    if buffer.len() > LONGEST_LINE {
        refuse!("lines of many megabytes are not read; give one line for each time step");
    }
    let read = input.take(BLOCK_BYTES as u64).read_to_end(buffer).map_err(unreadable)?;
    Ok(read < BLOCK_BYTES)
}

/// Cuts the buffer between rows. Unless it is the last, its end waits for the next block.
fn stretches(mut rest: &[u8], is_last: bool) -> impl Iterator<Item = &[u8]> {
    let margin = if is_last { 0 } else { LONGEST_QUOTE };
    std::iter::from_fn(move || {
        let last = rest.len().min(STRETCH_BYTES).checked_sub(1)?;
        let line_end = memchr2(b'\n', b'\r', &rest[last..]).map_or(rest.len(), |i| last + i);
        // Only an open quote makes it necessary to walk from row to row.
        let mut end = match may_end_in_quote(&rest[..line_end]) {
            true => 0,
            false => line_end + line_end_len(&rest[line_end..]),
        };
        while end <= last {
            end += Line::first(&rest[end..]).len;
        }
        if end + margin > rest.len() { None } else { rest.split_off(..end) }
    })
}

fn refuse_line<T>(Note { line, text, width, .. }: &Note, layout: &Layout<'_>) -> Result<T> {
    if *width == layout.kinds.len() {
        refuse!(
            "line {line}: '{text}' stands among the rows but is not numbers; correct it, put # \
             before it, or name a missing-value mark with --missing"
        );
    }
    refuse!(
        "line {line}: '{text}' has {}, but the table has {}; correct it or put # before it",
        counted(*width, "cell"),
        counted(layout.kinds.len(), "column")
    )
}

fn finish(
    rows: Rows,
    layout: &Layout<'_>,
    preamble: &[u8],
    reading: &mut Reading<'_>,
) -> Result<Record> {
    let Rows { columns, rows, lines, mut empty_rows, notes, first_short_line, .. } = rows;
    empty_rows.retain(|&row| row < rows);
    let columns = columns.into_iter().enumerate().map(|(i, cells)| column(cells, i, rows, layout));
    let mut record =
        Record { columns: columns.collect(), rows, lines, empty_rows, ..Record::default() };
    let is_year_table = reading.params.time.is_none() && year_table::is_year_table(&record);
    record.marks = read_notes(&notes, is_year_table, layout, reading)?;
    record.marks.extend(preamble.split(|byte| b"\r\n".contains(byte)).filter_map(declared_mark));
    if layout.points_may_group {
        let marks: Vec<_> = marks::given(reading.params).chain(record.marks.clone()).collect();
        for (index, column) in record.columns.iter_mut().enumerate() {
            if column.kind == Kind::Number && column.problem.is_none() {
                let doubt = dialect::doubt_about_points(&column.values, &marks);
                let place = |doubt| format!("column {}: {doubt}", title(&column.name, index));
                column.problem = doubt.map(place);
            }
        }
    }
    if let Some(line) = first_short_line {
        let is_last_year = is_year_table && line == record.lines.number(rows - 1);
        if layout.delimiter == split::SPACES && !is_last_year {
            refuse!("line {line} has fewer cells than the others; write NaN for a missing value");
        }
        reading.notice(format!("short rows, the first on line {line}, end in missing values"));
    }
    if is_year_table {
        return year_table::unfold(&record, reading.source.stem());
    }
    layout.notices().for_each(|notice| reading.notice(notice));
    let is_bare = |column: &Column| column.name.is_empty() && column.kind == Kind::Number;
    if rows == 1 && record.columns.len() > 1 && record.columns.iter().all(is_bare) {
        reading.notice("the only row is read as one series".to_owned());
        let values: Vec<_> = record.columns.iter().map(|column| column.values[0]).collect();
        return Ok(Record {
            rows: values.len(),
            columns: vec![Column::new("", values)],
            ..Record::default()
        });
    }
    Ok(record)
}

/// Checks the lines below the table, and returns the missing-value marks that they declare.
fn read_notes(
    notes: &[Note],
    is_year_table: bool,
    layout: &Layout<'_>,
    reading: &mut Reading<'_>,
) -> Result<Vec<f64>> {
    let mut marks: Vec<_> =
        notes.iter().filter_map(|note| declared_mark(note.text.as_bytes())).collect();
    match notes.first() {
        // NOAA puts the mark on a line of its own below the last year.
        Some(note) if is_year_table && note.is_numeric && note.width == 1 => {
            marks.extend(layout.spelling.number(note.text.as_bytes()));
        }
        Some(note) if note.is_numeric => return refuse_line(note, layout),
        Some(Note { line, text, .. }) => {
            reading
                .notice(format!("skipped the notes below the table, from line {line}: '{text}'"));
        }
        None => {}
    }
    Ok(marks)
}

fn column(cells: Cells, index: usize, rows: usize, layout: &Layout<'_>) -> Column {
    let Cells { mut values, bad, first_bad } = cells;
    let is_mostly_text =
        bad > 0 && bad > TEXT_PER_VALUE * values.iter().filter(|value| !value.is_nan()).count();
    let kind = match layout.kinds[index] {
        Kind::Number | Kind::Text if layout.header.text_columns.contains(&index) => Kind::Text,
        Kind::Text if is_mostly_text => Kind::Text,
        Kind::Text => Kind::Number,
        other => other,
    };
    values.resize(if kind == Kind::Text { 0 } else { rows }, f64::NAN);
    let name = layout.header.names[index].clone();
    let title = title(&name, index);
    let expected = match kind {
        Kind::Number | Kind::Text => {
            "a finite number; correct it, name it with --missing, or choose other --columns"
        }
        Kind::Flag | Kind::Truth => "true or false; correct it",
        _ => "a valid time written like the others; correct it",
    };
    let problem = first_bad
        .map(|(line, cell)| format!("line {line}, column {title}: '{cell}' is not {expected}"));
    Column { kind, problem, ..Column::new(name, values) }
}

/// What messages call a column.
fn title(name: &str, index: usize) -> String {
    if name.is_empty() { (index + 1).to_string() } else { format!("'{name}'") }
}
