//! Where each state sits along one side of a recurrence matrix.

use std::ops::Range;

use entrograph_core::{Result, Steps};

use crate::limits::check_length;

/// The states of a series, laid out in *slots*.
///
/// Slots follow the time steps, gaps included, so a line stops at a gap by itself. Where two trials
/// touch, an empty slot is put between them for the same purpose. A state's coordinates are found
/// at fixed offsets from its slot in the values returned by [`lay_out`](Self::lay_out).
#[derive(Debug, Clone)]
pub(crate) struct Axis {
    steps: Steps,
    /// The step of slot 0, which is the longest lag.
    reach: usize,
    /// The steps that have an empty slot before them.
    breaks: Vec<usize>,
    /// Per slot, how many consecutive states end there: 0 if it is empty. The last slot is empty.
    depth: Vec<u32>,
    /// One bit per slot that holds a state.
    occupied: Vec<u64>,
}

impl Axis {
    /// The axis of the states at `steps`, whose coordinates lie up to `reach` steps earlier.
    pub(crate) fn new(steps: Steps, reach: usize) -> Result<Self> {
        let end = steps.runs().last().map_or(reach, |run| run.end);
        check_length(end)?;
        let touching = steps.runs().windows(2).filter(|pair| pair[0].end == pair[1].start);
        let breaks: Vec<usize> = touching.map(|pair| pair[1].start).collect();
        let slots = end - reach + breaks.len() + 1;
        let (mut depth, mut occupied) = (vec![0; slots], vec![0; slots.div_ceil(64)]);
        let axis = Self { steps, reach, breaks, depth: Vec::new(), occupied: Vec::new() };
        for run in axis.steps.runs() {
            for (slot, count) in (axis.slot(run.start)..).zip(1..=run.len() as u32) {
                depth[slot] = count;
                occupied[slot / 64] |= 1 << (slot % 64);
            }
        }
        Ok(Self { depth, occupied, ..axis })
    }

    pub(crate) fn steps(&self) -> &Steps {
        &self.steps
    }

    /// The number of slots.
    pub(crate) fn len(&self) -> usize {
        self.depth.len()
    }

    pub(crate) fn depth(&self) -> &[u32] {
        &self.depth
    }

    pub(crate) fn occupied(&self) -> &[u64] {
        &self.occupied
    }

    /// The slot of `step`, or the nearest end of the axis.
    pub(crate) fn slot(&self, step: usize) -> usize {
        let skipped = self.breaks.partition_point(|&start| start <= step);
        let slot = step.saturating_sub(self.reach).saturating_add(skipped);
        slot.min(self.time_span().len() + self.breaks.len())
    }

    /// The steps that the slots cover.
    pub(crate) fn time_span(&self) -> Range<usize> {
        self.reach..self.steps.runs().last().map_or(self.reach, |run| run.end)
    }

    /// The slot of each state.
    pub(crate) fn slots(&self) -> Vec<usize> {
        self.steps.iter().map(|step| self.slot(step)).collect()
    }

    /// The step of the state in each slot; 0 for an empty slot.
    pub(crate) fn step_of_slots(&self) -> Vec<u32> {
        let mut steps = vec![0; self.len()];
        self.steps.iter().for_each(|step| steps[self.slot(step)] = step as u32);
        steps
    }

    /// Appends `values`, one per time step, to `laid_out`.
    pub(crate) fn lay_out(&self, values: &[f64], laid_out: &mut Vec<f64>) {
        let mut start = 0;
        for &end in self.breaks.iter().chain([&self.time_span().end]) {
            laid_out.extend_from_slice(&values[start..end]);
            laid_out.push(f64::NAN);
            start = end;
        }
    }

    /// The offset from a state's slot to its coordinate at each of `lags`.
    pub(crate) fn offsets(&self, lags: &[usize]) -> Vec<usize> {
        lags.iter().map(|lag| self.reach - lag).collect()
    }

    /// The steps at which `length` consecutive states begin.
    pub(crate) fn stretch_starts(&self, length: usize) -> impl Iterator<Item = usize> + Clone {
        let runs = self.steps.runs().iter();
        runs.flat_map(move |run| run.start..(run.end + 1).saturating_sub(length))
    }
}
