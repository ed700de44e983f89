//! Maximum-norm neighbour search and counting.

mod radius;

pub use radius::RankIntervals;

pub mod nearest;
