//! Workbooks. A sheet is laid out as freely as a text file, so it is read as one.

use std::fmt::Write;
use std::io::{Cursor, Read};

use calamine::{Data, Range, Reader, SheetVisible, open_workbook_auto_from_rs};
use entrograph_core::{Result, find_column};

use super::{Reading, read_all};
use crate::message::{listed, refuse, unreadable};
use crate::record::Record;
use crate::text::read_delimited;
use crate::time::{Calendar, Clock, DAY, Scale};
use crate::{Decimal, ReadParams};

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
    let text = as_text(&best.2, decimal_mark(&best.2, reading.params));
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

/// The mark of the numbers that are stored as text. The others must be written with the same, or
/// 1.234 beside `1,5` would be a thousand and more.
fn decimal_mark(sheet: &Range<Data>, params: &ReadParams) -> Decimal {
    let has_comma = |(_, _, cell): (_, _, &Data)| {
        let Data::String(text) = cell else { return false };
        text.trim().split_once(',').is_some_and(|(whole, fraction)| {
            let is_whole = |part: &str| part.replace('.', "").parse::<i64>().is_ok();
            is_whole(whole) && fraction.parse::<u64>().is_ok() && fraction.len() != 3
        })
    };
    let found = || if sheet.cells().any(has_comma) { Decimal::Comma } else { Decimal::Point };
    params.decimal.unwrap_or_else(found)
}

/// Tab-separated text whose line numbers are the sheet's row numbers.
fn as_text(sheet: &Range<Data>, decimal: Decimal) -> String {
    let mut text = "\n".repeat(sheet.start().map_or(0, |(row, _)| row as usize));
    for row in sheet.rows() {
        for cell in row {
            write_cell(&mut text, cell, decimal).expect("writing to a string cannot fail");
            text.push('\t');
        }
        text.pop();
        text.push('\n');
    }
    text
}

fn write_cell(text: &mut String, cell: &Data, decimal: Decimal) -> std::fmt::Result {
    match cell {
        Data::String(words) if words.starts_with('#') => {
            write!(text, "{}", words.replace(char::is_control, " "))
        }
        Data::String(words) => {
            write!(text, "\"{}\"", words.replace(char::is_control, " ").replace('"', "\"\""))
        }
        Data::DateTime(time) if time.is_duration() || (0.0..1.0).contains(&time.as_f64()) => {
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
        // Spreadsheets show no date before 1900, but pandas writes them.
        Data::DateTime(date) if date.as_f64() < 0.0 => {
            let is_1904 = date.to_ymd_hms_milli().0 == 1904;
            let days = date.as_f64() - if is_1904 { 24_107.0 } else { 25_569.0 };
            let stamp = (days * DAY).round();
            write!(
                text,
                "{}",
                Clock::new("", Scale::Seconds(Calendar::Gregorian)).label(stamp, Some(1.0))
            )
        }
        Data::Float(number) if decimal == Decimal::Comma => {
            text.write_str(&number.to_string().replace('.', ","))
        }
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, second, ms) = date.to_ymd_hms_milli();
            write!(text, "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{ms:03}")
        }
        other => write!(text, "{other}"),
    }
}
