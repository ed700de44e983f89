use entrograph_core::{Embedding, Error, Result, Seed, Series, Unit, Value};
use entrograph_symbolic::{States, SymbolParams, Ties, count_words, encode, pattern_ranks};
use serde::{Deserialize, Serialize};

use crate::Distribution;

/// The most missing patterns that a result lists.
const MAX_LISTED: usize = 1_000;

/// The parameters of [`permutation_entropy`] and of the other measures of order patterns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PermutationParams {
    /// The values per pattern, from 2 to 20.
    pub order: usize,
    /// The time steps between the values of a pattern.
    pub delay: usize,
    /// Which of two equal values is the smaller.
    pub ties: Ties,
    /// The seed for random ties.
    pub seed: Seed,
    /// Weight each pattern by the variance of its values, so that small wiggles count less.
    pub weighted: bool,
    /// Divide the entropy by its largest possible value, log(order!).
    pub normalize: bool,
    /// The unit of the entropy.
    pub unit: Unit,
}

impl Default for PermutationParams {
    fn default() -> Self {
        let SymbolParams { order, delay, ties, seed, .. } = SymbolParams::default();
        Self { order, delay, ties, seed, weighted: false, normalize: false, unit: Unit::Bits }
    }
}

impl PermutationParams {
    fn symbols(&self) -> SymbolParams {
        let ordinal = SymbolParams::ordinal(self.order, self.delay);
        SymbolParams { ties: self.ties, seed: self.seed, ..ordinal }
    }
}

/// The result of [`permutation_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PermutationResult {
    /// The entropy. Only the weighted form can be undefined.
    #[serde(flatten)]
    pub value: Value,
    /// Its unit; none if it is normalised.
    pub unit: Option<Unit>,
    /// The patterns counted.
    pub samples: usize,
    /// The different patterns that occur.
    pub observed_patterns: usize,
    /// order!
    pub possible_patterns: u64,
    /// The parameters.
    pub params: PermutationParams,
}

/// The Shannon entropy of the order patterns of a series: -sum p log p.
///
/// [`entropy`](crate::entropy) with the ordinal encoding gives the Renyi and Tsallis forms.
///
/// ```
/// let series = [4.0, 7.0, 9.0, 10.0, 6.0, 11.0, 3.0];
/// let result = entrograph_information::permutation_entropy(&series, &Default::default())?;
/// assert!((result.value.require()? - 1.522).abs() < 1e-3);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If the order or delay is out of range, or there is no whole pattern.
#[doc(alias = "PE", alias = "PermEn", alias = "WPE")]
pub fn permutation_entropy<'a>(
    series: impl Into<Series<'a>>,
    params: &PermutationParams,
) -> Result<PermutationResult> {
    let patterns = Patterns::of(series.into(), params)?;
    let unit = (!params.normalize).then_some(params.unit);
    let scaled = |nats| unit.map_or(nats / (patterns.possible as f64).ln(), |u| u.convert(nats));
    Ok(PermutationResult {
        value: Value::or_reason(patterns.distribution().map(Distribution::shannon))?.map(scaled),
        unit,
        samples: patterns.samples,
        observed_patterns: patterns.observed,
        possible_patterns: patterns.possible,
        params: params.clone(),
    })
}

/// The result of [`missing_patterns`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MissingPatterns {
    /// The share of the possible patterns that never occur.
    pub value: f64,
    /// Their number.
    pub missing: u64,
    /// About how many white noise of this length would miss. Only more suggest a rule.
    pub expected_by_chance: f64,
    /// order!
    pub possible_patterns: u64,
    /// The first 1,000 of them, each as the ranks of its values from 0, earliest first.
    pub patterns: Vec<Vec<usize>>,
    /// The patterns counted.
    pub samples: usize,
    /// The parameters.
    pub params: PermutationParams,
}

/// The order patterns that never occur. A deterministic map forbids some, however long it runs.
///
/// # Errors
/// As [`permutation_entropy`].
#[doc(alias = "forbidden_patterns")]
pub fn missing_patterns<'a>(
    series: impl Into<Series<'a>>,
    params: &PermutationParams,
) -> Result<MissingPatterns> {
    let counts = count_words(series.into(), &params.symbols())?;
    let (possible, samples) = (counts.alphabet(), counts.total());
    let missing = possible - counts.words().len() as u64;
    let absent = (0..possible).filter(|symbol| counts.words().binary_search(symbol).is_err());
    let patterns = absent.take(MAX_LISTED).map(|symbol| pattern_ranks(symbol, params.order));
    let chance_to_miss = (samples as f64 * (-1.0 / possible as f64).ln_1p()).exp();
    Ok(MissingPatterns {
        value: missing as f64 / possible as f64,
        missing,
        expected_by_chance: possible as f64 * chance_to_miss,
        possible_patterns: possible,
        patterns: patterns.collect::<Result<_>>()?,
        samples,
        params: params.clone(),
    })
}

/// The plain or weighted frequencies of the order patterns.
pub(crate) struct Patterns {
    distribution: Distribution,
    observed: usize,
    pub(crate) possible: u64,
    pub(crate) samples: usize,
}

impl Patterns {
    pub(crate) fn of(series: Series<'_>, params: &PermutationParams) -> Result<Self> {
        if params.weighted {
            return Self::weighted(series, params);
        }
        let counts = count_words(series, &params.symbols())?;
        Ok(Self {
            distribution: Distribution::from_counts(counts.counts()),
            observed: counts.words().len(),
            possible: counts.alphabet(),
            samples: counts.total(),
        })
    }

    fn weighted(series: Series<'_>, params: &PermutationParams) -> Result<Self> {
        let symbols = encode(series, &params.symbols())?;
        let states = States::from_codes(&symbols.codes, symbols.alphabet);
        let columns = Embedding::new(params.order, params.delay)?.columns(series, &symbols.steps);
        // Squares of the raw values could overflow or vanish.
        let sizes = columns.iter().flat_map(|column| column.iter()).map(|value| value.abs());
        let size = sizes.fold(f64::MIN_POSITIVE, f64::max);
        let scale = f64::from_bits(size.to_bits() & 0x7ff << 52).recip();
        let mut weights = vec![0.0; states.counts().len()];
        for (sample, &label) in states.labels().iter().enumerate() {
            let first = columns[0][sample] * scale;
            let offsets = columns.iter().map(|column| column[sample] * scale - first);
            let mean = offsets.clone().sum::<f64>() / params.order as f64;
            weights[label as usize] += offsets.map(|offset| (offset - mean).powi(2)).sum::<f64>();
        }
        Ok(Self {
            distribution: Distribution::from_weights(weights.iter().copied()),
            observed: weights.len(),
            possible: symbols.alphabet,
            samples: symbols.codes.len(),
        })
    }

    pub(crate) fn distribution(&self) -> Result<&Distribution> {
        if self.distribution.probabilities().is_empty() {
            let reason = "no pattern has any weight, because the values in each are equal";
            return Err(Error::Undefined(format!("{reason}; use the unweighted form")));
        }
        Ok(&self.distribution)
    }
}
