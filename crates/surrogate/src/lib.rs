//! Shuffles, surrogate time series and Monte Carlo p-values.
//!
//! A surrogate keeps some properties of the data and is otherwise random; [`SurrogateMethod`] lists
//! the kinds. [`surrogates`] and [`multivariate_surrogates`] return them as an array,
//! [`Surrogates`] makes them one at a time, and [`surrogate_test`] tests a statistic against them.
//!
//! ```
//! use entrograph_core::{Control, Data, Seed};
//! use entrograph_surrogate::{SurrogateParams, Tail, surrogate_test};
//!
//! // A linear Gaussian process looks the same backward in time. The logistic map does not.
//! let data = Data::new([("x", entrograph_models::logistic_map(500, 4.0, Seed(1)))])?;
//! let asymmetry = |data: &Data<'_>| {
//!     Ok(data.series(0).values().windows(2).map(|x| (x[1] - x[0]).powi(3)).sum())
//! };
//! let test = surrogate_test(&data, asymmetry, Tail::Both, &SurrogateParams::default(), Control::NONE)?;
//! assert_eq!(test.significance.p_value, 0.02);
//! # Ok::<(), entrograph_core::Error>(())
//! ```
//!
//! # Gaps, masks and trials
//! Gaps and masked steps stay where they are, as NaN. Columns that are randomised together share
//! their gaps. A mask on targets only is ignored, because lags reach into the masked steps.
//!
//! - Block, circular and the three Fourier methods treat each unbroken stretch on its own, and
//!   refuse data whose stretches average under 16 steps.
//! - The random shuffle moves values within their trial.
//! - Autoregressive and twin surrogates learn from all stretches, and run through each trial
//!   afresh, with time passing in the gaps. They suit broken-up data best.

mod autoregressive;
mod ensemble;
mod fourier;
mod group;
mod monte_carlo;
mod neighbor_shuffle;
mod output;
mod params;
mod shifts;
mod shuffle;
mod significance;
mod twin;

pub use ensemble::{Surrogates, multivariate_surrogates, surrogates};
pub use monte_carlo::{MAX_DRAWS, MonteCarlo};
pub use neighbor_shuffle::NeighborShuffle;
pub use params::{SurrogateMethod, SurrogateParams};
pub use shifts::Shifts;
pub use significance::{SurrogateTest, Tail, surrogate_test};
