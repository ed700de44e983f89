use std::borrow::Cow;

use entrograph_core::{Error, Result, Series, Steps, check};
use fearless_simd::Level;

use crate::ordinal::Patterns;
use crate::partition::{Partition, few_whole_steps};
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
        params.check()?;
        let (series, values) = survey(series.into(), params)?;
        Self::with_partition(series, fit(&values, series.name(), params)?, params)
    }

    /// One encoder per series, fitted to all their values together, so that a symbol means the
    /// same in each.
    pub fn shared(series: &[Series<'a>], params: &SymbolParams) -> Result<Vec<Self>> {
        params.check()?;
        let surveyed = series.iter().map(|&one| survey(one, params));
        let (series, values): (Vec<_>, Vec<_>) = surveyed.collect::<Result<_>>()?;
        let parts = Vec::from_iter(values.into_iter().map(|own| Partition::decisive(own, params)));
        let partition = fit(&parts.concat(), series.first().map_or("", Series::name), params)?;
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

/// The series, scanned for gaps, and the values that a partition is fitted to.
fn survey<'a>(series: Series<'a>, params: &SymbolParams) -> Result<(Series<'a>, Cow<'a, [f64]>)> {
    if params.encoding == Encoding::Discrete
        && !series.has_mask()
        && let Some(distinct) = few_whole_steps(series.values())
    {
        return Ok((series.known_finite(), distinct.into()));
    }
    let series = series.scanned();
    if is_dynamic(params) {
        return Ok((series, Cow::default()));
    }
    Ok((series, Steps::present(series)?.gather(series.values(), 0)))
}

fn fit(values: &[f64], name: &str, params: &SymbolParams) -> Result<Option<Partition>> {
    if is_dynamic(params) {
        return Ok(None);
    }
    check::enough_samples(values.len(), 1, format_args!("encoding '{name}'"))?;
    Ok(Partition::fit(values, params))
}

fn is_dynamic(params: &SymbolParams) -> bool {
    matches!(params.encoding, Encoding::Ordinal | Encoding::Increments)
}
