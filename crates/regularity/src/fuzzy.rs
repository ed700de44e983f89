use entrograph_core::{Control, Error, Result, Series, Unit, Value, check};
use entrograph_neighbors::{Matches, Templates};
use serde::{Deserialize, Serialize};

use crate::input::Input;
use crate::similarity::{Decay, total_similarity};
use crate::{RegularityParams, Settings};

/// The most templates that fuzzy entropy takes from a series. Its time grows with their square.
pub const MAX_FUZZY_TEMPLATES: usize = 5_000_000;

/// How the similarity of two templates falls with their distance d, for a tolerance r.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Membership {
    /// exp(-(d/r)^2), which does not depend on the units of the series.
    #[default]
    Gaussian,
    /// exp(-d/r), as in NeuroKit2.
    Exponential,
    /// exp(-d^n/r) with n the exponent, as in EntropyHub. It depends on the units unless n is 1.
    Power,
}

/// The parameters of fuzzy entropy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FuzzyParams {
    /// The number of values in a template.
    pub m: usize,
    /// The tolerance, in standard deviations of the series.
    pub r: f64,
    /// The tolerance in the units of the series. It takes the place of `r`.
    pub tolerance: Option<f64>,
    /// Time steps between the values of a template.
    pub delay: usize,
    /// How similarity falls with distance.
    pub membership: Membership,
    /// The exponent n of the `power` membership; 2 if not given.
    pub exponent: Option<f64>,
    /// The unit of the result.
    pub unit: Unit,
}

impl Default for FuzzyParams {
    fn default() -> Self {
        let RegularityParams { m, r, tolerance, delay, unit } = RegularityParams::default();
        Self { m, r, tolerance, delay, membership: Membership::default(), exponent: None, unit }
    }
}

impl FuzzyParams {
    pub(crate) fn shared(&self) -> RegularityParams {
        let Self { m, r, tolerance, delay, unit, .. } = *self;
        RegularityParams { m, r, tolerance, delay, unit }
    }

    /// Checks what is particular to fuzzy entropy, and gives the power of the distance.
    pub(crate) fn checked_exponent(&self) -> Result<f64> {
        self.tolerance.map_or(check::positive("r", self.r), |t| check::positive("tolerance", t))?;
        match (self.membership, self.exponent) {
            (Membership::Gaussian | Membership::Power, None) => Ok(2.0),
            (Membership::Exponential, None) => Ok(1.0),
            // Below 1, a rounding error in a distance near 0 would show in the result.
            (Membership::Power, Some(n)) => check::within("exponent", n, 1.0..=20.0).map(|()| n),
            (_, Some(n)) => {
                Err(Error::parameter("exponent", n, "left out unless the membership is power"))
            }
        }
    }
}

/// The result of [`fuzzy_entropy`] and [`cross_fuzzy_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FuzzyEntropy {
    /// The entropy, or why it has no finite value.
    #[serde(flatten)]
    pub value: Value,
    /// The number of templates of the (first) series.
    pub samples: usize,
    /// The number of pairs of templates compared.
    pub pairs: u64,
    /// Their mean similarity over `m` values.
    pub similarity: f64,
    /// Their mean similarity over `m + 1` values.
    pub extended_similarity: f64,
    /// The membership function.
    pub membership: Membership,
    /// The power of the distance in it.
    pub exponent: f64,
    /// The unit and the resolved parameters.
    #[serde(flatten)]
    pub settings: Settings,
}

/// Fuzzy entropy (equations 21 to 28 of Balasis et al. 2013).
///
/// ```text
/// FuzzyEn = ln phi(m) - ln phi(m + 1),   phi(m) = mean over pairs i != j of membership(d(i, j))
/// ```
///
/// d is the largest difference between two templates once each has lost its own mean. Both
/// lengths use only the templates that have a next value. The result is within 1e-10 of the plain
/// sum, and undefined only if every similarity underflows.
///
/// # Errors
/// If a parameter is out of range, a value is infinite, or the templates number fewer than two or
/// more than [`MAX_FUZZY_TEMPLATES`].
///
/// ```
/// use entrograph_core::Control;
/// use entrograph_regularity::{FuzzyParams, fuzzy_entropy};
///
/// // Without their means, all templates of a straight line are the same.
/// let line: Vec<f64> = (0..50).map(f64::from).collect();
/// let result = fuzzy_entropy(&line, &FuzzyParams::default(), Control::NONE)?;
/// assert!(result.value.require()?.abs() < 1e-10);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "FuzzyEn")]
pub fn fuzzy_entropy<'a>(
    series: impl Into<Series<'a>>,
    params: &FuzzyParams,
    control: &Control,
) -> Result<FuzzyEntropy> {
    measure(Input::single(series.into()), params, control)
}

/// Cross-fuzzy entropy: [`fuzzy_entropy`] over all pairs of a template of `x` and one of `y`.
///
/// It is symmetric. See [`cross_sample_entropy`](crate::cross_sample_entropy) for the tolerance.
#[doc(alias = "XFuzzyEn")]
pub fn cross_fuzzy_entropy<'a>(
    x: impl Into<Series<'a>>,
    y: impl Into<Series<'a>>,
    params: &FuzzyParams,
    control: &Control,
) -> Result<FuzzyEntropy> {
    measure(Input::cross(x.into(), y.into()), params, control)
}

pub(crate) const NAME: &str = "fuzzy entropy";

fn measure(input: Input<'_>, params: &FuzzyParams, control: &Control) -> Result<FuzzyEntropy> {
    let exponent = params.checked_exponent()?;
    let prepared = input.prepare(NAME, &params.shared(), Templates::extendable)?;
    let longest = prepared.second.iter().map(Templates::len).fold(prepared.first.len(), usize::max);
    check::within("the number of templates for fuzzy entropy", longest, 2..=MAX_FUZZY_TEMPLATES)?;
    let (settings, pairs) = (prepared.settings, prepared.pairs());
    let width = match params.membership {
        Membership::Gaussian | Membership::Exponential => settings.tolerance,
        Membership::Power => settings.tolerance.powf(exponent.recip()),
    };
    let totals = total_similarity(&prepared, Decay { width, exponent }, control)?;
    let (plain, extended) = (totals.plain / pairs as f64, totals.extended / pairs as f64);
    Ok(FuzzyEntropy {
        value: entropy_of_similarities(Matches { plain, extended }, &settings),
        samples: prepared.first.len(),
        pairs,
        similarity: plain,
        extended_similarity: extended,
        membership: params.membership,
        exponent,
        settings,
    })
}

pub(crate) fn entropy_of_similarities(similarity: Matches<f64>, settings: &Settings) -> Value {
    if similarity.plain == 0.0 || similarity.extended == 0.0 {
        let reason = "no two templates are measurably similar; use a larger tolerance";
        return Value::Undefined(reason.to_owned());
    }
    Value::Defined(settings.unit.convert((similarity.plain / similarity.extended).ln()))
}
