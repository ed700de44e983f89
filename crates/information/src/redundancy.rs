//! What any number of variables share.

use entrograph_core::{Data, Embedding, Error, Lagged, Query, Result, Unit, check};
use entrograph_numerics::Cholesky;
use entrograph_symbolic::{Encoding, SymbolParams};
use serde::{Deserialize, Serialize};

use crate::gaussian::covariances;
use crate::joint::Groups;
use crate::{Shared, SharedParams};

/// The parameters of [`redundancy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RedundancyParams {
    /// The encoding of each variable. The usual one is equal_frequency.
    #[serde(flatten)]
    pub symbols: SymbolParams,
    /// The lagged copies of each column. Unless given: 2 of a single column, else 1 of each.
    pub dimension: Option<usize>,
    /// The time steps between the copies.
    pub lag: usize,
    /// The order of the Renyi entropies; 1 gives Shannon's.
    pub q: f64,
    /// The unit of the result.
    pub unit: Unit,
}

impl Default for RedundancyParams {
    fn default() -> Self {
        let SharedParams { symbols, q, unit } = SharedParams::default();
        Self { symbols, dimension: None, lag: 1, q, unit }
    }
}

/// The redundancy of order q of the columns and their lagged copies: the sum of their entropies
/// minus their joint entropy. For two variables it is their mutual information.
///
/// ```
/// use entrograph_core::Data;
///
/// let bits = [0.0, 1.0, 1.0, 0.0];
/// let copies = Data::new([("a", &bits[..]), ("b", &bits[..]), ("c", &bits[..])])?;
/// let result = entrograph_information::redundancy(&copies, &Default::default())?;
/// assert!((result.value - 2.0 * 2f64.ln()).abs() < 1e-12);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If a parameter is out of range, under two samples are usable, or order patterns share a value.
#[doc(alias = "total_correlation", alias = "multi_information")]
pub fn redundancy(data: &Data<'_>, params: &RedundancyParams) -> Result<Shared<RedundancyParams>> {
    let (dimension, terms) = copies(data, params.dimension, params.lag)?;
    let symbols = params.symbols.or(Encoding::EqualFrequency);
    let params = RedundancyParams { symbols, dimension: Some(dimension), ..*params };
    let groups = Groups::new(data, &terms.chunks(1).collect::<Vec<_>>(), &params.symbols, 0)?;
    let all: Vec<usize> = (0..terms.len()).collect();
    all[1..].iter().try_for_each(|&copy| groups.require_no_overlap(0, copy))?;
    let single = all.chunks(1).map(|one| groups.entropy(one, params.q)).sum::<Result<f64>>()?;
    let nats = single - groups.entropy(&all, params.q)?;
    let samples = groups.steps.len();
    Ok(Shared { value: params.unit.convert(nats), unit: params.unit, samples, params })
}

/// The parameters of [`linear_redundancy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LinearRedundancyParams {
    /// The lagged copies of each column. Unless given: 2 of a single column, else 1 of each.
    pub dimension: Option<usize>,
    /// The time steps between the copies.
    pub lag: usize,
    /// The unit of the result.
    pub unit: Unit,
}

impl Default for LinearRedundancyParams {
    fn default() -> Self {
        let RedundancyParams { dimension, lag, unit, .. } = RedundancyParams::default();
        Self { dimension, lag, unit }
    }
}

/// The [`redundancy`] that Gaussian variables with the same correlation matrix C would have:
/// -log(det C) / 2, at every order q. A constant variable adds nothing.
///
/// # Errors
/// If a parameter is out of range, there are no more samples than variables, or one variable is
/// a linear function of the others.
pub fn linear_redundancy(
    data: &Data<'_>,
    params: &LinearRedundancyParams,
) -> Result<Shared<LinearRedundancyParams>> {
    let (dimension, terms) = copies(data, params.dimension, params.lag)?;
    let query = Query { x: terms[..1].to_vec(), y: terms[1..].to_vec(), z: Vec::new() };
    let sample = data.sample(&query, 0)?;
    let purpose = format_args!("the linear redundancy of {} variables", terms.len());
    check::enough_samples(sample.len(), terms.len() + 1, purpose)?;
    let correlation = covariances(&sample);
    let labels = sample.columns().map(|column| &column.label).zip(0..);
    let varying: Vec<_> = labels.filter(|&(_, index)| correlation(index, index) > 0.0).collect();
    let factor = Cholesky::new(varying.len(), |a, b| correlation(varying[a].1, varying[b].1));
    if let Some(index) = (0..varying.len()).find(|&index| !factor.is_independent(index)) {
        return Err(Error::Undefined(format!(
            "{} is a linear function of the other variables, so their redundancy is unlimited; leave it out",
            varying[index].0
        )));
    }
    let nats = (0..varying.len()).fold(0.0, |sum, index| sum - factor.row(index)[index].ln());
    let params = LinearRedundancyParams { dimension: Some(dimension), ..*params };
    Ok(Shared {
        value: params.unit.convert(nats),
        unit: params.unit,
        samples: sample.len(),
        params,
    })
}

/// The number of copies of each column, and all the copies.
fn copies(data: &Data<'_>, dimension: Option<usize>, lag: usize) -> Result<(usize, Vec<Lagged>)> {
    let columns = data.names().len();
    let least = if columns == 1 { 2 } else { 1 };
    let dimension = dimension.unwrap_or(least);
    check::within("dimension", dimension, least..=Embedding::MAX_DIMENSION)?;
    check::within("lag", lag, 1..=check::MAX_LAG)?;
    check::within("columns x dimension", columns * dimension, 2..=Embedding::MAX_DIMENSION)?;
    let of = |column| (0..dimension).map(move |copy| Lagged::new(column, copy * lag));
    Ok((dimension, (0..columns).flat_map(of).collect()))
}
