//! What all figures are made of.

// Parts of this toolbox serve only the figures of one feature.
#![cfg_attr(
    not(all(feature = "causal", feature = "information", feature = "recurrence")),
    allow(dead_code)
)]

pub(crate) mod arc;
pub(crate) mod canvas;
pub(crate) mod color;
pub(crate) mod frame;
pub(crate) mod legend;
pub(crate) mod ring;
pub(crate) mod scale;
pub(crate) mod text;

use entrograph_core::{Error, Result};

/// A position in pixels: right, then down.
pub(crate) type Xy = [f64; 2];

/// Refuses a figure that nobody could read.
pub(crate) fn at_most(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::InvalidData(format!(
        "this figure holds at most {limit} {what}, but there are {count}; choose fewer"
    )))
}

pub(crate) fn nothing_to_draw() -> Error {
    Error::InvalidData("there is no value to draw".into())
}
