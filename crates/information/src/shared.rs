//! Information that several variables share.

use entrograph_core::{Data, Query, Result, Unit};
use entrograph_symbolic::{Encoding, SymbolParams};
use serde::{Deserialize, Serialize};

use crate::EncodedQuery;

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
