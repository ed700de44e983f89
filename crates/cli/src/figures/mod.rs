//! Which figure shows which result. The drawing is done by the `plot` library.

mod graph;
mod records;

use anyhow::Result;
use entrograph::Data;
use entrograph::analysis::{Measure, Network, NetworkLink, from_record};
use entrograph::io::{Table, TimeAxis};
use entrograph::plot::{self, Axis, Curve, Edge, Figure, LineChart};
use serde::de::DeserializeOwned;

use crate::study::{Study, records};
pub(crate) use graph::{GraphFigure, graph, links_against_time, report};
pub(crate) use records::of_study;
use records::{against_scan, name_of};

/// Up to this many series get a panel each, since their units may differ.
const MOST_PANELS: usize = 12;

/// The series against time.
pub(crate) fn series(data: &Data<'_>, time: &TimeAxis) -> Result<Figure> {
    let curves = data.iter().map(|series| {
        let values = series.values().iter().map(|&value| value.is_finite().then_some(value));
        Curve::new(series.name(), positions(time).zip(values))
    });
    let chart = |y: &str, curves| {
        LineChart { title: String::new(), x: time_axis(time), y: Axis::new(y), curves }.draw()
    };
    if curves.len() > MOST_PANELS {
        return Ok(chart("value", curves.collect())?);
    }
    let panels = curves
        .map(|curve| chart(&curve.name, vec![Curve { name: String::new(), points: curve.points }]));
    side_by_side(panels.collect::<Result<_, _>>()?)
}

/// The figure of a measure's own kind or, for windows, maps and tests, that of one field.
pub(crate) fn of_measure(
    measure: &Measure,
    study: &Study,
    table: &Table,
    title: &str,
    field: &str,
) -> Result<Figure> {
    let is_tested = study.results().any(|result| result.contains_key("null"));
    if study.is_windowed() || is_tested || is_grid(table) || field != measure.main_field {
        return of_study(study, table, title, field);
    }
    match measure.name {
        "complexity_entropy" => Ok(plot::complexity_plane(&typed(study))?),
        "correlation_dimension" => {
            let results = typed(study);
            let panels = results.iter().map(|(name, result)| plot::correlation_plot(name, result));
            side_by_side(panels.collect::<Result<_, _>>()?)
        }
        _ => against_scan(study, title, table.time.step().as_deref())
            .unwrap_or_else(|| of_study(study, table, title, field)),
    }
}

/// The degrees on a map if the nodes are grid points, and otherwise the links.
pub(crate) fn network(network: &Network, table: &Table) -> Result<Figure> {
    if is_grid(table) {
        let study = Study::of(&records(&network.nodes));
        return of_study(&study, table, "Network", "degree");
    }
    let edge = |link: &NetworkLink| {
        Ok(Edge {
            source: table.data.find(&link.source)?,
            target: table.data.find(&link.target)?,
            weight: link.value,
            directed: network.directed,
            label: if link.lag > 0 { link.lag.to_string() } else { String::new() },
        })
    };
    let measure = if network.directed { "transfer entropy" } else { "mutual information" };
    let drawing = plot::Network {
        title: "Network".to_owned(),
        measure: format!("{measure} ({})", network.unit),
        nodes: table.data.names().to_vec(),
        edges: network.links.iter().map(edge).collect::<Result<_>>()?,
    };
    Ok(drawing.draw()?)
}

/// Whether the columns are so many places that they make a map.
pub(crate) fn is_grid(table: &Table) -> bool {
    table.locations.as_ref().is_some_and(|places| places.len() > MOST_PANELS)
}

/// The results that have values, as their own type, each with its name.
fn typed<T: DeserializeOwned>(study: &Study) -> Vec<(String, T)> {
    study
        .results()
        .filter_map(|result| Some((name_of(&result), from_record(&result).ok()?)))
        .collect()
}

fn side_by_side(panels: Vec<Figure>) -> Result<Figure> {
    let columns = panels.len().isqrt().max(1);
    Ok(Figure::grid(panels, columns)?)
}

fn time_axis(time: &TimeAxis) -> Axis {
    Axis { reversed: time.is_backwards(), ..Axis::new(time.title()) }
}

fn positions(time: &TimeAxis) -> impl Iterator<Item = f64> {
    (0..time.len()).map(|step| time.position(step))
}
