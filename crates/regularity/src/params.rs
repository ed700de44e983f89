use entrograph_core::{Embedding, Result, Unit, check};
use serde::{Deserialize, Serialize};

/// The largest `m`.
pub const MAX_TEMPLATE_LENGTH: usize = 100;

/// The parameters of sample and approximate entropy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RegularityParams {
    /// The number of values in a template.
    pub m: usize,
    /// The tolerance, in standard deviations of the series.
    pub r: f64,
    /// The tolerance in the units of the series. It takes the place of `r`.
    pub tolerance: Option<f64>,
    /// Time steps between the values of a template.
    pub delay: usize,
    /// The unit of the result.
    pub unit: Unit,
}

impl Default for RegularityParams {
    fn default() -> Self {
        Self { m: 2, r: 0.2, tolerance: None, delay: 1, unit: Unit::Nats }
    }
}

impl RegularityParams {
    /// Checks every parameter, and gives the shape of the templates.
    pub(crate) fn checked_embedding(&self) -> Result<Embedding> {
        check::within("m", self.m, 1..=MAX_TEMPLATE_LENGTH)?;
        check::non_negative("r", self.r)?;
        self.tolerance.map_or(Ok(()), |tolerance| check::non_negative("tolerance", tolerance))?;
        Embedding::new(self.m, self.delay)
    }
}

/// The resolved parameters that every result carries.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The unit of the value.
    pub unit: Unit,
    /// The number of values in a template.
    pub m: usize,
    /// Time steps between the values of a template.
    pub delay: usize,
    /// The tolerance used, in the units of the series.
    pub tolerance: f64,
}
