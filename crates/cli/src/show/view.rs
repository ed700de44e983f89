//! What a command shows when JSON is not asked for.

use std::io::{self, Write};

use entrograph::analysis::{Unused, scan_of};
use serde_json::Value as Json;

use super::Sheet;
use super::text::{cell, printable};
use crate::options::Options;
use crate::study::Study;

/// The fields that say whose result a row is.
const KEYS: [&str; 6] = ["time", "start", "end", "column", "latitude", "longitude"];

/// A title, one row per result, the rows of the results' scans, and remarks.
#[derive(Default)]
pub(crate) struct View {
    title: String,
    /// Columns that move into the title if all rows agree on them.
    settings: Vec<String>,
    summary: Sheet,
    scan: Sheet,
    /// For each row of the scan, its row of the summary.
    owners: Vec<usize>,
    remarks: Vec<String>,
}

impl View {
    pub(crate) fn new(title: impl Into<String>, summary: Sheet) -> Self {
        Self { title: title.into(), summary, ..Self::default() }
    }

    /// A view of any results of an analysis with these options. The first list of records in a
    /// result is its scan.
    pub(crate) fn of(
        title: impl Into<String>,
        study: &Study,
        options: &Options,
        with_scans: bool,
    ) -> Self {
        let mut view = Self::new(title, Sheet::default());
        view.settings = options
            .fields()
            .chain(["unit", "surrogate_method", "tail", "q"])
            .map(str::to_owned)
            .collect();
        for (owner, result) in study.results().enumerate() {
            let params = result.get("params").and_then(Json::as_object).into_iter().flatten();
            let params = params.filter(|(name, _)| {
                options.fields().any(|field| field == *name) && !result.contains_key(*name)
            });
            view.summary.push(result.iter().filter(|(name, _)| *name != "params").chain(params));
            for row in scan_of(&result).filter(|_| with_scans) {
                let keys = result.iter().filter(|(name, _)| KEYS.contains(&name.as_str()));
                view.scan.push(keys.chain(row));
                view.owners.push(owner);
            }
        }
        view
    }

    /// Shows the column `name` only beside the column `anchor`.
    pub(crate) fn beside(mut self, anchor: &str, name: &str) -> Self {
        self.summary.move_after(name, anchor);
        self
    }

    /// Adds a line below the tables.
    pub(crate) fn remark(mut self, remark: impl Into<String>) -> Self {
        self.remarks.push(remark.into());
        self
    }

    pub(crate) fn write_text(mut self, out: &mut dyn Write) -> io::Result<()> {
        let settings = self.summary.take_constant(&self.settings);
        let matters = |(name, value): &(&String, &Json)| {
            let is_off = value.is_null() || **value == false || (*name == "seed" && **value == 0);
            !is_off && Unused::under(name, &settings).is_none()
        };
        let settings: Vec<_> = settings.iter().filter(matters).map(setting).collect();
        write!(out, "{}", printable(&self.title))?;
        if !settings.is_empty() {
            write!(out, " ({})", settings.join(", "))?;
        }
        writeln!(out)?;
        for sheet in [self.summary, self.scan] {
            if !sheet.rows.is_empty() {
                writeln!(out)?;
                sheet.write_text(out)?;
            }
        }
        if !self.remarks.is_empty() {
            writeln!(out)?;
        }
        self.remarks.iter().try_for_each(|remark| writeln!(out, "{}", printable(remark)))
    }

    /// Writes one tidy table: a row for each row of a scan, beside the fields of its result.
    pub(crate) fn write_csv(mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.scan.rows.is_empty() {
            return self.summary.write_csv(out);
        }
        for key in KEYS {
            self.scan.take(key);
        }
        let rename = |name: &String| match self.scan.find(name) {
            Some(_) => format!("overall_{name}"),
            None => name.clone(),
        };
        let header =
            self.summary.header.iter().map(rename).chain(self.scan.header.clone()).collect();
        let mut joined = Sheet { header, rows: Vec::new() };
        let mut scan = self.owners.into_iter().zip(self.scan.rows).peekable();
        for (index, mut row) in self.summary.rows.into_iter().enumerate() {
            row.resize(self.summary.header.len(), Json::Null);
            let before = joined.rows.len();
            while let Some((_, tail)) = scan.next_if(|(owner, _)| *owner == index) {
                joined.rows.push([row.clone(), tail].concat());
            }
            if joined.rows.len() == before {
                joined.rows.push(row);
            }
        }
        joined.write_csv(out)
    }
}

fn setting((name, value): (&String, &Json)) -> String {
    /// Longer numbers were computed, not typed, and are rounded.
    const TYPED: usize = 8;
    match value {
        Json::Bool(_) => name.clone(),
        Json::Number(number) if number.to_string().len() <= TYPED => format!("{name} {number}"),
        _ => format!("{name} {}", cell(value)),
    }
}
