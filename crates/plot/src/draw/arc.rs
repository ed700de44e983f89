//! A bent line or arrow between two round nodes.

use super::Xy;
use super::canvas::{Canvas, Outline, Pen};

/// A quadratic Bézier curve between the centres of two nodes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Arc([Xy; 3]);

pub(crate) fn distance(a: Xy, b: Xy) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl Arc {
    /// Its middle lies `bend` pixels to the left of the straight way.
    pub(crate) fn new(from: Xy, to: Xy, bend: f64) -> Self {
        let reach = 2.0 * bend / distance(from, to).max(1.0);
        let control = [
            from[0].midpoint(to[0]) + reach * (to[1] - from[1]),
            from[1].midpoint(to[1]) - reach * (to[0] - from[0]),
        ];
        Self([from, control, to])
    }

    /// The first of `bends` with which the arc keeps `clearance` from every node but its own two,
    /// or else the one that comes closest. `nearest` gives the centre of the node nearest a point.
    pub(crate) fn avoiding(
        [from, to]: [Xy; 2],
        bends: &[f64],
        clearance: f64,
        nearest: impl Fn(Xy) -> Xy,
    ) -> Self {
        let steps = (distance(from, to) / 6.0).clamp(8.0, 200.0) as u32;
        let room = |arc: &Self| {
            let points = (1..steps).map(|step| arc.at(f64::from(step) / f64::from(steps)));
            let others = points.map(|point| (point, nearest(point)));
            let others = others.filter(|(_, node)| *node != from && *node != to);
            others.map(|(point, node)| distance(point, node)).fold(clearance, f64::min)
        };
        let mut best = (f64::MIN, Self::new(from, to, 0.0));
        for arc in bends.iter().map(|&bend| Self::new(from, to, bend)) {
            let room = room(&arc);
            if room >= clearance {
                return arc;
            }
            if room > best.0 {
                best = (room, arc);
            }
        }
        best.1
    }

    /// The point at `t`, from 0 to 1.
    pub(crate) fn at(&self, t: f64) -> Xy {
        self.blossom(t, t)
    }

    /// The control point of the part between `s` and `t`.
    fn blossom(&self, s: f64, t: f64) -> Xy {
        let weights = [(1.0 - s) * (1.0 - t), s + t - 2.0 * s * t, s * t];
        [0, 1].map(|axis| self.0.iter().zip(weights).map(|(point, w)| point[axis] * w).sum())
    }

    /// The `t` at which the curve is `length` away from its start.
    fn leaving(&self, length: f64) -> f64 {
        let refine = |t: f64, halving: i32| {
            let further = t + 0.5f64.powi(halving);
            if distance(self.0[0], self.at(further)) < length { further } else { t }
        };
        (1..14).fold(0.0, refine)
    }

    /// Draws the part that keeps `clearance` from both centres.
    pub(crate) fn draw(&self, canvas: &mut Canvas, clearance: f64, pen: Pen<'_>, is_arrow: bool) {
        let head = if is_arrow { 6.0 + 1.8 * pen.width } else { 0.0 };
        // The curve is symmetric, so distances from its end mirror those from its start.
        let (start, end) = (self.leaving(clearance), 1.0 - self.leaving(clearance + 0.9 * head));
        let mut shaft = Outline::through([self.at(start)]);
        shaft.push("Q", self.blossom(start, end));
        shaft.push(" ", self.at(end));
        canvas.stroke(shaft, pen);
        canvas.include(self.at(0.5));
        if is_arrow {
            let (tip, base) = (self.at(1.0 - start), self.at(1.0 - self.leaving(clearance + head)));
            let wing = |side: f64| {
                [base[0] + side * (tip[1] - base[1]), base[1] - side * (tip[0] - base[0])]
            };
            canvas.fill(Outline::through([tip, wing(0.45), wing(-0.45)]), pen.color, 1.0);
        }
    }
}
