//! Approximate, sample and fuzzy entropy: how often stretches of a series that are alike for `m`
//! values stay alike for one more. Lower values mean a more regular series.
//!
//! | Measure | One series | Two series |
//! |---|---|---|
//! | Sample entropy | [`sample_entropy`] | [`cross_sample_entropy`] |
//! | Approximate entropy | [`approximate_entropy`] | [`cross_approximate_entropy`] |
//! | Fuzzy entropy | [`fuzzy_entropy`] | [`cross_fuzzy_entropy`] |
//! | Any of them over time scales | [`multiscale_entropy`] | |
//!
//! A *template* is `m` values, `delay` steps apart. Two templates *match* if no two corresponding
//! values differ by more than the tolerance. A template that touches a gap, a masked step or a
//! trial boundary is left out. Match counts are exact, and memory is linear in the length.
//!
//! ```
//! use entrograph_core::{Control, Seed};
//! use entrograph_models::white_noise;
//! use entrograph_regularity::{RegularityParams, sample_entropy};
//!
//! let noise = white_noise(2000, Seed(1));
//! let wave: Vec<f64> = (0..2000).map(|step| (f64::from(step) / 5.0).sin()).collect();
//! let params = RegularityParams::default();
//! assert!(sample_entropy(&noise, &params, Control::NONE)?.value.require()? > 2.0);
//! assert!(sample_entropy(&wave, &params, Control::NONE)?.value.require()? < 0.5);
//! # Ok::<(), entrograph_core::Error>(())
//! ```

mod approximate;
mod fuzzy;
mod input;
mod multiscale;
mod params;
mod sample;
mod similarity;

pub use approximate::{ApproximateEntropy, approximate_entropy, cross_approximate_entropy};
pub use fuzzy::{
    FuzzyEntropy, FuzzyParams, MAX_FUZZY_TEMPLATES, Membership, cross_fuzzy_entropy, fuzzy_entropy,
};
pub use multiscale::{
    MAX_SCALE, MultiscaleEntropy, MultiscaleMethod, MultiscaleParams, RegularityMeasure,
    ScaleEntropy, multiscale_entropy,
};
pub use params::{MAX_TEMPLATE_LENGTH, RegularityParams, Settings};
pub use sample::{SampleEntropy, cross_sample_entropy, sample_entropy};
