//! Passes over the rows of a matrix that is never stored.

use std::ops::Range;

use entrograph_core::{Control, Result};
use entrograph_numerics::map_tasks;

/// Below this many pairs, waking the thread pool costs more than it saves.
const PARALLEL_PAIRS: usize = 4_000_000;
/// Each block holds buffers as long as the series, so their number bounds the memory.
const MAX_BLOCKS: usize = 24;

/// Runs `work` on consecutive blocks of `0..rows` and returns the outcomes in order. `work` ticks
/// off one unit per row.
///
/// The blocks depend on the number of threads, so outcomes must be merged exactly, as counts are.
pub(crate) fn in_blocks<T: Send>(
    rows: usize,
    pairs_per_row: usize,
    control: &Control,
    work: impl Fn(Range<usize>) -> Result<T> + Sync + Send,
) -> Result<Vec<T>> {
    control.add_work(rows);
    let parallel = rows.saturating_mul(pairs_per_row) >= PARALLEL_PAIRS;
    let blocks = if parallel { (3 * rayon::current_num_threads()).min(MAX_BLOCKS) } else { 1 };
    map_tasks(blocks, parallel, |index| work(rows * index / blocks..rows * (index + 1) / blocks))
}

/// Adds `counts` to `totals`, entry by entry.
pub(crate) fn add_counts(totals: &mut [u64], counts: &[u64]) {
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
}
