//! Phase space methods: delay embedding, correlation sums and recurrence statistics.
//!
//! | To find | Call |
//! |---|---|
//! | A delay and a dimension | [`choose_delay`], [`choose_dimension`] |
//! | Correlation sums; the dimension D2 and the entropy H2 | [`correlation_sums`], [`correlation_dimension`] |
//! | Recurrence rate, determinism, laminarity and line entropies | [`rqa`], [`cross_rqa`], [`joint_rqa`] |
//! | H2 from diagonal lines | [`line_entropy_rate`] |
//! | Second-order mutual information | [`recurrence_mutual_information`] |
//! | The matrix, or a picture of it | [`recurrence_matrix`], [`recurrence_density`] |
//! | Several of these from one matrix | [`RecurrencePlot`] |
//!
//! Counts are exact. Only [`recurrence_matrix`] stores a matrix; everything else needs memory in
//! proportion to the length of the series.
//!
//! ```
//! use entrograph_core::{Control, Seed};
//! use entrograph_recurrence::{DimensionParams, RecurrenceParams, choose_dimension, rqa};
//!
//! let [x, _, _] = entrograph_models::lorenz(5000, 0.02, Seed(0));
//! let choice = choose_dimension(&x, &DimensionParams::default(), Control::NONE)?;
//! assert_eq!(choice.dimension, Some(3));
//!
//! let params = RecurrenceParams { dimension: 3, delay: choice.delay, ..Default::default() };
//! let result = rqa(&x, &params, Control::NONE)?;
//! assert!(result.determinism > Some(0.9));
//! # Ok::<(), entrograph_core::Error>(())
//! ```

mod axis;
mod correlation;
mod embedding;
mod functions;
mod grid;
mod limits;
mod mutual;
mod params;
mod plot;
mod quantify;
mod spread;
mod states;
mod sweep;

pub use correlation::{
    CorrelationDimension, CorrelationParams, CorrelationSum, CorrelationSums, DimensionFit,
    correlation_dimension, correlation_sums,
};
pub use embedding::{
    AutoInformation, DelayChoice, DelayParams, DelayRule, DimensionChoice, DimensionParams,
    FalseNeighbors, choose_delay, choose_dimension,
};
pub use functions::{cross_rqa, joint_rqa, recurrence_density, recurrence_matrix, rqa};
pub use limits::MAX_LENGTH;
pub use mutual::{RecurrenceInformation, recurrence_mutual_information};
pub use params::{Norm, RecurrenceKind, RecurrenceParams};
pub use plot::{
    DEFAULT_DENSITY_CELLS, MAX_MATRIX_CELLS, RecurrenceDensity, RecurrenceMatrix, RecurrencePlot,
    RecurrenceSettings,
};
pub use quantify::{
    LineEntropyRate, LineHistograms, LineRangeParams, LineShare, Rqa, line_entropy_rate,
};
