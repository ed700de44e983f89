use entrograph_core::{Result, Seed, check};
use serde::{Deserialize, Serialize};

use crate::MAX_DRAWS;

const MAX_ITERATIONS: usize = 100_000;

/// A kind of surrogate: what it keeps of the data, and so which null hypothesis it stands for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SurrogateMethod {
    /// The values in random order. The null is independent values.
    Shuffle,
    /// Blocks of consecutive values in random order. Keeps dependence much shorter than a block.
    Block,
    /// The series rotated by a random number of steps. Keeps everything but its timing.
    Circular,
    /// Random Fourier phases. Keeps the periodogram; the null is a linear Gaussian process.
    Fourier,
    /// Amplitude-adjusted Fourier transform. Keeps the values, and the periodogram roughly; the
    /// null is a linear Gaussian process seen through a monotone function.
    Aaft,
    /// Iterated AAFT. Keeps the values, and the periodogram closely; the null is that of AAFT.
    #[default]
    Iaaft,
    /// A new run of a Gaussian autoregressive model, fitted to each column on its own.
    Autoregressive,
    /// The orbit, with random jumps between states that have the same neighbours. Keeps the
    /// nonlinear dynamics; the null is an independent run of the same system.
    Twin,
}

/// Which surrogates to make. Each method reads only its own parameters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SurrogateParams {
    /// The kind of surrogate.
    pub method: SurrogateMethod,
    /// The number of surrogates.
    pub count: usize,
    /// Randomise each column on its own, which destroys the dependence between columns.
    /// Otherwise they are randomised together, and keep their cross-correlations.
    pub independent: bool,
    /// The most iterations of `iaaft`. It stops sooner once nothing changes.
    pub iterations: usize,
    /// The steps in a block of `block`. The default is the root of the length, rounded up.
    pub block: Option<usize>,
    /// The order of `autoregressive`. By default Akaike's criterion chooses it.
    pub order: Option<usize>,
    /// The embedding dimension of `twin`, for each column.
    pub dimension: usize,
    /// The embedding delay of `twin`, in steps.
    pub delay: usize,
    /// The radius of a neighbourhood of `twin`, in standard deviations of each column.
    pub r: f64,
    /// The same radius in the units of the data. It takes the place of `r`.
    pub threshold: Option<f64>,
    /// The seed of all random choices.
    pub seed: Seed,
}

impl Default for SurrogateParams {
    fn default() -> Self {
        Self {
            method: SurrogateMethod::default(),
            count: 99,
            independent: false,
            iterations: 100,
            block: None,
            order: None,
            dimension: 3,
            delay: 1,
            r: 0.2,
            threshold: None,
            seed: Seed::default(),
        }
    }
}

impl SurrogateParams {
    pub(crate) fn check(&self) -> Result<()> {
        check::within("count", self.count, 1..=MAX_DRAWS)?;
        check::within("iterations", self.iterations, 1..=MAX_ITERATIONS)?;
        check::non_negative("r", self.r)?;
        check::non_negative("threshold", self.threshold.unwrap_or(0.0))
    }
}
