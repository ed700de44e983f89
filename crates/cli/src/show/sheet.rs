//! A table of cells, made from records.

use std::io::{self, Write};

use entrograph::analysis::Record;
use entrograph::io::{Cell, CsvWriter};
use serde_json::Value as Json;

/// Rows under named columns. A row may be shorter than the header; the rest of it is empty.
#[derive(Default)]
pub(crate) struct Sheet {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<Json>>,
}

impl Sheet {
    pub(crate) fn headed(names: &[&str]) -> Self {
        Self { header: names.iter().map(|&name| name.to_owned()).collect(), rows: Vec::new() }
    }

    /// Adds a row of the record's single values. A nested one is named like `interval.low`.
    pub(crate) fn push<'a>(&mut self, fields: impl IntoIterator<Item = (&'a String, &'a Json)>) {
        let mut row = Vec::with_capacity(self.header.len());
        for (name, value) in fields {
            self.set(&mut row, name, value);
        }
        self.rows.push(row);
    }

    /// Keeps these columns, in this order, as far as they exist.
    pub(crate) fn select(mut self, names: &[&str]) -> Self {
        let kept: Vec<_> = names.iter().filter_map(|name| self.find(name)).collect();
        self.keep(&kept);
        self
    }

    /// Moves the column `name` to just after `anchor`, or drops it if there is no such column.
    pub(super) fn move_after(&mut self, name: &str, anchor: &str) {
        let Some(moved) = self.find(name) else { return };
        let anchor = self.find(anchor);
        let others = (0..self.header.len()).filter(|&index| index != moved);
        let order =
            others.flat_map(|index| [Some(index), (Some(index) == anchor).then_some(moved)]);
        self.keep(&order.flatten().collect::<Vec<_>>());
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|column| column == name)
    }

    pub(super) fn column(&self, index: usize) -> impl Iterator<Item = &Json> {
        self.rows.iter().map(move |row| row.get(index).unwrap_or(&Json::Null))
    }

    /// Takes a column out.
    pub(super) fn take(&mut self, name: &str) -> Option<Vec<Json>> {
        let index = self.find(name)?;
        self.header.remove(index);
        let take =
            |row: &mut Vec<Json>| if index < row.len() { row.remove(index) } else { Json::Null };
        Some(self.rows.iter_mut().map(take).collect())
    }

    /// Takes out those of the named columns whose cells agree, and returns their values.
    pub(super) fn take_constant(&mut self, names: &[String]) -> Record {
        let mut constant = Record::new();
        for name in names {
            let Some(index) = self.find(name) else { continue };
            let mut cells = self.column(index).filter(|cell| !cell.is_null());
            let first = cells.next().cloned().unwrap_or_default();
            let agree = cells.all(|cell| *cell == first);
            drop(cells);
            if agree {
                self.take(name);
                constant.insert(name.clone(), first);
            }
        }
        constant
    }

    pub(crate) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = CsvWriter::new(out);
        csv.row(&self.header)?;
        for row in &self.rows {
            csv.row((0..self.header.len()).map(|index| match row.get(index) {
                Some(Json::String(text)) => Cell::Text(text),
                Some(Json::Bool(flag)) => Cell::Text(if *flag { "true" } else { "false" }),
                cell => cell.and_then(Json::as_f64).into(),
            }))?;
        }
        csv.finish()
    }

    fn keep(&mut self, columns: &[usize]) {
        self.header = columns.iter().map(|&index| self.header[index].clone()).collect();
        for row in &mut self.rows {
            *row = columns
                .iter()
                .map(|&i| row.get_mut(i).map(Json::take).unwrap_or_default())
                .collect();
        }
    }

    fn set(&mut self, row: &mut Vec<Json>, name: &str, value: &Json) {
        match value {
            Json::Array(_) => {}
            Json::Object(fields) => {
                for (inner, value) in fields {
                    self.set(row, &format!("{name}.{inner}"), value);
                }
            }
            _ => {
                let index = self.find(name).unwrap_or_else(|| {
                    self.header.push(name.to_owned());
                    self.header.len() - 1
                });
                row.resize(row.len().max(index + 1), Json::Null);
                row[index] = value.clone();
            }
        }
    }
}

impl FromIterator<Record> for Sheet {
    fn from_iter<I: IntoIterator<Item = Record>>(records: I) -> Self {
        let mut sheet = Self::default();
        records.into_iter().for_each(|record| sheet.push(&record));
        sheet
    }
}
