//! Runs the nulls of a shuffle test in rounds, until its outcome is settled.

use entrograph_core::{Control, Result};
use entrograph_numerics::map_tasks;
use entrograph_surrogate::{MonteCarlo, Shifts};
use rayon::prelude::*;

use super::TestOutcome;
use super::draws::{Draws, ROUND};

/// More at once would push Y's shuffled values out of the cache.
const LARGEST_ROUND: usize = 256;

type Shifted<'a> = &'a (dyn Fn(&Shifts, usize) -> Vec<u32> + Sync);

/// A shuffle test on codes (ranks or symbols) that stand for Y's values.
pub(super) struct ShuffleTest<'a> {
    /// Y as it was observed.
    pub(super) observed: &'a [u32],
    /// Shuffle number `index`, of a kind that keeps Y's dependence on the conditions.
    pub(super) shuffle: &'a (dyn Fn(usize) -> Vec<u32> + Sync),
    /// The second null, which keeps Y's serial dependence, where that is wanted.
    pub(super) shifts: Option<Shifts>,
    /// Makes shift number `index`, where `observed` is not in order of time.
    pub(super) shifted: Option<Shifted<'a>>,
}

impl ShuffleTest<'_> {
    /// Runs both nulls side by side, and reports the one with the larger p-value. `statistics`
    /// gives the statistic for each of a batch of arrangements.
    pub(super) fn run(
        &self,
        draws: Draws,
        control: &Control,
        statistics: impl Fn(&[Vec<u32>]) -> Result<Vec<f64>>,
    ) -> Result<TestOutcome> {
        self.run_rounds(draws, control, |count, arrangement| {
            let batch: Vec<_> =
                (0..count).into_par_iter().with_min_len(16).map(arrangement).collect();
            statistics(&batch)
        })
    }

    /// The same for a statistic of single arrangements, which then never leave the cache.
    pub(super) fn run_singly(
        &self,
        draws: Draws,
        control: &Control,
        statistic: impl Fn(&[u32]) -> f64 + Sync,
    ) -> Result<TestOutcome> {
        self.run_rounds(draws, control, |count, arrangement| {
            let task = |index| control.check().map(|()| statistic(&arrangement(index)));
            map_tasks(count, count * self.observed.len() > 1 << 16, task)
        })
    }

    /// `statistics` is given the number of arrangements in a round, and the way to make each.
    fn run_rounds(
        &self,
        draws: Draws,
        control: &Control,
        statistics: impl Fn(usize, &(dyn Fn(usize) -> Vec<u32> + Sync)) -> Result<Vec<f64>>,
    ) -> Result<TestOutcome> {
        let shifts = self.shifts.as_ref().filter(|_| !draws.is_screening);
        // Each list starts with the observed statistic.
        let mut lists = vec![Vec::new(); 1 + usize::from(shifts.is_some())];
        let nulls = lists.len();
        let arrangement = |null: usize, index: usize| match (
            index.checked_sub(1),
            shifts.filter(|_| null == 1),
        ) {
            (None, _) => self.observed.to_vec(),
            (Some(index), None) => (self.shuffle)(index),
            (Some(index), Some(shifts)) => self.shifted.map_or_else(
                || shifts.draw(self.observed, index),
                |shifted| shifted(shifts, index),
            ),
        };
        // A long series takes smaller rounds, to bound the memory of the shuffles.
        let largest =
            ((1 << 24) / self.observed.len()).clamp(2 * ROUND, LARGEST_ROUND) / nulls / ROUND
                * ROUND;
        control.add_work(draws.most + 1);
        loop {
            let done = lists[0].len();
            let wanted = if draws.level.is_some() { done.clamp(ROUND, largest) } else { largest };
            let round = wanted.min(draws.most + 1 - done);
            let values = statistics(nulls * round, &|i| arrangement(i / round, done + i % round))?;
            lists
                .iter_mut()
                .zip(values.chunks(round))
                .for_each(|(list, values)| list.extend(values));
            control.advance(round)?;
            if let Some(outcome) = verdict(&lists, draws, shifts.map(Shifts::plain)) {
                control.advance(draws.most + 1 - lists[0].len())?;
                return Ok(outcome);
            }
        }
    }
}

/// The outcome, once it is settled. The first null to stop early has the larger p-value.
fn verdict(lists: &[Vec<f64>], draws: Draws, plain_shifts: Option<usize>) -> Option<TestOutcome> {
    let statistic = lists[0][0];
    let mut tests: Vec<(MonteCarlo, &[f64])> = Vec::new();
    for null in lists.iter().map(|list| &list[1..]) {
        tests.extend(draws.settled(statistic, null).map(|test| (test, null)));
    }
    // The draws beyond the plain shifts serve only to lower their floor.
    if let Some(plain) =
        plain_shifts.filter(|&plain| !tests.is_empty() && plain < lists[1].len() - 1)
    {
        let null = &lists[1][1..=plain];
        tests.extend(
            Some((MonteCarlo::upper_tail(statistic, null), null))
                .filter(|(test, _)| !test.at_floor),
        );
    }
    let (test, null) =
        tests.into_iter().rev().max_by(|a, b| a.0.p_value.total_cmp(&b.0.p_value))?;
    Some(TestOutcome {
        statistic,
        p_value: test.p_value,
        at_floor: test.at_floor,
        null: null[..test.draws].to_vec(),
    })
}
