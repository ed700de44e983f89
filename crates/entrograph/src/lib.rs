//! Information theory for time series: entropies, information flow and causal graphs.
//!
//! ```
//! use entrograph::causal::{DiscoverParams, discover};
//! use entrograph::models::{PairLink, ar1_pair};
//! use entrograph::{Control, Data, Seed};
//!
//! let [x, y] = ar1_pair(500, 0.6, 0.6, PairLink::Linear, Seed(1));
//! let data = Data::new([("x", x), ("y", y)])?;
//! let params = DiscoverParams { max_lag: 2, ..Default::default() };
//! let graph = discover(&data, &params, Control::NONE)?;
//! assert!(graph.link("x", "y", 1).is_some_and(|link| link.significant));
//! # Ok::<(), entrograph::Error>(())
//! ```
//!
//! # Where to look
//!
//! Each module is a crate of its own, behind the feature of the same name. The default features
//! bring all but `neighbors` and `numerics`.
//!
//! | To do this | Use |
//! |---|---|
//! | Find who drives whom; mutual information, transfer entropy and their tests | `causal` |
//! | Sample, approximate, fuzzy and multiscale entropy | `regularity` |
//! | Shannon, Renyi, Tsallis, block and permutation entropy; divergences | `information` |
//! | Turn a series into symbols and words | `symbolic` |
//! | Nearest-neighbour estimates | `knn` |
//! | Recurrence analysis, correlation dimension, choosing an embedding | `recurrence` |
//! | Surrogate series, and a test for any statistic | `surrogate` |
//! | Measures by name, many channels, sliding windows, networks, nonlinearity | `analysis` |
//! | Read files; anomalies, detrending and resampling | `io` |
//! | Figures and reports | `plot` |
//! | Processes with known answers | `models` |
//! | Build an estimator of your own | `neighbors`, `numerics` |
//!
//! # Conventions
//!
//! - A measure is a function of a series, or of a [`Data`] table, and a parameter struct with
//!   defaults. Its result is typed and serialisable.
//! - NaN in a series is a gap, and is never closed up. A result holds no NaN: a [`Value`] that is
//!   undefined says why.
//! - The same [`Seed`] gives the same bits on any number of threads.
//! - A long computation takes a [`Control`], for progress and cancellation.

pub use entrograph_core::*;

#[cfg(feature = "analysis")]
#[doc(inline)]
pub use entrograph_analysis as analysis;
#[cfg(feature = "causal")]
#[doc(inline)]
pub use entrograph_causal as causal;
#[cfg(feature = "information")]
#[doc(inline)]
pub use entrograph_information as information;
#[cfg(feature = "io")]
#[doc(inline)]
pub use entrograph_io as io;
#[cfg(feature = "knn")]
#[doc(inline)]
pub use entrograph_knn as knn;
#[cfg(feature = "models")]
#[doc(inline)]
pub use entrograph_models as models;
#[cfg(feature = "neighbors")]
#[doc(inline)]
pub use entrograph_neighbors as neighbors;
#[cfg(feature = "numerics")]
#[doc(inline)]
pub use entrograph_numerics as numerics;
#[cfg(feature = "plot")]
#[doc(inline)]
pub use entrograph_plot as plot;
#[cfg(feature = "recurrence")]
#[doc(inline)]
pub use entrograph_recurrence as recurrence;
#[cfg(feature = "regularity")]
#[doc(inline)]
pub use entrograph_regularity as regularity;
#[cfg(feature = "surrogate")]
#[doc(inline)]
pub use entrograph_surrogate as surrogate;
#[cfg(feature = "symbolic")]
#[doc(inline)]
pub use entrograph_symbolic as symbolic;
