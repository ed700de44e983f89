//! Counting the vectors that lie within a fixed radius of each other, in the maximum norm.

mod intervals;

pub use intervals::RankIntervals;
