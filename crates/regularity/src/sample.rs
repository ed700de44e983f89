use entrograph_core::{Control, Result, Series, Value};
use entrograph_neighbors::{Matches, Templates, count_matching_pairs};
use serde::{Deserialize, Serialize};

use crate::input::Input;
use crate::{RegularityParams, Settings};

/// The result of [`sample_entropy`] and [`cross_sample_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SampleEntropy {
    /// The entropy, or why it has no finite value.
    #[serde(flatten)]
    pub value: Value,
    /// The number of templates of the (first) series.
    pub samples: usize,
    /// B: the pairs of templates that match for `m` values.
    pub matches: u64,
    /// A: the pairs that match for `m + 1` values.
    pub extended_matches: u64,
    /// The unit and the resolved parameters.
    #[serde(flatten)]
    pub settings: Settings,
}

/// Sample entropy (Richman and Moorman; equations 17 to 20 of Balasis et al. 2013).
///
/// ```text
/// SampEn = -ln(A / B)
/// ```
///
/// B counts the pairs of different templates that match for `m` values, and A those that also
/// match for the next value. Both use only the templates that have a next value. If A or B is 0,
/// the value is undefined and says why.
///
/// # Errors
/// If a parameter is out of range, a value is infinite, or there are fewer than two templates.
///
/// ```
/// use entrograph_core::Control;
/// use entrograph_regularity::{RegularityParams, sample_entropy};
///
/// let params = RegularityParams { tolerance: Some(0.5), ..Default::default() };
/// let result = sample_entropy(&[1.0, 2.0].repeat(6), &params, Control::NONE)?;
/// assert_eq!((result.matches, result.extended_matches), (20, 20));
/// assert_eq!(result.value.get(), Some(0.0));
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "SampEn")]
pub fn sample_entropy<'a>(
    series: impl Into<Series<'a>>,
    params: &RegularityParams,
    control: &Control,
) -> Result<SampleEntropy> {
    measure(Input::single(series.into()), params, control)
}

/// Cross-sample entropy: [`sample_entropy`] over all pairs of a template of `x` and one of `y`.
///
/// It is symmetric, and the series may differ in length. They are compared as given, with `r` in
/// pooled standard deviations, so standardise series that are in different units.
#[doc(alias = "XSampEn")]
pub fn cross_sample_entropy<'a>(
    x: impl Into<Series<'a>>,
    y: impl Into<Series<'a>>,
    params: &RegularityParams,
    control: &Control,
) -> Result<SampleEntropy> {
    measure(Input::cross(x.into(), y.into()), params, control)
}

pub(crate) const NAME: &str = "sample entropy";

fn measure(
    input: Input<'_>,
    params: &RegularityParams,
    control: &Control,
) -> Result<SampleEntropy> {
    let prepared = input.prepare(NAME, params, Templates::extendable)?;
    let (first, second, settings) = (&prepared.first, prepared.second.as_ref(), prepared.settings);
    let pairs = count_matching_pairs(first, second, settings.tolerance, control)?;
    Ok(SampleEntropy {
        value: entropy_of_counts(pairs, &settings),
        samples: first.len(),
        matches: pairs.plain,
        extended_matches: pairs.extended,
        settings,
    })
}

pub(crate) fn entropy_of_counts(pairs: Matches<u64>, settings: &Settings) -> Value {
    const REMEDY: &str = "use a larger tolerance, a smaller m or a longer series";
    let m = settings.m;
    match (pairs.plain, pairs.extended) {
        (0, _) => Value::Undefined(format!("no two templates of length {m} match; {REMEDY}")),
        (plain, 0) => Value::Undefined(format!(
            "no match extends (matches of length {m}: {plain}, of length {}: 0); {REMEDY}",
            m + 1
        )),
        (plain, extended) => {
            Value::Defined(settings.unit.convert((plain as f64 / extended as f64).ln()))
        }
    }
}
