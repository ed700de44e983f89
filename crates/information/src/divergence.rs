use entrograph_core::{Error, Result, Series, Unit, Value, check};
use entrograph_symbolic::{Counts, Encoder, Encoding, SymbolParams, Words};
use serde::{Deserialize, Serialize};

use crate::distribution::{jensen_shannon_term, log_sum_exp, surprise};

/// How to compare the word frequencies p of a series with those, r, of a reference.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DivergenceKind {
    /// sum p log(p / r), the Kullback-Leibler divergence.
    #[default]
    RelativeEntropy,
    /// H((p + r) / 2) - (H(p) + H(r)) / 2: symmetric, and at most 1 bit.
    JensenShannon,
    /// H(p) - H(r).
    EntropyDifference,
    /// H(p) minus the entropy of the reference at equal mean effective energy. Never positive.
    Renormalized,
}

/// The parameters of [`divergence`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DivergenceParams {
    /// The encoding and the words. The usual encoding is equal_frequency for the relative
    /// entropy and Jensen-Shannon, and equal_width for the two differences of entropies.
    #[serde(flatten)]
    pub symbols: SymbolParams,
    /// How to compare.
    pub kind: DivergenceKind,
    /// Added, on both sides, to the count of every word that occurs on either.
    pub pseudocount: f64,
    /// The unit of the result.
    pub unit: Unit,
}

impl Default for DivergenceParams {
    fn default() -> Self {
        let (symbols, kind) = Default::default();
        Self { symbols, kind, pseudocount: 0.0, unit: Unit::Bits }
    }
}

/// The result of [`divergence`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DivergenceResult {
    /// The divergence or difference.
    #[serde(flatten)]
    pub value: Value,
    /// Its unit.
    pub unit: Unit,
    /// For the renormalised entropy, the power to which the reference was raised.
    pub beta: Option<f64>,
    /// The words counted in the series.
    pub samples: usize,
    /// The words counted in the reference.
    pub reference_samples: usize,
    /// The parameters, with defaults filled in.
    pub params: DivergenceParams,
}

/// How the words of a series differ from those of a reference, which may have another length.
///
/// Thresholds and bins are fitted to both together. The renormalised entropy (Saparin et al.
/// 1994) raises r to the power beta and normalises it, with beta such that the mean of ln r is
/// the same under it as under p. It and the relative entropy are undefined if the series has a
/// word that the reference lacks.
///
/// ```
/// use entrograph_information::{DivergenceKind, DivergenceParams, divergence};
///
/// let params = DivergenceParams { kind: DivergenceKind::JensenShannon, ..Default::default() };
/// assert_eq!(divergence(&[1.0, 2.0], &[8.0, 9.0], &params)?.value.get(), Some(1.0));
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If a parameter is out of range, or either series has no whole word.
#[doc(alias = "KL", alias = "kullback_leibler", alias = "renormalized_entropy")]
pub fn divergence<'a>(
    series: impl Into<Series<'a>>,
    reference: impl Into<Series<'a>>,
    params: &DivergenceParams,
) -> Result<DivergenceResult> {
    compare(series.into(), reference.into(), params.resolved()?)
}

impl DivergenceParams {
    pub(crate) fn resolved(&self) -> Result<Self> {
        self.symbols.check()?;
        check::within("pseudocount", self.pseudocount, 0.0..=1e9)?;
        // Bins of equal frequency would flatten the very entropies that are compared.
        let usual = match self.kind {
            DivergenceKind::RelativeEntropy | DivergenceKind::JensenShannon => {
                Encoding::EqualFrequency
            }
            _ => Encoding::EqualWidth,
        };
        Ok(Self { symbols: self.symbols.or(usual), ..*self })
    }
}

