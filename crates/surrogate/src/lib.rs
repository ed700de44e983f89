//! Shuffles, surrogate time series and Monte Carlo p-values.

mod monte_carlo;

pub use monte_carlo::{MAX_DRAWS, MonteCarlo};
