//! Each shuffle returns where the values of the usable steps come from, in turn: as single steps,
//! or as pieces that lie within one run.

use std::ops::Range;

use entrograph_core::{Rng, Steps};
use rand::RngExt;
use rand::seq::SliceRandom;

/// Permutes the usable steps of each trial.
pub(crate) fn random(usable: &Steps, trials: &[Range<usize>], rng: &mut Rng) -> Vec<usize> {
    let mut sources: Vec<usize> = usable.iter().collect();
    let mut rest = sources.as_mut_slice();
    for trial in trials {
        let within;
        (within, rest) = rest.split_at_mut(rest.partition_point(|&step| step < trial.end));
        within.shuffle(rng);
    }
    sources
}

/// Cuts each run into blocks, of which the last may be shorter, and permutes them.
pub(crate) fn blocks(
    runs: &[Range<usize>],
    block: Option<usize>,
    rng: &mut Rng,
) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    for run in runs {
        let block = block.unwrap_or_else(|| (run.len() - 1).isqrt() + 1);
        let mut starts: Vec<usize> = run.clone().step_by(block).collect();
        starts.shuffle(rng);
        pieces.extend(starts.into_iter().map(|start| start..run.end.min(start + block)));
    }
    pieces
}

/// Rotates each run by at least one step.
pub(crate) fn circular(runs: &[Range<usize>], rng: &mut Rng) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    for run in runs {
        let cut = run.start + rng.random_range(1..run.len().max(2));
        pieces.extend([cut..run.end, run.start..cut]);
    }
    pieces
}
