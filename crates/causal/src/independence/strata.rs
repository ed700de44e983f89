//! Samples grouped by the state of their conditions.

use entrograph_core::Seed;
use entrograph_information::CountLogs;
use entrograph_surrogate::Shifts;
use entrograph_symbolic::States;
use rand::Rng;

/// X, laid out state by state of YZ, so that each stratum of Z is one stretch. The nulls move X,
/// which leaves the target its dependence on its own past.
pub(super) struct Strata {
    observed: Vec<u32>,
    /// The time order of the sample at each place in `observed`, and X in that order.
    samples: Vec<u32>,
    x: States,
    sizes: Vec<u32>,
    yz_sizes: Vec<u32>,
    logs: CountLogs,
    /// The part of the information that no rearrangement changes.
    fixed: i64,
}

impl Strata {
    pub(super) fn new([x, y, z]: [States; 3]) -> Self {
        let (len, yz) = (x.labels().len(), z.join(&y));
        let start = |end: &mut u32, size: &u32| Some(std::mem::replace(end, *end + size));
        let mut next: Vec<u32> = yz.counts().iter().scan(0, start).collect();
        let mut samples = vec![0; len];
        for (sample, &state) in (0..).zip(yz.labels()) {
            samples[next[state as usize] as usize] = sample;
            next[state as usize] += 1;
        }
        let logs = CountLogs::new(len);
        Self {
            observed: samples.iter().map(|&sample| x.labels()[sample as usize]).collect(),
            fixed: logs.sum(z.counts()) - logs.sum(yz.counts()),
            sizes: z.counts().to_vec(),
            yz_sizes: yz.counts().to_vec(),
            samples,
            x,
            logs,
        }
    }

    pub(super) fn observed(&self) -> &[u32] {
        &self.observed
    }

    /// X shifted in time.
    pub(super) fn shifted(&self, shifts: &Shifts, index: usize) -> Vec<u32> {
        let shifted = shifts.draw(self.x.labels(), index);
        self.samples.iter().map(|&sample| shifted[sample as usize]).collect()
    }

    /// X with each stratum in random order.
    pub(super) fn shuffled(&self, seed: Seed) -> Vec<u32> {
        let (mut shuffled, mut rng) = (self.observed.clone(), seed.rng());
        // Each multiplication takes an index from the top of a random word, and leaves the rest
        // for the next. A word serves while 24 bits are spare, which bounds the bias by 2^-24.
        let largest = self.sizes.iter().max().map_or(1, |&size| size.ilog2() + 1);
        let per_word = (40 / largest).max(1);
        let (mut word, mut left) = (0, 0);
        let mut rest = &mut shuffled[..];
        for &size in &self.sizes {
            let stratum = rest.split_off_mut(..size as usize).unwrap_or_default();
            for last in 1..stratum.len() {
                if left == 0 {
                    (word, left) = (rng.next_u64(), per_word);
                }
                let product = u128::from(word) * (last as u128 + 1);
                (word, left) = (product as u64, left - 1);
                stratum.swap(last, (product >> 64) as usize);
            }
        }
        shuffled
    }

    /// I(X; Y | Z) for an arrangement of X, scaled to the observed degrees of freedom.
    ///
    /// A shuffle keeps those. A shift cuts X from Z too, and so fills cells that the data leave
    /// empty; unscaled, their bias would drown real links.
    pub(super) fn statistic(&self) -> impl Fn(&[u32]) -> f64 + Sync {
        let (_, observed_freedom) = self.evaluate(&self.observed);
        move |x| {
            let (information, freedom) = self.evaluate(x);
            information * (observed_freedom as f64 / freedom.max(1) as f64)
        }
    }

    /// The information, and the sum over strata of (states of X - 1)(states of Y - 1).
    fn evaluate(&self, x: &[u32]) -> (f64, usize) {
        let mut counts = vec![0; self.x.counts().len()];
        let mut totals = counts.clone();
        let (mut balance, mut freedom) = (self.fixed, 0);
        let (mut rest, mut yz_sizes) = (x, self.yz_sizes.iter());
        for &size in &self.sizes {
            let stratum = rest.split_off(..size as usize).unwrap_or_default();
            let (mut unread, mut y_states, mut x_states) = (stratum, 0, 0);
            while !unread.is_empty()
                && let Some(&size) = yz_sizes.next()
            {
                let cell = unread.split_off(..size as usize).unwrap_or_default();
                cell.iter().for_each(|&state| counts[state as usize] += 1);
                drain(&mut counts, cell, |state, count| {
                    balance += self.logs.term(count);
                    totals[state] += count;
                });
                y_states += 1;
            }
            drain(&mut totals, stratum, |_, count| {
                balance -= self.logs.term(count);
                x_states += usize::from(count > 0);
            });
            freedom += (x_states - 1) * (y_states - 1);
        }
        (self.logs.information(balance, x.len()), freedom)
    }
}

/// Hands over and clears the counts of `states`, by the shorter of two ways. Some may be 0.
#[inline]
fn drain(counts: &mut [u32], states: &[u32], mut take: impl FnMut(usize, u32)) {
    if states.len() < counts.len() {
        states
            .iter()
            .for_each(|&state| take(state as usize, std::mem::take(&mut counts[state as usize])));
    } else {
        counts.iter_mut().enumerate().for_each(|(state, count)| take(state, std::mem::take(count)));
    }
}
