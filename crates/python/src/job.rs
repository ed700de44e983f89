//! One call from Python: a study, its data and its windows.

use std::ops::Range;

use entrograph::analysis::{Record, Unused, Window, WindowParams, from_record, sliding_windows};
use entrograph::{Control, Data, Result};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;

use crate::convert::{parsed, raise, record};
use crate::defaults::{defaults_of, require_used};
use crate::input::{Input, Table};
use crate::output::Output;
use crate::runner::Runner;
use crate::studies::Study;

/// The name of the study, its data, its reference series and its keywords.
#[derive(FromPyObject)]
pub(crate) struct Request<'py>(PyBackedStr, Input<'py>, Option<Input<'py>>, Bound<'py, PyDict>);

/// A checked request that no longer needs the interpreter.
pub(crate) struct Call<'a> {
    study: Study,
    /// The keywords, if only the result can tell whether each has an effect.
    unconfirmed: Option<Record>,
    table: Table<'a>,
    reference: Option<Table<'a>>,
    windows: Option<WindowParams>,
}

/// A call with its data in the libraries' form.
pub(crate) struct Job<'a> {
    pub(crate) study: &'a Study,
    pub(crate) data: Data<'a>,
    reference: Option<Data<'a>>,
    pub(crate) windows: Option<&'a WindowParams>,
}

impl Request<'_> {
    pub(crate) fn call(&self) -> PyResult<Call<'_>> {
        let Self(name, input, reference, keywords) = self;
        let mut keywords = record(keywords)?;
        let windows: Record =
            ["window", "step"].iter().filter_map(|name| keywords.remove_entry(*name)).collect();
        let windows = (!windows.is_empty()).then(|| parsed(&windows, from_record)).transpose()?;
        let (table, reference) =
            (input.table()?, reference.as_ref().map(Input::table).transpose()?);
        let study = parsed(&keywords, |keywords| Study::new(name, keywords, table.is_series))?;
        let defaults = defaults_of(name).map_err(raise)?;
        require_used(&keywords, defaults).map_err(raise)?;
        let unconfirmed = Unused::awaits_result(&keywords, defaults).then_some(keywords);
        Ok(Call { study, unconfirmed, table, reference, windows })
    }
}

impl Call<'_> {
    /// Converts the data, and does `work` with them. Call it only as the work of a [`Runner`].
    pub(crate) fn with_job<T>(&self, work: impl FnOnce(&Job<'_>) -> Result<T>) -> Result<T> {
        let (values, reference) = (self.table.values(), self.reference.as_ref());
        let reference = reference.map(|table| (table, table.values()));
        let job = Job {
            study: &self.study,
            data: self.table.data(&values)?,
            reference: reference.as_ref().map(|(table, values)| table.data(values)).transpose()?,
            windows: self.windows.as_ref(),
        };
        if job.windows.is_some() && job.reference.is_some() {
            job.with_reference()?;
        }
        work(&job)
    }

    /// The output as a Python object, unless it shows that a keyword had no effect.
    pub(crate) fn finish<'py>(
        &self,
        py: Python<'py>,
        output: Output,
    ) -> PyResult<Bound<'py, PyAny>> {
        if let Some(keywords) = &self.unconfirmed
            && let Some(resolved) = output.params()
        {
            require_used(keywords, &resolved).map_err(raise)?;
        }
        output.into_python(py)
    }

    fn load(&self) -> f64 {
        let (rows, columns) = self.table.shape();
        let reference = self.reference.as_ref().map_or(0, |table| table.shape().0);
        match &self.windows {
            None => self.study.load(rows, columns) + self.study.load(reference, 1),
            Some(windows) => {
                let columns = columns + usize::from(reference > 0);
                windows.count(rows) as f64 * self.study.load(windows.window, columns)
            }
        }
    }
}

impl Job<'_> {
    pub(crate) fn run(&self, control: &Control) -> Result<Output> {
        let Some(windows) = self.windows else {
            return self.study.run(
                &self.data,
                self.reference.as_ref().map(|r| r.series(0)),
                control,
            );
        };
        let each = |part: &Data<'_>, control: &Control| self.run_part(part, control);
        sliding_windows(&self.with_reference()?, windows, control, each).map(Output::Windows)
    }

    /// The study in one of the windows.
    pub(crate) fn window(&self, range: Range<usize>, control: &Control) -> Result<Window<Output>> {
        let result = self.run_part(&self.with_reference()?.window(range.clone()), control);
        Window::new(range, result)
    }

    /// The data, followed by the reference if there is one, so that windows cut both.
    fn with_reference(&self) -> Result<Data<'_>> {
        let columns = self.data.iter().chain(self.reference.iter().flat_map(Data::iter));
        self.data.with_columns(columns.map(|series| (series.name(), series.values())))
    }

    fn run_part(&self, part: &Data<'_>, control: &Control) -> Result<Output> {
        if self.reference.is_none() {
            return self.study.run(part, None, control);
        }
        let count = self.data.names().len();
        let channels = part.select(&Vec::from_iter(0..count))?;
        self.study.run(&channels, Some(part.series(count)), control)
    }
}

/// Runs a study in this process.
#[pyfunction]
pub(crate) fn run<'py>(
    py: Python<'py>,
    request: Request<'py>,
    runner: Runner,
) -> PyResult<Bound<'py, PyAny>> {
    let call = request.call()?;
    call.finish(py, runner.run(py, call.load(), |control| call.with_job(|job| job.run(control)))?)
}
