//! The graph with one node per variable.

use std::collections::BTreeMap;

use entrograph_causal::Graph;
use entrograph_core::Result;

use super::{chords, selection};
use crate::draw::canvas::Canvas;
use crate::draw::color::{INK, Ramp, WHITE};
use crate::draw::legend::ColorScale;
use crate::draw::ring::{Chord, MAX_LABELLED, Ring, weakest_first};
use crate::draw::scale::step_unit;
use crate::draw::text::{Align, Label, SMALL};
use crate::{Figure, Network};

/// The most lags written on one arrow.
const MAX_LISTED: usize = 4;
const BAR_HEIGHT: f64 = 130.0;

/// One node per variable, shaded by its strongest auto-MIT. An arrow stands for the lagged links
/// of a pair, and lists their lags, strongest first. A plain line is a contemporaneous link.
/// `step` is the length of a time step in words, if it is known.
///
/// # Errors
/// With more than 500 variables or 50,000 links.
pub fn process_graph(graph: &Graph, step: Option<&str>) -> Result<Figure> {
    let (between, auto) = merged(graph)?;
    let link_colors = ColorScale::from_zero(Ramp::WARM, between.iter().filter_map(|c| c.strength));
    let node_colors = ColorScale::from_zero(Ramp::BLUES, auto.iter().flatten().copied());
    let (mut canvas, ring) = (Canvas::default(), Ring::new(graph.variables.len()));
    let count = between.len();
    ring.links(&mut canvas, between, &link_colors);
    for (index, (name, mit)) in graph.variables.iter().zip(&auto).enumerate() {
        let fill = mit.map_or(WHITE.to_owned(), |mit| node_colors.color(mit));
        let inside = mit.map(|mit| Label {
            color: if node_colors.scale.share(mit) > 0.65 { WHITE } else { INK },
            ..Label::new(&format!("{mit:.3}"), SMALL, Align::Middle)
        });
        ring.node(&mut canvas, index, name, &fill, inside);
    }
    let (left, middle) = (canvas.high[0] + 28.0, canvas.low[1].midpoint(canvas.high[1]));
    if count > 0 {
        let title = format!("link MIT ({})", graph.unit);
        link_colors.bar(&mut canvas, [left, middle - BAR_HEIGHT - 12.0], BAR_HEIGHT, &title);
    }
    if auto.iter().any(Option::is_some) {
        let title = format!("auto-MIT ({})", graph.unit);
        node_colors.bar(&mut canvas, [left, middle + 12.0], BAR_HEIGHT, &title);
    }
    let arrows = if count > MAX_LABELLED {
        "lagged links".to_owned()
    } else {
        format!("lags in {}, strongest first", step_unit(step))
    };
    canvas.caption(&format!(
        "Arrows: {arrows}. Plain lines: contemporaneous links. Nodes: strongest auto-MIT. {}",
        selection(graph)
    ));
    Ok(canvas.finish("Process graph"))
}

/// One chord for all lags of a pair, and the strongest auto-MIT of each variable.
fn merged(graph: &Graph) -> Result<(Vec<Chord>, Vec<Option<f64>>)> {
    let mut links = chords(graph, Network::MAX_NODES)?;
    links.sort_by(|a, b| weakest_first(&b.1, &a.1));
    let mut pairs = BTreeMap::new();
    for (link, chord) in links {
        let (_, lags) = pairs.entry((chord.ends, chord.is_arrow)).or_insert((chord, Vec::new()));
        lags.push(link.lag.to_string());
    }
    let (mut between, mut auto) = (Vec::new(), vec![None; graph.variables.len()]);
    for (chord, mut lags) in pairs.into_values() {
        if lags.len() > MAX_LISTED {
            lags.splice(MAX_LISTED - 1.., ["…".to_owned()]);
        }
        match chord.ends {
            [source, target] if source == target => auto[source] = chord.strength,
            _ if chord.is_arrow => between.push(Chord { label: lags.join(", "), ..chord }),
            _ => between.push(chord),
        }
    }
    Ok((between, auto))
}
