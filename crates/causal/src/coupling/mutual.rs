use std::ops::RangeInclusive;

use entrograph_core::{Control, Data, Query, Result, check};
use serde::{Deserialize, Serialize};

use super::analysis::Analysis;
use super::{Dependence, Extras, Variables};
use crate::EstimatorParams;

/// The parameters of [`mutual_information`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MiParams {
    /// Time steps by which the source precedes the target.
    pub lag: usize,
    /// The estimator and its settings.
    #[serde(flatten)]
    pub estimator: EstimatorParams,
    /// What to compute besides the value.
    #[serde(flatten)]
    pub extras: Extras,
}

/// I(source(t - lag); target(t) | given(t)): equations 29 to 31, 34 and 35.
///
/// With the same column as source and target it is the auto-mutual information.
///
/// # Errors
/// For an unknown column, an infinite value, two columns with identical values, or too few samples.
///
/// ```
/// use entrograph_causal::{MiParams, Variables, mutual_information};
/// use entrograph_core::{Control, Data, Seed};
///
/// let data = Data::new([("x", entrograph_models::ar1(3000, 0.8, Seed(1)))])?;
/// let params = MiParams { lag: 1, ..Default::default() };
/// let auto = mutual_information(&data, &Variables::new("x", "x"), &params, Control::NONE)?;
/// assert!((auto.value.require()? + 0.5 * 0.36f64.ln()).abs() < 0.06);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "MI", alias = "CMI")]
pub fn mutual_information(
    data: &Data<'_>,
    variables: &Variables,
    params: &MiParams,
    control: &Control,
) -> Result<Dependence> {
    Analysis::new(data, &params.estimator, &params.extras, params.lag)?
        .run(&query(data, variables, params.lag)?, control)
}

/// [`mutual_information`] at each of `lags`. A lag without a value says why.
pub fn mutual_information_scan(
    data: &Data<'_>,
    variables: &Variables,
    lags: RangeInclusive<usize>,
    params: &MiParams,
    control: &Control,
) -> Result<Vec<Dependence>> {
    Analysis::new(data, &params.estimator, &params.extras, *lags.end())?.scan(
        variables,
        lags,
        control,
        |lag| query(data, variables, lag),
    )
}

/// The mutual information from one column to another, against the lag.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LagFunction {
    /// The source's name.
    pub source: String,
    /// The target's name.
    pub target: String,
    /// One entry per lag, from 0, or from 1 if source and target are the same.
    pub lags: Vec<Dependence>,
}

/// The lagged mutual information of every ordered pair of columns, up to `max_lag`.
pub fn lag_functions(
    data: &Data<'_>,
    max_lag: usize,
    params: &MiParams,
    control: &Control,
) -> Result<Vec<LagFunction>> {
    let names = data.names();
    let analysis = Analysis::new(data, &params.estimator, &params.extras, max_lag)?;
    let pairs = names.iter().flat_map(|source| names.iter().map(move |target| (source, target)));
    let pairs: Vec<_> = pairs.filter(|(source, target)| max_lag > 0 || source != target).collect();
    control.add_work(pairs.len());
    let function = |(source, target): (&String, &String)| {
        let variables = Variables::new(source, target);
        let lags = usize::from(source == target)..=max_lag;
        let lags = analysis
            .scan(&variables, lags, &control.inner(), |lag| query(data, &variables, lag))?;
        control.advance(1)?;
        Ok(LagFunction { source: source.clone(), target: target.clone(), lags })
    };
    pairs.into_iter().map(function).collect()
}

fn query(data: &Data<'_>, variables: &Variables, lag: usize) -> Result<Query> {
    check::within("lag", lag, 0..=check::MAX_LAG)?;
    variables.query(data, lag..lag + 1, 0..0, 0..1)
}
