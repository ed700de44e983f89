use entrograph_core::Seed;
use serde::{Deserialize, Serialize};

use crate::{ar1, white_noise};

/// How the driver x enters the response in [`ar1_pair`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PairLink {
    /// u = x.
    #[default]
    Linear,
    /// u = (x^2 - var x) / (1.4 sd x): about as strong as the linear link, but uncorrelated with x.
    Quadratic,
}

impl PairLink {
    pub(crate) fn drive(self, x: f64, variance: f64) -> f64 {
        match self {
            Self::Linear => x,
            Self::Quadratic => (x * x - variance) / (1.4 * variance.sqrt()),
        }
    }
}

/// `[x, y]` with x(t) = a x(t-1) + noise and y(t) = a y(t-1) + coupling u(t-1) + noise, for
/// |a| < 1 and unit Gaussian noise.
///
/// With the linear link, the momentary information transfer from x to y at lag 1 is
/// ln(1 + coupling^2) / 2 nats, whatever a is.
pub fn ar1_pair(len: usize, a: f64, coupling: f64, link: PairLink, seed: Seed) -> [Vec<f64>; 2] {
    // The start of y is forgotten over 1 / (1 - |a|) steps.
    let transient = (20.0 / (1.0 - a.abs())).min(1e6) as usize;
    let mut x = ar1(transient + len, a, seed.named("x"));
    let mut y = white_noise(transient + len, seed.named("y"));
    let variance = 1.0 / (1.0 - a * a);
    for t in 1..y.len() {
        y[t] += a * y[t - 1] + coupling * link.drive(x[t - 1], variance);
    }
    [x.split_off(transient), y.split_off(transient)]
}
