//! What a study gives. It stays in Rust until it is read, and one number can be read alone.

use entrograph::analysis::{self, Answer, Channel, Outcome, Record, Window, to_record};
use entrograph::causal;
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value as Json};

use crate::convert::{dict, object};
use crate::graphs::{Graph, Network};

#[derive(Serialize, Deserialize)]
pub(crate) enum Output {
    One(Answer),
    Channels(Vec<(String, Outcome<Answer>)>),
    Graph(Box<causal::Graph>),
    Network(Box<analysis::Network>),
    Windows(Vec<Window<Output>>),
}

impl Output {
    pub(crate) fn one(result: impl Serialize + Send + Sync + 'static) -> Self {
        Self::One(Answer::new(result))
    }

    pub(crate) fn channels(channels: Vec<Channel>) -> Self {
        Self::Channels(channels.into_iter().map(|row| (row.column, row.result)).collect())
    }

    /// A result whose one field is a list.
    pub(crate) fn rows(
        name: &'static str,
        rows: Vec<impl Serialize + Send + Sync + 'static>,
    ) -> Self {
        Self::one(std::collections::BTreeMap::from([(name, rows)]))
    }

    pub(crate) fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Self::Graph(graph) => Graph::from(*graph).into_bound_py_any(py),
            Self::Network(network) => Network::from(*network).into_bound_py_any(py),
            other => Computed(other).into_bound_py_any(py),
        }
    }

    /// The parameters that the first result carries.
    pub(crate) fn params(&self) -> Option<Record> {
        let of = |answer: &Answer| {
            let first_lag = || answer.field("lags")?.get(0)?.get("params").cloned();
            answer.field("params").or_else(first_lag)?.as_object().cloned()
        };
        match self {
            Self::One(answer) => of(answer),
            Self::Channels(rows) => rows.iter().find_map(|(_, result)| of(result.get()?)),
            Self::Windows(rows) => rows.iter().find_map(|window| window.result.get()?.params()),
            Self::Graph(_) | Self::Network(_) => None,
        }
    }

    fn unpacked<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let fields = |record: Record| dict(py, &record).map(Bound::into_any);
        match self {
            Self::One(answer) => fields(answer.record()),
            Self::Graph(graph) => Self::Graph(graph.clone()).into_python(py),
            Self::Network(network) => Self::Network(network.clone()).into_python(py),
            Self::Channels(channels) => {
                let row = |(column, result): &(String, Outcome<Answer>)| {
                    let mut row = result.get().map_or_else(|| to_record(result), Answer::record);
                    row.shift_insert(0, "column".to_owned(), column.as_str().into());
                    fields(row)
                };
                let whole = PyDict::new(py);
                whole
                    .set_item("results", channels.iter().map(row).collect::<PyResult<Vec<_>>>()?)?;
                Ok(whole.into_any())
            }
            Self::Windows(windows) => {
                let list = PyList::empty(py);
                for window in windows {
                    let result = match &window.result {
                        Outcome::Computed(result) => result.unpacked(py)?,
                        undefined => fields(to_record(undefined))?,
                    };
                    list.append((window.start, window.end, window.center(), result))?;
                }
                Ok(list.into_any())
            }
        }
    }

    fn answer(&self) -> Option<&Answer> {
        if let Self::One(answer) = self { Some(answer) } else { None }
    }
}

/// The output of a study that is no graph or network.
#[pyclass(frozen, module = "entrograph._entrograph")]
pub(crate) struct Computed(Output);

#[pymethods]
impl Computed {
    /// A dictionary of the fields or, for windows, a list of start, end, centre and result.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.0.unpacked(py)
    }

    /// The field `name` if it is a number, or an array if it is one in every channel or window.
    fn numbers<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let number = |answer: Option<&Answer>| match answer?.field(name)? {
            Json::Number(number) => Some(number),
            _ => None,
        };
        let rows: Option<Vec<Number>> = match &self.0 {
            Output::Channels(rows) => rows.iter().map(|(_, result)| number(result.get())).collect(),
            Output::Windows(rows) => {
                rows.iter().map(|row| number(row.result.get()?.answer())).collect()
            }
            one => return number(one.answer()).map(|n| object(py, &n.into())).transpose(),
        };
        Ok(rows.and_then(|rows| array(py, &rows)))
    }
}

fn array<'py>(py: Python<'py>, numbers: &[Number]) -> Option<Bound<'py, PyAny>> {
    Some(match numbers.iter().map(Number::as_i64).collect::<Option<Vec<_>>>() {
        Some(whole) => PyArray1::from_vec(py, whole).into_any(),
        None => {
            let real = numbers.iter().map(Number::as_f64).collect::<Option<Vec<_>>>()?;
            PyArray1::from_vec(py, real).into_any()
        }
    })
}
