//! A box with two scales.

use super::Xy;
use super::canvas::{Canvas, Outline, Pen};
use super::color::FAINT;
use super::scale::Scale;
use super::text::{Align, Label, NORMAL, SMALL};

const TICK: f64 = 4.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Frame {
    /// The top left corner.
    pub(crate) origin: Xy,
    pub(crate) size: Xy,
    pub(crate) x: Scale,
    pub(crate) y: Scale,
}

impl Frame {
    pub(crate) fn new(size: Xy, x: Scale, y: Scale) -> Self {
        Self { origin: [0.0; 2], size, x, y }
    }

    /// Where a pair of values lies.
    pub(crate) fn at(&self, x: f64, y: f64) -> Xy {
        self.at_shares(self.x.share(x), self.y.share(y))
    }

    pub(crate) fn at_shares(&self, x: f64, y: f64) -> Xy {
        [self.origin[0] + x * self.size[0], self.origin[1] + (1.0 - y) * self.size[1]]
    }

    /// Where a pair of values lies, if both have a place.
    pub(crate) fn place(&self, x: f64, y: f64) -> Option<Xy> {
        Some(self.at(x, y)).filter(|point| point.iter().all(|pixels| pixels.is_finite()))
    }

    fn x_ticks(&self) -> Vec<(f64, String)> {
        let ticks = self.x.ticks((self.size[0] / 70.0).max(4.0) as usize);
        let widest = ticks.iter().map(|tick| tick.1.chars().count()).max().unwrap_or(0);
        if widest > 7 { self.x.ticks(3) } else { ticks }
    }

    fn y_ticks(&self) -> Vec<(f64, String)> {
        self.y.ticks((self.size[1] / 55.0) as usize)
    }

    pub(crate) fn grid(&self, canvas: &mut Canvas) {
        let mut lines = Outline::default();
        for (share, _) in self.y_ticks() {
            lines.add_line([self.at_shares(0.0, share), self.at_shares(1.0, share)]);
        }
        canvas.stroke(lines, Pen::new(FAINT, 0.7));
    }

    /// A line from bottom to top at the value `x`.
    pub(crate) fn rule(&self, canvas: &mut Canvas, x: f64, pen: Pen<'_>) {
        let share = self.x.share(x);
        canvas.line(self.at_shares(share, 0.0), self.at_shares(share, 1.0), pen);
    }

    pub(crate) fn border(&self, canvas: &mut Canvas) {
        canvas.rectangle(self.origin, self.at_shares(1.0, 0.0), "none", Some(Pen::OUTLINE));
    }

    pub(crate) fn x_axis(&self, canvas: &mut Canvas, title: &str) {
        for (share, text) in self.x_ticks() {
            let [x, y] = self.at_shares(share, 0.0);
            canvas.line([x, y], [x, y + TICK], Pen::OUTLINE);
            canvas.text([x, y + 13.0], &Label::new(&text, SMALL, Align::Middle));
        }
        let label = Label::wrapped(title, NORMAL, Align::Middle, self.size[0]);
        let [x, y] = self.at_shares(0.5, 0.0);
        if !title.is_empty() {
            canvas.text([x, y + 26.0 + label.extent()[1] / 2.0], &label);
        }
    }

    pub(crate) fn y_axis(&self, canvas: &mut Canvas, title: &str) {
        let mut widest = 0.0f64;
        for (share, text) in self.y_ticks() {
            let [x, y] = self.at_shares(0.0, share);
            let label = Label::new(&text, SMALL, Align::End);
            canvas.line([x, y], [x - TICK, y], Pen::OUTLINE);
            canvas.text([x - TICK - 2.0, y], &label);
            widest = widest.max(label.extent()[0]);
        }
        let label = Label::wrapped(title, NORMAL, Align::Middle, self.size[1].max(120.0));
        let [x, y] = self.at_shares(0.0, 0.5);
        if !title.is_empty() {
            canvas.text([x - widest - 14.0 - label.extent()[1] / 2.0, y], &label.turned(-90.0));
        }
    }

    /// The border and both axes.
    pub(crate) fn axes(&self, canvas: &mut Canvas, x_title: &str, y_title: &str) {
        self.border(canvas);
        self.x_axis(canvas, x_title);
        self.y_axis(canvas, y_title);
    }

    /// Where a legend goes.
    pub(crate) fn beside(&self) -> Xy {
        [self.origin[0] + self.size[0] + 18.0, self.origin[1]]
    }
}
