//! The redundancy test for nonlinearity, after Palus and Novotna.

mod excess;
mod marginal;
#[cfg(test)]
mod tests;

use entrograph_core::{Control, Data, Error, Result, Seed, Series, Unit, check};
use entrograph_information::{
    LinearRedundancyParams, RedundancyParams, linear_redundancy, redundancy,
};
use entrograph_numerics::autocorrelation;
use entrograph_surrogate::{MonteCarlo, SurrogateMethod, SurrogateParams, Surrogates};
use entrograph_symbolic::SymbolParams;
use serde::{Deserialize, Serialize};

use self::excess::{LagEvidence, Redundancies};
use self::marginal::{Marginal, normal_scores};

const MAX_LAGS: usize = 1_000;
/// The fewest surrogates that can give p = 0.05.
const MIN_SURROGATES: usize = 19;
const MAX_SURROGATES: usize = 100_000;

/// Parameters of [`nonlinearity`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NonlinearityParams {
    /// The redundancy is tested at each lag from 1 to this.
    pub max_lag: usize,
    /// The lagged copies of the series.
    pub dimension: usize,
    /// The number of equal-frequency bins.
    pub bins: usize,
    /// The surrogates: autoregressive, fourier, aaft or iaaft. The last three treat the series as
    /// periodic, which raises false alarms if it is persistent.
    pub method: SurrogateMethod,
    /// The number of surrogates.
    pub count: usize,
    /// The unit of the redundancies.
    pub unit: Unit,
    /// The seed of the surrogates.
    pub seed: Seed,
}

impl Default for NonlinearityParams {
    fn default() -> Self {
        Self {
            max_lag: 10,
            dimension: 2,
            bins: 4,
            method: SurrogateMethod::Autoregressive,
            count: 199,
            unit: Unit::Nats,
            seed: Seed::default(),
        }
    }
}

/// The evidence for nonlinearity at one lag.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NonlinearityRow {
    /// The time steps between the copies.
    pub lag: usize,
    /// The redundancy of the data.
    pub redundancy: Option<f64>,
    /// The mean redundancy of the surrogates.
    pub surrogate_mean: Option<f64>,
    /// The standard deviation of the surrogates' redundancies.
    pub surrogate_sd: Option<f64>,
    /// The redundancy that the correlations of the data's ranks imply.
    pub linear_redundancy: Option<f64>,
    /// The mean of the same over the surrogates.
    pub surrogate_linear_mean: Option<f64>,
    /// The redundancy that the linear one does not explain, in standard deviations.
    pub excess: Option<f64>,
    /// The p-value of this excess, corrected for trying every lag.
    pub p_value: Option<f64>,
    /// The number of lagged vectors.
    pub samples: usize,
    /// Why the lag has no values, if it has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// The result of [`nonlinearity`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Nonlinearity {
    /// The largest excess of redundancy over the lags, in standard deviations.
    pub value: f64,
    /// Its p-value under the hypothesis of a linear Gaussian process.
    #[serde(flatten)]
    pub significance: MonteCarlo,
    /// The largest excess of each surrogate.
    pub null: Vec<f64>,
    /// One row per lag.
    pub lags: Vec<NonlinearityRow>,
    /// The unit of the redundancies.
    pub unit: Unit,
    /// The number of usable steps.
    pub samples: usize,
    /// The parameters used.
    pub params: NonlinearityParams,
}

/// Tests whether a series is more than a linear Gaussian process, seen through a monotone function.
///
/// ```text
/// R(lag) = the redundancy of x(t), x(t - lag), ..., from equal-frequency bins
/// L(lag) = the redundancy that their rank correlations imply
/// excess = R minus its regression on L over the data and all surrogates, in standard deviations
/// ```
///
/// The statistic is the largest excess over the lags.
/// A trend, a seasonal cycle or a changing variance also counts against the hypothesis.
///
/// ```
/// use entrograph_analysis::nonlinearity;
/// use entrograph_core::{Control, Seed};
///
/// let [x, _] = entrograph_models::henon(500, Seed(1));
/// let test = nonlinearity(&x, &Default::default(), Control::NONE)?;
/// assert_eq!(test.significance.p_value, 0.005);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If a parameter is out of range, the data do not suit the surrogates, or no lag can be tested.
pub fn nonlinearity<'a>(
    series: impl Into<Series<'a>>,
    params: &NonlinearityParams,
    control: &Control,
) -> Result<Nonlinearity> {
    test(&series.into().into(), params, control)
}

