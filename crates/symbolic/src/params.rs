use entrograph_core::{Error, Result, Seed, check};
use serde::{Deserialize, Serialize};

use crate::MAX_ORDER;

/// The most bins or thresholds of an encoding.
pub const MAX_BINS: usize = 1_000_000;

/// How values become symbols.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Encoding {
    /// Thresholds if some are given, else the measure's usual encoding, which is mostly mean.
    #[default]
    Auto,
    /// 1 above the mean, else 0.
    Mean,
    /// 1 above the median, else 0. If the median is the largest value, it counts as above.
    Median,
    /// How many of the given `thresholds` the value is above.
    Thresholds,
    /// `bins` bins of equal width from the smallest value to the largest.
    EqualWidth,
    /// `bins` bins with about equally many values. Equal values share a bin.
    EqualFrequency,
    /// 0 where the series has fallen over `delay` steps, else 1.
    Increments,
    /// The order pattern of `order` values that lie `delay` steps apart.
    Ordinal,
    /// The equal-frequency bin of a value together with the order pattern that ends in it.
    Mixed,
    /// The values are already symbols.
    Discrete,
}

/// Which of two equal values is the smaller in an order pattern.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ties {
    /// The earlier one.
    #[default]
    Earlier,
    /// Either, at random, as if a vanishing noise were added to the series.
    Random,
}

/// How words are read from a sequence of symbols.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    /// A word starts at every step.
    #[default]
    Gliding,
    /// Each word starts where the last one ended, and afresh after a gap.
    Lumping,
}

/// An encoding, and the words to read from its symbols.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SymbolParams {
    /// How values become symbols.
    pub encoding: Encoding,
    /// The number of bins, for the equal_width, equal_frequency and mixed encodings.
    pub bins: usize,
    /// The ascending thresholds of the thresholds encoding.
    pub thresholds: Vec<f64>,
    /// The values per order pattern, for the ordinal and mixed encodings.
    pub order: usize,
    /// The time steps between the values of an order pattern or an increment.
    pub delay: usize,
    /// Which of two equal values is the smaller in an order pattern or an increment.
    pub ties: Ties,
    /// The seed for random ties.
    pub seed: Seed,
    /// The symbols per word.
    pub word_length: usize,
    /// Whether words overlap (gliding) or follow each other (lumping).
    pub reading: Reading,
}

impl Default for SymbolParams {
    fn default() -> Self {
        Self {
            encoding: Encoding::default(),
            bins: 4,
            thresholds: Vec::new(),
            order: 3,
            delay: 1,
            ties: Ties::default(),
            seed: Seed::default(),
            word_length: 1,
            reading: Reading::default(),
        }
    }
}

impl From<Encoding> for SymbolParams {
    fn from(encoding: Encoding) -> Self {
        Self { encoding, ..Self::default() }
    }
}

impl SymbolParams {
    /// Order patterns of `order` values that lie `delay` steps apart.
    pub fn ordinal(order: usize, delay: usize) -> Self {
        Self { order, delay, ..Encoding::Ordinal.into() }
    }

    /// `bins` bins with about equally many values.
    pub fn equal_frequency(bins: usize) -> Self {
        Self { bins, ..Encoding::EqualFrequency.into() }
    }

    /// These parameters, with `usual` in place of [`Encoding::Auto`].
    pub fn or(&self, usual: Encoding) -> Self {
        let encoding = if self.encoding == Encoding::Auto { usual } else { self.encoding };
        let given = self.encoding == Encoding::Auto && !self.thresholds.is_empty();
        Self { encoding: if given { Encoding::Thresholds } else { encoding }, ..self.clone() }
    }

    /// Checks every parameter against its allowed range.
    pub fn check(&self) -> Result<()> {
        check::within("bins", self.bins, 2..=MAX_BINS)?;
        check::within("order", self.order, 2..=MAX_ORDER)?;
        check::within("delay", self.delay, 1..=check::MAX_LAG)?;
        check::within("word_length", self.word_length, 1..=u64::BITS as usize - 1)?;
        if self.or(Encoding::Mean).encoding != Encoding::Thresholds {
            if self.thresholds.is_empty() {
                return Ok(());
            }
            let allowed = "left out unless the encoding is thresholds";
            return Err(Error::parameter("thresholds", format!("{:?}", self.thresholds), allowed));
        }
        check::within("the number of thresholds", self.thresholds.len(), 1..=MAX_BINS)?;
        self.thresholds.iter().try_for_each(|&value| check::finite("a threshold", value))?;
        if !self.thresholds.is_sorted_by(|a, b| a < b) {
            let given = format!("{:?}", self.thresholds);
            return Err(Error::parameter("thresholds", given, "strictly ascending"));
        }
        Ok(())
    }
}
