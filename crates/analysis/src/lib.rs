//! Measures by name, sliding windows, many channels, networks and the nonlinearity test.
//!
//! - [`Measure`] is any measure of one or two series, chosen by name and run on many channels.
//! - [`sliding_windows`] repeats any analysis along the time axis, and [`each_lag`] over lags.
//! - [`network()`] links many series pair by pair.
//! - [`nonlinearity()`] tests a series against linear Gaussian surrogates.
//!
//! ```
//! use entrograph_analysis::{Measure, Record, WindowParams, sliding_windows};
//! use entrograph_core::{Control, Data, Seed};
//! use entrograph_models::{logistic_map, white_noise};
//!
//! let (noise, chaos) = (white_noise(2000, Seed(1)), logistic_map(2000, 4.0, Seed(1)));
//! let data = Data::new([("noise", noise), ("chaos", chaos)])?;
//! let measure = Measure::named("sample_entropy")?.with(&Record::new())?;
//! let params = WindowParams { window: 500, step: None };
//! let each_column = |part: &Data<'_>, control: &Control| measure.channels(part, None, control);
//! for window in sliding_windows(&data, &params, Control::NONE, each_column)? {
//!     let value = |column: usize| window.result.get()?[column].result.get()?.number("value").ok();
//!     assert!(value(0) > value(1));
//! }
//! # Ok::<(), entrograph_core::Error>(())
//! ```

mod answer;
mod channels;
mod lags;
mod measure;
mod network;
mod nonlinearity;
mod outcome;
mod pick;
mod record;
mod unused;
mod windows;

pub use answer::Answer;
pub use channels::{Channel, each_column};
pub use lags::{AtLag, each_lag};
pub use measure::{Configured, Family, Measure, title_of};
pub use network::{
    Network, NetworkBlock, NetworkLink, NetworkMeasure, NetworkNode, NetworkParams, NetworkPlan,
    network,
};
pub use nonlinearity::{Nonlinearity, NonlinearityParams, NonlinearityRow, nonlinearity};
pub use outcome::Outcome;
pub use record::{Record, from_record, number_in, scan_of, to_record};
pub use unused::Unused;
pub use windows::{MAX_WINDOWS, Window, WindowParams, sliding_windows};
