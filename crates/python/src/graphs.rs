//! Graphs and networks. Their long lists of links become Python objects only on request.

use entrograph::analysis::{self, Record, to_record};
use entrograph::plot::{self, Report};
use entrograph::{Error, causal};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::convert::{dict, raise};
use crate::figures::{Drawing, Setting};
use crate::input::Input;

type Dicts<'py> = PyResult<Vec<Bound<'py, PyDict>>>;

fn dicts<'py>(py: Python<'py>, rows: &[impl Serialize]) -> Dicts<'py> {
    rows.iter().map(|row| py.check_signals().and_then(|()| dict(py, &to_record(row)))).collect()
}

/// A time series graph.
#[pyclass(frozen, module = "entrograph._entrograph")]
pub(crate) struct Graph {
    graph: causal::Graph,
    fields: Record,
}

impl From<causal::Graph> for Graph {
    fn from(mut graph: causal::Graph) -> Self {
        let tested = std::mem::take(&mut graph.tested);
        let mut fields = to_record(&graph);
        fields.shift_remove("tested");
        graph.tested = tested;
        Self { graph, fields }
    }
}

#[pymethods]
impl Graph {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        causal::Graph::from_json(json).map(Self::from).map_err(raise)
    }

    fn to_json(&self) -> String {
        self.graph.to_json()
    }

    /// Every field but the tested links.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        dict(py, &self.fields)
    }

    /// The tested links.
    fn rows<'py>(&self, py: Python<'py>) -> Dicts<'py> {
        dicts(py, &self.graph.tested)
    }

    fn link<'py>(
        &self,
        py: Python<'py>,
        source: &str,
        target: &str,
        lag: usize,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        self.graph.link(source, target, lag).map(|link| dict(py, &to_record(link))).transpose()
    }

    fn figure(&self, py: Python<'_>, kind: &str, step: Option<&str>) -> PyResult<Drawing> {
        Drawing::new(py, || match kind {
            "process" => plot::process_graph(&self.graph, step),
            "time_series" => plot::time_series_graph(&self.graph),
            "lags" => plot::lag_panels(&[], Some(&self.graph), step),
            _ => Err(Error::parameter("kind", kind, "process, time_series or lags")),
        })
    }

    /// The HTML page, which also shows the data if they are given.
    fn report(
        &self,
        py: Python<'_>,
        input: Option<Input<'_>>,
        setting: Setting,
    ) -> PyResult<String> {
        let data = input.as_ref().map(Input::data).transpose()?;
        let plot::Setting { time, times, step, .. } = setting.into();
        let report = Report { data: data.as_ref(), time, times, step, ..Report::new(&self.graph) };
        Ok(py.detach(|| report.html()))
    }
}

/// A network of many series.
#[pyclass(frozen, module = "entrograph._entrograph")]
pub(crate) struct Network {
    network: analysis::Network,
}

impl From<analysis::Network> for Network {
    fn from(network: analysis::Network) -> Self {
        Self { network }
    }
}

#[pymethods]
impl Network {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        let invalid =
            |error| raise(Error::InvalidData(format!("this is no saved network: {error}")));
        serde_json::from_str::<analysis::Network>(json).map(Self::from).map_err(invalid)
    }

    fn to_json(&self) -> String {
        serde_json::to_string(&self.network).expect("a network holds only plain data")
    }

    /// Every field but the links.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (nodes, params) = (self.network.nodes.clone(), self.network.params.clone());
        let links = Vec::new();
        let mut fields = to_record(&analysis::Network { nodes, params, links, ..self.network });
        fields.shift_remove("links");
        dict(py, &fields)
    }

    /// The links.
    fn rows<'py>(&self, py: Python<'py>) -> Dicts<'py> {
        dicts(py, &self.network.links)
    }

    fn figure(&self, py: Python<'_>, field: Option<&str>, setting: Setting) -> PyResult<Drawing> {
        Drawing::new(py, || plot::network_figure(&self.network, field, &setting.into()))
    }

    fn edge_list(&self) -> PyResult<Vec<u8>> {
        let mut content = Vec::new();
        self.network.write_edge_list(&mut content)?;
        Ok(content)
    }

    fn graphml(&self) -> PyResult<Vec<u8>> {
        let mut content = Vec::new();
        self.network.write_graphml(&mut content)?;
        Ok(content)
    }
}
