//! Graphs and networks. Their long lists of links become Python objects only on request.

use std::collections::HashMap;

use entrograph::analysis::{self, Record, to_record};
use entrograph::plot::{self, Axis, Edge, Report};
use entrograph::{Error, causal};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::convert::{dict, raise};
use crate::figures::Drawing;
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
            "process" => plot::process_graph(&self.graph),
            "time_series" => plot::time_series_graph(&self.graph),
            "lags" => plot::lag_panels(&[], Some(&self.graph), step),
            _ => Err(Error::parameter("kind", kind, "process, time_series or lags")),
        })
    }

    /// The HTML page, with the data and the title, positions and step of their time axis.
    fn report(
        &self,
        py: Python<'_>,
        input: Option<Input<'_>>,
        time: Option<(String, Vec<f64>, Option<String>)>,
    ) -> PyResult<String> {
        let data = input.as_ref().map(Input::data).transpose()?;
        let mut report = Report { data: data.as_ref(), ..Report::new(&self.graph) };
        if let Some((title, times, step)) = time {
            (report.time, report.times, report.step) = (Axis::new(title), times, step);
        }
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

    fn figure(&self, py: Python<'_>) -> PyResult<Drawing> {
        let analysis::Network { nodes, links, directed, unit, .. } = &self.network;
        let places: HashMap<_, _> =
            nodes.iter().zip(0..).map(|(node, at)| (&node.name, at)).collect();
        let edge = |link: &analysis::NetworkLink| {
            let (source, target) = (*places.get(&link.source)?, *places.get(&link.target)?);
            let label = if link.lag > 0 { link.lag.to_string() } else { String::new() };
            Some(Edge { source, target, weight: link.value, directed: *directed, label })
        };
        let chart = plot::Network {
            title: "Network".into(),
            measure: format!("value ({unit})"),
            nodes: nodes.iter().map(|node| node.name.to_string()).collect(),
            edges: links.iter().filter_map(edge).collect(),
        };
        Drawing::new(py, || chart.draw())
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
