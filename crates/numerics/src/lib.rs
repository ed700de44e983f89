//! Small numerical routines that several entrograph crates need.
//!
//! Functions on slices expect finite values: callers take gaps out first, through
//! [`entrograph_core::Steps`].
//!
//! ```
//! use entrograph_numerics::{Moments, sort_order};
//!
//! assert_eq!(sort_order(&[0.5, -1.0, 0.5, 2.0]), [1, 0, 2, 3]);
//! assert_eq!(Moments::of(&[1.0, 3.0]).sd, 1.0);
//! ```

mod autocorrelation;
mod autoregression;
mod cholesky;
mod coarse;
mod correlations;
mod extremes;
mod line;
mod minimize;
mod moments;
mod ranks;
pub mod simd;
mod special;
mod subsample;
mod tasks;

pub use autocorrelation::{autocorrelation, autocorrelation_by_lag};
pub use autoregression::Autoregression;
pub use cholesky::Cholesky;
pub use coarse::coarse_grain;
pub use correlations::{correlation, correlations};
pub use extremes::extremes;
pub use line::Line;
pub use minimize::minimize;
pub use moments::{Moments, dot, mean, power_of_two_scale, quantile, standardize, standardized};
pub use ranks::{middle_ranks, ranks_from_order, sort_order, sorted, tie_groups};
pub use special::{digamma_table, normal_quantile};
pub use subsample::spread_indices;
pub use tasks::{map_items, map_tasks};
