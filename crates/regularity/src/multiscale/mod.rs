//! The entropies of a series after averaging over blocks of time steps.

mod scan;

use entrograph_core::{Control, Result, Series, Unit, Value, check};
use entrograph_numerics::map_tasks;
use serde::{Deserialize, Serialize};

use self::scan::Scan;
use crate::{FuzzyParams, Membership, Settings};

/// The largest scale.
pub const MAX_SCALE: usize = 1_000;
/// Below this many time steps in all, waking other threads costs more than it saves.
const LEAST_PARALLEL_STEPS: usize = 20_000;

/// The entropy to compute at each scale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RegularityMeasure {
    /// Sample entropy.
    #[default]
    Sample,
    /// Approximate entropy.
    Approximate,
    /// Fuzzy entropy.
    Fuzzy,
}

/// How to use the different steps at which the blocks of a scale can start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MultiscaleMethod {
    /// Blocks start at the first step only.
    #[default]
    Plain,
    /// The mean of the entropies from every start.
    Composite,
    /// The entropy of the matches pooled over every start, which is defined more often.
    RefinedComposite,
}

/// The parameters of multiscale entropy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MultiscaleParams {
    /// The entropy to compute at each scale.
    pub measure: RegularityMeasure,
    /// How to use the different steps at which blocks can start.
    pub method: MultiscaleMethod,
    /// The largest scale: blocks of 1 up to this many steps are averaged.
    pub max_scale: usize,
    /// The number of values in a template.
    pub m: usize,
    /// The tolerance at every scale, in standard deviations of the original series.
    pub r: f64,
    /// The tolerance in the units of the series. It takes the place of `r`.
    pub tolerance: Option<f64>,
    /// Blocks between the values of a template.
    pub delay: usize,
    /// For fuzzy entropy: how similarity falls with distance.
    pub membership: Membership,
    /// For fuzzy entropy: the exponent n of the `power` membership; 2 if not given.
    pub exponent: Option<f64>,
    /// The unit of the result.
    pub unit: Unit,
}

impl Default for MultiscaleParams {
    fn default() -> Self {
        let FuzzyParams { m, r, tolerance, delay, membership, exponent, unit } = Default::default();
        let (measure, method) = Default::default();
        Self { measure, method, max_scale: 20, m, r, tolerance, delay, membership, exponent, unit }
    }
}

/// The result of [`multiscale_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MultiscaleEntropy {
    /// One row for each scale, from 1.
    pub scales: Vec<ScaleEntropy>,
    /// The sum of the entropies, if every scale has one.
    pub complexity_index: Option<f64>,
    /// Why there is no complexity index, if there is none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The number of templates of the original series.
    pub samples: usize,
    /// The entropy computed at each scale.
    pub measure: RegularityMeasure,
    /// How the starts of the blocks were used.
    pub method: MultiscaleMethod,
    /// The membership function, for fuzzy entropy.
    pub membership: Option<Membership>,
    /// The power of the distance in it.
    pub exponent: Option<f64>,
    /// The unit and the resolved parameters.
    #[serde(flatten)]
    pub settings: Settings,
}

/// The entropy at one scale.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ScaleEntropy {
    /// The number of steps in a block.
    pub scale: usize,
    /// The entropy, or why this scale has none.
    #[serde(flatten)]
    pub value: Value,
    /// The number of templates, over all starts.
    pub samples: usize,
    /// The matches of `m` values over all starts; for fuzzy entropy, the total similarity.
    pub matches: f64,
    /// The same for `m + 1` values.
    pub extended_matches: f64,
}

/// Multiscale entropy, with its composite and refined composite forms.
///
/// At scale s the series is replaced by the means of consecutive blocks of s steps. The tolerance
/// stays that of the original series. A block that touches a gap or a masked step is a gap, and
/// none spans two trials. A scale without a value says why, and the others are kept.
///
/// The composite forms use all s starts of the blocks, with the same number of blocks from each.
/// Approximate entropy has no pooled counts, so its two composite forms are the same.
///
/// # Errors
/// As for the chosen measure on the original series.
///
/// ```
/// use entrograph_core::{Control, Seed};
/// use entrograph_models::white_noise;
/// use entrograph_regularity::{MultiscaleParams, multiscale_entropy};
///
/// let params = MultiscaleParams { max_scale: 5, ..Default::default() };
/// let rows = multiscale_entropy(&white_noise(2000, Seed(1)), &params, Control::NONE)?.scales;
/// assert!(rows[4].value.require()? < rows[0].value.require()?);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "MSE", alias = "CMSE", alias = "RCMSE")]
pub fn multiscale_entropy<'a>(
    series: impl Into<Series<'a>>,
    params: &MultiscaleParams,
    control: &Control,
) -> Result<MultiscaleEntropy> {
    scan_scales(series.into(), params, control)
}

fn scan_scales(
    series: Series<'_>,
    params: &MultiscaleParams,
    control: &Control,
) -> Result<MultiscaleEntropy> {
    let MultiscaleParams { measure, method, max_scale, .. } = *params;
    check::within("max_scale", max_scale, 1..=MAX_SCALE)?;
    let (scan, exponent) = Scan::new(series, params)?;
    let starts = |scale| if method == MultiscaleMethod::Plain { 1 } else { scale };
    control.add_work((1..=max_scale).map(|scale| series.len() / scale * starts(scale)).sum());
    let rows = map_tasks(max_scale, series.len() * max_scale >= LEAST_PARALLEL_STEPS, |index| {
        let scale = index + 1;
        let parts = (0..starts(scale)).map(|offset| {
            let part = scan.part(scale, offset, starts(scale) - 1 - offset, &control.inner())?;
            control.advance(series.len() / scale).map(|()| part)
        });
        Ok(scan.combine(&parts.collect::<Result<Vec<_>>>()?, method))
    })?;
    let reason = rows.iter().zip(1..).find(|(row, _)| row.value.get().is_none()).map(|(_, scale)| {
        format!("scale {scale} has no value to add to the complexity index; lower max_scale, or raise r")
    });
    Ok(MultiscaleEntropy {
        reason,
        complexity_index: rows.iter().map(|row| row.value.get()).sum(),
        samples: rows[0].samples,
        scales: rows,
        measure,
        method,
        membership: exponent.map(|_| params.membership),
        exponent,
        settings: scan.settings,
    })
}
