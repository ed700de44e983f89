//! What is compared: the values of a series, or its symbols.

use std::borrow::Cow;

use entrograph_core::{Embedding, Result, Series, Steps, check};
use entrograph_numerics::Moments;
use entrograph_symbolic::{self as symbolic, Encoder, Letter, MAX_ORDER, SymbolParams};

use crate::grid::Grid;
use crate::states::States;
use crate::{Norm, RecurrenceKind, RecurrenceParams};

/// One series, or the two of a cross plot, as numbers whose distance decides recurrence.
pub(super) struct Source<'a> {
    series: Vec<Series<'a>>,
    /// Per series, one number per time step.
    values: Vec<Cow<'a, [f64]>>,
    lags: Vec<usize>,
    norm: Norm,
}

impl<'a> Source<'a> {
    /// The states of `series`, taken `lag` steps earlier.
    pub(super) fn new(
        series: &[Series<'a>],
        lag: usize,
        params: &RecurrenceParams,
    ) -> Result<Self> {
        let mut lags = Embedding::new(params.dimension, params.delay)?.lags();
        let values = match (params.kind, params.bins) {
            (RecurrenceKind::OrderPattern, _) => {
                check::within(
                    "the dimension of an order pattern",
                    params.dimension,
                    2..=MAX_ORDER,
                )?;
                lags = vec![0];
                symbols(series, &SymbolParams::ordinal(params.dimension, params.delay))?
            }
            (_, Some(bins)) => symbols(series, &SymbolParams::equal_frequency(bins))?,
            _ => series.iter().map(|one| one.values().into()).collect(),
        };
        lags.iter_mut().for_each(|own| *own += lag);
        let norm =
            if params.kind == RecurrenceKind::Distance { params.norm } else { Norm::Maximum };
        Ok(Self { series: series.to_vec(), values, lags, norm })
    }

    pub(super) fn states(&self, grid: &Grid) -> States {
        let (rows, columns) = (&self.values[0], &self.values[self.values.len() - 1]);
        States::new(grid, rows, columns, &self.lags, self.norm)
    }

    /// The standard deviation of all values that are present and unmasked.
    pub(super) fn deviation(&self) -> Result<f64> {
        let present = |one: &Series<'a>| Ok(Steps::present(*one)?.gather(one.values(), 0));
        let parts = self.series.iter().map(present).collect::<Result<Vec<_>>>()?;
        Ok(Moments::of(&parts.concat()).sd)
    }
}

/// Per series and time step, a number that is the same exactly where the symbol is.
fn symbols<'a>(series: &[Series<'_>], params: &SymbolParams) -> Result<Vec<Cow<'a, [f64]>>> {
    let encoders = Encoder::shared(series, params)?;
    let (mut codes, mut places) = (Vec::new(), Vec::new());
    for (index, encoder) in encoders.iter().enumerate() {
        // Under a target mask a state may reach into masked steps, so every step is encoded.
        let steps = Steps::usable(&[(encoder.series().values().into(), &encoder.lags())], 0)?;
        places.extend(steps.iter().map(|step| (index, step)));
        let words = symbolic::Words::new(&[Letter { encoder, lag: 0 }], steps);
        codes.extend(words.into_iter().flat_map(|words| words.codes()));
    }
    // The codes of long patterns do not fit a float, but their labels do.
    let labels = symbolic::States::from_codes(&codes, encoders[0].alphabet());
    let mut values: Vec<_> = series.iter().map(|one| vec![f64::NAN; one.len()]).collect();
    for ((index, step), &label) in places.into_iter().zip(labels.labels()) {
        values[index][step] = label.into();
    }
    Ok(values.into_iter().map(Cow::Owned).collect())
}
