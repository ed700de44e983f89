//! The order in which the kernels meet the templates.

use std::ops::Range;

use entrograph_core::Embedding;
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::block::BLOCK;
use super::intervals::RankIntervals;
use super::rank_set::RankSet;
use super::templates::{Kind, Templates};

/// The axis along which the templates are cut into slabs.
pub(super) const SLAB_AXIS: usize = 0;
/// The axis along which each slab is sorted.
pub(super) const SORT_AXIS: usize = 1;
/// Positions in a slab, and the end of the slab, fit 16 bits.
const MAX_SLAB: usize = (1 << 16) - BLOCK;

/// The coordinates of all templates as ranks and intervals. A template is named by its first
/// time step, with the steps of a second series following those of the first.
pub(super) struct Space {
    pub(super) near: RankIntervals,
    kinds: Vec<Kind>,
    /// Time steps from a template's start to each axis. The last axis is the extension.
    offsets: Vec<usize>,
}

impl Space {
    pub(super) fn new(first: &Templates<'_>, second: Option<&Templates<'_>>, radius: f64) -> Self {
        let offsets = axis_offsets(first.embedding());
        let Some(second) = second else {
            let near = RankIntervals::new(first.values(), radius);
            return Self { near, kinds: first.kinds().to_vec(), offsets };
        };
        assert_eq!(first.embedding(), second.embedding(), "the templates must be embedded alike");
        let near = RankIntervals::new(&[first.values(), second.values()].concat(), radius);
        Self { near, kinds: [first.kinds(), second.kinds()].concat(), offsets }
    }

    /// The number of time steps, which is also the number of ranks.
    pub(super) fn steps(&self) -> usize {
        self.kinds.len()
    }

    pub(super) fn axes(&self) -> usize {
        self.offsets.len()
    }

    /// Whether the sorted axis repeats the slab axis, as it does for templates of one value.
    pub(super) fn has_repeated_axis(&self) -> bool {
        self.offsets[SORT_AXIS] == self.offsets[SLAB_AXIS]
    }

    /// The templates that start within `steps`, ascending along the slab axis.
    pub(super) fn sorted_starts(&self, steps: Range<usize>) -> Vec<u32> {
        let wanted = |step: usize| steps.contains(&step) && self.kinds[step] != Kind::Absent;
        let mut starts = self.near.order().to_vec();
        starts.retain(|&step| wanted(step as usize));
        starts
    }

    /// A template's rank on an axis. A missing extension ranks above every interval.
    #[inline(always)]
    pub(super) fn rank(&self, start: u32, axis: usize) -> u32 {
        self.step(start, axis).map_or(self.steps() as u32, |step| self.near.ranks()[step])
    }

    /// The bounds of a template's interval on an axis; empty for a missing extension.
    #[inline(always)]
    pub(super) fn interval(&self, start: u32, axis: usize) -> [u32; 2] {
        let interval = self.step(start, axis).map_or(0..0, |step| self.near.interval(step));
        [interval.start, interval.end]
    }

    #[inline(always)]
    fn step(&self, start: u32, axis: usize) -> Option<usize> {
        let present = axis + 1 < self.axes() || self.kinds[start as usize] == Kind::Extended;
        present.then_some(start as usize + self.offsets[axis])
    }
}

/// The two ends of a template come first: being the least alike, they rule out the most.
fn axis_offsets(embedding: Embedding) -> Vec<usize> {
    let (dimension, delay) = (embedding.dimension(), embedding.delay());
    let inner = (1..dimension - 1).map(|index| index * delay);
    [0, embedding.span()].into_iter().chain(inner).chain([dimension * delay]).collect()
}

/// The number of templates in a slab. A query pays for each slab that it meets and for each block
/// that it scans, and the square root balances the two.
pub(super) fn slab_len(templates: usize) -> usize {
    (BLOCK * templates / 2).isqrt().next_multiple_of(BLOCK).clamp(2 * BLOCK, MAX_SLAB)
}

/// Templates that are consecutive along the slab axis, ascending along the sorted axis.
pub(super) struct Slab {
    pub(super) starts: Vec<u32>,
    /// The ranks that the templates span on the slab axis.
    pub(super) extent: Range<u32>,
    /// The ranks that their intervals span on the slab axis.
    pub(super) reach: Range<u32>,
    /// The templates' intervals, one axis after the other.
    intervals: Vec<[u32; 2]>,
}

impl Slab {
    pub(super) fn len(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn intervals(&self, axis: usize) -> &[[u32; 2]] {
        &self.intervals[axis * self.len()..][..self.len()]
    }
}

/// Arranges a non-empty stretch of [`Space::sorted_starts`].
#[simd]
pub(super) fn arrange_slab<S: Simd>(_: S, space: &Space, members: &[u32]) -> Slab {
    let ranks: Vec<u32> = members.iter().map(|&start| space.rank(start, SORT_AXIS)).collect();
    let mut set = RankSet::new(space.steps());
    set.extend(&ranks);
    let mut starts = vec![0; members.len()];
    for (&start, &rank) in members.iter().zip(&ranks) {
        starts[set.below(rank) as usize] = start;
    }
    let mut intervals = Vec::with_capacity(space.axes() * starts.len());
    for axis in 0..space.axes() {
        intervals.extend(starts.iter().map(|&start| space.interval(start, axis)));
    }
    let (first, last) = (members[0], members[members.len() - 1]);
    let extent = space.rank(first, SLAB_AXIS)..space.rank(last, SLAB_AXIS) + 1;
    let reach = space.interval(first, SLAB_AXIS)[0]..space.interval(last, SLAB_AXIS)[1];
    Slab { starts, extent, reach, intervals }
}
