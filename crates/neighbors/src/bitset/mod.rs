//! Sets of neighbours as rows of bits, which count and intersect hundreds of pairs at a time.
//!
//! Bit `i` of a set is bit `i % 64` of word `i / 64`. The loops are marked for inlining, so that
//! they are compiled for the SIMD level of the kernel that calls them.

mod rank_sets;
mod words;

pub use rank_sets::RankSets;
pub use words::{BitPositions, clear_bits, count_bits, count_bits_in, has_bit};
