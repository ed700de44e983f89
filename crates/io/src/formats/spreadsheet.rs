//! Workbooks. A sheet is laid out as freely as a text file, so it is read as one.

use std::fmt::Write;
use std::io::{Cursor, Read};

use calamine::{Data, Range, Reader, SheetVisible, open_workbook_auto_from_rs};
use entrograph_core::{Result, find_column};

use super::{Reading, read_all};
use crate::message::{listed, refuse, unreadable};
use crate::record::Record;
use crate::text::read_delimited;

pub(super) fn read(input: impl Read, reading: &mut Reading<'_>) -> Result<Record> {
    let bytes = read_all(input)?;
    let Ok(mut workbook) = open_workbook_auto_from_rs(Cursor::new(&bytes[..])) else {
        refuse!(
            "this is an archive, or a damaged or encrypted workbook; unpack it or save it again"
        )
    };
    let names = workbook.sheet_names();
    let candidates: Vec<_> = match &reading.params.sheet {
        Some(wanted) => match find_column(&names, wanted) {
            Ok(index) => vec![index],
            Err(_) => refuse!("there is no sheet '{wanted}'; the sheets are {}", listed(&names)),
        },
        None => {
            let sheets = workbook.sheets_metadata().iter().enumerate();
            sheets
                .filter(|(_, sheet)| sheet.visible == SheetVisible::Visible)
                .map(|(i, _)| i)
                .collect()
        }
    };
    // A cover sheet may hold a date or a version number, but no column of numbers.
    let mut best = (0, 0, Range::empty());
    for index in candidates {
        reading.control.check()?;
        let sheet = workbook.worksheet_range(&names[index]).map_err(unreadable)?;
        let rows = sheet.rows().filter(|row| row.iter().any(is_number)).take(ENOUGH_ROWS).count();
        if rows > best.0 || best.2.is_empty() {
            best = (rows, index, sheet);
        }
        if rows == ENOUGH_ROWS {
            break;
        }
    }
    if names.len() > 1 && reading.params.sheet.is_none() {
        reading.notice(format!(
            "read the sheet '{}' of {}; --sheet chooses another",
            names[best.1],
            listed(&names)
        ));
    }
    let text = as_text(&best.2);
    read_delimited(text.as_bytes(), text.len(), b"\t", reading)
}

/// A sheet with this many rows of numbers holds data.
const ENOUGH_ROWS: usize = 10;

fn is_number(cell: &Data) -> bool {
    match cell {
        Data::Int(_) | Data::Float(_) => true,
        Data::String(text) => text.trim().parse::<f64>().is_ok(),
        _ => false,
    }
}

/// Tab-separated text whose line numbers are the sheet's row numbers.
fn as_text(sheet: &Range<Data>) -> String {
    let mut text = "\n".repeat(sheet.start().map_or(0, |(row, _)| row as usize));
    for row in sheet.rows() {
        for cell in row {
            write_cell(&mut text, cell).expect("writing to a string cannot fail");
            text.push('\t');
        }
        text.pop();
        text.push('\n');
    }
    text
}

fn write_cell(text: &mut String, cell: &Data) -> std::fmt::Result {
    match cell {
        Data::String(words) if words.starts_with('#') => {
            write!(text, "{}", words.replace(char::is_control, " "))
        }
        Data::String(words) => {
            write!(text, "\"{}\"", words.replace(char::is_control, " ").replace('"', "\"\""))
        }
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let ms = (time.as_f64() * 86_400_000.0).round() as i64;
            write!(
                text,
                "{}:{:02}:{:02}.{:03}",
                ms / 3_600_000,
                ms / 60_000 % 60,
                ms / 1000 % 60,
                ms % 1000
            )
        }
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, second, ms) = date.to_ymd_hms_milli();
            write!(text, "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{ms:03}")
        }
        other => write!(text, "{other}"),
    }
}
