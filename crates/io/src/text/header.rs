//! The names of the columns, from the lines above the first row.

use std::collections::HashSet;

use entrograph_core::Result;

use super::cell::is_wordy;
use super::split::{SPACES, cells_of, is_comment};
use crate::message::{excerpt, refuse};
use crate::record::Kind;
use crate::time::is_time_name;

/// How many lines of names, groups and units a header may have.
const TALLEST: usize = 4;

const UNITS: [&str; 33] = [
    "celsius", "kelvin", "millibar", "mbar", "percent", "ft", "deg", "sec", "-", "unit", "units",
    "m", "mm", "cm", "km", "s", "ms", "kg", "g", "k", "c", "degc", "deg c", "pa", "hpa", "mb",
    "mv", "uv", "nt", "hz", "bpm", "ppm", "utc",
];

#[derive(Debug, Default)]
pub(super) struct Header {
    /// One per column; empty strings if the file has no header.
    pub names: Vec<String>,
    /// How many lines that are no comments it takes.
    pub height: usize,
    /// The columns that a USGS row of field formats (`5s`, `14n`) declares to be text.
    pub text_columns: Vec<usize>,
}

impl Header {
    /// Finds the header among the lines `above` the table, none of which is blank.
    pub(super) fn find(above: &[&[u8]], delimiter: u8, kinds: &[Kind]) -> Result<Self> {
        let plain = above.iter().rev().filter(|line| !is_comment(line)).take(TALLEST);
        let rows: Vec<_> = plain.map_while(|line| names_in(line, delimiter, kinds)).collect();
        let formats = rows.iter().find(|row| row.iter().all(|cell| is_field_format(cell)));
        let is_text = |&column: &usize| formats.is_some_and(|row| row[column].ends_with('s'));
        let text_columns = (0..kinds.len()).filter(is_text).collect();
        // Of equally good rows, the last of this order is the nearest to the table.
        let best = rows.iter().enumerate().rev().max_by_key(|(_, row)| merit(row));
        match best {
            Some((index, names)) => {
                Ok(Self { names: names.clone(), height: index + 1, text_columns })
            }
            None => {
                if let Some(line) = above.last().filter(|line| !is_comment(line)) {
                    check_no_short_header(line, delimiter, kinds.len())?;
                }
                let names = above.last().and_then(|line| commented_names(line, delimiter, kinds));
                let names = names.unwrap_or_else(|| vec![String::new(); kinds.len()]);
                Ok(Self { names, ..Self::default() })
            }
        }
    }
}

/// The line's cells, if there is one for each column.
pub(super) fn names_in(line: &[u8], delimiter: u8, kinds: &[Kind]) -> Option<Vec<String>> {
    let width = kinds.len();
    let mut names: Vec<_> = cells_of(line, delimiter).into_iter().map(name).collect();
    if delimiter == SPACES && names.len() > width {
        // Aligned names may hold single spaces.
        let line = String::from_utf8_lossy(line).replace('\t', "  ");
        let parts = line.split("  ").map(|part| name(part.as_bytes()));
        names = parts.filter(|name| !name.is_empty()).collect();
    }
    if names.len() + 1 == width
        && let Some(unnamed) = unnamed_column(line, delimiter, kinds)
    {
        names.insert(unnamed, String::new());
    }
    if delimiter != SPACES && names.len() > width {
        names.truncate(width);
    }
    let named = names.iter().filter(|name| !name.is_empty()).count();
    (names.len() == width && (named > 1 || (named == 1 && width <= 2))).then_some(names)
}

/// The column that a header with one name too few leaves out, if that is plain.
fn unnamed_column(line: &[u8], delimiter: u8, kinds: &[Kind]) -> Option<usize> {
    let last = kinds.len() - 1;
    // R gives its row names no name, and a time of day may share that of the date.
    let has_row_names = line.starts_with(b"\"") || kinds[0] != Kind::Number;
    let time_of_day = kinds.iter().position(|&kind| kind == Kind::TimeOfDay);
    time_of_day
        .or((delimiter != SPACES && kinds[last] == Kind::Text).then_some(last))
        .or(has_row_names.then_some(0))
}

/// Refuses a line of names that are too few, as when decimal commas split every number in two.
fn check_no_short_header(line: &[u8], delimiter: u8, width: usize) -> Result<()> {
    let cells = cells_of(line, delimiter);
    let is_name = |cell: &&[u8]| is_wordy(cell) && !cell.contains(&b' ');
    if delimiter != SPACES && (2..width).contains(&cells.len()) && cells.iter().all(is_name) {
        refuse!(
            "the header '{}' has {} names, but the rows have {width} cells; name every column, \
             and use semicolons between numbers with decimal commas",
            excerpt(line),
            cells.len()
        );
    }
    Ok(())
}

/// The header as NumPy writes it: `# x y z`.
fn commented_names(line: &[u8], delimiter: u8, kinds: &[Kind]) -> Option<Vec<String>> {
    let [b'#' | b'%', rest @ ..] = line.trim_ascii() else { return None };
    let delimiter = if kinds.len() == 1 { SPACES } else { delimiter };
    let fits = |delimiter: &u8| cells_of(rest, *delimiter).len() == kinds.len();
    names_in(rest, [delimiter, b',', SPACES].into_iter().find(fits)?, kinds)
}

fn name(cell: &[u8]) -> String {
    let text = String::from_utf8_lossy(cell).replace("\"\"", "\"").replace(char::is_control, " ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Names differ from each other; groups and units repeat or are left empty.
fn merit(row: &[String]) -> usize {
    let is_name = |cell: &&String| !cell.is_empty() && !is_unit(cell);
    let distinct: HashSet<_> = row.iter().filter(is_name).collect();
    distinct.len() + usize::from(row.iter().any(|cell| is_time_name(cell)))
}

fn is_unit(cell: &str) -> bool {
    cell.starts_with(['(', '[', '°', '%', 'µ'])
        || is_field_format(cell)
        || (cell.len() <= 6 && cell.contains('/'))
        || UNITS.contains(&cell.to_lowercase().as_str())
}

pub(super) fn is_field_format(cell: &str) -> bool {
    cell.strip_suffix(['s', 'n', 'd']).is_some_and(|width| width.parse::<u8>().is_ok())
}
