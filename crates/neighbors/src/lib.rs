//! Maximum-norm neighbour search and counting. Every count equals that of the plain double loop.
//!
//! | To find | Use |
//! |---|---|
//! | Each point's nearest neighbours, and counts within its own radius | [`nearest`] |
//! | How many delay vectors lie within one radius of each other | [`count_matching_pairs`], [`count_template_matches`] |
//! | Which values lie within one radius of each other | [`RankIntervals`], [`bitset`] |
//!
//! ```
//! use entrograph_core::Control;
//! use entrograph_neighbors::nearest::{Exclusion, count_closer, kth_distances};
//!
//! let (x, y) = ([0.0, 1.0, 3.0], [0.0, 4.0, 2.0]);
//! let only_itself = Exclusion::default();
//! let radii = kth_distances(&[&x, &y], 1, &only_itself, Control::NONE)?;
//! assert_eq!(radii, [3.0, 2.0, 2.0]);
//! assert_eq!(count_closer(&[&x], &radii, &only_itself, Control::NONE)?, [1, 1, 0]);
//! # Ok::<(), entrograph_core::Error>(())
//! ```

pub mod bitset;
pub mod nearest;
mod radius;

pub use radius::{Matches, RankIntervals, Templates, count_matching_pairs, count_template_matches};
