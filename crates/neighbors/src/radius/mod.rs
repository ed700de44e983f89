//! Counting the delay vectors that lie within a fixed radius of each other, in the maximum norm.
//!
//! One sort turns the radius into intervals of ranks ([`intervals`]), and the rest is exact
//! integer work. The templates are cut into slabs along one coordinate and sorted along a second
//! ([`layout`]), so that a query meets only nearby slabs and one stretch of each ([`sweep`]).
//! There, bit tables test 512 templates at a time on the other coordinates ([`block`]).

mod batch;
mod block;
mod count;
mod intervals;
mod layout;
mod rank_set;
mod repeats;
mod sweep;
mod templates;
#[cfg(test)]
mod tests;

pub use count::{Matches, count_matching_pairs, count_template_matches};
pub use intervals::RankIntervals;
pub use templates::Templates;
