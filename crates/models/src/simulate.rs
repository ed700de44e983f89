use entrograph_core::{Data, Result, Seed, check};
use serde::{Deserialize, Serialize};

use crate::{
    PairLink, ar1, ar1_pair, autoregressive, binomial_cascade, henon, logistic_map, lorenz,
    markov_chain, student_t_noise, tent_map, white_noise,
};

const MAX_LENGTH: usize = 100_000_000;

/// A process that [`simulate`] can run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Process {
    /// Independent standard normal values.
    #[default]
    WhiteNoise,
    /// Independent values of Student's t, with `degrees`.
    StudentT,
    /// A first-order autoregressive process, with `a`.
    Ar1,
    /// An autoregressive process of any order, with `coefficients`.
    Autoregressive,
    /// Two AR(1) processes in which x drives y at lag 1, with `a`, `coupling` and `link`.
    Ar1Pair,
    /// The logistic map, with `r`.
    Logistic,
    /// The tent map, with `peak`.
    Tent,
    /// x and y of the Henon map.
    Henon,
    /// x, y and z of the Lorenz system, with `dt`.
    Lorenz,
    /// A two-state Markov chain, with `rise` and `fall`.
    Markov,
    /// The first masses of a binomial cascade, with `weight`. A power of two as length gives all.
    Cascade,
}

/// Parameters of [`simulate`]. Each process reads only its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SimulateParams {
    /// The process to run.
    pub process: Process,
    /// The number of time steps.
    pub length: usize,
    /// The lag-1 coefficient of `ar1` and `ar1_pair`.
    pub a: f64,
    /// The coefficients of `autoregressive`, lag 1 first.
    pub coefficients: Vec<f64>,
    /// How strongly x drives y in `ar1_pair`.
    pub coupling: f64,
    /// The form of the link in `ar1_pair`.
    pub link: PairLink,
    /// The degrees of freedom of `student_t`.
    pub degrees: f64,
    /// The growth rate of `logistic`.
    pub r: f64,
    /// Where `tent` has its top.
    pub peak: f64,
    /// The time between samples of `lorenz`.
    pub dt: f64,
    /// The probability that `markov` goes from 0 to 1.
    pub rise: f64,
    /// The probability that `markov` goes from 1 to 0.
    pub fall: f64,
    /// The share of the mass that `cascade` gives to each left half.
    pub weight: f64,
    /// The seed of the noise or of the starting point.
    pub seed: Seed,
}

impl Default for SimulateParams {
    fn default() -> Self {
        Self {
            process: Process::default(),
            length: 1_000,
            a: 0.6,
            coefficients: vec![0.5, -0.3],
            coupling: 0.6,
            link: PairLink::default(),
            degrees: 3.0,
            r: 4.0,
            peak: 0.5,
            dt: 0.05,
            rise: 0.1,
            fall: 0.3,
            weight: 0.3,
            seed: Seed::default(),
        }
    }
}

impl SimulateParams {
    fn check(&self) -> Result<()> {
        check::within("length", self.length, 1..=MAX_LENGTH)?;
        check::within("a", self.a, -0.999_999..=0.999_999)?;
        check::within("coupling", self.coupling, -1e6..=1e6)?;
        check::within("r", self.r, 0.0..=4.0)?;
        check::fraction("peak", self.peak)?;
        check::within("dt", self.dt, 1e-6..=10.0)?;
        check::within("rise", self.rise, 0.0..=1.0)?;
        check::within("fall", self.fall, 0.0..=1.0)?;
        check::fraction("weight", self.weight)
    }
}

/// Runs a process chosen by name. The columns are `x`, and `y` and `z` if it has them.
///
/// ```
/// use entrograph_models::{Process, SimulateParams, simulate};
///
/// let data = simulate(&SimulateParams { process: Process::Henon, ..Default::default() })?;
/// assert_eq!(data.names(), ["x", "y"]);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If a parameter is out of range, or the length is above 10^8.
pub fn simulate(params: &SimulateParams) -> Result<Data<'static>> {
    params.check()?;
    let SimulateParams { length, seed, .. } = *params;
    let columns = match params.process {
        Process::WhiteNoise => vec![white_noise(length, seed)],
        Process::StudentT => vec![student_t_noise(length, params.degrees, seed)?],
        Process::Ar1 => vec![ar1(length, params.a, seed)],
        Process::Autoregressive => vec![autoregressive(length, &params.coefficients, seed)?],
        Process::Ar1Pair => ar1_pair(length, params.a, params.coupling, params.link, seed).into(),
        Process::Logistic => vec![logistic_map(length, params.r, seed)],
        Process::Tent => vec![tent_map(length, params.peak, seed)],
        Process::Henon => henon(length, seed).into(),
        Process::Lorenz => lorenz(length, params.dt, seed).into(),
        Process::Markov => vec![markov_chain(length, params.rise, params.fall, seed)],
        Process::Cascade => {
            let mut masses = binomial_cascade(length.next_power_of_two().ilog2(), params.weight);
            masses.truncate(length);
            vec![masses]
        }
    };
    Data::new(["x", "y", "z"].into_iter().zip(columns))
}
