//! The scales of a series that bound a useful radius.

use entrograph_core::{Error, Result, Series, Steps, check};
use entrograph_numerics::{Moments, sorted};

use crate::limits::{check_length, too_large};

/// How far the values of a series spread, and how finely they are recorded.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spread {
    pub(crate) deviation: f64,
    /// The range without the outermost thousandth at either end, which spikes do not inflate.
    pub(crate) bulk: f64,
    /// The smallest difference between unequal values: the step of quantised data.
    pub(crate) resolution: f64,
    pub(crate) distinct: usize,
    pub(crate) samples: usize,
}

impl Spread {
    /// Fails for a constant series, which has no scale.
    pub(crate) fn of(series: Series<'_>) -> Result<Self> {
        check_length(series.len())?;
        let values = Steps::present(series)?.gather(series.values(), 0);
        check::enough_samples(values.len(), 2, "comparing states in phase space")?;
        let deviation = Moments::of(&values).sd;
        let mut values = sorted(&values);
        let trimmed = |ends: usize| values[values.len() - 1 - ends] - values[ends];
        let (range, bulk) = (trimmed(0), trimmed(values.len() / 1000));
        if range == 0.0 {
            let name = series.name();
            return Err(Error::Undefined(format!(
                "'{name}' is constant, so it spans no phase space"
            )));
        }
        if range.is_infinite() {
            return Err(too_large());
        }
        let samples = values.len();
        values.dedup();
        let resolution = values.windows(2).map(|pair| pair[1] - pair[0]).fold(range, f64::min);
        let bulk = if bulk > 0.0 { bulk } else { range };
        Ok(Self { deviation, bulk, resolution, distinct: values.len(), samples })
    }
}
