//! The vocabulary that every entrograph crate shares. No algorithms, no I/O.
//!
//! - [`Data`] is a table of named series; [`Series`] borrows one of them, or any `&[f64]`.
//!   NaN is a gap. Both may carry a mask and trial labels.
//! - [`Steps`] decides which time steps a measure may use. Gaps are never closed up: a vector
//!   that touches a gap, a masked step or a trial boundary is left out.
//! - [`Lagged`], [`Query`] and [`Sample`] describe and hold the variables of I(X; Y | Z), and
//!   [`Embedding`] describes delay vectors.
//! - [`Seed`], [`Control`], [`Unit`], [`Value`] and [`Error`] mean the same everywhere.
//!
//! ```
//! use entrograph_core::{Data, Lagged, Query};
//!
//! let data = Data::new([
//!     ("rain", vec![1.0, 2.0, f64::NAN, 4.0, 5.0]),
//!     ("river", vec![0.0, 1.0, 2.0, 3.0, 4.0]),
//! ])?;
//! let query = Query::pair(Lagged::new(0, 1), Lagged::new(1, 0));
//! let sample = data.sample(&query, 0)?;
//! assert_eq!(*sample.x[0].values, [1.0, 2.0, 4.0]);
//! assert_eq!(*sample.y[0].values, [1.0, 2.0, 4.0]);
//! # Ok::<(), entrograph_core::Error>(())
//! ```

pub mod check;
mod control;
mod data;
mod embedding;
mod error;
mod estimator;
mod names;
mod sample;
mod seed;
mod series;
mod steps;
mod text;
mod unit;
mod value;

pub use control::Control;
pub use data::Data;
pub use embedding::Embedding;
pub use error::{Error, Result};
pub use estimator::Estimator;
pub use names::find_column;
pub use sample::{Column, Lagged, Query, Sample};
pub use seed::{Rng, Seed};
pub use series::{MaskScope, Series};
pub use steps::Steps;
pub use text::spreadsheet_text;
pub use unit::Unit;
pub use value::Value;
