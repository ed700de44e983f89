//! How many shuffles a test draws, and when it stops.

use entrograph_core::{Control, Result};
use entrograph_surrogate::{MAX_DRAWS, MonteCarlo, Shifts};
use rayon::prelude::*;

use super::TestOutcome;

/// How hard a shuffle test works. Analytic tests ignore it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Draws {
    /// The most shuffles for each null.
    most: usize,
    /// Stop once this many shuffles of one null have reached the observed value.
    enough: Option<usize>,
    /// Whether to try the null that keeps serial dependence too.
    serial: bool,
}

impl Draws {
    pub(super) const FOR_NULL_MEAN: Self = Self { most: 127, enough: None, serial: false };

    /// For a reported p-value that must resolve `level`: exactly `shuffles` if that is given, and
    /// otherwise at least 511, unless the outcome is settled sooner.
    pub fn deciding(level: f64, shuffles: Option<usize>) -> Self {
        // With 511 shuffles, 26 at or above the observed value rule out the 5% level.
        Self::new(shuffles, (4.0 / level).max(512.0), |_| 26, true)
    }

    /// For the search for parents, where only the outcome at `level` matters. Keeping a needless
    /// condition costs little, so serial dependence is not guarded against.
    pub fn screening(level: f64, shuffles: Option<usize>) -> Self {
        Self::new(
            shuffles,
            (6.0 / level).max(64.0),
            |most| (level * (most + 1) as f64) as usize + 1,
            false,
        )
    }

    fn new(
        shuffles: Option<usize>,
        wanted: f64,
        enough: impl Fn(usize) -> usize,
        serial: bool,
    ) -> Self {
        // With the observed value, the shuffles then fill whole SIMD vectors.
        let most = (wanted.min(MAX_DRAWS as f64) as usize).next_multiple_of(FIRST_ROUND) - 1;
        Self {
            most: shuffles.unwrap_or(most),
            enough: shuffles.is_none().then(|| enough(most)),
            serial,
        }
    }
}

const FIRST_ROUND: usize = 32;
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
        let shifts = self.shifts.as_ref().filter(|_| draws.serial);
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
        let largest = ((1 << 24) / self.observed.len()).clamp(2 * FIRST_ROUND, LARGEST_ROUND)
            / nulls
            / FIRST_ROUND
            * FIRST_ROUND;
        control.add_work(draws.most + 1);
        loop {
            let done = lists[0].len();
            let wanted =
                if draws.enough.is_some() { done.clamp(FIRST_ROUND, largest) } else { largest };
            let round = wanted.min(draws.most + 1 - done);
            let batch: Vec<_> = (0..nulls * round)
                .into_par_iter()
                .with_min_len(16)
                .map(|i| arrangement(i / round, done + i % round))
                .collect();
            lists
                .iter_mut()
                .zip(statistics(&batch)?.chunks(round))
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
        let stopped =
            draws.enough.and_then(|enough| MonteCarlo::stopped_early(statistic, null, enough));
        let finished = (null.len() == draws.most).then(|| MonteCarlo::upper_tail(statistic, null));
        tests.extend(stopped.or(finished).map(|test| (test, null)));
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
