//! Results as tables, CSV and JSON.

mod series;
mod sheet;
mod text;
mod view;

use std::io::{self, Write};

use entrograph::io::TimeAxis;
use serde::Serialize;
use serde_json::Value as Json;

pub(crate) use series::SeriesTable;
pub(crate) use sheet::Sheet;

pub(crate) use view::View;

/// Writes one line of JSON.
pub(crate) fn write_json(out: &mut dyn Write, result: &impl Serialize) -> io::Result<()> {
    // The serialiser writes token by token, which is slow through a trait object.
    let mut out = io::BufWriter::new(out);
    serde_json::to_writer(&mut out, result)?;
    writeln!(out)?;
    out.flush()
}

/// Writes a message to standard error. If that is closed, there is nobody to tell.
pub(crate) fn tell(kind: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{kind}: {}", text::printable(message));
}

/// The time of a step: a number if it is one, and otherwise text.
pub(crate) fn time_cell(time: &TimeAxis, step: usize) -> Json {
    let label = time.label(step);
    label.parse().map_or(Json::String(label), Json::Number)
}
