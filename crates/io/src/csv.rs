use std::io::{self, Write};

use entrograph_core::spreadsheet_text;

/// One cell of a CSV file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    /// Text, such as a name, which a spreadsheet must not run as a formula.
    Text(&'a str),
    /// A number, written so that it reads back exactly. NaN gives an empty cell.
    Number(f64),
    /// No value.
    Empty,
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a String> for Cell<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<Option<f64>> for Cell<'_> {
    fn from(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }
}

/// Writes CSV in which text stays text: a cell that a spreadsheet would take for a formula gets
/// a leading apostrophe.
///
/// ```
/// use entrograph_io::{Cell, CsvWriter};
///
/// let mut bytes = Vec::new();
/// let mut csv = CsvWriter::new(&mut bytes);
/// csv.row(["name", "value"])?;
/// csv.row([Cell::Text("=1+1"), Cell::Number(-0.5)])?;
/// csv.finish()?;
/// assert_eq!(bytes, b"name,value\n'=1+1,-0.5\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    cell: Vec<u8>,
}

impl<W: Write> CsvWriter<W> {
    /// A writer with its own buffer.
    pub fn new(output: W) -> Self {
        Self {
            writer: csv::WriterBuilder::new().flexible(true).from_writer(output),
            cell: Vec::new(),
        }
    }

    /// Writes one row. An error keeps its kind, so that a closed pipe can be told apart.
    pub fn row<'a>(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell<'a>>>,
    ) -> io::Result<()> {
        for cell in cells {
            self.cell.clear();
            match cell.into() {
                Cell::Text(text) => self.cell.extend(spreadsheet_text(text).bytes()),
                Cell::Number(n) if n == 0.0 || (1e-5..1e16).contains(&n.abs()) => {
                    write!(self.cell, "{n}")?
                }
                Cell::Number(n) if !n.is_nan() => write!(self.cell, "{n:e}")?,
                Cell::Number(_) | Cell::Empty => {}
            }
            self.writer.write_field(&self.cell).map_err(io_error)?;
        }
        self.writer.write_record(None::<&[u8]>).map_err(io_error)
    }

    /// Writes what is still in the buffer.
    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
