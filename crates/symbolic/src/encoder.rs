use std::borrow::Cow;

use entrograph_core::{Error, Result, Series, Steps, check};
use fearless_simd::Level;

use crate::ordinal::Patterns;
use crate::partition::Partition;
use crate::{Encoding, SymbolParams};

/// An encoding fitted to one series. It gives a symbol at each time step, from the values at
/// that step and, if it is dynamic, before it.
#[derive(Debug, Clone)]
pub struct Encoder<'a> {
    series: Series<'a>,
    partition: Option<Partition>,
    patterns: Option<Patterns<'a>>,
}

impl<'a> Encoder<'a> {
    /// Fits thresholds or bins to the values that are present and unmasked.
    ///
    /// # Errors
    /// If a parameter is out of range, a value is infinite or none is usable.
    pub fn new(series: impl Into<Series<'a>>, params: &SymbolParams) -> Result<Self> {
        let series = series.into().scanned();
        Self::with_partition(series, fit(&[series], params)?, params)
    }

    /// One encoder per series, fitted to all their values together, so that a symbol means the
    /// same in each.
    pub fn shared(series: &[Series<'a>], params: &SymbolParams) -> Result<Vec<Self>> {
        let partition = fit(series, params)?;
        series.iter().map(|&one| Self::with_partition(one, partition.clone(), params)).collect()
    }

    fn with_partition(
        series: Series<'a>,
        partition: Option<Partition>,
        params: &SymbolParams,
    ) -> Result<Self> {
        let patterns = Patterns::new(series, params)?;
        if let (Some(partition), Some(patterns)) = (&partition, &patterns)
            && partition.alphabet().checked_mul(patterns.alphabet()).is_none()
        {
            let allowed = format!("small enough that {} x order! is below 2^64", params.bins);
            return Err(Error::parameter("order", params.order, allowed));
        }
        Ok(Self { series, partition, patterns })
    }

    /// The series that is encoded.
    pub fn series(&self) -> Series<'a> {
        self.series
    }

    /// The number of possible symbols. Each symbol is below it.
    pub fn alphabet(&self) -> u64 {
        self.partition.as_ref().map_or(1, Partition::alphabet) * self.pattern_count()
    }

    /// The least value of each bin but the first, ascending; empty for a dynamic encoding.
    pub fn cuts(&self) -> &[f64] {
        self.partition.as_ref().map_or(&[], Partition::cuts)
    }

    /// The lags of the values that a symbol is made from.
    pub fn lags(&self) -> Vec<usize> {
        self.patterns.as_ref().map_or_else(|| vec![0], |patterns| patterns.embedding().lags())
    }

    /// Adds `weight` times the symbols from time step `first` on to `codes`.
    pub(crate) fn add(&self, level: Level, first: usize, weight: u64, codes: &mut [u64]) {
        if let Some(partition) = &self.partition {
            let values = &self.series.values()[first..];
            partition.add(level, values, weight * self.pattern_count(), codes);
        }
        if let Some(patterns) = &self.patterns {
            patterns.add(level, first, weight, codes);
        }
    }

    fn pattern_count(&self) -> u64 {
        self.patterns.as_ref().map_or(1, Patterns::alphabet)
    }
}

fn fit(series: &[Series<'_>], params: &SymbolParams) -> Result<Option<Partition>> {
    params.check()?;
    if matches!(params.encoding, Encoding::Ordinal | Encoding::Increments) {
        return Ok(None);
    }
    let present = |one: &Series<'_>| Steps::present(*one);
    let values: Cow<'_, [f64]> = match series {
        [one] => present(one)?.gather(one.values(), 0),
        _ => {
            let parts = series
                .iter()
                .map(|one| Ok(Partition::decisive(present(one)?.gather(one.values(), 0), params)));
            parts.collect::<Result<Vec<_>>>()?.concat().into()
        }
    };
    let name = series.first().map_or("", Series::name);
    check::enough_samples(values.len(), 1, format_args!("encoding '{name}'"))?;
    Ok(Partition::fit(&values, params))
}
