use entrograph_core::{Control, Error, Result, Series, Unit, Value, check};
use entrograph_symbolic::{Encoder, Encoding, SymbolParams, Words};
use serde::{Deserialize, Serialize};

use crate::Correction;

/// With this many samples per word that occurs, the entropy falls short by about 0.01 nats.
const SAMPLES_PER_WORD: usize = 50;

/// Where the scan ends by itself if words never become too long, as on a periodic orbit.
const USUAL_MAX_LENGTH: usize = 32;

/// The parameters of [`block_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BlockEntropyParams {
    /// The encoding and the way of reading. The usual encoding is mean.
    #[serde(flatten)]
    pub symbols: SymbolParams,
    /// The longest word. Unless given, the scan ends once words are too long for the data.
    pub max_length: Option<usize>,
    /// The bias correction of each block entropy.
    pub correction: Correction,
    /// The unit of the entropies.
    pub unit: Unit,
}

impl Default for BlockEntropyParams {
    fn default() -> Self {
        let symbols = SymbolParams::default();
        Self { symbols, max_length: None, correction: Correction::None, unit: Unit::Bits }
    }
}

/// The entropies of the words of one length n.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BlockEntropyRow {
    /// n.
    pub length: usize,
    /// The block entropy H(n).
    #[serde(flatten)]
    pub value: Value,
    /// H(n) - H(n - 1): what the n-th symbol adds. The paper calls it h(n - 1).
    pub conditional: Option<f64>,
    /// H(n) / n.
    pub per_symbol: Option<f64>,
    /// The words counted.
    pub samples: usize,
    /// The different words that occur.
    pub observed_words: usize,
    /// There are under 50 samples per word that occurs, so H(n) comes out too low.
    pub too_long: bool,
}

/// The result of [`block_entropy`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BlockEntropyResult {
    /// The source entropy per symbol, as H(n) - H(n - 1) at n = `length`.
    #[serde(flatten)]
    pub value: Value,
    /// The source entropy as H(n) / n, which converges more slowly.
    pub per_symbol: Option<f64>,
    /// The effective measure complexity: the sum of the conditional entropies' excess over
    /// the source entropy, which is H(n) - n (H(n) - H(n - 1)).
    pub effective_measure_complexity: Option<f64>,
    /// The word length that these three rest on: the last before words become too long.
    pub length: Option<usize>,
    /// The unit of every entropy.
    pub unit: Unit,
    /// The symbols counted.
    pub samples: usize,
    /// One row per word length, from 1.
    pub rows: Vec<BlockEntropyRow>,
    /// The parameters, with defaults filled in.
    pub params: BlockEntropyParams,
}

/// Block entropies H(n) for growing word length n, the source entropy and the effective measure
/// complexity.
///
/// Too few samples make any source look predictable, so the summary never rests on words that
/// are too long for the data. Their rows are still given, and marked.
///
/// ```
/// use entrograph_core::Control;
///
/// let alternating = [0.0, 1.0].repeat(500);
/// let blocks = entrograph_information::block_entropy(&alternating, &Default::default(), Control::NONE)?;
/// assert!(blocks.value.require()?.abs() < 1e-5);
/// assert!((blocks.effective_measure_complexity.unwrap() - 1.0).abs() < 1e-4);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If a parameter is out of range, or there is no symbol.
#[doc(alias = "EMC", alias = "source_entropy", alias = "excess_entropy")]
pub fn block_entropy<'a>(
    series: impl Into<Series<'a>>,
    params: &BlockEntropyParams,
    control: &Control,
) -> Result<BlockEntropyResult> {
    let symbols = params.symbols.or(Encoding::Mean);
    let params = BlockEntropyParams { symbols, ..*params };
    let rows = scan(series.into(), &params, control)?;
    let sound = rows.iter().take_while(|row| !row.too_long).last();
    let last = sound.filter(|row| row.length > 1 || params.max_length == Some(1));
    let source = last.and_then(|row| row.conditional);
    let complexity = |row: &BlockEntropyRow| Some(row.value.get()? - row.length as f64 * source?);
    Ok(BlockEntropyResult {
        value: source.map_or_else(|| Value::Undefined(too_short()), Value::Defined),
        per_symbol: last.and_then(|row| row.per_symbol),
        effective_measure_complexity: last.and_then(complexity),
        length: last.map(|row| row.length),
        unit: params.unit,
        samples: rows[0].samples,
        params: BlockEntropyParams { max_length: Some(rows.len()), ..params },
        rows,
    })
}

fn too_short() -> String {
    format!(
        "even words of two symbols are too long for the data, which have under \
         {SAMPLES_PER_WORD} samples per word; use a longer series or fewer symbols"
    )
}

fn scan(
    series: Series<'_>,
    params: &BlockEntropyParams,
    control: &Control,
) -> Result<Vec<BlockEntropyRow>> {
    if params.symbols.word_length != 1 {
        let allowed = "left out, because block entropies scan it; set max_length";
        return Err(Error::parameter("word_length", params.symbols.word_length, allowed));
    }
    let encoder = Encoder::new(series, &params.symbols)?;
    let longest = Words::longest(&encoder);
    let max_length = params.max_length.unwrap_or(longest.min(USUAL_MAX_LENGTH));
    check::within("max_length", max_length, 1..=longest)?;
    control.add_work(max_length);
    let mut rows: Vec<BlockEntropyRow> = Vec::new();
    for length in 1..=max_length {
        if params.max_length.is_some() || !rows.last().is_some_and(|row| row.too_long) {
            let shorter = rows.last().map_or(Some(0.0), |row| row.value.get());
            rows.push(row(&encoder, length, shorter, params)?);
        }
        control.advance(1)?;
    }
    Ok(rows)
}

fn row(
    encoder: &Encoder<'_>,
    length: usize,
    shorter: Option<f64>,
    params: &BlockEntropyParams,
) -> Result<BlockEntropyRow> {
    let counts = Words::consecutive(encoder, length, params.symbols.reading).map(|w| w.counts());
    let (samples, observed_words) =
        counts.as_ref().map_or((0, 0), |c| (c.total(), c.words().len()));
    let entropy = counts.map(|c| params.unit.convert(params.correction.shannon(c.counts())));
    let value = if length == 1 { Value::Defined(entropy?) } else { Value::or_reason(entropy)? };
    Ok(BlockEntropyRow {
        length,
        conditional: value.get().zip(shorter).map(|(own, shorter)| own - shorter),
        per_symbol: value.get().map(|entropy| entropy / length as f64),
        value,
        samples,
        observed_words,
        too_long: samples < SAMPLES_PER_WORD * observed_words.max(1),
    })
}