fn compare<'a>(
    series: Series<'a>,
    reference: Series<'a>,
    params: DivergenceParams,
) -> Result<DivergenceResult> {
    let SymbolParams { word_length, reading, .. } = params.symbols;
    let encoders = Encoder::shared(&[series, reference], &params.symbols)?;
    let count = |encoder| Words::consecutive(encoder, word_length, reading).map(|w| w.counts());
    let (own, other) = (count(&encoders[0])?, count(&encoders[1])?);
    let pairs = frequencies(&own, &other, params.pseudocount);
    let sum = |term: fn(f64, f64) -> f64| pairs.iter().map(|&(p, r)| term(p, r)).sum::<f64>();
    let mut beta = None;
    let nats = match params.kind {
        DivergenceKind::JensenShannon => Ok(sum(jensen_shannon_term)),
        DivergenceKind::EntropyDifference => Ok(sum(|p, r| surprise(p) - surprise(r))),
        _ if pairs.iter().any(|&(_, r)| r == 0.0) => Err(Error::Undefined(
            "the series has a word that never occurs in the reference; use fewer bins, \
             shorter words, a pseudocount or the Jensen-Shannon divergence"
                .into(),
        )),
        DivergenceKind::RelativeEntropy => Ok(relative_entropy(&pairs, 1.0)),
        DivergenceKind::Renormalized => {
            Ok(0.0 - relative_entropy(&pairs, *beta.insert(equal_energy_power(&pairs))))
        }
    };
    Ok(DivergenceResult {
        value: Value::or_reason(nats)?.map(|nats| params.unit.convert(nats)),
        unit: params.unit,
        beta,
        samples: own.total(),
        reference_samples: other.total(),
        params,
    })
}

/// (p, r) for each word that occurs on either side.
fn frequencies(own: &Counts, other: &Counts, pseudocount: f64) -> Vec<(f64, f64)> {
    let mut words = [own.words(), other.words()].concat();
    words.sort();
    words.dedup();
    let side = |counts: &Counts| {
        let total = counts.total() as f64 + pseudocount * words.len() as f64;
        let mut occurring = counts.iter().peekable();
        let mut count = |word| occurring.next_if(|next| next.0 == word).map_or(0, |next| next.1);
        words.iter().map(|&word| (count(word) as f64 + pseudocount) / total).collect::<Vec<_>>()
    };
    side(own).into_iter().zip(side(other)).collect()
}

/// The logarithms of r^beta, normalised.
fn tempered(pairs: &[(f64, f64)], beta: f64) -> impl Iterator<Item = f64> {
    let powers = pairs.iter().map(move |(_, r)| beta * r.ln());
    let log_total = if beta == 1.0 { 0.0 } else { log_sum_exp(powers.clone()) };
    powers.map(move |power| power - log_total)
}

/// The relative entropy of p from the reference raised to `beta`.
fn relative_entropy(pairs: &[(f64, f64)], beta: f64) -> f64 {
    let terms = pairs.iter().zip(tempered(pairs, beta));
    terms.map(|(&(p, _), log_r)| -surprise(p) - p * log_r).sum::<f64>().max(0.0)
}

/// The mean of ln r rises with beta, so its match is bracketed and then bisected. If p lies on
/// the reference's most or least frequent words alone, the match is only approached.
fn equal_energy_power(pairs: &[(f64, f64)]) -> f64 {
    let excess = |beta: f64| {
        let terms = pairs.iter().zip(tempered(pairs, beta));
        terms.map(|(&(p, r), log_r)| (log_r.exp() - p) * r.ln()).sum::<f64>()
    };
    const MATCHED: f64 = 1e-13;
    let start = excess(1.0);
    if start.abs() < MATCHED {
        return 1.0;
    }
    let direction = -start.signum();
    let falls_short = |step: f64| direction * excess(1.0 + direction * step) < -MATCHED;
    let far = (0..40).map(|n| 2f64.powi(n)).find(|&step| !falls_short(step)).unwrap_or(1e12);
    1.0 + direction * crate::bisect::boundary(0.0, far, falls_short)
}
