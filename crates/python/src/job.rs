//! One call from Python: a study, its data and its windows.

use std::ops::Range;

use entrograph::analysis::{Outcome, Record, Window, WindowParams, from_record, sliding_windows};
use entrograph::causal::Graph;
use entrograph::{Control, Data, Result};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde::{Deserialize, Serialize};

use crate::convert::{dict, parsed, raise, record};
use crate::graphs;
use crate::input::{Input, size};
use crate::runner::Runner;
use crate::studies::Study;

/// The name of the study, its data, its reference series and its keywords.
#[derive(FromPyObject)]
pub(crate) struct Request<'py>(String, Input<'py>, Option<Input<'py>>, Bound<'py, PyDict>);

/// What a study gives. Graphs and networks stay in Rust, because they can be very large.
#[derive(Serialize, Deserialize)]
pub(crate) enum Output {
    Record(Record),
    Graph(Box<Graph>),
    Network(Box<entrograph::analysis::Network>),
    Windows(Vec<Window<Output>>),
}

/// A checked request that no longer needs the interpreter.
pub(crate) struct Job<'a> {
    pub(crate) study: Study,
    pub(crate) data: Data<'a>,
    reference: Option<Data<'a>>,
    pub(crate) windows: Option<WindowParams>,
}

impl Request<'_> {
    pub(crate) fn job(&self) -> PyResult<Job<'_>> {
        let Self(name, input, reference, keywords) = self;
        let mut keywords = record(keywords)?;
        let windows: Record =
            ["window", "step"].iter().filter_map(|name| keywords.remove_entry(*name)).collect();
        let windows = (!windows.is_empty()).then(|| parsed(&windows, from_record)).transpose()?;
        let study = parsed(&keywords, |keywords| Study::new(name, keywords, input.is_series()))?;
        let reference = reference.as_ref().map(Input::data).transpose()?;
        let job = Job { study, data: input.data()?, reference, windows };
        if job.windows.is_some() {
            job.with_reference().map_err(raise)?;
        }
        Ok(job)
    }
}

impl Job<'_> {
    pub(crate) fn run(&self, control: &Control) -> Result<Output> {
        let Some(windows) = &self.windows else {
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

    fn load(&self) -> f64 {
        if self.windows.is_some() {
            return f64::INFINITY;
        }
        (size(&self.data) + self.reference.as_ref().map_or(0, size)) as f64 / self.study.short()
    }
}

impl Output {
    pub(crate) fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Self::Record(fields) => dict(py, &fields).map(Bound::into_any),
            Self::Graph(graph) => graphs::Graph::from(*graph).into_bound_py_any(py),
            Self::Network(network) => graphs::Network::from(*network).into_bound_py_any(py),
            Self::Windows(windows) => {
                let list = PyList::empty(py);
                for window in windows {
                    let (start, end, center) = (window.start, window.end, window.center());
                    let result = match window.result {
                        Outcome::Computed(result) => result,
                        undefined => Self::Record(entrograph::analysis::to_record(&undefined)),
                    };
                    list.append((start, end, center, result.into_python(py)?))?;
                }
                Ok(list.into_any())
            }
        }
    }
}

/// Runs a study in this process.
#[pyfunction]
pub(crate) fn run<'py>(
    py: Python<'py>,
    request: Request<'py>,
    runner: Runner,
) -> PyResult<Bound<'py, PyAny>> {
    let job = request.job()?;
    runner.run(py, job.load(), |control| job.run(control))?.into_python(py)
}
