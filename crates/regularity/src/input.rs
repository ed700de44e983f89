//! From series and parameters to templates and a tolerance.

use entrograph_core::{Embedding, Error, Result, Series, Steps, check};
use entrograph_neighbors::Templates;
use entrograph_numerics::Moments;

use crate::{RegularityParams, Settings};

/// One series to compare with itself, or with a second one.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    first: Series<'a>,
    second: Option<Series<'a>>,
}

/// The templates of an [`Input`], and what to compare them with.
pub(crate) struct Prepared<'a> {
    pub(crate) first: Templates<'a>,
    pub(crate) second: Option<Templates<'a>>,
    pub(crate) settings: Settings,
}

impl<'a> Input<'a> {
    pub(crate) fn single(series: Series<'a>) -> Self {
        Self { first: series, second: None }
    }

    pub(crate) fn cross(first: Series<'a>, second: Series<'a>) -> Self {
        Self { first, second: Some(second) }
    }

    /// Picks the templates with `select`, and refuses a series that has too few for `measure`.
    pub(crate) fn prepare(
        self,
        measure: &str,
        params: &RegularityParams,
        select: fn(Series<'a>, Embedding) -> Result<Templates<'a>>,
    ) -> Result<Prepared<'a>> {
        let embedding = params.checked_embedding()?;
        let RegularityParams { m, delay, unit, .. } = *params;
        let templates_of = |series| {
            let templates = select(series, embedding)?;
            if templates.extended_len() < 2 {
                let purpose = format!("{measure} with m = {m} and delay {delay}");
                check::enough_samples(Steps::present(series)?.len(), m * delay + 2, &purpose)?;
                let purpose = format!("{purpose}, counting only templates without a gap,");
                check::enough_samples(templates.extended_len(), 2, purpose)?;
            }
            Ok(templates)
        };
        let (first, second) =
            (templates_of(self.first)?, self.second.map(templates_of).transpose()?);
        let tolerance = params.tolerance.map_or_else(|| self.relative_tolerance(params.r), Ok)?;
        Ok(Prepared { first, second, settings: Settings { unit, m, delay, tolerance } })
    }

    /// `r` standard deviations; for two series, pooled about their own means.
    fn relative_tolerance(self, r: f64) -> Result<f64> {
        let (mut sd, count) = spread(self.first)?;
        if let Some(second) = self.second {
            let (other_sd, other_count) = spread(second)?;
            let weight = |part: f64| (part / (count + other_count)).sqrt();
            sd = (sd * weight(count)).hypot(other_sd * weight(other_count));
        }
        if (r * sd).is_finite() {
            return Ok(r * sd);
        }
        Err(Error::parameter("r", format_args!("{r:e}"), "small enough to give a finite tolerance"))
    }
}

/// The standard deviation of the usable values, and their number.
fn spread(series: Series<'_>) -> Result<(f64, f64)> {
    let values = Steps::present(series)?.gather(series.values(), 0);
    Ok((Moments::of(&values).sd, values.len() as f64))
}

impl Prepared<'_> {
    /// The number of pairs of templates that are compared.
    pub(crate) fn pairs(&self) -> u64 {
        let len = self.first.len() as u64;
        self.second.as_ref().map_or(len * (len - 1) / 2, |second| len * second.len() as u64)
    }
}
