//! The rank order of values that change little from one round to the next.
//!
//! Sorting would take most of the time of IAAFT. Starting from the last order, a few rounds of
//! exchanges between neighbours finish the job; they have no branches, so they vectorise.

/// The rounds of exchanges that cost about as much as sorting afresh.
const MAX_ROUNDS: usize = 32;

/// Keys that order as the values do, with the step in their lowest bits. Those of even and of odd
/// rank are held apart, so that neighbours in rank lie at the same index of two slices.
pub(super) struct Ranking {
    even: Vec<i64>,
    odd: Vec<i64>,
    step_mask: i64,
    pub(super) spare: Vec<i64>,
}

impl Ranking {
    /// Starts from the step at each rank.
    pub(super) fn new(steps: &[u32]) -> Self {
        let every_other =
            |first| steps.iter().skip(first).step_by(2).map(|&step| step.into()).collect();
        let step_mask = steps.len().next_power_of_two() as i64 - 1;
        Self { even: every_other(0), odd: every_other(1), step_mask, spare: Vec::new() }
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
        for _r in 0..MAX_ROUNDS {
            exchange(&mut self.even, &mut self.odd);
            if !exchange(&mut self.odd, &mut self.even[1..]) {
                return;
            }
        }
        self.spare.clear();
        self.spare.extend(self.even.iter().chain(&self.odd));
        self.spare.sort_unstable();
        for (i, k) in self.spare.iter().enumerate() {
            if i % 2 == 0 { self.even[i / 2] = *k } else { self.odd[i / 2] = *k }
        }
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
