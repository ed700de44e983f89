//! Templates with the same intervals have the same matches, so one query serves them all. That
//! keeps flat, spiky and coarsely quantised series fast, though nearly all their pairs match.

use super::layout::Space;

/// Below this many templates, counting is quick whatever the data.
const LEAST_TEMPLATES: usize = 2_000;
/// Merging pays once a query stands for this many templates on average.
const LEAST_GAIN: usize = 4;
const CACHE_BITS: u32 = 14;

/// Queries that each stand for several templates.
pub(super) struct Repeats {
    /// Ascending along the slab axis.
    pub(super) starts: Vec<u32>,
    /// By time step: the number of templates that the query starting there stands for.
    pub(super) copies: Vec<u32>,
}

impl Repeats {
    /// Merges repeated templates among [`Space::sorted_starts`], if there are enough of them.
    pub(super) fn find(space: &Space, sorted_starts: &[u32]) -> Option<Self> {
        if sorted_starts.len() < LEAST_TEMPLATES || !mostly_ties(space) {
            return None;
        }
        let most = sorted_starts.len() / LEAST_GAIN;
        let mut repeats = Self { starts: Vec::new(), copies: vec![0; space.steps()] };
        // A collision evicts the earlier query. That costs a repeated query, never a wrong count.
        let mut cache: Vec<Option<u32>> = vec![None; 1 << CACHE_BITS];
        for &start in sorted_starts {
            let hash = intervals(space, start).fold(0u64, |hash, [low, high]| {
                (hash.rotate_left(23) ^ u64::from(low + high)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            });
            let slot = &mut cache[(hash >> (64 - CACHE_BITS)) as usize];
            let same = slot.filter(|&known| intervals(space, known).eq(intervals(space, start)));
            if same.is_none() {
                if repeats.starts.len() == most {
                    return None;
                }
                repeats.starts.push(start);
            }
            repeats.copies[*slot.insert(same.unwrap_or(start)) as usize] += 1;
        }
        Some(repeats)
    }
}

fn intervals(space: &Space, start: u32) -> impl Iterator<Item = [u32; 2]> {
    (0..space.axes()).map(move |axis| space.interval(space.rank(start, axis)))
}

/// Whether most values share their interval with one that is some way further up the ranks.
fn mostly_ties(space: &Space) -> bool {
    const PROBES: u32 = 64;
    let stride = space.steps() as u32 / PROBES;
    let interval = |rank| space.near.interval_of_rank(rank);
    let tied = |probe: &u32| interval(probe * stride) == interval(probe * stride + stride / 2);
    (0..PROBES).filter(tied).count() > PROBES as usize / 2
}
