//! Time: recognising it in a file, and putting rows on an even grid.

mod axis;
mod calendar;
mod columns;
mod convert;
mod date;
mod fixed;
mod grid;
mod names;
mod range;
mod resample;
mod season;
mod take;

pub use axis::TimeAxis;
pub(crate) use axis::{Clock, Scale, Stamps};
#[cfg(feature = "netcdf")]
pub(crate) use calendar::Civil;
pub(crate) use calendar::{Calendar, DAY};
pub(crate) use convert::{is_year, settle};
pub(crate) use date::{DateStyle, are_local_days, month_or_season, parse_date, parse_time_of_day};
pub(crate) use fixed::FixedDates;
pub(crate) use grid::{Grid, typical_step};
pub(crate) use names::is_time_name;
pub(crate) use range::keep_range;
pub(crate) use resample::resample;
#[cfg(feature = "netcdf")]
pub(crate) use take::from_numbers;
pub(crate) use take::{check_direction, take_time};
