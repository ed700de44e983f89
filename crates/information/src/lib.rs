//! Entropies, complexities and shared information from counts, and Gaussian closed forms.
mod gaussian;
pub use gaussian::{Gaussian, LinearDependence};
