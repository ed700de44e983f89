use std::borrow::Cow;

use entrograph_core::{Control, Error, Result, Series, Value};
use entrograph_neighbors::{Matches, Templates};
use entrograph_numerics::coarse_grain;

use super::{MultiscaleMethod, MultiscaleParams, RegularityMeasure, ScaleEntropy};
use crate::input::Input;
use crate::{FuzzyParams, Membership, Settings, approximate, fuzzy, sample};

/// What is the same at every scale.
pub(super) struct Scan<'a> {
    series: Series<'a>,
    measure: RegularityMeasure,
    params: FuzzyParams,
    pub(super) settings: Settings,
}

impl<'a> Scan<'a> {
    /// Checks the parameters and fixes the tolerance. Also gives the exponent, if there is one.
    pub(super) fn new(
        series: Series<'a>,
        params: &MultiscaleParams,
    ) -> Result<(Self, Option<f64>)> {
        let MultiscaleParams {
            measure, m, r, tolerance, delay, membership, exponent, unit, ..
        } = *params;
        let mut params = FuzzyParams { m, r, tolerance, delay, membership, exponent, unit };
        let (name, exponent) = match measure {
            RegularityMeasure::Fuzzy => (fuzzy::NAME, Some(params.checked_exponent()?)),
            _ if exponent.is_some() || membership != Membership::default() => {
                let allowed = "fuzzy if a membership or an exponent is given";
                return Err(Error::parameter("measure", "not fuzzy", allowed));
            }
            RegularityMeasure::Sample => (sample::NAME, None),
            RegularityMeasure::Approximate => (approximate::NAME, None),
        };
        let settings =
            Input::single(series).prepare(name, &params.shared(), Templates::extendable)?.settings;
        // Fuzzy entropy refuses an absolute tolerance of 0, which is what a constant series has.
        let floor = if exponent.is_some() { f64::from_bits(1) } else { 0.0 };
        params.tolerance = Some(settings.tolerance.max(floor));
        Ok((Self { series, measure, params, settings }, exponent))
    }

    /// The entropy of the blocks that leave out `offset` steps at the start of each trial, and at
    /// least `spare` at its end. The latter gives every start the same number of blocks.
    pub(super) fn part(
        &self,
        scale: usize,
        offset: usize,
        spare: usize,
        control: &Control,
    ) -> Result<ScaleEntropy> {
        let mut values = Cow::Borrowed(self.series.values());
        for trial in self.series.trial_ranges() {
            for step in trial.rev().take(spare) {
                values.to_mut()[step] = f64::NAN;
            }
        }
        let trimmed = self.series.with_values(&values);
        let coarse = (scale > 1).then(|| coarse_grain(trimmed, scale, offset)).transpose()?;
        let series = coarse.as_ref().map_or(self.series, |data| data.series(0));
        let row = |value, samples, matches, extended_matches| ScaleEntropy {
            scale,
            value,
            samples,
            matches,
            extended_matches,
        };
        let shared = self.params.shared();
        let outcome = match self.measure {
            RegularityMeasure::Sample => sample::sample_entropy(series, &shared, control)
                .map(|e| row(e.value, e.samples, e.matches as f64, e.extended_matches as f64)),
            RegularityMeasure::Approximate => {
                approximate::approximate_entropy(series, &shared, control)
                    .map(|e| row(e.value, e.samples, e.matches as f64, e.extended_matches as f64))
            }
            RegularityMeasure::Fuzzy => {
                fuzzy::fuzzy_entropy(series, &self.params, control).map(|e| {
                    let pairs = e.pairs as f64;
                    row(e.value, e.samples, e.similarity * pairs, e.extended_similarity * pairs)
                })
            }
        };
        outcome.or_else(|error| Ok(row(Value::or_reason(Err(error))?, 0, 0.0, 0.0)))
    }

    /// Joins the parts of one scale.
    pub(super) fn combine(&self, parts: &[ScaleEntropy], method: MultiscaleMethod) -> ScaleEntropy {
        let samples = parts.iter().map(|part| part.samples).sum();
        let plain = parts.iter().map(|part| part.matches).sum();
        let extended = parts.iter().map(|part| part.extended_matches).sum();
        let pooled = method == MultiscaleMethod::RefinedComposite && samples > 0;
        let value = match self.measure {
            RegularityMeasure::Sample if pooled => {
                let pairs = Matches { plain: plain as u64, extended: extended as u64 };
                sample::entropy_of_counts(pairs, &self.settings)
            }
            RegularityMeasure::Fuzzy if pooled => {
                fuzzy::entropy_of_similarities(Matches { plain, extended }, &self.settings)
            }
            _ => mean_value(parts),
        };
        let scale = parts[0].scale;
        ScaleEntropy { scale, value, samples, matches: plain, extended_matches: extended }
    }
}

/// The mean entropy, or the first reason why a part has none.
fn mean_value(parts: &[ScaleEntropy]) -> Value {
    let sum: Result<f64> = parts.iter().map(|part| part.value.require()).sum();
    match sum {
        Ok(sum) => Value::Defined(sum / parts.len() as f64),
        Err(reason) => Value::Undefined(reason.to_string()),
    }
}
