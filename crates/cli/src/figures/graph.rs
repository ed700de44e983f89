//! Figures and the report of a graph.

use anyhow::Result;
use entrograph::causal::{Graph, LagFunction};
use entrograph::io::Table;
use entrograph::plot::{self, Figure, Report, Setting};
use serde::Deserialize;

use super::timed;

/// The figures of a graph.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GraphFigure {
    /// One node per variable.
    #[default]
    Process,
    /// One node per variable and lag.
    TimeSeries,
    /// A panel of lagged mutual information and MIT for each pair.
    Lags,
}

pub(crate) fn graph(
    graph: &Graph,
    kind: GraphFigure,
    lags: &[LagFunction],
    step: Option<&str>,
) -> Result<Figure> {
    Ok(match kind {
        GraphFigure::Process => plot::process_graph(graph, step),
        GraphFigure::TimeSeries => plot::time_series_graph(graph),
        GraphFigure::Lags => plot::lag_panels(lags, Some(graph), step),
    }?)
}

pub(crate) fn report(
    graph: &Graph,
    lags: &[LagFunction],
    table: &Table,
    settings: Vec<(String, String)>,
    command: String,
) -> String {
    let Setting { time, times, step, .. } = timed(&table.time);
    let report = Report {
        data: Some(&table.data),
        time,
        times,
        step,
        lag_functions: lags,
        notices: table.notices.clone(),
        settings,
        command,
        ..Report::new(graph)
    };
    report.html()
}
