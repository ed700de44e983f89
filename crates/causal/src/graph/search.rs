//! The iterative search that finds both parents and neighbours.

use entrograph_core::{Control, Lagged, Query, Result};
use rayon::prelude::*;

use crate::{Draws, IndependenceTest, TestOutcome};

pub(super) struct Search<'a> {
    pub(super) test: &'a dyn IndependenceTest,
    pub(super) level: f64,
    pub(super) draws: Draws,
    pub(super) max_conditions: usize,
}

/// A candidate that was dropped, with the test that dropped it.
pub(super) struct Dropped {
    pub(super) query: Query,
    pub(super) outcome: Result<TestOutcome>,
}

impl Search<'_> {
    /// For n = 0, 1, 2, ... tests each candidate given the n strongest others, and drops the
    /// insignificant ones when the level is finished. A candidate's strength is its weakest result
    /// so far. `query` builds the test of a candidate given some others.
    ///
    /// Returns `assumed` and then the survivors, strongest first. Ticks one unit per candidate.
    pub(super) fn run(
        &self,
        assumed: &[Lagged],
        candidates: Vec<Lagged>,
        control: &Control,
        query: impl Fn(Lagged, &[Lagged]) -> Query + Sync,
    ) -> Result<(Vec<Lagged>, Vec<Dropped>)> {
        let mut left: Vec<(Lagged, f64)> =
            candidates.into_iter().map(|c| (c, f64::INFINITY)).collect();
        let mut dropped = Vec::new();
        let inner = control.inner();
        for others in 0..=self.max_conditions {
            if others >= left.len() {
                break;
            }
            let test = |&(candidate, _): &(Lagged, f64)| {
                let strongest = left
                    .iter()
                    .map(|(other, _)| *other)
                    .filter(|&other| other != candidate)
                    .take(others);
                let query =
                    query(candidate, &assumed.iter().copied().chain(strongest).collect::<Vec<_>>());
                match inner.check().and_then(|()| self.test.test(&query, self.draws, &inner)) {
                    Err(error) if !error.is_local() => Err(error),
                    outcome => Ok(Dropped { query, outcome }),
                }
            };
            let tests: Vec<Dropped> = left.par_iter().map(test).collect::<Result<_>>()?;
            let mut kept = Vec::new();
            for (place, (&(candidate, weakest), tested)) in left.iter().zip(tests).enumerate() {
                match &tested.outcome {
                    Ok(outcome) if outcome.p_value <= self.level => {
                        kept.push((candidate, weakest.min(outcome.statistic)))
                    }
                    // Where variables determine each other, the stronger ones stand for the rest.
                    Err(_) if place < others && candidate.lag > 0 => {
                        kept.push((candidate, weakest))
                    }
                    _ => dropped.push(tested),
                }
            }
            control.advance(left.len() - kept.len())?;
            kept.sort_by(|a, b| b.1.total_cmp(&a.1));
            left = kept;
        }
        control.advance(left.len())?;
        Ok((
            assumed
                .iter()
                .copied()
                .chain(left.into_iter().map(|(candidate, _)| candidate))
                .collect(),
            dropped,
        ))
    }
}
