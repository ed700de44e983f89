use crate::{Moments, correlation};

/// A straight line fitted by least squares.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    /// The change in y per unit of x.
    pub slope: f64,
    /// The fitted y at x = 0.
    pub intercept: f64,
    /// The share of y's variance that the line explains; 1 if y is constant.
    pub r_squared: f64,
}

impl Line {
    /// The line through equally many finite `x` and `y`, or `None` if `x` does not vary.
    pub fn fit(x: &[f64], y: &[f64]) -> Option<Self> {
        let (of_x, of_y) = (Moments::of(x), Moments::of(y));
        if of_x.sd == 0.0 {
            return None;
        }
        let r = correlation(x, y);
        let slope = r * of_y.sd / of_x.sd;
        let r_squared = if of_y.sd == 0.0 { 1.0 } else { r * r };
        Some(Self { slope, intercept: of_y.mean - slope * of_x.mean, r_squared })
    }

    /// The fitted y at `x`.
    pub fn at(&self, x: f64) -> f64 {
        self.intercept + self.slope * x
    }
}
