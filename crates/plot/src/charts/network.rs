//! Weighted links between named nodes.

use entrograph_core::{Result, check};

use crate::Figure;
use crate::draw::canvas::Canvas;
use crate::draw::color::{FAINT, Ramp};
use crate::draw::legend::ColorScale;
use crate::draw::ring::{Chord, Ring};
use crate::draw::{at_most, nothing_to_draw};

/// A link of a [`Network`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Edge {
    /// The index of the node at which it starts.
    pub source: usize,
    /// The index of the node at which it ends. A link of a node to itself is not drawn.
    pub target: usize,
    /// Its strength, shown by colour and width.
    pub weight: f64,
    /// Whether it is an arrow.
    pub directed: bool,
    /// A short text on it, such as its lag; empty for none.
    pub label: String,
}

/// Nodes on a circle, with lines or arrows between them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Network {
    /// The heading; empty for none.
    pub title: String,
    /// What the weights are, with their unit.
    pub measure: String,
    /// The names of the nodes.
    pub nodes: Vec<String>,
    /// The links. With more than 150, their labels are left out.
    pub edges: Vec<Edge>,
}

impl Network {
    /// The most nodes in one figure. A [`Map`](crate::Map) of their degrees suits larger networks.
    pub const MAX_NODES: usize = 500;
    /// The most links in one figure.
    pub const MAX_EDGES: usize = 50_000;

    /// Draws the network.
    ///
    /// # Errors
    /// If there are no nodes, too many nodes or links, or a link has no such node or no finite weight.
    pub fn draw(&self) -> Result<Figure> {
        at_most(self.nodes.len(), Self::MAX_NODES, "nodes")?;
        at_most(self.edges.len(), Self::MAX_EDGES, "links")?;
        let last = self.nodes.len().checked_sub(1).ok_or_else(nothing_to_draw)?;
        for edge in &self.edges {
            check::within("a link's node", edge.source.max(edge.target), 0..=last)?;
            check::finite("a link's weight", edge.weight)?;
        }
        let chord = |edge: &Edge| Chord {
            ends: [edge.source, edge.target],
            strength: Some(edge.weight),
            is_arrow: edge.directed,
            is_dashed: false,
            label: edge.label.clone(),
        };
        let chords: Vec<_> =
            self.edges.iter().filter(|e| e.source != e.target).map(chord).collect();
        let colors = ColorScale::from_zero(Ramp::WARM, chords.iter().filter_map(|c| c.strength));
        let (mut canvas, ring) = (Canvas::default(), Ring::new(self.nodes.len()));
        let has_links = !chords.is_empty();
        ring.links(&mut canvas, chords, &colors);
        for (index, name) in self.nodes.iter().enumerate() {
            ring.node(&mut canvas, index, name, FAINT, None);
        }
        if has_links {
            let corner = [canvas.high[0] + 28.0, -90.0];
            colors.bar(&mut canvas, corner, 180.0, &self.measure);
        }
        Ok(canvas.finish(&self.title))
    }
}
