//! The q-Gaussian density, and how well it fits a sample.

use std::collections::VecDeque;

use entrograph_numerics::minimize;
use statrs::function::beta::{beta_reg, ln_beta};

/// The least exponent tried for a bounded density: q = -9, which is close to uniform.
pub(super) const MIN_EXPONENT: f64 = 0.1;
const MAX_EXPONENT: f64 = 1e6;

/// The density (1 + curvature x^2)^-exponent; with +exponent if the curvature is negative.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) curvature: f64,
    pub(super) exponent: f64,
}

impl Shape {
    /// The likeliest shape of this curvature, and its negative log-likelihood per value. The
    /// ascending `scores` enter through one mean, so the search for the exponent costs little.
    pub(super) fn likeliest(curvature: f64, scores: &[f64]) -> (Self, f64) {
        let mean_log = sum_of_logs(curvature, scores).abs() / scores.len() as f64;
        let shape = |log_exponent: f64| Self { curvature, exponent: log_exponent.exp() };
        let cost = |shape: Self| {
            shape.exponent * mean_log + ln_beta(0.5, shape.tail()) - curvature.abs().ln() / 2.0
        };
        let least = if curvature > 0.0 { 0.501 } else { MIN_EXPONENT };
        let (best, cost) = minimize(least.ln()..MAX_EXPONENT.ln(), |log| cost(shape(log)));
        (shape(best), cost)
    }

    /// The second parameter of the beta function that normalises the density.
    fn tail(self) -> f64 {
        if self.curvature > 0.0 { self.exponent - 0.5 } else { self.exponent + 1.0 }
    }

    fn share_below(self, x: f64) -> f64 {
        let z = self.curvature * x * x;
        let position = if z > 0.0 { z / (1.0 + z) } else { -z };
        0.5 + 0.5 * beta_reg(0.5, self.tail(), position.min(1.0)).copysign(x)
    }

    /// The largest difference between the distribution function and that of ascending values.
    pub(super) fn ks_distance(self, sorted: &[f64]) -> f64 {
        let count = sorted.len() as f64;
        let gap =
            |rank: usize| (rank, self.share_below(sorted[rank]) - (rank as f64 + 0.5) / count);
        let ends = [gap(0), gap(sorted.len() - 1)];
        let mut largest = ends[0].1.abs().max(ends[1].1.abs());
        let mut stretches = VecDeque::from([ends]);
        while let Some([low, high]) = stretches.pop_front() {
            // Both functions only rise, which bounds the gap between two known ones.
            let inner = high.0.saturating_sub(low.0 + 1);
            if inner > 0 && high.1.max(-low.1) + inner as f64 / count > largest {
                let middle = gap(low.0.midpoint(high.0));
                largest = largest.max(middle.1.abs());
                stretches.extend([[low, middle], [middle, high]]);
            }
        }
        largest + 0.5 / count
    }
}

/// The sum of ln(1 + curvature x^2) over ascending scores, from products as long as stay in range.
fn sum_of_logs(curvature: f64, scores: &[f64]) -> f64 {
    const LANES: usize = 8;
    let factor = |x: f64| 1.0 + curvature * x * x;
    let largest_log = factor(scores[0].abs().max(scores[scores.len() - 1].abs())).ln().abs();
    let (rows, rest) = scores.as_chunks::<LANES>();
    let mut sum: f64 = rest.iter().map(|&x| factor(x).ln()).sum();
    for rows in rows.chunks((600.0 / largest_log).clamp(1.0, 4096.0) as usize) {
        let mut products = [1.0; LANES];
        for row in rows {
            products.iter_mut().zip(row).for_each(|(product, &x)| *product *= factor(x));
        }
        sum += products.iter().map(|product| product.ln()).sum::<f64>();
    }
    sum
}

#[cfg(test)]
mod tests {
    use entrograph_core::Seed;
    use entrograph_numerics::sorted;

    use super::*;

    #[test]
    fn the_shortcuts_equal_the_plain_loops() {
        let scores = sorted(&entrograph_models::student_t_noise(3001, 4.0, Seed(1)).unwrap());
        let rounded: Vec<f64> = scores.iter().map(|x| x.round()).collect();
        for scores in [scores, rounded] {
            for (curvature, exponent) in [(0.25, 2.5), (1e-4, 4e3), (-1e-3, 300.0), (1e150, 0.6)] {
                let plain: f64 = scores.iter().map(|x| (curvature * x * x).ln_1p()).sum();
                assert!((sum_of_logs(curvature, &scores) / plain - 1.0).abs() < 1e-11);
                let shape = Shape { curvature, exponent };
                let gaps = (0..).zip(&scores).map(|(rank, &x)| {
                    (shape.share_below(x) - (f64::from(rank) + 0.5) / 3001.0).abs()
                });
                let plain = gaps.fold(0.0, f64::max) + 0.5 / 3001.0;
                assert!((shape.ks_distance(&scores) - plain).abs() < 1e-12);
            }
        }
    }
}
