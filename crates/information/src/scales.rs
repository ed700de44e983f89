//! Measures of a series against time scale.

use entrograph_core::{Control, Result, Series, Unit, Value, check};
use entrograph_numerics::coarse_grain;
use entrograph_symbolic::SymbolParams;
use serde::{Deserialize, Serialize};

use crate::{DivergenceKind, DivergenceParams, PermutationParams, divergence, permutation_entropy};

/// The most scales of one scan.
const MAX_SCALE: usize = 10_000;
const USUAL_MAX_SCALE: usize = 20;

/// A measure of the means of blocks of `scale` steps.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ScaleRow {
    /// The time steps per block.
    pub scale: usize,
    /// The measure.
    #[serde(flatten)]
    pub value: Value,
    /// The words or patterns counted at this scale.
    pub samples: usize,
}

/// A measure at scales 1, 2, 3, ...
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ScaleScan<P> {
    /// One row per scale.
    pub scales: Vec<ScaleRow>,
    /// The unit of the values; none if they are normalised.
    pub unit: Option<Unit>,
    /// The words or patterns counted at scale 1.
    pub samples: usize,
    /// The parameters.
    pub params: P,
}

/// The parameters of [`multiscale_permutation_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MultiscalePermutationParams {
    /// The parameters of the entropy at each scale.
    #[serde(flatten)]
    pub permutation: PermutationParams,
    /// The longest block, in time steps.
    pub max_scale: usize,
}

impl Default for MultiscalePermutationParams {
    fn default() -> Self {
        Self { permutation: PermutationParams::default(), max_scale: USUAL_MAX_SCALE }
    }
}

/// The parameters of [`divergence_across_scales`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScaleDivergenceParams {
    /// The encoding and the words, as in [`DivergenceParams`].
    #[serde(flatten)]
    pub symbols: SymbolParams,
    /// How to compare each scale with the series itself.
    pub kind: DivergenceKind,
    /// Added, on both sides, to the count of every word that occurs on either.
    pub pseudocount: f64,
    /// The unit of the values.
    pub unit: Unit,
    /// The longest block, in time steps.
    pub max_scale: usize,
}

impl Default for ScaleDivergenceParams {
    fn default() -> Self {
        let DivergenceParams { symbols, kind, pseudocount, unit } = DivergenceParams::default();
        Self { symbols, kind, pseudocount, unit, max_scale: USUAL_MAX_SCALE }
    }
}

/// The permutation entropy of the means of blocks of 1 to `max_scale` steps.
///
/// Blocks do not overlap, and one that touches a gap is a gap.
///
/// ```
/// use entrograph_core::Control;
/// use entrograph_information::multiscale_permutation_entropy;
///
/// let series = [4.0, 7.0, 9.0, 10.0, 6.0, 11.0, 3.0];
/// let scan = multiscale_permutation_entropy(&series, &Default::default(), Control::NONE)?;
/// assert_eq!(scan.scales[1].value.get(), Some(0.0));
/// assert!(scan.scales[2].value.reason().is_some());
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// As [`permutation_entropy`] at scale 1. A later scale that is too long says so in its row.
#[doc(alias = "MPE")]
pub fn multiscale_permutation_entropy<'a>(
    series: impl Into<Series<'a>>,
    params: &MultiscalePermutationParams,
    control: &Control,
) -> Result<ScaleScan<MultiscalePermutationParams>> {
    let MultiscalePermutationParams { permutation, max_scale } = params;
    let rows = scan(series.into(), *max_scale, control, &|means| {
        permutation_entropy(means, permutation).map(|result| (result.value, result.samples))
    })?;
    let unit = (!permutation.normalize).then_some(permutation.unit);
    Ok(ScaleScan::new(rows, unit, params.clone()))
}

/// The [`divergence`] of the means of blocks of 1 to `max_scale` steps from the series itself:
/// how much of its distribution is lost by aggregating.
///
/// # Errors
/// As [`divergence`] at scale 1. A later scale that has no value says why in its row.
pub fn divergence_across_scales<'a>(
    series: impl Into<Series<'a>>,
    params: &ScaleDivergenceParams,
    control: &Control,
) -> Result<ScaleScan<ScaleDivergenceParams>> {
    let series = series.into();
    let ScaleDivergenceParams { symbols, kind, pseudocount, unit, max_scale } = params.clone();
    let each = DivergenceParams { symbols, kind, pseudocount, unit }.resolved()?;
    let rows = scan(series, max_scale, control, &|means| {
        divergence(means, series, &each).map(|result| (result.value, result.samples))
    })?;
    Ok(ScaleScan::new(rows, Some(unit), ScaleDivergenceParams { symbols: each.symbols, ..*params }))
}

impl<P> ScaleScan<P> {
    fn new(rows: Vec<ScaleRow>, unit: Option<Unit>, params: P) -> Self {
        Self { samples: rows[0].samples, scales: rows, unit, params }
    }
}

/// Gives a value, and the samples behind it.
type Measure<'m> = &'m dyn Fn(Series<'_>) -> Result<(Value, usize)>;

fn scan(
    series: Series<'_>,
    max_scale: usize,
    control: &Control,
    measure: Measure<'_>,
) -> Result<Vec<ScaleRow>> {
    check::within("max_scale", max_scale, 1..=MAX_SCALE)?;
    control.add_work(max_scale);
    let row = |scale| {
        let (value, samples) = match measure(coarse_grain(series, scale, 0)?.series(0)) {
            Err(error) if scale > 1 => (Value::or_reason(Err(error))?, 0),
            outcome => outcome?,
        };
        control.advance(1)?;
        Ok(ScaleRow { scale, value, samples })
    };
    (1..=max_scale).map(row).collect()
}
