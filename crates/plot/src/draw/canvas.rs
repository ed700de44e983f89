//! A drawing surface without edges. The figure is cut to what was drawn, so no label is clipped.

use std::f64::consts::TAU;
use std::fmt::Write;

use svg::Node;
use svg::node::element::{Group, Path, Text};

use super::Xy;
use super::color::{GREY, INK, WHITE};
use super::text::{Align, LARGE, LINE_HEIGHT, Label, SMALL};
use crate::Figure;

const MARGIN: f64 = 12.0;

/// How a line is drawn.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pen<'a> {
    pub(crate) color: &'a str,
    pub(crate) width: f64,
    pub(crate) dashes: Option<&'static str>,
}

impl<'a> Pen<'a> {
    pub(crate) const OUTLINE: Pen<'static> = Pen::new(INK, 0.8);

    pub(crate) const fn new(color: &'a str, width: f64) -> Self {
        Self { color, width, dashes: None }
    }

    pub(crate) fn dashed(self) -> Self {
        Self { dashes: Some("6 4"), ..self }
    }

    fn on(self, path: Path) -> Path {
        let path = path.set("stroke", self.color).set("stroke-width", rounded(self.width));
        let path = path.set("stroke-linejoin", "round");
        self.dashes.into_iter().fold(path, |path, dashes| path.set("stroke-dasharray", dashes))
    }
}

/// The symbol at a point: a regular polygon, or a circle if it has no corners.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Marker<'a> {
    pub(crate) corners: usize,
    pub(crate) radius: f64,
    pub(crate) fill: &'a str,
    pub(crate) edge: &'a str,
}

impl<'a> Marker<'a> {
    pub(crate) fn dot(color: &'a str, radius: f64) -> Self {
        Self { corners: 0, radius, fill: color, edge: color }
    }

    pub(crate) fn hollow(self) -> Self {
        Self { fill: WHITE, ..self }
    }
}

/// The data of an SVG path.
#[derive(Debug, Default)]
pub(crate) struct Outline(String);

impl Outline {
    pub(crate) fn through(points: impl IntoIterator<Item = Xy>) -> Self {
        let mut outline = Self::default();
        outline.add_line(points);
        outline
    }

    pub(crate) fn add_line(&mut self, points: impl IntoIterator<Item = Xy>) {
        for (index, point) in points.into_iter().enumerate() {
            self.push(if index == 0 { "M" } else { "L" }, point);
        }
    }

    pub(crate) fn add_box(&mut self, [left, top]: Xy, [right, bottom]: Xy) {
        self.add_line([[left, top], [right, top], [right, bottom], [left, bottom]]);
        self.0.push('Z');
    }

    pub(crate) fn push(&mut self, command: &str, [x, y]: Xy) {
        write!(self.0, "{command}{} {}", rounded(x), rounded(y)).expect("strings grow");
    }
}

fn rounded(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0
}

#[derive(Debug, Default)]
pub(crate) struct Canvas {
    content: Group,
    /// The top left corner of all that was drawn, and of the origin.
    pub(crate) low: Xy,
    /// The bottom right corner.
    pub(crate) high: Xy,
}

impl Canvas {
    /// Makes room for a point. Paths do not do so themselves, because they lie inside frames.
    pub(crate) fn include(&mut self, point: Xy) {
        self.low = [0, 1].map(|axis| self.low[axis].min(point[axis]));
        self.high = [0, 1].map(|axis| self.high[axis].max(point[axis]));
    }

    pub(crate) fn add(&mut self, node: impl Node) {
        self.content.append(node);
    }

    pub(crate) fn stroke(&mut self, outline: Outline, pen: Pen<'_>) {
        self.add(pen.on(Path::new().set("d", outline.0).set("fill", "none")));
    }

    pub(crate) fn line(&mut self, from: Xy, to: Xy, pen: Pen<'_>) {
        self.stroke(Outline::through([from, to]), pen);
    }

