use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Result, Series, Steps, check};

/// Delay vectors `(x[t - (dimension - 1) delay], ..., x[t - delay], x[t])`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Embedding {
    dimension: usize,
    delay: usize,
}

impl Embedding {
    /// The most coordinates a delay vector may have.
    pub const MAX_DIMENSION: usize = 1_000;

    /// Checks that the dimension and the delay are at least 1 and within the limits.
    pub fn new(dimension: usize, delay: usize) -> Result<Self> {
        check::within("dimension", dimension, 1..=Self::MAX_DIMENSION)?;
        check::within("delay", delay, 1..=check::MAX_LAG)?;
        Ok(Self { dimension, delay })
    }

    /// The number of coordinates.
    pub fn dimension(self) -> usize {
        self.dimension
    }

    /// Time steps between coordinates.
    pub fn delay(self) -> usize {
        self.delay
    }

    /// Time steps from the earliest coordinate to the latest.
    pub fn span(self) -> usize {
        (self.dimension - 1) * self.delay
    }

    /// The lag of each coordinate, earliest coordinate first.
    pub fn lags(self) -> Vec<usize> {
        (0..self.dimension).rev().map(|index| index * self.delay).collect()
    }

    /// The latest step of each whole vector.
    pub fn steps(self, series: Series<'_>) -> Result<Steps> {
        Steps::usable(&[(series, &self.lags())], 0)
    }

    /// The vectors at `steps`, one column per coordinate, earliest coordinate first.
    pub fn columns<'a>(self, series: Series<'a>, steps: &Steps) -> Vec<Cow<'a, [f64]>> {
        self.lags().into_iter().map(|lag| steps.gather(series.values(), lag)).collect()
    }
}
