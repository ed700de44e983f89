//! The rank order of values that change little from one round to the next.
//!
//! Sorting would take most of the time of IAAFT. Starting from the last order, rounds of exchanges
//! over shrinking distances finish the job; they have no branches, so they vectorise.

/// Each distance as a share of the one before. Shrinking faster leaves stragglers.
const SHRINK_PERCENT: usize = 66;
/// The rounds between neighbours that cost about as much as sorting afresh.
const MAX_ROUNDS: usize = 32;

/// Keys that order as the values do, with the step in their lowest bits. Those of even and of odd
/// rank are held apart, so that neighbours in rank lie at the same index of two slices.
pub(super) struct Ranking {
    even: Vec<i64>,
    odd: Vec<i64>,
    step_mask: i64,
}

impl Ranking {
    /// Starts from the step at each rank.
    pub(super) fn new(steps: &[u32]) -> Self {
        Self::from_keys(&steps.iter().map(|&step| step.into()).collect::<Vec<_>>())
    }

    fn from_keys(keys: &[i64]) -> Self {
        let every_other = |first| keys.iter().skip(first).step_by(2).copied().collect();
        let step_mask = keys.len().next_power_of_two() as i64 - 1;
        Self { even: every_other(0), odd: every_other(1), step_mask }
    }

    /// The step at each rank.
    pub(super) fn steps(&self) -> impl Iterator<Item = u32> {
        let key = |rank: usize| {
            if rank.is_multiple_of(2) { self.even[rank / 2] } else { self.odd[rank / 2] }
        };
        (0..self.even.len() + self.odd.len()).map(move |rank| (key(rank) & self.step_mask) as u32)
    }

    /// Puts `sorted[rank]` at the step that has this rank.
    #[inline(always)]
    pub(super) fn arrange(&self, sorted: &[f64], column: &mut [f64]) {
        for (keys, first) in [(&self.even, 0), (&self.odd, 1)] {
            for (index, key) in keys.iter().enumerate() {
                column[(key & self.step_mask) as usize] = sorted[2 * index + first];
            }
        }
    }

    /// Ranks new values.
    #[inline(always)]
    pub(super) fn update(&mut self, values: &[f64]) {
        for keys in [&mut self.even, &mut self.odd] {
            for key in keys {
                let step = *key & self.step_mask;
                let bits = values[step as usize].to_bits() as i64;
                *key = (bits ^ ((bits >> 63) & i64::MAX)) & !self.step_mask | step;
            }
        }
        // Reach out until nothing is out of order at that distance, then close in again.
        let mut reach = 4;
        while self.exchange_at(reach) {
            reach *= 3;
        }
        while reach > 0 {
            reach = reach * SHRINK_PERCENT / 100;
            self.exchange_at(reach);
        }
        if (0..MAX_ROUNDS).all(|_| self.exchange_at(0)) {
            self.sort_afresh();
        }
    }

    /// Orders every two keys that lie 2 `reach` + 1 ranks apart. Returns whether any moved.
    #[inline(always)]
    fn exchange_at(&mut self, reach: usize) -> bool {
        exchange(&mut self.even, self.odd.get_mut(reach..).unwrap_or_default())
            | exchange(&mut self.odd, self.even.get_mut(reach + 1..).unwrap_or_default())
    }

    fn sort_afresh(&mut self) {
        let mut keys = [&self.even[..], &self.odd[..]].concat();
        keys.sort_unstable();
        *self = Self::from_keys(&keys);
    }
}

/// Puts the smaller of each pair in `low`. Returns whether any pair was out of order.
#[inline(always)]
fn exchange(low: &mut [i64], high: &mut [i64]) -> bool {
    let mut changed = 0;
    for (low, high) in low.iter_mut().zip(high) {
        let (smaller, larger) = ((*low).min(*high), (*low).max(*high));
        changed |= smaller ^ *low;
        (*low, *high) = (smaller, larger);
    }
    changed != 0
}

#[cfg(test)]
mod tests {
    use entrograph_core::Seed;
    use entrograph_numerics::{simd, sort_order};
    use fearless_simd::dispatch;

    use super::*;

    #[test]
    fn updates_agree_with_sorting_at_every_level() {
        for (name, level) in simd::available_levels() {
            for len in [1, 2, 3, 64, 1001] {
                let mut ranking = Ranking::new(&(0..len as u32).collect::<Vec<_>>());
                let mut values = vec![0.0; len];
                for (round, change) in [1.0, 1e-3, 0.0, 0.1, 100.0].into_iter().enumerate() {
                    let noise = entrograph_models::white_noise(len, Seed(1).nth(round));
                    values
                        .iter_mut()
                        .zip(noise)
                        .for_each(|(value, noise)| *value += change * noise);
                    dispatch!(level, _ => ranking.update(&values));
                    assert_eq!(ranking.steps().collect::<Vec<_>>(), sort_order(&values), "{name}");
                    ranking.sort_afresh();
                    assert_eq!(ranking.steps().collect::<Vec<_>>(), sort_order(&values));
                }
            }
        }
    }
}
