//! A sheet as a table for people.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use serde_json::Value as Json;

use super::Sheet;
use crate::study::PLACE;

/// More fields than this, of only a few series, are shown one below the other.
const MOST_ACROSS: usize = 10;

const FLOOR_NOTE: &str = "<= marks a floor: no draw of the null reached the value, so more draws \
                          could give a smaller p-value.";

/// A number to about four digits.
fn number(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        1e-3..100.0 => format!("{value:.4}"),
        100.0..1e12 if value.fract() == 0.0 => value.to_string(),
        100.0..1e7 => format!("{value:.1}"),
        _ => format!("{value:.2e}"),
    }
}

/// Text in which nothing can act on a terminal.
pub(super) fn printable(text: &str) -> String {
    let visible = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    if text.contains(char::is_control) { text.chars().map(visible).collect() } else { text.into() }
}

pub(super) fn cell(value: &Json) -> String {
    match value {
        Json::Null => "-".to_owned(),
        Json::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Json::String(text) => printable(text),
        Json::Number(n) if n.is_f64() => n.as_f64().map(number).unwrap_or_default(),
        other => other.to_string(),
    }
}

impl Sheet {
    /// Writes the table. Reasons become footnotes, and a p-value at its floor gets a mark.
    pub(super) fn write_text(mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut notes = self.footnote_reasons();
        if self.mark_floors() {
            notes.push(FLOOR_NOTE.to_owned());
        }
        let mut columns: Vec<Vec<String>> = Vec::new();
        let mut numeric = Vec::new();
        for (index, name) in self.header.iter().enumerate() {
            // Times are labels, which must not be rounded.
            let is_time = PLACE.contains(&name.as_str());
            let show = |value: &Json| {
                if is_time && value.is_number() { value.to_string() } else { cell(value) }
            };
            columns.push([name.clone()].into_iter().chain(self.column(index).map(show)).collect());
            numeric.push(name == "p_value" || !self.column(index).any(Json::is_string));
        }
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        if self.header[0] == "column"
            && columns.len() > MOST_ACROSS
            && self.rows.len() < MOST_ACROSS / 2
        {
            numeric = (0..=self.rows.len()).map(|index| index > 0).collect();
            table.add_rows(columns);
        } else {
            table.add_rows(
                (0..=self.rows.len())
                    .map(|row| columns.iter().map(|c| &c[row]).collect::<Vec<_>>()),
            );
        }
        for (column, numeric) in table.column_iter_mut().zip(numeric) {
            column.set_padding((0, 2));
            column.set_cell_alignment(if numeric {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
        }
        writeln!(out, "{}", table.trim_fmt())?;
        if !notes.is_empty() {
            writeln!(out, "\n{}", notes.join("\n"))?;
        }
        Ok(())
    }

    /// Replaces every column of reasons by one of footnote numbers, and returns the footnotes.
    fn footnote_reasons(&mut self) -> Vec<String> {
        let names: Vec<_> =
            self.header.iter().filter(|name| name.ends_with("reason")).cloned().collect();
        let mut reasons: Vec<String> = Vec::new();
        let mut marks = vec![String::new(); self.rows.len()];
        for column in names.iter().filter_map(|name| self.take(name)) {
            for (mark, reason) in marks.iter_mut().zip(column).filter(|(_, cell)| cell.is_string())
            {
                let reason = cell(&reason);
                let index =
                    reasons.iter().position(|known| *known == reason).unwrap_or_else(|| {
                        reasons.push(reason);
                        reasons.len() - 1
                    });
                *mark += &format!("[{}]", index + 1);
            }
        }
        if !reasons.is_empty() {
            for (row, mark) in self.rows.iter_mut().zip(marks) {
                row.resize(self.header.len(), Json::Null);
                row.push(mark.into());
            }
            self.header.push("note".to_owned());
        }
        reasons.iter().zip(1..).map(|(reason, number)| format!("[{number}] {reason}")).collect()
    }

    /// Folds the column `at_floor` into the p-values. Returns whether any is at its floor.
    fn mark_floors(&mut self) -> bool {
        let (Some(floors), Some(index)) = (self.take("at_floor"), self.find("p_value")) else {
            return false;
        };
        for (row, _) in self.rows.iter_mut().zip(&floors).filter(|(_, floor)| **floor == true) {
            row[index] = format!("<={}", cell(&row[index])).into();
        }
        floors.contains(&Json::Bool(true))
    }
}
