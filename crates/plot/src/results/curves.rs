use std::collections::HashMap;

use entrograph_analysis::Record;
use entrograph_core::Result;

use crate::{Axis, Curve, Figure, LineChart, Point};

/// Points, gathered into curves by name.
#[derive(Default)]
pub(super) struct Curves {
    curves: Vec<Curve>,
    by_name: HashMap<String, usize>,
}

impl Curves {
    pub(super) fn add(&mut self, name: String, x: f64, y: Option<f64>, result: &Record) {
        let index = *self.by_name.entry(name).or_insert_with_key(|name| {
            self.curves.push(Curve { name: name.clone(), points: Vec::new() });
            self.curves.len() - 1
        });
        let end = |name| result.get("interval")?.get(name)?.as_f64();
        let interval = end("low").zip(end("high")).map(Into::into);
        self.curves[index].points.push(Point { x, y, interval });
    }

    /// Gives each curve a gap at those of the `times` where it has no point.
    pub(super) fn break_at_absent(&mut self, times: &[f64]) {
        for curve in &mut self.curves {
            let mut points = std::mem::take(&mut curve.points).into_iter().peekable();
            let point = |&x| {
                points.next_if(|point| point.x == x).unwrap_or(Point { x, y: None, interval: None })
            };
            curve.points = times.iter().map(point).collect();
        }
    }

    pub(super) fn draw(self, title: &str, x: Axis, y: Axis) -> Result<Figure> {
        LineChart { title: title.to_owned(), x, y, curves: self.curves }.draw()
    }
}
