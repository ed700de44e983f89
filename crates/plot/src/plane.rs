//! The complexity-entropy plane.

use entrograph_core::{Error, Result};
use entrograph_information::{ComplexityBound, ComplexityEntropy, complexity_bounds};

use crate::Figure;
use crate::draw::canvas::{Canvas, Marker, Outline, Pen};
use crate::draw::color::{FAINT, GREY};
use crate::draw::frame::Frame;
use crate::draw::legend::{Look, MAX_DISTINCT, legend, series_style};
use crate::draw::scale::Scale;
use crate::draw::{at_most, nothing_to_draw};

const MAX_POINTS: usize = 200_000;

/// Named points between the bounds of the plane. Points with the same name, such as the windows
/// or delays of one column, look alike.
///
/// # Errors
/// If there are no points or more than 200,000, or their orders differ.
pub fn complexity_plane(points: &[(String, ComplexityEntropy)]) -> Result<Figure> {
    at_most(points.len(), MAX_POINTS, "points")?;
    let order = points.first().ok_or_else(nothing_to_draw)?.1.params.order;
    if points.iter().any(|(_, point)| point.params.order != order) {
        return Err(Error::InvalidData("each order has its own plane; draw one at a time".into()));
    }
    let bounds = complexity_bounds(order, 401)?;
    let y = Scale::over(bounds.iter().map(|bound| bound.highest).chain([0.0]));
    let x = Scale::over([0.0, 1.0]).continuous();
    let frame = Frame::new([460.0, 340.0], x.padded(0.02), y.padded(0.03));
    let mut canvas = Canvas::default();
    let region = || {
        let upper = |bound: &ComplexityBound| frame.at(bound.entropy, bound.highest);
        let lower = |bound: &ComplexityBound| frame.at(bound.entropy, bound.lowest);
        Outline::through(bounds.iter().map(upper).chain(bounds.iter().rev().map(lower)))
    };
    let pen = Pen::new(GREY, 1.0);
    canvas.fill(region(), FAINT, 0.5);
    canvas.stroke(region(), pen);

    let mut names: Vec<&str> = Vec::new();
    for (name, _) in points {
        if names.len() <= MAX_DISTINCT && !names.contains(&name.as_str()) {
            names.push(name);
        }
    }
    let marker = |name: &str| {
        let index = names.iter().position(|known| *known == name).unwrap_or(0);
        let radius = if points.len() > MAX_DISTINCT { 2.0 } else { 4.0 };
        Marker { radius, ..series_style(index, names.len()).1 }
    };
    for (name, point) in points {
        frame.place(point.entropy, point.value).inspect(|&at| canvas.marker(at, marker(name)));
    }
    frame.axes(&mut canvas, "normalised permutation entropy", "Jensen-Shannon complexity");
    let named = names.iter().filter(|_| names.len() <= MAX_DISTINCT);
    let entries = named.map(|&name| (name, Look::points(marker(name))));
    legend(&mut canvas, frame.beside(), entries.chain([("bounds", Look::line(pen))]));
    Ok(canvas.finish(&format!("Complexity-entropy plane, order {order}")))
}
