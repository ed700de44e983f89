//! Parameter checks, worded alike everywhere. Each one rejects NaN.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{Error, Result};

/// The longest lag or delay, in time steps, that any measure accepts.
pub const MAX_LAG: usize = 1_000_000;

/// Requires `value` to lie in `range`.
pub fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::parameter(name, value, format!("between {} and {}", range.start(), range.end())))
}

/// Requires a finite number.
pub fn finite(name: &str, value: f64) -> Result<()> {
    require(value.is_finite(), name, value, "a finite number")
}

/// Requires a finite number above zero.
pub fn positive(name: &str, value: f64) -> Result<()> {
    require(value.is_finite() && value > 0.0, name, value, "a finite number above 0")
}

/// Requires a finite number that is zero or more.
pub fn non_negative(name: &str, value: f64) -> Result<()> {
    require(value.is_finite() && value >= 0.0, name, value, "a finite number, 0 or more")
}

/// Requires a number strictly between 0 and 1, such as a significance level.
pub fn fraction(name: &str, value: f64) -> Result<()> {
    require(value > 0.0 && value < 1.0, name, value, "above 0 and below 1")
}

/// Requires `needed` samples. `purpose` says what needs them.
pub fn enough_samples(found: usize, needed: usize, purpose: impl Display) -> Result<()> {
    if found >= needed {
        return Ok(());
    }
    Err(Error::TooFewSamples { purpose: purpose.to_string(), needed, found })
}

fn require(holds: bool, name: &str, value: f64, allowed: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::parameter(name, value, allowed)) }
}
