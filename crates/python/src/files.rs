//! Reading and writing files.

use std::borrow::Cow;
use std::path::PathBuf;

use entrograph::MaskScope;
use entrograph::analysis::to_record;
use entrograph::io::{self, OutputFile, Source, TimeAxis};
use numpy::ndarray::{Array1, Axis};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{dict, params, raise};
use crate::runner::Runner;

/// A file's path, and the name for its series.
#[derive(FromPyObject)]
pub(crate) struct File(PathBuf, Option<String>);

fn source(File(path, name): File) -> Source {
    name.into_iter().fold(path.as_path().into(), Source::named)
}

/// So many bytes are read within moments, even if they are compressed.
const SHORT_BYTES: f64 = 262_144.0;

/// The size of the work for the [`Runner`]. A stream may keep it waiting for any time.
fn load(sources: &[Source]) -> f64 {
    let bytes =
        sources.iter().map(|source| source.size().map_or(f64::INFINITY, |size| size as f64));
    bytes.sum::<f64>() / SHORT_BYTES
}

/// The parts of the table that the files hold.
#[pyfunction]
pub(crate) fn read<'py>(
    py: Python<'py>,
    files: Vec<File>,
    keywords: &Bound<'py, PyDict>,
    runner: Runner,
) -> PyResult<Bound<'py, PyDict>> {
    let (sources, params) = (Vec::from_iter(files.into_iter().map(source)), params(keywords)?);
    let table = runner.run(py, load(&sources), |control| io::read(&sources, &params, control))?;
    let (data, parts) = (&table.data, PyDict::new(py));
    parts.set_item("names", data.names())?;
    parts.set_item("mask", data.mask().map(|mask| PyArray1::from_slice(py, mask)))?;
    parts.set_item("masks_targets", data.mask_scope() == MaskScope::Target)?;
    parts.set_item("trials", data.trials().map(|labels| PyArray1::from_slice(py, labels)))?;
    let places =
        table.locations.map(|all| Vec::from_iter(all.iter().map(|at| (at.latitude, at.longitude))));
    parts.set_item("locations", places)?;
    parts.set_item("notices", &table.notices)?;
    parts.set_item("time", table.time.is_from_file().then(|| time(py, table.time)))?;
    // Joining the columns would copy them all, and an analysis has no need of it.
    let column = |values: Cow<'_, [f64]>| {
        Array1::from(values.into_owned()).insert_axis(Axis(1)).into_pyarray(py)
    };
    parts.set_item("columns", Vec::from_iter(table.data.into_columns().into_iter().map(column)))?;
    Ok(parts)
}

/// The title of an axis, the position of each step, its length, and the dates if there are any.
fn time(
    py: Python<'_>,
    axis: TimeAxis,
) -> (String, Bound<'_, PyArray1<f64>>, Option<String>, Option<Dates>) {
    let positions = PyArray1::from_vec(py, axis.positions());
    let has_dates = !axis.is_empty() && axis.month(0).is_some();
    (axis.title(), positions, axis.step(), has_dates.then_some(Dates(axis)))
}

/// Gives the date of a step. Writing out all of them would take longer than reading the file.
#[pyclass(frozen, module = "entrograph._entrograph")]
struct Dates(TimeAxis);

#[pymethods]
impl Dates {
    fn __call__(&self, step: usize) -> Option<String> {
        (step < self.0.len()).then(|| self.0.label(step))
    }
}

/// What the files hold.
#[pyfunction]
pub(crate) fn describe<'py>(
    py: Python<'py>,
    files: Vec<File>,
    keywords: &Bound<'py, PyDict>,
    runner: Runner,
) -> PyResult<Bound<'py, PyDict>> {
    let (sources, params) = (Vec::from_iter(files.into_iter().map(source)), params(keywords)?);
    let work = |control: &_| io::describe(&sources, &params, control);
    dict(py, &to_record(&runner.run(py, load(&sources), work)?))
}

/// Writes a file whole, or leaves what was there.
#[pyfunction]
pub(crate) fn write(path: PathBuf, content: &[u8]) -> PyResult<()> {
    OutputFile::new(path, &[]).and_then(|file| file.write(content)).map_err(raise)
}
