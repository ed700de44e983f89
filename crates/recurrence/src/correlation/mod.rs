//! The Grassberger-Procaccia method: correlation sums, and what follows from their scaling.

mod dimension;
mod entropy;
mod pairs;
mod scaling;
mod sums;

pub use dimension::{CorrelationDimension, DimensionFit, correlation_dimension};
pub use sums::{CorrelationSum, CorrelationSums, correlation_sums};

use entrograph_core::Unit;
use serde::{Deserialize, Serialize};

/// Parameters of correlation sums, and of D2 and H2.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CorrelationParams {
    /// Sums are taken for every embedding dimension up to this one.
    pub max_dimension: usize,
    /// D2 and H2 are averaged from this dimension on. By default D2 is averaged over the upper
    /// half, and H2 over up to four times larger dimensions, until it levels off.
    pub min_dimension: Option<usize>,
    /// Time steps between coordinates. By default it is chosen from the auto mutual information.
    pub delay: Option<usize>,
    /// Leave out pairs at most this many steps apart. By default twice the time that the
    /// autocorrelation takes to fall to 1/e, and at most a tenth of the series.
    pub theiler: Option<usize>,
    /// The radii, ascending, in the units of the data. By default four per octave, over twelve
    /// octaves below the range of the data.
    pub radii: Vec<f64>,
    /// The lower end of the scaling range. By default the range is found.
    pub min_radius: Option<f64>,
    /// The upper end of the scaling range. By default the range is found.
    pub max_radius: Option<f64>,
    /// The time between samples. H2 is given per unit of this time.
    pub sampling_interval: f64,
    /// The unit of H2.
    pub unit: Unit,
}

impl Default for CorrelationParams {
    fn default() -> Self {
        Self {
            max_dimension: 8,
            min_dimension: None,
            delay: None,
            theiler: None,
            radii: Vec::new(),
            min_radius: None,
            max_radius: None,
            sampling_interval: 1.0,
            unit: Unit::Nats,
        }
    }
}
