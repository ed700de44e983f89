use std::ops::Range;

use entrograph_numerics::{ranks_from_order, sort_order};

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
    starts: Vec<u32>,
    ends: Vec<u32>,
}

impl RankIntervals {
    /// Ranks fewer than 2^32 `values` for a `radius` of 0 or more. A value that is not finite is
    /// near nothing, not even itself.
    pub fn new(values: &[f64], radius: f64) -> Self {
        let order = sort_order(values);
        let sorted: Vec<f64> = order.iter().map(|&index| values[index as usize]).collect();
        // Whatever is not finite sorts to the two ends.
        let first = sorted.iter().take_while(|value| !value.is_finite()).count();
        let finite = first..first + sorted[first..].partition_point(|value| value.is_finite());
        let mut ends = vec![0; values.len()];
        find_ends(&sorted[..finite.end], first, radius, &mut ends);
        let mut starts = vec![0; values.len()];
        mirror_ends(&ends, finite, &mut starts);
        Self { ranks: ranks_from_order(&order), order, starts, ends }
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
    pub fn interval_of_rank(&self, rank: u32) -> Range<u32> {
        self.starts[rank as usize]..self.ends[rank as usize]
    }
}

/// Walks two pointers up the values. Which one moves is unpredictable, so there is no branch.
fn find_ends(sorted: &[f64], first: usize, radius: f64, ends: &mut [u32]) {
    let (mut rank, mut end) = (first, first);
    while end < sorted.len() && rank < sorted.len() {
        let near = sorted[end] - sorted[rank] <= radius;
        ends[rank] = end as u32;
        end += usize::from(near);
        rank += usize::from(!near);
    }
    ends[rank..sorted.len()].fill(sorted.len() as u32);
}

/// Nearness is symmetric: an interval starts after all the ranks whose own interval ends too soon.
fn mirror_ends(ends: &[u32], finite: Range<usize>, starts: &mut [u32]) {
    for rank in finite.clone() {
        if (ends[rank] as usize) < finite.end {
            starts[ends[rank] as usize] = rank as u32 + 1;
        }
    }
    let mut start = finite.start as u32;
    for slot in &mut starts[finite] {
        start = start.max(*slot);
        *slot = start;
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
        for len in [0, 1, 2, 5, values.len()] {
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
