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
    all_extended: bool,
    /// Time steps from a template's start to each axis. The last axis is the extension.
    offsets: Vec<usize>,
}

impl Space {
    pub(super) fn new(first: &Templates<'_>, second: Option<&Templates<'_>>, radius: f64) -> Self {
        let (near, kinds) = match second {
            None => (RankIntervals::new(first.values(), radius), first.kinds().to_vec()),
            Some(second) => {
                assert_eq!(first.embedding(), second.embedding(), "the embeddings must be equal");
                let near = RankIntervals::new(&[first.values(), second.values()].concat(), radius);
                (near, [first.kinds(), second.kinds()].concat())
            }
        };
        let all_extended = second.into_iter().chain([first]).all(|t| t.extended_len() == t.len());
        Self { near, kinds, all_extended, offsets: axis_offsets(first.embedding()) }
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
        let certain = self.all_extended || axis + 1 < self.axes();
        if certain || self.kinds[start as usize] == Kind::Extended {
            self.near.ranks()[start as usize + self.offsets[axis]]
        } else {
            self.steps() as u32
        }
    }

    /// The bounds of a rank's interval; empty for a missing extension.
    #[inline(always)]
    pub(super) fn interval(&self, rank: u32) -> [u32; 2] {
        let present = (rank as usize) < self.steps();
        let interval = if present { self.near.interval_of_rank(rank) } else { 0..0 };
        [interval.start, interval.end]
    }

    /// The number of templates in a slab. A query pays for each slab that it meets and for each
    /// block that it scans, and the square root balances the two. With a repeated axis nothing is
    /// scanned, so slabs are larger.
    pub(super) fn slab_len(&self, templates: usize) -> usize {
        let balance = if self.has_repeated_axis() { 16 * BLOCK } else { BLOCK };
        (balance * templates).isqrt().next_multiple_of(BLOCK).clamp(2 * BLOCK, MAX_SLAB)
    }
}

/// The two ends of a template come first: being the least alike, they rule out the most.
fn axis_offsets(embedding: Embedding) -> Vec<usize> {
    let (dimension, delay) = (embedding.dimension(), embedding.delay());
    let inner = (1..dimension - 1).map(|index| index * delay);
    [0, embedding.span()].into_iter().chain(inner).chain([dimension * delay]).collect()
}

/// Templates that are consecutive along the slab axis, ascending along the sorted axis.
pub(super) struct Slab {
    /// On the slab axis: the ranks that are near any of the templates.
    pub(super) near_any: Range<u32>,
    /// The ranks that are near all of them.
    pub(super) near_all: Range<u32>,
    /// The ranks that the templates themselves span.
    pub(super) extent: Range<u32>,
    /// The templates' ranks on each axis.
    pub(super) ranks: Vec<Vec<u32>>,
    /// Their intervals on the later axes, where looking them up again would miss the cache.
    intervals: Vec<Vec<[u32; 2]>>,
}

impl Slab {
    pub(super) fn len(&self) -> usize {
        self.ranks[SLAB_AXIS].len()
    }

    /// The intervals on an axis after the slab axis.
    pub(super) fn intervals(&self, axis: usize) -> &[[u32; 2]] {
        &self.intervals[axis - SORT_AXIS]
    }
}

/// Arranges a non-empty stretch of [`Space::sorted_starts`].
#[simd]
pub(super) fn arrange_slab<S: Simd>(_: S, space: &Space, members: &[u32]) -> Slab {
    // The starts lie all over the series, so each is visited once, for all its axes together.
    let axes = space.axes();
    let mut rows = vec![0; axes * members.len()];
    for (row, &start) in rows.chunks_exact_mut(axes).zip(members) {
        row.iter_mut().enumerate().for_each(|(axis, rank)| *rank = space.rank(start, axis));
    }
    let keys: Vec<u32> = rows.chunks_exact(axes).map(|row| row[SORT_AXIS]).collect();
    let mut set = RankSet::new(space.steps());
    set.extend(&keys);
    let mut order = vec![0u16; members.len()];
    for (member, &key) in keys.iter().enumerate() {
        order[set.counter().below(key) as usize] = member as u16;
    }
    let on_axis = |axis| order.iter().map(|&row| rows[usize::from(row) * axes + axis]).collect();
    let ranks: Vec<Vec<u32>> = (0..axes).map(on_axis).collect();
    let intervals_of = |ranks: &Vec<u32>| ranks.iter().map(|&rank| space.interval(rank)).collect();
    let intervals = ranks[SORT_AXIS..].iter().map(intervals_of).collect();
    let [lowest, highest] = [0, members.len() - 1].map(|end| space.rank(members[end], SLAB_AXIS));
    let (low, high) = (space.interval(lowest), space.interval(highest));
    let extent = lowest..highest + 1;
    Slab { near_any: low[0]..high[1], near_all: high[0]..low[1], extent, ranks, intervals }
}
