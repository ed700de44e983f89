//! Figures and the report of a graph.

use anyhow::{Result, ensure};
use entrograph::analysis::{from_record, to_record};
use entrograph::causal::{Graph, LagFunction};
use entrograph::io::Table;
use entrograph::plot::{self, Figure, Report};
use serde::Deserialize;

use super::{of_study, positions, time_axis};
use crate::study::Study;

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
        GraphFigure::Process => plot::process_graph(graph),
        GraphFigure::TimeSeries => plot::time_series_graph(graph),
        GraphFigure::Lags => plot::lag_panels(lags, Some(graph), step),
    }?)
}

/// The MIT of each link, in the windows where the link is significant.
pub(crate) fn links_against_time(graphs: &Study, table: &Table) -> Result<Figure> {
    let links = graphs.expanded(|result| {
        let graph: Option<Graph> = from_record(&result).ok();
        let row = |link| {
            let mut row = to_record(link);
            row.insert("unit".to_owned(), result["unit"].clone());
            row.insert("directed".to_owned(), (row["lag"] != 0).into());
            row
        };
        graph.iter().flat_map(|graph| &graph.links).map(row).collect()
    });
    ensure!(links.len() > 0, "no window has a link, so there is nothing to draw");
    of_study(&links, table, "Significant links", "mit")
}

pub(crate) fn report(
    graph: &Graph,
    lags: &[LagFunction],
    table: &Table,
    settings: Vec<(String, String)>,
    command: String,
) -> String {
    let report = Report {
        data: Some(&table.data),
        time: time_axis(&table.time),
        times: positions(&table.time).collect(),
        step: table.time.step(),
        lag_functions: lags,
        notices: table.notices.clone(),
        settings,
        command,
        ..Report::new(graph)
    };
    report.html()
}
