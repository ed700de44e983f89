//! The mean of each phase of a cycle.

use std::ops::Range;

use entrograph_numerics::simd;
use fearless_simd::dispatch;

use super::take_away;

/// A short cycle is repeated up to this many steps, so that its runs fill vector registers.
const LEAST_RUN: usize = 96;

/// The phase of each time step, as runs of steps that fill consecutive slots.
#[derive(Debug, Clone)]
pub(super) struct Phases {
    /// The steps of each run, and its first slot.
    runs: Vec<(Range<usize>, usize)>,
    slots: usize,
    /// A slot's phase is its remainder by this.
    period: usize,
}

impl Phases {
    /// A cycle that starts anew in each trial.
    pub(super) fn periodic(trials: &[Range<usize>], period: usize) -> Self {
        let slots = period * LEAST_RUN.div_ceil(period);
        let runs = trials.iter().flat_map(|trial| {
            trial.clone().step_by(slots).map(|start| (start..trial.end.min(start + slots), 0))
        });
        Self { runs: runs.collect(), slots, period }
    }

    pub(super) fn listed(phases: impl Iterator<Item = usize>) -> Self {
        let (mut runs, mut period) = (Vec::<(Range<usize>, usize)>::new(), 1);
        for (step, phase) in phases.enumerate() {
            period = period.max(phase + 1);
            match runs.last_mut() {
                Some((steps, first)) if *first + steps.len() == phase => steps.end += 1,
                _ => runs.push((step..step + 1, phase)),
            }
        }
        Self { runs, slots: period, period }
    }

    /// For each slot, the mean of the values of its phase; 0 if there are none.
    pub(super) fn means(&self, values: &[f64]) -> Vec<f64> {
        let origins = self.origins(values);
        let (mut sums, mut counts) = (vec![0.0; self.slots], vec![0.0; self.slots]);
        dispatch!(simd::level(), _ => for (steps, first) in &self.runs {
            let slots = sums[*first..].iter_mut().zip(&mut counts[*first..]).zip(&origins[*first..]);
            for (((sum, count), origin), value) in slots.zip(&values[steps.clone()]) {
                *sum += if value.is_nan() { 0.0 } else { value - origin };
                *count += if value.is_nan() { 0.0 } else { 1.0 };
            }
        });
        let mean = |phase: usize| {
            let total = |slots: &[f64]| slots[phase..].iter().step_by(self.period).sum::<f64>();
            let count = total(&counts);
            if count > 0.0 { origins[phase] + total(&sums) / count } else { 0.0 }
        };
        Vec::from_iter((0..self.period).map(mean)).repeat(self.slots / self.period)
    }

    /// For each slot, the first value of its phase. Measured from it, equal values sum exactly.
    fn origins(&self, values: &[f64]) -> Vec<f64> {
        let (mut origins, mut missing) = (vec![f64::NAN; self.period], self.period);
        let steps = self.runs.iter().flat_map(|(steps, first)| steps.clone().zip(*first..));
        for (step, slot) in steps.filter(|&(step, _)| !values[step].is_nan()) {
            let origin = &mut origins[slot % self.period];
            if origin.is_nan() {
                (*origin, missing) = (values[step], missing - 1);
            }
            if missing == 0 {
                break;
            }
        }
        origins.repeat(self.slots / self.period)
    }

    /// Takes the [`means`](Self::means) from the values, and says whether those stay finite.
    pub(super) fn subtract(&self, means: &[f64], values: &mut [f64]) -> bool {
        let mut is_finite = true;
        dispatch!(simd::level(), _ => for (steps, first) in &self.runs {
            let pairs = values[steps.clone()].iter_mut().zip(&means[*first..]);
            is_finite &= pairs.fold(true, |all, (value, &mean)| all & take_away(value, mean));
        });
        is_finite
    }
}
