//! The nearest neighbours of every point of a set, and counts within each point's own radius.
//!
//! Points are given as columns of finite values, one per coordinate. Distances are in the
//! maximum norm, and every result equals that of the plain double loop, ties included.

mod closest;
mod count;
mod exclusion;
mod lists;
mod radii;
mod shuffled;
mod tree;
mod walk;

pub use closest::closest_neighbors;
pub use count::count_closer;
pub use exclusion::Exclusion;
pub use lists::{Neighbor, nearest_neighbors};
pub use radii::kth_distances;
pub use shuffled::ShuffledCounts;

use entrograph_core::{Control, Result};
use rayon::prelude::*;

/// Below this many points, waking other threads costs more than it saves.
const PARALLEL_POINTS: usize = 1024;

/// Calls `fill(start, part)` on consecutive parts of `output`, which holds `width` items for each
/// point, in parallel if there are many.
fn fill_in_parts<T: Send>(
    output: &mut [T],
    width: usize,
    control: &Control,
    fill: impl Fn(usize, &mut [T]) + Sync,
) -> Result<()> {
    const PART: usize = 256;
    let run = |(index, part): (usize, &mut [T])| control.check().map(|()| fill(index * PART, part));
    if output.len() < PARALLEL_POINTS * width {
        output.chunks_mut(PART * width).enumerate().try_for_each(run)
    } else {
        output.par_chunks_mut(PART * width).enumerate().try_for_each(run)
    }
}

fn distance(columns: &[&[f64]], a: usize, b: usize) -> f64 {
    columns.iter().map(|column| (column[a] - column[b]).abs()).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests;
