//! Limits that several measures share.

use entrograph_core::{Error, Result, check};

/// The longest series accepted. The work grows with the square of the length.
pub const MAX_LENGTH: usize = 5_000_000;

/// H2 is a limit of long stretches. An estimate has levelled off if the one from stretches half as
/// long is at most this many times larger.
pub(crate) const LEVELLED: f64 = 1.15;

pub(crate) fn check_length(steps: usize) -> Result<()> {
    if steps <= MAX_LENGTH {
        return Ok(());
    }
    Err(Error::InvalidData(format!(
        "the series has {steps} time steps, but comparing all pairs of states is limited to \
         {MAX_LENGTH}; analyse it in windows"
    )))
}

/// Rates are divided by the interval, and must stay finite.
pub(crate) fn check_sampling_interval(interval: f64) -> Result<()> {
    check::positive("sampling_interval", interval)?;
    if interval < 1e-300 {
        return Err(Error::parameter(
            "sampling_interval",
            format!("{interval:e}"),
            "1e-300 or more",
        ));
    }
    Ok(())
}

pub(crate) fn too_large() -> Error {
    Error::InvalidData(
        "the distances between states overflow; divide the values by a constant".into(),
    )
}
