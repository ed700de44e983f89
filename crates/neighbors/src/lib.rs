//! Maximum-norm neighbour search and counting.

pub mod bitset;
mod radius;

pub mod nearest;
pub use radius::{Matches, RankIntervals, Templates, count_matching_pairs, count_template_matches};
