//! Measures against time, scale or lag.

use entrograph_core::Result;

use super::trace;
use crate::draw::canvas::Canvas;
use crate::draw::frame::Frame;
use crate::draw::legend::{Look, MAX_DISTINCT, legend, series_style};
use crate::draw::scale::Scale;
use crate::draw::{at_most, nothing_to_draw};
use crate::{Axis, Figure};

/// Longer curves have no markers.
const MAX_MARKED: usize = 60;

/// A point of a [`Curve`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    /// The time, scale or lag.
    pub x: f64,
    /// The value. `None` or NaN is a gap, which the line does not bridge.
    pub y: Option<f64>,
    /// The two ends of an interval, drawn as a band.
    pub interval: Option<[f64; 2]>,
}

/// One series of a [`LineChart`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Curve {
    /// Its name in the legend; empty for none.
    pub name: String,
    /// Its points, in the order in which they are joined.
    pub points: Vec<Point>,
}

impl Curve {
    /// A curve through `(x, y)` pairs, without intervals.
    pub fn new<Y: Into<Option<f64>>>(
        name: impl Into<String>,
        points: impl IntoIterator<Item = (f64, Y)>,
    ) -> Self {
        let point = |(x, y): (f64, Y)| Point { x, y: y.into(), interval: None };
        Self { name: name.into(), points: points.into_iter().map(point).collect() }
    }
}

/// Curves on common axes. Long curves are thinned to the figure's resolution, keeping every peak.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LineChart {
    /// The heading; empty for none.
    pub title: String,
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// The series. More than 28 are drawn in grey, without a legend.
    pub curves: Vec<Curve>,
}

impl LineChart {
    /// The most curves in one chart.
    pub const MAX_CURVES: usize = 2_000;

    /// Draws the chart.
    ///
    /// # Errors
    /// If no point has a value, or there are more than [`MAX_CURVES`](Self::MAX_CURVES).
    pub fn draw(&self) -> Result<Figure> {
        let count = self.curves.len();
        at_most(count, Self::MAX_CURVES, "series")?;
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let heights =
            points().flat_map(|point| point.interval.into_iter().flatten().chain(point.y));
        let x = Scale::of(&self.x, points().map(|point| point.x)).padded(0.02);
        let frame =
            Frame::new([560.0, 300.0], x, Scale::of(&self.y, heights).continuous().padded(0.05));
        if !points().any(|point| point.y.and_then(|y| frame.place(point.x, y)).is_some()) {
            return Err(nothing_to_draw());
        }
        let mut canvas = Canvas::default();
        frame.grid(&mut canvas);
        let mut entries = Vec::new();
        for (index, curve) in self.curves.iter().enumerate() {
            let (pen, marker) = series_style(index, count);
            let marker = (curve.points.len() <= MAX_MARKED).then_some(marker);
            let look = Look { pen: Some(pen), marker };
            trace::band(&mut canvas, &frame, &curve.points, pen.color);
            trace::curve(
                &mut canvas,
                &frame,
                curve.points.iter().map(|point| (point.x, point.y)),
                look,
            );
            entries.extend((!curve.name.is_empty()).then_some((curve.name.as_str(), look)));
        }
        frame.axes(&mut canvas, &self.x.title, &self.y.title);
        if count > MAX_DISTINCT {
            canvas.caption(&format!("One line for each of {count} series."));
        } else {
            legend(&mut canvas, frame.beside(), entries);
        }
        Ok(canvas.finish(&self.title))
    }
}
