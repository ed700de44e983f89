//! Series as output, written without a copy.

use std::io::{self, Write};

use anyhow::Result;
use entrograph::io::{Cell, CsvWriter, TimeAxis};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::job::{Format, Job};

/// Named series of equal length on one time axis.
pub(crate) struct SeriesTable<'a> {
    pub(crate) time: &'a TimeAxis,
    pub(crate) columns: Vec<(String, &'a [f64])>,
}

impl SeriesTable<'_> {
    /// Writes CSV, which every command can read, unless JSON is asked for.
    pub(crate) fn show(&self, job: &Job<'_>) -> Result<()> {
        job.write(|out| match job.format {
            Format::Json => super::write_json(out, self),
            _ => self.write_csv(out),
        })
    }

    pub(crate) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = CsvWriter::new(out);
        let timed = self.time.is_from_file();
        let names = self.columns.iter().map(|(name, _)| name.as_str());
        csv.row(timed.then(|| self.time.name()).into_iter().chain(names))?;
        for step in 0..self.time.len() {
            let label = timed.then(|| self.time.label(step));
            let values = self.columns.iter().map(|(_, values)| Cell::Number(values[step]));
            csv.row(label.iter().map(Cell::from).chain(values))?;
        }
        csv.finish()
    }
}

/// An object with a list for each column, in which a gap is null.
impl Serialize for SeriesTable<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if self.time.is_from_file() {
            let times = (0..self.time.len()).map(|step| super::time_cell(self.time, step));
            map.serialize_entry(self.time.name(), &times.collect::<Vec<_>>())?;
        }
        self.columns.iter().try_for_each(|(name, values)| map.serialize_entry(name, values))?;
        map.end()
    }
}
