//! The names of the columns, from the lines above the first row.

use std::collections::HashSet;

use super::split::{SPACES, cells_of, is_comment};
use crate::record::Kind;
use crate::time::is_time_name;

/// How many lines of names, groups and units a header may have.
const TALLEST: usize = 4;

const UNITS: [&str; 25] = [
    "-", "unit", "units", "m", "mm", "cm", "km", "s", "ms", "kg", "g", "k", "c", "degc", "deg c",
    "pa", "hpa", "mb", "mv", "uv", "nt", "hz", "bpm", "ppm", "utc",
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
    pub(super) fn find(above: &[&[u8]], delimiter: u8, kinds: &[Kind]) -> Self {
        let plain = above.iter().rev().filter(|line| !is_comment(line)).take(TALLEST);
        let rows: Vec<_> = plain.map_while(|line| names_in(line, delimiter, kinds)).collect();
        let formats = rows.iter().find(|row| row.iter().all(|cell| is_field_format(cell)));
        let is_text = |&column: &usize| formats.is_some_and(|row| row[column].ends_with('s'));
        let text_columns = (0..kinds.len()).filter(is_text).collect();
        // Of equally good rows, the last of this order is the nearest to the table.
        let best = rows.iter().enumerate().rev().max_by_key(|(_, row)| merit(row));
        match best {
            Some((index, names)) => Self { names: names.clone(), height: index + 1, text_columns },
            None => {
                let names = above.last().and_then(|line| commented_names(line, delimiter, kinds));
                let names = names.unwrap_or_else(|| vec![String::new(); kinds.len()]);
                Self { names, ..Self::default() }
            }
        }
    }
}

/// The line's cells, if there is one for each column.
fn names_in(line: &[u8], delimiter: u8, kinds: &[Kind]) -> Option<Vec<String>> {
    let width = kinds.len();
    let mut names: Vec<_> = cells_of(line, delimiter).into_iter().map(name).collect();
    if delimiter == SPACES && names.len() > width {
        // Aligned names may hold single spaces.
        let line = String::from_utf8_lossy(line).replace('\t', "  ");
        let parts = line.split("  ").map(|part| name(part.as_bytes()));
        names = parts.filter(|name| !name.is_empty()).collect();
    }
    if names.len() + 1 == width
        && (width > 2 || line.starts_with(b"\"") || kinds[0] != Kind::Number)
    {
        // A time of day may share the date's name, and R gives its row names none.
        let time_of_day = kinds.iter().position(|&kind| kind == Kind::TimeOfDay);
        let is_short = delimiter != SPACES && kinds[width - 1] == Kind::Text;
        let unnamed = time_of_day.unwrap_or(if is_short { width - 1 } else { 0 });
        names.insert(unnamed, String::new());
    }
    if delimiter != SPACES && names.len() > width {
        names.truncate(width);
    }
    let named = names.iter().filter(|name| !name.is_empty()).count();
    (names.len() == width && (named > 1 || (named == 1 && width <= 2))).then_some(names)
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
