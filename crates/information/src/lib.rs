//! Entropies, complexities and shared information from counts, and Gaussian closed forms.
//!
//! The encoding, chosen by [`SymbolParams`](entrograph_symbolic::SymbolParams), and the measure
//! are independent choices.
//!
//! | Question | Functions |
//! |---|---|
//! | How uncertain is a series? | [`entropy()`], [`block_entropy`], [`Distribution`] |
//! | How disordered are its ups and downs? | [`permutation_entropy`], [`multiscale_permutation_entropy`], [`missing_patterns`], [`complexity_entropy`] |
//! | How does it differ from a reference? | [`divergence()`], [`divergence_across_scales`] |
//! | How predictable is it linearly, and how far from equilibrium? | [`gaussian_entropy_rate`], [`q_triplet`], [`stationary_q`] |
//! | What do several series share? | [`shared_information`], [`redundancy()`], [`linear_redundancy`], [`Discrete`], [`Gaussian`] |
//!
//! ```
//! use entrograph_information::{EntropyKind, EntropyParams, entropy};
//! use entrograph_symbolic::SymbolParams;
//!
//! let series = [4.0, 7.0, 9.0, 10.0, 6.0, 11.0, 3.0];
//! let symbols = SymbolParams::ordinal(3, 1);
//! let params = EntropyParams { symbols, kind: EntropyKind::Renyi, ..Default::default() };
//! assert!((entropy(&series, &params)?.value - 1.474).abs() < 1e-3);
//! # Ok::<(), entrograph_core::Error>(())
//! ```

mod bisect;
mod block;
mod correction;
mod count_logs;
mod discrete;
mod distribution;
mod divergence;
mod encoded_query;
mod entropy;
mod gaussian;
mod gaussian_rate;
mod joint;
mod nonextensive;
mod permutation;
mod plane;
mod redundancy;
mod scales;
mod shared;

pub use block::{BlockEntropyParams, BlockEntropyResult, BlockEntropyRow, block_entropy};
pub use correction::Correction;
pub use count_logs::CountLogs;
pub use discrete::Discrete;
pub use distribution::Distribution;
pub use divergence::{DivergenceKind, DivergenceParams, DivergenceResult, divergence};
pub use encoded_query::EncodedQuery;
pub use entropy::{EntropyKind, EntropyParams, EntropyResult, entropy};
pub use gaussian::{Gaussian, LinearDependence};
pub use gaussian_rate::{GaussianRate, GaussianRateParams, gaussian_entropy_rate};
pub use nonextensive::{
    QTriplet, QTripletParams, RelaxationQ, SensitivityQ, StationaryQ, StationaryQParams, q_triplet,
    stationary_q,
};
pub use permutation::{
    MissingPatterns, PermutationParams, PermutationResult, missing_patterns, permutation_entropy,
};
pub use plane::{ComplexityBound, ComplexityEntropy, complexity_bounds, complexity_entropy};
pub use redundancy::{LinearRedundancyParams, RedundancyParams, linear_redundancy, redundancy};
pub use scales::{
    MultiscalePermutationParams, ScaleDivergenceParams, ScaleRow, ScaleScan,
    divergence_across_scales, multiscale_permutation_entropy,
};
pub use shared::{Shared, SharedParams, shared_information};
