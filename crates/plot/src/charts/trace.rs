//! Lines and bands with gaps, at a cost in file size that does not grow with their length.

use super::Point;
use crate::draw::Xy;
use crate::draw::canvas::{Canvas, Marker, Outline, Pen};
use crate::draw::frame::Frame;
use crate::draw::legend::Look;

/// Consecutive points within half a pixel of each other's column.
#[derive(Debug, Clone, Copy)]
struct Column {
    x: f64,
    first: f64,
    last: f64,
    top: f64,
    bottom: f64,
}

/// The stretches between gaps, thinned to columns. A gap inside one column would not show.
fn stretches(points: impl Iterator<Item = Option<Xy>>) -> Vec<Vec<Column>> {
    let mut stretches: Vec<Vec<Column>> = Vec::new();
    let mut after_gap = true;
    for point in points {
        let Some([x, y]) = point else {
            after_gap = true;
            continue;
        };
        let fresh = Column { x, first: y, last: y, top: y, bottom: y };
        match stretches.last_mut().and_then(|stretch| stretch.last_mut()) {
            Some(column) if (column.x - x).abs() < 0.5 => {
                (column.last, column.top, column.bottom) =
                    (y, column.top.min(y), column.bottom.max(y));
            }
            _ if after_gap => stretches.push(vec![fresh]),
            _ => stretches.last_mut().into_iter().for_each(|stretch| stretch.push(fresh)),
        }
        after_gap = false;
    }
    stretches
}

/// Draws a line through the points, their markers, or both.
pub(crate) fn curve(
    canvas: &mut Canvas,
    frame: &Frame,
    points: impl Iterator<Item = (f64, Option<f64>)> + Clone,
    look: Look<'_>,
) {
    let placed = points.map(|(x, y)| frame.place(x, y?));
    if let Some(pen) = look.pen {
        let mut outline = Outline::default();
        for stretch in stretches(placed.clone()) {
            let heights = |c: &Column| [c.first, c.top, c.bottom, c.last].map(|y| [c.x, y]);
            let mut corners: Vec<_> = stretch.iter().flat_map(heights).collect();
            corners.dedup();
            match corners[..] {
                [alone] => canvas.marker(alone, Marker::dot(pen.color, pen.width / 2.0)),
                _ => outline.add_line(corners),
            }
        }
        canvas.stroke(outline, pen);
    }
    if let Some(marker) = look.marker {
        placed.flatten().for_each(|point| canvas.marker(point, marker));
    }
}

/// Shades the points' intervals.
pub(crate) fn band(canvas: &mut Canvas, frame: &Frame, points: &[Point], color: &str) {
    let ends = points.iter().flat_map(|point| {
        [0, 1].map(|end| point.interval.and_then(|interval| frame.place(point.x, interval[end])))
    });
    for stretch in stretches(ends) {
        if let [alone] = stretch[..] {
            canvas.line([alone.x, alone.top], [alone.x, alone.bottom], Pen::new(color, 1.0));
            continue;
        }
        let upper = stretch.iter().map(|column| [column.x, column.top]);
        let lower = stretch.iter().rev().map(|column| [column.x, column.bottom]);
        canvas.fill(Outline::through(upper.chain(lower)), color, 0.2);
    }
}
