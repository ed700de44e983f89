//! Figures of graphs and dependences.

mod dependence;
mod panels;
mod process;
mod report;
mod unrolled;

use entrograph_causal::{Graph, Link};
use entrograph_core::{Error, Result};

pub use dependence::{lag_scan, test_null};
pub use panels::lag_panels;
pub use process::process_graph;
pub use report::Report;
pub use unrolled::time_series_graph;

use crate::Network;
use crate::draw::ring::Chord;
use crate::draw::{at_most, nothing_to_draw};

/// The graph's links, each with the way it is drawn.
fn chords(graph: &Graph, max_variables: usize) -> Result<Vec<(&Link, Chord)>> {
    at_most(graph.variables.len(), max_variables, "variables")?;
    at_most(graph.links.len(), Network::MAX_EDGES, "links")?;
    graph.variables.first().ok_or_else(nothing_to_draw)?;
    let index = |name: &String| {
        let found = graph.variables.iter().position(|variable| variable == name);
        found.ok_or_else(|| Error::InvalidData(format!("the graph has no variable '{name}'")))
    };
    let chord = |link: &Link| {
        Ok(Chord {
            ends: [index(&link.source)?, index(&link.target)?],
            strength: link.mit.filter(|mit| mit.is_finite()),
            is_arrow: link.lag > 0,
            is_dashed: link.assumed,
            label: String::new(),
        })
    };
    graph.links.iter().map(|link| chord(link).map(|chord| (link, chord))).collect()
}

/// Which links a figure of the graph shows.
fn selection(graph: &Graph) -> String {
    let level = if graph.params.fdr { "a false discovery rate of" } else { "the level" };
    let has_assumed = graph.links.iter().any(|link| link.assumed);
    let assumed = if has_assumed { " Dashed links were taken as given." } else { "" };
    format!("Links are significant at {level} {}.{assumed}", graph.params.alpha)
}
