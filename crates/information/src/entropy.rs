use entrograph_core::{Error, Result, Series, Unit};
use entrograph_symbolic::{Counts, Encoding, SymbolParams, count_words};
use serde::{Deserialize, Serialize};

use crate::distribution::{check_q, tsallis_from_renyi};
use crate::{Correction, Distribution};

/// Which entropy to take of the word frequencies p.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntropyKind {
    /// -sum p log p.
    #[default]
    Shannon,
    /// log(sum p^q) / (1 - q).
    Renyi,
    /// The logarithm of the number of words that occur.
    Hartley,
    /// k (1 - sum p^q) / (q - 1), with k = 1 for nats and 1 / ln 2 for bits.
    Tsallis,
}

/// The parameters of [`entropy`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EntropyParams {
    /// The encoding and the words. The usual encoding is mean.
    #[serde(flatten)]
    pub symbols: SymbolParams,
    /// Which entropy to take.
    pub kind: EntropyKind,
    /// The order of the Renyi or Tsallis entropy; 2 unless given. Below 1 it favours rare words.
    pub q: Option<f64>,
    /// The bias correction of the Shannon entropy.
    pub correction: Correction,
    /// Divide by the entropy of equally frequent words.
    pub normalize: bool,
    /// Bits unless given, but nats (k = 1) for the Tsallis entropy.
    pub unit: Option<Unit>,
}

/// The result of [`entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EntropyResult {
    /// The entropy.
    pub value: f64,
    /// Its unit; none if it is normalised.
    pub unit: Option<Unit>,
    /// The words counted.
    pub samples: usize,
    /// The different words that occur.
    pub observed_words: usize,
    /// The words that could occur.
    pub possible_words: u64,
    /// The parameters, with defaults filled in.
    pub params: EntropyParams,
}

/// The Shannon, Renyi, Hartley or Tsallis entropy of the words of a series, under any encoding.
///
/// Sums run over the words that occur. So at negative q, and with a bias correction, a
/// normalised value can exceed 1.
///
/// ```
/// use entrograph_information::{EntropyKind, EntropyParams, entropy};
///
/// let params = EntropyParams { kind: EntropyKind::Tsallis, q: Some(2.0), ..Default::default() };
/// assert_eq!(entropy(&[1.0, 5.0, 2.0, 6.0], &params)?.value, 0.5);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If a parameter is out of range or does not apply to the kind, or there is no whole word.
#[doc(alias = "shannon", alias = "renyi", alias = "hartley", alias = "tsallis")]
pub fn entropy<'a>(series: impl Into<Series<'a>>, params: &EntropyParams) -> Result<EntropyResult> {
    let params = params.resolved()?;
    let counts = count_words(series.into(), &params.symbols)?;
    let (nats, uniform) = params.observed_and_uniform(&counts)?;
    let unit = params.unit.filter(|_| !params.normalize);
    Ok(EntropyResult {
        value: unit.map_or_else(|| share(nats, uniform), |unit| unit.convert(nats)),
        unit,
        samples: counts.total(),
        observed_words: counts.words().len(),
        possible_words: counts.alphabet(),
        params,
    })
}

impl EntropyParams {
    fn resolved(&self) -> Result<Self> {
        let has_order = matches!(self.kind, EntropyKind::Renyi | EntropyKind::Tsallis);
        if let Some(q) = self.q {
            check_q(q)?;
            if !has_order {
                return Err(Error::parameter(
                    "q",
                    q,
                    "left out unless the kind is renyi or tsallis",
                ));
            }
        }
        if self.correction != Correction::None && self.kind != EntropyKind::Shannon {
            return Err(Error::parameter("correction", "set", "none unless the kind is shannon"));
        }
        let usual_unit = if self.kind == EntropyKind::Tsallis { Unit::Nats } else { Unit::Bits };
        Ok(Self {
            symbols: self.symbols.or(Encoding::Mean),
            q: has_order.then(|| self.q.unwrap_or(2.0)),
            unit: self.unit.or(Some(usual_unit)),
            ..*self
        })
    }

    /// The entropy of the counts and, if it is needed, of equally frequent words, in nats.
    fn observed_and_uniform(&self, counts: &Counts) -> Result<(f64, f64)> {
        let distribution = || Distribution::from_counts(counts.counts());
        let (q, uniform) = (self.q.unwrap_or(1.0), (counts.alphabet() as f64).ln());
        Ok(match self.kind {
            EntropyKind::Shannon => (self.correction.shannon(counts.counts()), uniform),
            EntropyKind::Renyi => (distribution().renyi(q)?, uniform),
            EntropyKind::Hartley => (distribution().hartley(), uniform),
            EntropyKind::Tsallis => {
                let uniform = if self.normalize { tsallis_from_renyi(uniform, q)? } else { 0.0 };
                (distribution().tsallis(q)?, uniform)
            }
        })
    }
}

/// With one possible word there is no uncertainty to take a share of.
fn share(entropy: f64, uniform: f64) -> f64 {
    if uniform > 0.0 { entropy / uniform } else { 0.0 }
}
