use entrograph_numerics::{dot, standardized};

use crate::Points;
use crate::points::take;

/// The information in straight and U-shaped trends between the coordinates of X and Y.
///
/// Neighbour counts see dependence of any shape, but are noisy; weak links of these two common
/// shapes stand out far more clearly in correlations. The value is half the sum of the squared
/// correlations of x with y, x^2 with y and x with y^2, for centred coordinates.
pub(super) struct Trends {
    x: Vec<[Vec<f64>; 2]>,
    /// In the order of Y's ranks.
    sorted_y: Vec<[Vec<f64>; 2]>,
}

impl Trends {
    /// `order` sorts Y.
    ///
    /// There is none unless the conditions were taken out closely, since correlations also pick up
    /// the faintest trace of them that is left in both X and Y.
    pub(super) fn new(points: &Points, order: &[u32]) -> Option<Self> {
        let shapes = |column: &[f64]| {
            let straight = standardized(column);
            let curved =
                standardized(&straight.iter().map(|value| value * value).collect::<Vec<_>>());
            [straight, curved]
        };
        points.tests_trends.then(|| Self {
            x: points.x.iter().map(|column| shapes(column)).collect(),
            sorted_y: points.y.iter().map(|column| shapes(&take(column, order))).collect(),
        })
    }

    /// The value in nats for a permutation of Y's [ranks](crate::ShuffledEstimates::ranks).
    pub(super) fn information(&self, shuffle: &[u32]) -> f64 {
        let squared = |a: &[f64], b: &[f64]| (dot(a, b) / shuffle.len() as f64).powi(2);
        let with_y = |shapes: &[Vec<f64>; 2]| {
            let [y, y2] = shapes.each_ref().map(|shape| take(shape, shuffle));
            self.x
                .iter()
                .map(|[x, x2]| squared(x, &y) + squared(x2, &y) + squared(x, &y2))
                .sum::<f64>()
        };
        0.5 * self.sorted_y.iter().map(with_y).sum::<f64>()
    }
}
