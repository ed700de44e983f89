//! Nearest-neighbour estimates of entropy, mutual information and conditional mutual information.
//!
//! - [`Ksg`] is the textbook estimator (Kraskov, Stögbauer and Grassberger; Frenzel and Pompe).
//! - [`Knn`] first takes out what the conditions predict, which removes most of the textbook
//!   estimator's bias. It copes with ties and does not depend on units.
//! - [`differential_entropy`] is the Kozachenko-Leonenko estimator.
//!
//! ```
//! use entrograph_core::{Control, Data, Estimator, Lagged, Query, Seed};
//! use entrograph_knn::Knn;
//! use entrograph_models::{PairLink, ar1_pair};
//!
//! let [x, y] = ar1_pair(4000, 0.9, 0.6, PairLink::Linear, Seed(1));
//! let data = Data::new([("x", x), ("y", y)])?;
//! let parents = [Lagged::new(0, 2), Lagged::new(1, 1)];
//! let query = Query::pair(Lagged::new(0, 1), Lagged::new(1, 0)).given(parents);
//! let nats = Knn::default().estimate(&data.sample(&query, 0)?, Control::NONE)?;
//! assert!((nats - 0.5 * 1.36f64.ln()).abs() < 0.04);
//! # Ok::<(), entrograph_core::Error>(())
//! ```

mod entropy;
mod knn;
mod ksg;
mod points;
mod residual;
mod shuffled;

pub use entropy::{DifferentialEntropy, DifferentialEntropyParams, differential_entropy};
pub use knn::{Knn, Measured};
pub use ksg::{Ksg, Transform};
pub use points::Points;
pub use shuffled::ShuffledEstimates;

/// The number of neighbours used for measuring unless another is given.
pub const DEFAULT_K: usize = 10;

/// Work on shorter columns is over before another thread has woken.
const PARALLEL_SAMPLES: usize = 2048;
