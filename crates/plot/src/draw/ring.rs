//! Nodes on a circle, with links inside it and names outside.

use std::f64::consts::{PI, TAU};

use super::Xy;
use super::arc::{Arc, distance};
use super::canvas::{Canvas, Marker, Pen};
use super::color::{GREY, INK, WHITE};
use super::legend::ColorScale;
use super::text::{Align, Label, NORMAL, SMALL};

/// Up to this many nodes are large and have level names.
const ROOMY: usize = 16;
/// With more links, their labels would hide them.
pub(crate) const MAX_LABELLED: usize = 150;

/// A link between two nodes of a [`Ring`].
#[derive(Debug, Clone)]
pub(crate) struct Chord {
    pub(crate) ends: [usize; 2],
    pub(crate) strength: Option<f64>,
    pub(crate) is_arrow: bool,
    pub(crate) is_dashed: bool,
    pub(crate) label: String,
}

impl Chord {
    /// Draws the link along `arc`, darker and up to `widest` pixels wide as it is stronger.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        arc: Arc,
        clearance: f64,
        colors: &ColorScale,
        widest: f64,
    ) {
        let color = self.strength.map_or(GREY.to_owned(), |strength| colors.color(strength));
        let share = self.strength.map_or(0.0, |strength| colors.scale.share(strength));
        let pen = Pen::new(&color, widest * (0.3 + 0.7 * share));
        arc.draw(canvas, clearance, if self.is_dashed { pen.dashed() } else { pen }, self.is_arrow);
    }
}

/// Puts the strongest links last, so that they are drawn on top.
pub(crate) fn weakest_first(a: &Chord, b: &Chord) -> std::cmp::Ordering {
    a.strength.unwrap_or(0.0).total_cmp(&b.strength.unwrap_or(0.0))
}

#[derive(Debug)]
pub(crate) struct Ring {
    count: usize,
    radius: f64,
    node_radius: f64,
}

impl Ring {
    pub(crate) fn new(count: usize) -> Self {
        let (radius, node_radius) = match count {
            0..=ROOMY => (95.0 + 17.0 * count as f64, 22.0),
            _ => ((count as f64 * 16.0 / TAU).max(280.0), 6.0),
        };
        Self { count, radius, node_radius }
    }

    /// The direction of a node from the centre. The first is at the upper left.
    fn direction(&self, index: usize) -> Xy {
        let (sin, cos) = ((TAU * index as f64 - PI) / self.count as f64).sin_cos();
        [sin, -cos]
    }

    fn position(&self, index: usize) -> Xy {
        self.direction(index).map(|part| part * self.radius)
    }

    /// Draws a node with its name and, if it is large enough, a short text inside.
    pub(crate) fn node(
        &self,
        canvas: &mut Canvas,
        index: usize,
        name: &str,
        fill: &str,
        inside: Option<Label>,
    ) {
        let centre = self.position(index);
        canvas.marker(centre, Marker { edge: INK, ..Marker::dot(fill, self.node_radius) });
        let [dx, dy] = self.direction(index);
        let [x, y] = [dx, dy].map(|part| part * (self.radius + self.node_radius + 7.0));
        let outward = if dx < 0.0 { Align::End } else { Align::Start };
        if self.count > ROOMY {
            let label = Label::wrapped(name, SMALL, outward, 320.0);
            return canvas.text([x, y], &label.turned((dy / dx).atan().to_degrees()));
        }
        let align = if dx.abs() < 0.1 { Align::Middle } else { outward };
        let label = Label::wrapped(name, NORMAL, align, 150.0);
        canvas.text([x, y + dy * label.extent()[1] / 2.0], &label);
        inside.inspect(|label| canvas.text(centre, label));
    }

    pub(crate) fn links(&self, canvas: &mut Canvas, mut chords: Vec<Chord>, colors: &ColorScale) {
        chords.sort_by(weakest_first);
        let arcs: Vec<_> = chords.iter().map(|chord| self.arc(chord)).collect();
        let widest = if self.count > ROOMY { 2.0 } else { 5.0 };
        for (chord, &arc) in chords.iter().zip(&arcs) {
            chord.draw(canvas, arc, self.node_radius + 2.0, colors, widest);
        }
        if chords.len() <= MAX_LABELLED {
            label_links(canvas, &chords, &arcs, colors);
        }
    }

    /// Arrows bend, so that the two directions and the plain line of a pair lie apart.
    fn arc(&self, chord: &Chord) -> Arc {
        let [from, to] = chord.ends.map(|index| self.position(index));
        if self.count <= ROOMY {
            let bend = if chord.is_arrow { 14.0 + 0.05 * distance(from, to) } else { 0.0 };
            let nearest = |point: Xy| {
                let nodes = (0..self.count).map(|index| self.position(index));
                nodes
                    .min_by(|&a, &b| distance(a, point).total_cmp(&distance(b, point)))
                    .unwrap_or(from)
            };
            let bends = [1.0, 0.7, 0.45].map(|share| share * bend);
            return Arc::avoiding([from, to], &bends, self.node_radius + 12.0, nearest);
        }
        // Between near neighbours a straight line would vanish behind the nodes.
        let inward = (from[1] * to[0] - from[0] * to[1]).signum();
        let nearness = 1.0 - distance(from, to) / (2.0 * self.radius);
        let bend = if chord.is_arrow { 9.0 } else { 0.0 };
        Arc::new(from, to, bend + 45.0 * inward * nearness)
    }
}

/// Puts each label on its own link, where it is furthest from other links and labels.
fn label_links(canvas: &mut Canvas, chords: &[Chord], arcs: &[Arc], colors: &ColorScale) {
    let traces: Vec<Vec<Xy>> = arcs
        .iter()
        .map(|arc| (0..=40).map(|step| arc.at(f64::from(step) / 40.0)).collect())
        .collect();
    let mut taken: Vec<Xy> = Vec::new();
    for (index, chord) in chords.iter().enumerate().filter(|(_, chord)| !chord.label.is_empty()) {
        let label = Label::new(&chord.label, SMALL, Align::Middle);
        let half_width = label.extent()[0] / 2.0 + 3.0;
        let others = || traces[..index].iter().chain(&traces[index + 1..]).flatten();
        let room = |&t: &f64| {
            let spot = arcs[index].at(t);
            let nearest = |least: f64, &point: &Xy| least.min(distance(spot, point));
            let from_labels = taken.iter().fold(half_width + 14.0, nearest);
            others().fold(18.0, nearest) + 3.0 * from_labels - (t - 0.5).abs()
        };
        let spots = (0..=16).map(|step| 0.26 + 0.03 * f64::from(step)).map(|t| (room(&t), t));
        let best = spots.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.5, |(_, t)| t);
        let [x, y] = arcs[index].at(best);
        let edge = chord.strength.map_or(GREY.to_owned(), |strength| colors.color(strength));
        let (low, high) = ([x - half_width, y - 7.5], [x + half_width, y + 7.5]);
        canvas.rectangle(low, high, WHITE, Some(Pen::new(&edge, 0.8)));
        canvas.text([x, y], &label);
        taken.extend([[x - half_width + 6.0, y], [x, y], [x + half_width - 6.0, y]]);
    }
}