    pub(crate) fn fill(&mut self, outline: Outline, color: &str, opacity: f64) {
        self.add(Path::new().set("d", outline.0).set("fill", color).set("fill-opacity", opacity));
    }

    /// Fills boxes so that no seam shows between neighbours.
    pub(crate) fn tiles(&mut self, outline: Outline, color: &str) {
        let path = Path::new().set("d", outline.0).set("fill", color);
        self.add(path.set("shape-rendering", "crispEdges"));
    }

    pub(crate) fn rectangle(&mut self, low: Xy, high: Xy, fill: &str, pen: Option<Pen<'_>>) {
        let mut outline = Outline::default();
        outline.add_box(low, high);
        let path = Path::new().set("d", outline.0).set("fill", fill);
        self.add(pen.into_iter().fold(path, |path, pen| pen.on(path)));
        self.include(low);
        self.include(high);
    }

    pub(crate) fn marker(&mut self, [x, y]: Xy, marker: Marker<'_>) {
        let Marker { corners, radius, fill, edge } = marker;
        let mut outline = Outline::through((0..corners).map(|corner| {
            let (sin, cos) = (TAU * corner as f64 / corners as f64).sin_cos();
            [x + 1.3 * radius * sin, y - 1.3 * radius * cos]
        }));
        if corners == 0 {
            let half_circle = format!("A{radius} {radius} 0 0 0 ");
            outline.push("M", [x - radius, y]);
            outline.push(&half_circle, [x + radius, y]);
            outline.push(&half_circle, [x - radius, y]);
        }
        self.add(Pen::new(edge, 1.0).on(Path::new().set("d", outline.0 + "Z").set("fill", fill)));
        self.include([x - radius, y - radius]);
        self.include([x + radius, y + radius]);
    }

    pub(crate) fn text(&mut self, [x, y]: Xy, label: &Label) {
        let [width, height] = label.extent();
        let (anchor, left) = match label.align {
            Align::Start => ("start", 0.0),
            Align::Middle => ("middle", -width / 2.0),
            Align::End => ("end", -width),
        };
        for (index, line) in label.lines.iter().enumerate() {
            let centre = y - height / 2.0 + (index as f64 + 0.5) * label.size * LINE_HEIGHT;
            let mut text = Text::new(line)
                .set("x", rounded(x))
                .set("y", rounded(centre + 0.35 * label.size))
                .set("font-size", label.size)
                .set("text-anchor", anchor)
                .set("fill", label.color);
            if label.turn != 0.0 {
                let [turn, x, y] = [label.turn, x, y].map(rounded);
                text.assign("transform", format!("rotate({turn} {x} {y})"));
            }
            self.add(text);
        }
        let (sin, cos) = label.turn.to_radians().sin_cos();
        for along in [left, left + width] {
            for across in [-height / 2.0, height / 2.0] {
                self.include([x + along * cos - across * sin, y + along * sin + across * cos]);
            }
        }
    }

    /// Writes a note below all that was drawn.
    pub(crate) fn caption(&mut self, text: &str) {
        let width = (self.high[0] - self.low[0]).max(460.0);
        let label = Label { color: GREY, ..Label::wrapped(text, SMALL, Align::Start, width) };
        self.text([self.low[0], self.high[1] + 10.0 + label.extent()[1] / 2.0], &label);
    }

    /// Writes the title above all that was drawn, and cuts the figure out.
    pub(crate) fn finish(mut self, title: &str) -> Figure {
        let label =
            Label::wrapped(title, LARGE, Align::Start, (self.high[0] - self.low[0]).max(460.0));
        if !label.lines.is_empty() {
            self.text([self.low[0], self.low[1] - 10.0 - label.extent()[1] / 2.0], &label);
        }
        let [right, down] = self.low.map(|low| (MARGIN - low).round());
        Figure {
            title: title.to_owned(),
            size: [0, 1].map(|axis| (self.high[axis] - self.low[axis] + 2.0 * MARGIN).ceil()),
            content: self.content.set("transform", format!("translate({right} {down})")),
        }
    }
}
