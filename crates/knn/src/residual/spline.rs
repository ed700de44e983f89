//! Natural cubic splines, one inner knot at a time.

use entrograph_numerics::{quantile, sorted};

/// Where the knots along one axis go.
pub(super) struct Knots {
    sorted: Vec<f64>,
    /// The share of the samples beyond each outer knot. Straight ends keep the fit from bending to
    /// single extreme samples.
    tail: f64,
}

impl Knots {
    pub(super) fn new(values: &[f64]) -> Self {
        Self { tail: (1.5 / values.len() as f64).clamp(0.002, 0.25), sorted: sorted(values) }
    }

    /// The spline whose inner knot lies `share` of the way between the outer ones, halfway between
    /// even spacing and even counts.
    pub(super) fn spline(&self, share: f64) -> Spline {
        let (first, last) =
            (quantile(&self.sorted, self.tail), quantile(&self.sorted, 1.0 - self.tail));
        let by_count = quantile(&self.sorted, self.tail + share * (1.0 - 2.0 * self.tail));
        let inner = 0.5 * (by_count + first + share * (last - first));
        let first_weight = if last > first { (last - inner) / (last - first) } else { 0.0 };
        Spline { first, inner, last, first_weight }
    }
}

/// A cubic spline with three knots that is straight beyond the outer two.
#[derive(Clone, Copy)]
pub(super) struct Spline {
    first: f64,
    inner: f64,
    last: f64,
    first_weight: f64,
}

impl Spline {
    pub(super) fn at(self, z: f64) -> f64 {
        let cube = |knot: f64| positive(z - knot).powi(3);
        cube(self.inner)
            - self.first_weight * cube(self.first)
            - (1.0 - self.first_weight) * cube(self.last)
    }
}

/// Unlike `max`, this compiles to one vector instruction.
pub(super) fn positive(value: f64) -> f64 {
    if value > 0.0 { value } else { 0.0 }
}
