//! Information that several variables share.

use entrograph_core::{Data, Embedding, Lagged, Query, Result, Unit, check};
use entrograph_symbolic::{Encoding, SymbolParams};
use serde::{Deserialize, Serialize};

use crate::EncodedQuery;
use crate::joint::Groups;

/// The parameters of [`shared_information`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SharedParams {
    /// The encoding of each variable. The usual one is equal_frequency.
    #[serde(flatten)]
    pub symbols: SymbolParams,
    /// The order of the Renyi entropies; 1 gives Shannon's.
    pub q: f64,
    /// The unit of the result.
    pub unit: Unit,
}

impl Default for SharedParams {
    fn default() -> Self {
        Self { symbols: SymbolParams::default(), q: 1.0, unit: Unit::Nats }
    }
}

/// An amount of information that variables share.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shared<P> {
    /// The information.
    pub value: f64,
    /// Its unit.
    pub unit: Unit,
    /// The time steps used.
    pub samples: usize,
    /// The parameters, with defaults filled in.
    pub params: P,
}

/// The mutual information I(X; Y), or I(X; Y | Z), of symbols, of any order q:
/// H(X, Z) + H(Y, Z) - H(Z) - H(X, Y, Z). Away from q = 1 it can be negative.
///
/// ```
/// use entrograph_core::{Data, Lagged, Query};
/// use entrograph_information::shared_information;
///
/// let data = Data::new([("x", vec![0.0, 1.0, 1.0, 0.0, 1.0]), ("y", vec![0.0, 0.0, 1.0, 1.0, 0.0])])?;
/// let query = Query::pair(Lagged::new(0, 1), Lagged::new(1, 0));
/// assert_eq!(shared_information(&data, &query, &Default::default())?.value, 2f64.ln());
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// As [`EncodedQuery::new`], and if q is out of range.
#[doc(alias = "MI", alias = "CMI", alias = "renyi_mutual_information")]
pub fn shared_information(
    data: &Data<'_>,
    query: &Query,
    params: &SharedParams,
) -> Result<Shared<SharedParams>> {
    let params = SharedParams { symbols: params.symbols.or(Encoding::EqualFrequency), ..*params };
    let encoded = EncodedQuery::new(data, query, &params.symbols, 0)?;
    let value = params.unit.convert(encoded.information(params.q)?);
    Ok(Shared { value, unit: params.unit, samples: encoded.steps().len(), params })
}

/// The parameters of [`redundancy`] and [`linear_redundancy`].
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

impl RedundancyParams {
    /// The resolved parameters, and the variables whose redundancy they ask for.
    fn resolve(&self, data: &Data<'_>) -> Result<(Self, Vec<Lagged>)> {
        let columns = data.names().len();
        let least = if columns == 1 { 2 } else { 1 };
        let dimension = self.dimension.unwrap_or(least);
        check::within("dimension", dimension, least..=Embedding::MAX_DIMENSION)?;
        check::within("lag", self.lag, 1..=check::MAX_LAG)?;
        check::within("columns x dimension", columns * dimension, 2..=Embedding::MAX_DIMENSION)?;
        let copies = |column| (0..dimension).map(move |copy| Lagged::new(column, copy * self.lag));
        let symbols = self.symbols.or(Encoding::EqualFrequency);
        let resolved = Self { symbols, dimension: Some(dimension), ..*self };
        Ok((resolved, (0..columns).flat_map(copies).collect()))
    }

    fn result(self, nats: f64, samples: usize) -> Shared<Self> {
        Shared { value: self.unit.convert(nats), unit: self.unit, samples, params: self }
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
    let (params, terms) = params.resolve(data)?;
    let groups = Groups::new(data, &terms.chunks(1).collect::<Vec<_>>(), &params.symbols, 0)?;
    let all: Vec<usize> = (0..terms.len()).collect();
    all[1..].iter().try_for_each(|&copy| groups.require_no_overlap(0, copy))?;
    let single = all.chunks(1).map(|one| groups.entropy(one, params.q)).sum::<Result<f64>>()?;
    let nats = single - groups.entropy(&all, params.q)?;
    Ok(params.result(nats, groups.steps.len()))
}
