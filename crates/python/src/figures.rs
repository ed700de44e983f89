//! The plot crate's figures.

use std::collections::HashMap;
use std::path::PathBuf;

use entrograph::analysis::{from_record, title_of};
use entrograph::plot::{self, Axis, Figure, Format, Results};
use entrograph::{Error, Result};
use pyo3::prelude::*;

use crate::convert::{Fields, raise};

/// The title, positions and step of the time axis, and the places of the columns.
#[derive(FromPyObject)]
pub(crate) struct Setting(Option<(String, Vec<f64>, Option<String>)>, HashMap<String, [f64; 2]>);

impl From<Setting> for plot::Setting {
    fn from(Setting(time, places): Setting) -> Self {
        match time {
            Some((title, times, step)) => Self { time: Axis::new(title), times, step, places },
            None => Self { places, ..Self::default() },
        }
    }
}

/// A figure that is ready to be shown or saved.
#[pyclass(frozen, module = "entrograph._entrograph")]
pub(crate) struct Drawing(Figure);

impl Drawing {
    pub(crate) fn new(
        py: Python<'_>,
        draw: impl FnOnce() -> Result<Figure> + Send,
    ) -> PyResult<Self> {
        py.detach(draw).map(Self).map_err(raise)
    }
}

#[pymethods]
impl Drawing {
    /// The figure of the analysis `name`. `records` holds a list for each window, whose middle
    /// steps are `windows`, or one for the whole series.
    #[staticmethod]
    fn of_results(
        py: Python<'_>,
        name: &str,
        records: Vec<Vec<Fields>>,
        windows: Vec<usize>,
        setting: Setting,
        field: Option<&str>,
    ) -> PyResult<Self> {
        Self::new(py, || {
            let records = &|part: usize| {
                records.get(part).into_iter().flatten().map(|fields| fields.0.clone()).collect()
            };
            let (title, setting) = (&title_of(name), &setting.into());
            let results = Results { name, title, windows: &windows, records, setting };
            if results.is_one_number() {
                let others = "channels, windows, scans, tests and recurrence_plot do";
                return Err(Error::InvalidData(format!("this result has no figure; {others}")));
            }
            results.draw(field)
        })
    }

    #[staticmethod]
    fn recurrence_plot(py: Python<'_>, column: &str, fields: Fields) -> PyResult<Self> {
        Self::new(py, || plot::recurrence_plot(column, &from_record(&fields.0)?))
    }

    fn svg(&self) -> String {
        self.0.svg()
    }

    /// The content of a file, in the format that its name asks for.
    fn encode(&self, py: Python<'_>, path: PathBuf) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.encode(Format::of(path)?)).map_err(raise)
    }
}
