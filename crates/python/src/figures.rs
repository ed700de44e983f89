//! The plot crate's charts.

use std::path::PathBuf;

use entrograph::analysis::Measure;
use entrograph::plot::{
    self, Axis, Curve, DotChart, Figure, Format, LineChart, Map, MapCell, NullDistribution,
};
use entrograph::{Error, Result};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::convert::raise;

type NamedPoints = (String, Vec<(f64, Option<f64>)>);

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
    #[staticmethod]
    fn lines(
        py: Python<'_>,
        title: String,
        x: &str,
        y: &str,
        curves: Vec<NamedPoints>,
    ) -> PyResult<Self> {
        let curve = |(name, points): NamedPoints| {
            Curve::new(name, points.into_iter().map(|(x, y)| (x, y.filter(|y| !y.is_nan()))))
        };
        let curves = curves.into_iter().map(curve).collect();
        Self::new(py, || LineChart { title, x: Axis::new(x), y: Axis::new(y), curves }.draw())
    }

    #[staticmethod]
    fn dots(
        py: Python<'_>,
        title: String,
        measure: String,
        rows: Vec<(String, Option<f64>)>,
    ) -> PyResult<Self> {
        Self::new(py, || DotChart { title, measure, rows }.draw())
    }

    #[staticmethod]
    fn map(
        py: Python<'_>,
        title: String,
        measure: String,
        cells: Vec<([f64; 2], Option<f64>)>,
    ) -> PyResult<Self> {
        let cell =
            |([latitude, longitude], value): ([f64; 2], _)| MapCell { latitude, longitude, value };
        Self::new(py, || {
            Map { title, measure, cells: cells.into_iter().map(cell).collect() }.draw()
        })
    }

    #[staticmethod]
    fn null(
        py: Python<'_>,
        title: String,
        measure: String,
        observed: f64,
        null: Vec<f64>,
        draws: String,
        p_value: f64,
    ) -> PyResult<Self> {
        Self::new(py, || NullDistribution { title, measure, observed, null, draws, p_value }.draw())
    }

    /// The figure that the plot crate makes of a whole result, which is given as JSON.
    #[staticmethod]
    #[pyo3(signature = (kind, name, json, step=None))]
    fn of(
        py: Python<'_>,
        kind: &str,
        name: &str,
        json: &str,
        step: Option<&str>,
    ) -> PyResult<Self> {
        Self::new(py, || match kind {
            "complexity_entropy" => plot::complexity_plane(&parse::<Vec<_>>(json)?),
            "correlation_dimension" => plot::correlation_plot(name, &parse(json)?),
            "recurrence_plot" => plot::recurrence_plot(name, &parse(json)?),
            "lag_functions" => plot::lag_panels(&parse::<Vec<_>>(json)?, None, step),
            _ => plot::lag_scan(name, &parse::<Vec<_>>(json)?, step),
        })
    }

    fn svg(&self) -> String {
        self.0.svg()
    }

    /// The content of a file, in the format that its name asks for.
    fn encode(&self, py: Python<'_>, path: PathBuf) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.encode(Format::of(path)?)).map_err(raise)
    }
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    let refusal = |error| Error::InvalidData(format!("this result has no figure: {error}"));
    serde_json::from_str(json).map_err(refusal)
}

/// The field of a study's result to draw, unless the user names another.
#[pyfunction]
pub(crate) fn main_field(name: &str) -> &'static str {
    Measure::named(name).map_or("value", |measure| measure.main_field)
}
