//! Who drives whom: independence tests, transfer entropy and time series graphs.
//!
//! - [`mutual_information`], [`transfer_entropy`] and [`information_storage`] measure and test one
//!   dependence, with any estimator; their `_scan` forms do so over lags.
//! - [`discover`] finds the time series graph of a table, and the momentary information transfer
//!   (MIT) of each link. [`Discovery`] exposes its independent steps.
//! - [`IndependenceTest`] is all that discovery knows of an estimator.
//!
//! A lag always means source(t - lag) to target(t).
//!
//! ```
//! use entrograph_causal::{DiscoverParams, discover};
//! use entrograph_core::{Control, Data, Seed};
//! use entrograph_models::{PairLink, ar1_pair};
//!
//! let [rain, river] = ar1_pair(500, 0.6, 0.6, PairLink::Quadratic, Seed(1));
//! let data = Data::new([("rain", rain), ("river", river)])?;
//! let graph = discover(&data, &DiscoverParams { max_lag: 2, ..Default::default() }, Control::NONE)?;
//! assert!(graph.link("rain", "river", 1).is_some_and(|link| link.significant));
//! # Ok::<(), entrograph_core::Error>(())
//! ```

mod coupling;
mod graph;
mod independence;

pub use coupling::{
    Dependence, Extras, LagFunction, MiParams, Significance, StorageParams, TeParams, Variables,
    information_storage, lag_functions, mutual_information, mutual_information_scan,
    transfer_entropy, transfer_entropy_scan,
};
pub use entrograph_knn::Transform;
pub use graph::{
    Condition, DiscoverParams, Discovery, Graph, Link, Neighbors, adjust_p_values, discover,
};
pub use independence::{
    Draws, EstimatorKind, EstimatorParams, IndependenceTest, Interval, Measurement, TestOutcome,
};
