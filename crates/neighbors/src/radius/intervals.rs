use std::hint::select_unpredictable;
use std::ops::Range;

use entrograph_numerics::{ranks_from_order, sort_order};

/// Below this many values, waking another thread costs more than it saves.
const LEAST_PARALLEL_VALUES: usize = 1 << 16;

/// A radius turned into intervals of ranks, so that kernels compare small integers.
///
/// `interval(i).contains(&ranks()[j])` exactly when `(values[i] - values[j]).abs() <= radius` in
/// floating point. That is possible because a rounded difference never falls as its first
/// operand rises. To compare two series, rank them joined end to end.
///
/// ```
/// use entrograph_neighbors::RankIntervals;
///
/// let near = RankIntervals::new(&[0.75, 0.0, f64::NAN, 0.25], 0.5);
/// assert_eq!(near.ranks(), [2, 0, 3, 1]);
/// assert_eq!(near.interval(0), 1..3);
/// assert!(near.interval(2).is_empty());
/// ```
#[derive(Debug, Clone)]
pub struct RankIntervals {
    order: Vec<u32>,
    ranks: Vec<u32>,
    /// The start and the end of each rank's interval.
    bounds: Vec<[u32; 2]>,
}

impl RankIntervals {
    /// Ranks fewer than 2^32 `values` for a `radius` of 0 or more. A value that is not finite is
    /// near nothing, not even itself.
    pub fn new(values: &[f64], radius: f64) -> Self {
        Self::from_order(values, sort_order(values), radius)
    }

    /// The same for values whose [`sort_order`] is known, as it is for each further radius.
    pub fn from_order(values: &[f64], order: Vec<u32>, radius: f64) -> Self {
        let (ranks, bounds) = (|| ranks_from_order(&order), || all_bounds(values, &order, radius));
        let parallel = values.len() >= LEAST_PARALLEL_VALUES;
        let (ranks, bounds) =
            if parallel { rayon::join(ranks, bounds) } else { (ranks(), bounds()) };
        Self { order, ranks, bounds }
    }

    /// The index of the value at each rank.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// The rank of each value. No two are equal: of equal values the earlier ranks lower.
    pub fn ranks(&self) -> &[u32] {
        &self.ranks
    }

    /// The ranks of the values near the one at `index`.
    #[inline]
    pub fn interval(&self, index: usize) -> Range<u32> {
        self.interval_of_rank(self.ranks[index])
    }

    /// The ranks of the values near the one at `rank`. Both bounds rise with the rank.
    #[inline]
    pub(super) fn interval_of_rank(&self, rank: u32) -> Range<u32> {
        let [start, end] = self.bounds[rank as usize];
        start..end
    }
}

fn all_bounds(values: &[f64], order: &[u32], radius: f64) -> Vec<[u32; 2]> {
    let value = |&index: &u32| values[index as usize];
    // Whatever is not finite sorts to the two ends.
    let first = order.iter().take_while(|index| !value(index).is_finite()).count();
    let finite = first..first + order[first..].partition_point(|index| value(index).is_finite());
    let sorted: Vec<f64> = order[finite.clone()].iter().map(value).chain([f64::NAN]).collect();
    let mut bounds = vec![[0; 2]; values.len()];
    find_bounds(&sorted, radius.max(0.0), first, bounds[finite].as_flattened_mut());
    bounds
}

/// Fills in the start and the end of each interval, for `sorted` values that begin at rank `first`
/// and are followed by a NaN.
///
/// Two pointers walk up the values. At each step the upper one passes a value that is near the
/// lower one, which fixes where its interval starts, or else the lower one's interval has ended.
/// Each step waits for the one before, so several stretches of the walk run side by side.
fn find_bounds(sorted: &[f64], radius: f64, first: usize, bounds: &mut [u32]) {
    const WALKS: usize = 4;
    let (len, steps) = (sorted.len() - 1, bounds.len());
    let near = |lower: usize, upper: usize| sorted[upper] - sorted[lower] <= radius;
    let mut lowers: [usize; WALKS] = std::array::from_fn(|walk| {
        let step = walk * (steps / WALKS);
        let (mut low, mut high) = (step.saturating_sub(len), step / 2);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if near(middle, step - middle - 1) { (low, middle) } else { (middle + 1, high) };
        }
        low
    });
    let mut advance = |lower: &mut usize, step: usize| {
        let upper = step - *lower;
        let is_near = near(*lower, upper);
        let (slot, bound) =
            select_unpredictable(is_near, (2 * upper, *lower), (2 * *lower + 1, upper));
        bounds[slot] = (first + bound) as u32;
        *lower += usize::from(!is_near);
    };
    for step in 0..steps / WALKS {
        for (walk, lower) in lowers.iter_mut().enumerate() {
            advance(lower, walk * (steps / WALKS) + step);
        }
    }
    for step in steps - steps % WALKS..steps {
        advance(&mut lowers[WALKS - 1], step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_hold_exactly_the_near_values() {
        let odd = [f64::NAN, -f64::NAN, f64::INFINITY, -f64::INFINITY, 1e308, -1e308, 5e-324, -0.0];
        let tenths = (0..60).map(|step| f64::from(step * 7 % 23) * 0.1 - 1.0);
        let values: Vec<f64> = odd.into_iter().chain(tenths).collect();
        for len in 0..=values.len() {
            for radius in [0.0, 0.1, 0.2, 0.3, 0.7, 1e308, f64::MAX] {
                let near = RankIntervals::new(&values[..len], radius);
                for (i, j) in (0..len).flat_map(|i| (0..len).map(move |j| (i, j))) {
                    let expected = (values[i] - values[j]).abs() <= radius;
                    assert_eq!(near.interval(i).contains(&near.ranks()[j]), expected, "{i} {j}");
                }
            }
        }
    }
}