fn test(data: &Data<'_>, params: &NonlinearityParams, control: &Control) -> Result<Nonlinearity> {
    let surrogate_params = params.surrogates()?;
    let scores = normal_scores(data)?;
    let surrogates = Surrogates::new(&scores, &surrogate_params, control)?;
    let original = surrogates.original()?;
    let marginal = Marginal::of(&original);
    let observed = params.scan(&marginal.imposed_on(&original)?, control)?;
    if let Some(Err(first)) = observed.first().filter(|_| observed.iter().all(Result::is_err)) {
        return Err(first.clone());
    }
    let null = surrogates
        .map(|surrogate| params.scan(&marginal.imposed_on(surrogate)?, control), control)?;

    let allowance =
        excess::allowance(surrogates.samples(), autocorrelation(original.series(0), 1)?[1]);
    let at_lag = |index: usize| {
        let scans = std::iter::once(&observed).chain(&null);
        LagEvidence::new(scans.map(|scan| scan[index].clone()).collect::<Result<_>>()?, allowance)
    };
    let evidence: Vec<Result<LagEvidence>> = (0..params.max_lag).map(at_lag).collect();
    let (value, null) = excess::largest(&evidence)?;
    let row = |(lag, evidence): (usize, Result<LagEvidence>)| match evidence {
        Ok(evidence) => evidence.row(lag, &null),
        Err(error) => {
            NonlinearityRow { lag, reason: Some(error.to_string()), ..Default::default() }
        }
    };
    Ok(Nonlinearity {
        value,
        significance: MonteCarlo::upper_tail(value, &null),
        lags: (1..).zip(evidence).map(row).collect(),
        null,
        unit: params.unit,
        samples: surrogates.samples(),
        params: params.clone(),
    })
}

impl NonlinearityParams {
    /// Checks the parameters that the layers below do not, and chooses the surrogates.
    fn surrogates(&self) -> Result<SurrogateParams> {
        use SurrogateMethod::*;
        check::within("max_lag", self.max_lag, 1..=MAX_LAGS)?;
        check::within("count", self.count, MIN_SURROGATES..=MAX_SURROGATES)?;
        let method = self.method;
        if !matches!(method, Autoregressive | Fourier | Aaft | Iaaft) {
            let allowed = "autoregressive, fourier, aaft or iaaft";
            return Err(Error::parameter("method", format!("{method:?}").to_lowercase(), allowed));
        }
        Ok(SurrogateParams { method, count: self.count, seed: self.seed, ..Default::default() })
    }

    /// Both redundancies at each lag, or why that lag has none.
    fn scan(&self, data: &Data<'_>, control: &Control) -> Result<Vec<Result<Redundancies>>> {
        let at_lag = |lag| {
            control.check()?;
            let symbols = SymbolParams::equal_frequency(self.bins);
            let params = RedundancyParams {
                symbols,
                dimension: Some(self.dimension),
                lag,
                unit: self.unit,
                ..Default::default()
            };
            let general = redundancy(data, &params)?;
            let params =
                LinearRedundancyParams { dimension: params.dimension, lag, unit: self.unit };
            let linear = linear_redundancy(data, &params)?.value;
            Ok(Redundancies { general: general.value, linear, samples: general.samples })
        };
        let keep_going = |outcome: Result<Redundancies>| match outcome {
            Err(error) if !error.is_local() => Err(error),
            outcome => Ok(outcome),
        };
        (1..=self.max_lag).map(at_lag).map(keep_going).collect()
    }
}
