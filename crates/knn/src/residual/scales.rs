//! The two scales on which a variable can enter the regression: its own values, in which linear
//! dynamics stay linear, and its normal scores, which tame skew and heavy tails.

use entrograph_core::Column;
use entrograph_numerics::{correlation, middle_ranks, normal_quantile, standardized, tie_groups};

/// A column with the order that sorts it.
pub(crate) struct Ordered<'a> {
    pub(crate) column: &'a Column<'a>,
    pub(crate) order: Vec<u32>,
}

/// A condition on both scales. Equal values stay equal.
pub(super) struct Condition {
    pub(super) main: Vec<f64>,
    pub(super) alternative: Vec<f64>,
}

impl Condition {
    pub(super) fn new(condition: &Ordered<'_>, normal_scores: &[f64]) -> Self {
        let ranks = middle_ranks(&condition.column.values, &condition.order);
        let own = standardized(&condition.column.values);
        let scores = standardized(&crate::points::take(normal_scores, &ranks));
        // A few extreme values would have all the say in curves and products.
        let is_tame = correlation(&own, &scores) > 0.9 && own.iter().all(|value| value.abs() < 6.0);
        if is_tame {
            Self { main: own, alternative: scores }
        } else {
            Self { main: scores, alternative: own }
        }
    }
}

/// The normal score of each rank.
pub(super) fn normal_scores(len: usize) -> Vec<f64> {
    let mut scores = vec![0.0; len];
    for rank in 0..len / 2 {
        scores[rank] = normal_quantile((rank as f64 + 0.5) / len as f64);
        scores[len - 1 - rank] = -scores[rank];
    }
    scores
}

/// A response's own values, ascending, with each tie spread evenly over the room around it.
pub(super) fn spread_values(response: &Ordered<'_>) -> Vec<f64> {
    let values = &response.column.values;
    let sorted = crate::points::take(&standardized(values), &response.order);
    let mut spread = sorted.clone();
    for tie in tie_groups(values, &response.order).filter(|tie| tie.len() > 1) {
        let value = sorted[tie.start];
        let adjacent = [tie.start.wrapping_sub(1), tie.end].map(|rank| sorted.get(rank));
        let room = adjacent
            .iter()
            .flatten()
            .map(|other| (*other - value).abs())
            .fold(f64::INFINITY, f64::min);
        for (turn, slot) in spread[tie.clone()].iter_mut().enumerate() {
            *slot += room * ((turn as f64 + 0.5) / tie.len() as f64 - 0.5);
        }
    }
    spread
}
