use std::f64::consts::LN_2;

use entrograph_core::{Control, Embedding, Error, Result, Series, Steps, Unit};
use entrograph_neighbors::nearest::{Exclusion, kth_distances};
use entrograph_numerics::digamma_table;
use serde::{Deserialize, Serialize};

use crate::points::{require_moderate, tie_report};

/// The parameters of [`differential_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DifferentialEntropyParams {
    /// The number of neighbours.
    pub k: usize,
    /// How many delayed values of each series form a vector.
    pub dimension: usize,
    /// Time steps between them.
    pub delay: usize,
    /// Vectors at most this many time steps apart are not each other's neighbours.
    pub theiler: usize,
    /// The unit of the result.
    pub unit: Unit,
}

impl Default for DifferentialEntropyParams {
    fn default() -> Self {
        Self { k: 4, dimension: 1, delay: 1, theiler: 0, unit: Unit::Nats }
    }
}

/// The result of [`differential_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DifferentialEntropy {
    /// The entropy. It depends on the units of the data, and may be negative.
    pub value: f64,
    /// The number of vectors used.
    pub samples: usize,
    /// The parameters used.
    #[serde(flatten)]
    pub params: DifferentialEntropyParams,
}

/// The joint differential entropy of one or more series, after Kozachenko and Leonenko:
///
/// ```text
/// H = psi(N) - psi(k) + d * mean of ln(2 eps)
/// ```
///
/// where eps is the maximum-norm distance to the k-th neighbour among N vectors of d coordinates.
///
/// # Errors
/// With too few samples, or where more than k vectors coincide.
///
/// ```
/// use entrograph_core::{Control, Seed};
///
/// let noise = entrograph_models::white_noise(5000, Seed(1));
/// let result = entrograph_knn::differential_entropy(&[(&noise).into()], &Default::default(), Control::NONE)?;
/// assert!((result.value - 1.419).abs() < 0.05);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "Kozachenko")]
pub fn differential_entropy(
    series: &[Series<'_>],
    params: &DifferentialEntropyParams,
    control: &Control,
) -> Result<DifferentialEntropy> {
    let embedding = Embedding::new(params.dimension, params.delay)?;
    let lags = embedding.lags();
    let steps =
        Steps::usable(&series.iter().map(|&series| (series, &lags[..])).collect::<Vec<_>>(), 0)?;
    let columns: Vec<_> =
        series.iter().flat_map(|&series| embedding.columns(series, &steps)).collect();
    let columns: Vec<&[f64]> = columns.iter().map(AsRef::as_ref).collect();
    require_moderate(&columns)?;
    let exclusion = Exclusion::theiler(&steps, params.theiler);
    let radii = kth_distances(&columns, params.k, &exclusion, control)?;
    let remedy = "raise k, or use a symbolic entropy for discrete values";
    if let Some(report) = tie_report(&radii, params.k, remedy) {
        return Err(Error::Undefined(report));
    }
    let digamma = digamma_table(steps.len());
    let local = |(point, radius): (usize, &f64)| {
        digamma[steps.len() + 1 - exclusion.around(point).len()]
            + columns.len() as f64 * (radius.ln() + LN_2)
    };
    let nats =
        radii.iter().enumerate().map(local).sum::<f64>() / steps.len() as f64 - digamma[params.k];
    Ok(DifferentialEntropy {
        value: params.unit.convert(nats),
        samples: steps.len(),
        params: params.clone(),
    })
}
