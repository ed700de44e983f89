//! Files to time series data, and operations on the time axis.
//!
//! - [`read`] turns [`Source`]s into a [`Table`]: delimited text as people save it, year-by-month
//!   tables, workbooks (feature `xlsx`), NumPy arrays and NetCDF (feature `netcdf`). It joins them
//!   on time, and [`ReadParams`] says what to select, resample, remove and mask.
//! - [`describe`] says what was understood, also of files that `read` refuses as uneven.
//! - [`anomalies`] and [`detrend`] work on any [`Data`](entrograph_core::Data).
//! - [`OutputFile`] and [`CsvWriter`] write results safely.
//!
//! ```
//! use entrograph_core::Control;
//! use entrograph_io::{ReadParams, Source, read};
//!
//! let text = "Means\n\nyear month sst\n1950 1 23.1\n1950 2 -99.99\n1950 4 23.9\n1950 5 23.0\n";
//! let file = Source::from_bytes("sst.txt", text);
//! let table = read(&[file], &ReadParams::default(), Control::NONE)?;
//!
//! assert_eq!(table.data.names(), ["sst"]);
//! assert_eq!(table.time.step().unwrap(), "1 month");
//! // The marked February and the absent March are gaps.
//! let sst = table.data.series(0).values();
//! assert!(sst[1].is_nan() && sst[2].is_nan());
//! assert_eq!((table.time.label(3).as_str(), sst[3]), ("1950-04", 23.9));
//! # Ok::<(), entrograph_core::Error>(())
//! ```

mod adjust;
mod chain;
mod csv;
mod describe;
mod formats;
mod join;
mod marks;
mod message;
mod output;
mod params;
mod read;
mod record;
mod source;
mod table;
mod text;
mod time;
mod timeline;
mod variables;

pub use adjust::{Adjustment, anomalies, detrend};
pub use csv::{Cell, CsvWriter};
pub use describe::{ColumnDescription, Description, TimeDescription, describe};
pub use output::OutputFile;
pub use params::{DayOrder, Decimal, HasHeader, ReadParams};
pub use read::read;
pub use source::Source;
pub use table::{Location, Table};
pub use time::TimeAxis;
