//! Seeded processes with known answers, for tests, benchmarks, docs and users.
//!
//! Each process is a plain function that trusts its caller to keep to the documented ranges.
//! [`simulate`] picks one by name and checks every parameter.
//!
//! ```
//! use entrograph_core::Seed;
//! use entrograph_models::ar1;
//!
//! let series = ar1(1000, 0.9, Seed(1));
//! assert_eq!(series, ar1(1000, 0.9, Seed(1)));
//! ```

mod discrete;
mod flows;
mod linear;
mod maps;
mod pair;
mod portable;
mod random_graph;
mod scenarios;
mod simulate;

pub use discrete::{binomial_cascade, markov_chain};
pub use flows::lorenz;
pub use linear::{ar1, autoregressive, student_t_noise, white_noise};
pub use maps::{henon, logistic_lyapunov, logistic_map, tent_map};
pub use pair::{PairLink, ar1_pair};
pub use portable::lehmer;
pub use random_graph::{RandomGraph, TrueLink};
pub use scenarios::Scenario;
pub use simulate::{Process, SimulateParams, simulate};
