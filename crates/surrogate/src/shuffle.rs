//! Random orders: of single values, or of pieces that lie within one run of usable steps.

use std::ops::Range;

use entrograph_core::Rng;
use rand::RngExt;

/// Permutes `values`, one for each step of `runs`, within each trial.
pub(crate) fn within_trials(
    mut values: &mut [f64],
    runs: &[Range<usize>],
    trials: &[Range<usize>],
    rng: &mut Rng,
) {
    let mut runs = runs.iter().peekable();
    for trial in trials {
        let own_runs = std::iter::from_fn(|| runs.next_if(|run| run.end <= trial.end));
        let within;
        (within, values) = values.split_at_mut(own_runs.map(Range::len).sum());
        permute(within, rng);
    }
}

/// The shuffle of Fisher and Yates, with several swaps from each random word.
fn permute<T>(mut items: &mut [T], rng: &mut Rng) {
    items = swap_down_to::<1, T>(1 << 20, items, rng);
    items = swap_down_to::<3, T>(1 << 10, items, rng);
    items = swap_down_to::<6, T>(6, items, rng);
    swap_down_to::<1, T>(1, items, rng);
}

/// Settles the last items, `SWAPS` at a time, while more than `left` are open. Returns those.
///
/// Multiplying a word by a bound gives an index in the high half, and leaves a new word in the low
/// one. As for a single bound, rejecting the few least final words makes all indices equally
/// likely. The product of the bounds must fit into a word, and should be well below it.
#[inline(always)]
fn swap_down_to<'a, const SWAPS: usize, T>(
    left: usize,
    items: &'a mut [T],
    rng: &mut Rng,
) -> &'a mut [T] {
    let mut open = items.len();
    while open > left {
        let (mut word, mut outcomes) = (rng.random::<u64>(), 1u64);
        let picks: [usize; SWAPS] = std::array::from_fn(|swap| {
            let bound = (open - swap) as u64;
            let product = u128::from(word) * u128::from(bound);
            (word, outcomes) = (product as u64, outcomes * bound);
            (product >> 64) as usize
        });
        if word >= outcomes || word >= outcomes.wrapping_neg() % outcomes {
            for pick in picks {
                open -= 1;
                items.swap(open, pick);
            }
        }
    }
    &mut items[..open]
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
        permute(&mut starts, rng);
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

#[cfg(test)]
mod tests {
    use entrograph_core::Seed;

    use super::*;

    #[test]
    fn every_item_is_equally_likely_at_every_place() {
        let (mut rng, mut counts) = (Seed(1).rng(), [[0u32; 15]; 15]);
        for _ in 0..60_000 {
            let mut items: Vec<usize> = (0..15).collect();
            permute(&mut items, &mut rng);
            items.into_iter().enumerate().for_each(|(place, item)| counts[place][item] += 1);
        }
        // The standard deviation is 61.
        assert!(counts.as_flattened().iter().all(|count| count.abs_diff(4000) < 270), "{counts:?}");
    }

    #[test]
    fn a_long_permutation_has_no_trend_and_as_many_rises_as_falls() {
        let mut items: Vec<f64> = (0..1_200_000).map(f64::from).collect();
        let ramp = items.clone();
        permute(&mut items, &mut Seed(1).rng());
        assert!(entrograph_numerics::correlation(&items, &ramp).abs() < 0.004);
        assert!(items.windows(2).filter(|pair| pair[0] < pair[1]).count().abs_diff(600_000) < 1300);
    }
}
