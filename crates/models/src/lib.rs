//! Seeded processes with known answers, for tests, benchmarks, docs and users.
//!
//! ```
//! use entrograph_core::Seed;
//! use entrograph_models::ar1;
//!
//! let series = ar1(1000, 0.9, Seed(1));
//! assert_eq!(series, ar1(1000, 0.9, Seed(1)));
//! ```

mod linear;
mod portable;

pub use linear::{ar1, white_noise};
pub use portable::lehmer;
