//! Measures by name, sliding windows, many channels, networks and the nonlinearity test.
//!
//! - [`Measure`] is any measure of one or two series, chosen by name and run on many channels.
//! - [`sliding_windows`] repeats any analysis along the time axis.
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
//!     let value = |column: usize| window.result.get()?[column].result.get()?["value"].as_f64();
//!     assert!(value(0) > value(1));
//! }
//! # Ok::<(), entrograph_core::Error>(())
//! ```

mod channels;
mod measure;
mod nonlinearity;
mod outcome;
mod renyi;
mod windows;

pub use channels::{Channel, each_column};
pub use measure::{Configured, Family, Measure, Record, from_record, number_in, to_record};
pub use nonlinearity::{Nonlinearity, NonlinearityParams, NonlinearityRow, nonlinearity};
pub use outcome::Outcome;
pub use renyi::renyi_form;
pub use windows::{MAX_WINDOWS, Window, WindowParams, sliding_windows};

mod network;

pub use network::{
    Network, NetworkBlock, NetworkLink, NetworkMeasure, NetworkNode, NetworkParams, NetworkPlan,
    network,
};
