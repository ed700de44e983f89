//! Time: recognising it in a file, and putting rows on an even grid.

mod axis;
mod calendar;
mod convert;
mod date;
mod grid;
mod range;
mod recognise;
mod resample;

pub use axis::TimeAxis;
pub(crate) use axis::{Clock, Scale, Stamps};
pub(crate) use calendar::{Calendar, DAY};
pub(crate) use convert::{is_year, settle};
pub(crate) use date::{DateStyle, month_number, parse_date, parse_time_of_day};
pub(crate) use grid::{Grid, typical_step};
pub(crate) use range::keep_range;
#[cfg(feature = "netcdf")]
pub(crate) use recognise::from_numbers;
pub(crate) use recognise::{is_time_name, take_time};
pub(crate) use resample::resample;
