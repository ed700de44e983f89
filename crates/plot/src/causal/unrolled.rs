//! The graph with one node per variable and time step.

use entrograph_causal::Graph;
use entrograph_core::Result;

use super::{chords, selection};
use crate::Figure;
use crate::draw::arc::Arc;
use crate::draw::canvas::{Canvas, Marker, Pen};
use crate::draw::color::{FAINT, INK, Ramp, WHITE};
use crate::draw::legend::ColorScale;
use crate::draw::ring::{Chord, weakest_first};
use crate::draw::text::{Align, Label, NORMAL};
use crate::draw::{Xy, at_most};

const MAX_VARIABLES: usize = 100;
const MAX_LAG: usize = 200;
/// More repetitions than this would bury the links themselves.
const MAX_REPEATS: usize = 80;
const REPEAT_COLOR: &str = "#c4c4c4";
const BENDS: [f64; 11] = [0.0, 8.0, -8.0, 16.0, -16.0, 24.0, -24.0, 32.0, -32.0, 44.0, -44.0];
const NODE_RADIUS: f64 = 8.0;

/// One row per variable and one column per time step, back to the longest lag of a link. The links
/// into the present are coloured by their MIT; in a small graph their repetitions at earlier
/// times are grey.
///
/// # Errors
/// With more than 100 variables, or a link at a lag above 200.
pub fn time_series_graph(graph: &Graph) -> Result<Figure> {
    let mut links = chords(graph, MAX_VARIABLES)?;
    links.sort_by(|a, b| weakest_first(&a.1, &b.1));
    let depth = links.iter().map(|(link, _)| link.lag).fold(1, usize::max);
    at_most(depth, MAX_LAG, "lags")?;
    let lattice = Lattice { pitch: [(560.0 / depth as f64).clamp(52.0, 170.0), 70.0], depth };
    let mut canvas = Canvas::default();
    let repeats: usize = links.iter().map(|(link, _)| depth - link.lag).sum();
    let has_repeats = (1..=MAX_REPEATS).contains(&repeats);
    for (link, chord) in links.iter().filter(|_| has_repeats) {
        for earlier in 1..=depth - link.lag {
            let arc = lattice.arc(chord, link.lag, earlier);
            arc.draw(&mut canvas, NODE_RADIUS + 2.0, Pen::new(REPEAT_COLOR, 0.8), chord.is_arrow);
        }
    }
    let colors = ColorScale::from_zero(Ramp::WARM, links.iter().filter_map(|(_, c)| c.strength));
    for (link, chord) in &links {
        chord.draw(&mut canvas, lattice.arc(chord, link.lag, 0), NODE_RADIUS + 2.0, &colors, 3.6);
    }
    lattice.nodes(&mut canvas, &graph.variables);
    if !links.is_empty() {
        let corner = [canvas.high[0] + 28.0, 0.0];
        colors.bar(&mut canvas, corner, 140.0, &format!("MIT ({})", graph.unit));
    }
    let earlier = if has_repeats { "grey ones repeat them" } else { "they repeat" };
    canvas.caption(&format!(
        "Links into time t; {earlier} at earlier steps. Plain lines are contemporaneous. {}",
        selection(graph)
    ));
    Ok(canvas.finish("Time series graph"))
}

struct Lattice {
    pitch: Xy,
    /// The longest lag shown.
    depth: usize,
}

impl Lattice {
    fn at(&self, variable: usize, lag: usize) -> Xy {
        [(self.depth - lag) as f64 * self.pitch[0], variable as f64 * self.pitch[1]]
    }

    /// A link that ends `earlier` steps before the present. It bends if it could run through a node.
    fn arc(&self, chord: &Chord, lag: usize, earlier: usize) -> Arc {
        let [mut source, mut target] = chord.ends;
        if lag == 0 && target < source {
            std::mem::swap(&mut source, &mut target);
        }
        let ends = [self.at(source, lag + earlier), self.at(target, earlier)];
        // Links along a row or column all bend to one side, the longer ones further.
        let span = lag + source.abs_diff(target);
        let is_aligned = span > 1 && (lag == 0 || source == target);
        let along = [14.0 + 3.0 * span.min(16) as f64];
        let bends = if is_aligned { &along[..] } else { &BENDS };
        let nearest =
            |point: Xy| [0, 1].map(|i| (point[i] / self.pitch[i]).round() * self.pitch[i]);
        Arc::avoiding(ends, bends, NODE_RADIUS + 5.0, nearest)
    }

    fn nodes(&self, canvas: &mut Canvas, names: &[String]) {
        for (variable, name) in names.iter().enumerate() {
            let [x, y] = self.at(variable, self.depth);
            canvas.text([x - 20.0, y], &Label::wrapped(name, NORMAL, Align::End, 190.0));
            for lag in 0..=self.depth {
                let fill = if lag == 0 { FAINT } else { WHITE };
                canvas.marker(
                    self.at(variable, lag),
                    Marker { edge: INK, ..Marker::dot(fill, NODE_RADIUS) },
                );
            }
        }
        let y = canvas.high[1] + 16.0;
        for lag in 0..=self.depth {
            let text = if lag == 0 { "t".to_owned() } else { format!("t−{lag}") };
            canvas.text([self.at(0, lag)[0], y], &Label::new(&text, NORMAL, Align::Middle));
        }
    }
}
