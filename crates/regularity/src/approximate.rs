use entrograph_core::{Control, Result, Series, Value};
use entrograph_neighbors::{Matches, Templates, count_template_matches};
use serde::{Deserialize, Serialize};

use crate::input::Input;
use crate::{RegularityParams, Settings};

/// The result of [`approximate_entropy`] and [`cross_approximate_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ApproximateEntropy {
    /// The entropy. It can be undefined only between two series.
    #[serde(flatten)]
    pub value: Value,
    /// The number of templates of `m` values in the (first) series.
    pub samples: usize,
    /// The matches of all those templates, each template's match with itself included.
    pub matches: u64,
    /// The same for `m + 1` values.
    pub extended_matches: u64,
    /// The templates of `m + 1` values that match nothing in the second series; 0 for one series.
    pub unmatched: usize,
    /// The unit and the resolved parameters.
    #[serde(flatten)]
    pub settings: Settings,
}

/// Approximate entropy (Pincus; equations 13 to 16 of Balasis et al. 2013).
///
/// ```text
/// ApEn = phi(m) - phi(m + 1),   phi(m) = mean over templates i of ln C(i)
/// ```
///
/// C(i) is the share of all templates of that length that match template i, itself included.
/// Where few templates match, the value is biased low and can be negative. The sign is kept.
///
/// # Errors
/// If a parameter is out of range, a value is infinite, or there are fewer than two templates.
///
/// ```
/// use entrograph_core::Control;
/// use entrograph_regularity::approximate_entropy;
///
/// let result = approximate_entropy(&[1.0, 2.0].repeat(50), &Default::default(), Control::NONE)?;
/// assert!(result.value.require()?.abs() < 1e-3);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "ApEn")]
pub fn approximate_entropy<'a>(
    series: impl Into<Series<'a>>,
    params: &RegularityParams,
    control: &Control,
) -> Result<ApproximateEntropy> {
    measure(Input::single(series.into()), params, control)
}

/// Cross-approximate entropy: [`approximate_entropy`] of the templates of `x`, matched against
/// those of `y`. It is not symmetric.
///
/// A template without any match counts as having one, as it would within one series; the result
/// says how many there were. If nothing matches at all, the value is undefined. See
/// [`cross_sample_entropy`](crate::cross_sample_entropy) for the tolerance.
#[doc(alias = "XApEn")]
pub fn cross_approximate_entropy<'a>(
    x: impl Into<Series<'a>>,
    y: impl Into<Series<'a>>,
    params: &RegularityParams,
    control: &Control,
) -> Result<ApproximateEntropy> {
    measure(Input::cross(x.into(), y.into()), params, control)
}

pub(crate) const NAME: &str = "approximate entropy";

fn measure(
    input: Input<'_>,
    params: &RegularityParams,
    control: &Control,
) -> Result<ApproximateEntropy> {
    let prepared = input.prepare(NAME, params, Templates::all)?;
    let (first, second, settings) = (&prepared.first, prepared.second.as_ref(), prepared.settings);
    let counts = count_template_matches(first, second, settings.tolerance, control)?;
    let (plain, extended) = (Tally::of(&counts, |c| c.plain), Tally::of(&counts, |c| c.extended));
    let targets = second.unwrap_or(first);
    let nats = plain.phi(first.len(), targets.len())
        - extended.phi(first.extended_len(), targets.extended_len());
    let value = if extended.matches > 0 {
        Value::Defined(settings.unit.convert(nats))
    } else {
        Value::Undefined(format!(
            "no template of length {} matches one of the other series; standardise the series, \
             or use a larger tolerance or a smaller m",
            settings.m + 1
        ))
    };
    Ok(ApproximateEntropy {
        value,
        samples: first.len(),
        matches: plain.matches,
        extended_matches: extended.matches,
        unmatched: first.extended_len() - extended.matched,
        settings,
    })
}

/// Totals over the templates of one length.
#[derive(Default)]
struct Tally {
    matches: u64,
    matched: usize,
    log_counts: f64,
}

impl Tally {
    fn of(counts: &[Matches<u32>], pick: impl Fn(&Matches<u32>) -> u32) -> Self {
        let mut tally = Self::default();
        // One logarithm serves 31 counts: their product stays below 2^1023.
        for chunk in counts.chunks(31) {
            let mut product = 1.0;
            for count in chunk.iter().map(&pick) {
                tally.matches += u64::from(count);
                tally.matched += usize::from(count > 0);
                product *= f64::from(count.max(1));
            }
            tally.log_counts += product.ln();
        }
        tally
    }

    /// Equation 14, for `templates` that were each matched against `targets`.
    fn phi(&self, templates: usize, targets: usize) -> f64 {
        if self.matches == templates as u64 * targets as u64 {
            return 0.0; // Exactly, so that a constant series has no rounding noise.
        }
        self.log_counts / templates as f64 - (targets as f64).ln()
    }
}
