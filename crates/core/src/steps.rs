use std::borrow::Cow;
use std::ops::Range;

use crate::{Error, MaskScope, Result, Series};

/// The time steps at which a lagged vector is whole: the one mechanism by which every measure
/// handles gaps, masks and trials.
///
/// A step `t` stands for the vector whose coordinates lie at `t - lag`. The steps are held as
/// runs of consecutive ones, so that kernels can work on plain slices.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Steps {
    runs: Vec<Range<usize>>,
    len: usize,
}

impl Steps {
    /// The steps at which `series` is present and unmasked.
    pub fn present(series: Series<'_>) -> Result<Self> {
        Self::usable(&[(series, &[0])], 0)
    }

    /// The steps at which each series is present at each of its lags, within one trial and
    /// unmasked. The first `warm_up` steps of each trial are left out even if the lags are shorter.
    ///
    /// # Errors
    /// If the series differ in length or hold an infinite value.
    pub fn usable(terms: &[(Series<'_>, &[usize])], warm_up: usize) -> Result<Self> {
        let Some((first, _)) = terms.first() else {
            return Ok(Self::default());
        };
        let lags = terms.iter().flat_map(|(_, lags)| lags.iter().copied());
        let reach = lags.fold(warm_up, usize::max);
        let mut spoiled = Spoiled { flags: Vec::new(), len: first.len() };
        for (series, lags) in terms {
            require_same_length(first, series)?;
            if has_gaps(series)? {
                spoiled.mark(series.values, lags, |value| value.is_nan());
            }
            if let Some(mask) = series.mask {
                let lags = if series.mask_scope == MaskScope::Target { &[0] } else { *lags };
                spoiled.mark(mask, lags, |&masked| masked);
            }
        }
        let with_trials = terms.iter().map(|(series, _)| series).find(|s| s.trials.is_some());
        let mut steps = Self::default();
        for trial in with_trials.unwrap_or(first).trial_ranges() {
            let start = trial.start.saturating_add(reach).min(trial.end);
            steps.push_unspoiled(start..trial.end, &spoiled.flags);
        }
        Ok(steps)
    }

    /// The number of steps.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether no step is usable.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The runs of consecutive steps, ascending. No run is empty or spans two trials.
    pub fn runs(&self) -> &[Range<usize>] {
        &self.runs
    }

    /// Each step, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.runs.iter().flat_map(Clone::clone)
    }

    /// `values[t - lag]` for each step `t`; borrowed when the steps are one run.
    ///
    /// # Panics
    /// If `lag` is longer than any that the steps were chosen for.
    pub fn gather<'v, T: Clone>(&self, values: &'v [T], lag: usize) -> Cow<'v, [T]> {
        let part = |run: &Range<usize>| &values[run.start - lag..run.end - lag];
        match self.runs.as_slice() {
            [run] => Cow::Borrowed(part(run)),
            runs => Cow::Owned(runs.iter().map(part).collect::<Vec<_>>().concat()),
        }
    }

    /// The steps whose flag, one per step, is true.
    pub fn subset(&self, keep: &[bool]) -> Self {
        let mut subset = Self::default();
        let mut keep = keep.iter();
        for run in &self.runs {
            let mut start = run.start;
            for (step, _) in run.clone().zip(keep.by_ref()).filter(|(_, keep)| !**keep) {
                subset.push(start..step);
                start = step + 1;
            }
            subset.push(start..run.end);
        }
        subset
    }

    fn push_unspoiled(&mut self, range: Range<usize>, spoiled: &[bool]) {
        if spoiled.is_empty() {
            return self.push(range);
        }
        let mut start = range.start;
        for stretch in spoiled[range].chunk_by(|a, b| a == b) {
            if !stretch[0] {
                self.push(start..start + stretch.len());
            }
            start += stretch.len();
        }
    }

    fn push(&mut self, run: Range<usize>) {
        if !run.is_empty() {
            self.len += run.len();
            self.runs.push(run);
        }
    }
}

/// Flags per step, allocated only once something is missing or masked.
struct Spoiled {
    flags: Vec<bool>,
    len: usize,
}

impl Spoiled {
    fn mark<T>(&mut self, items: &[T], lags: &[usize], is_bad: impl Fn(&T) -> bool) {
        self.flags.resize(self.len, false);
        for &lag in lags {
            for (flag, item) in self.flags[lag.min(self.len)..].iter_mut().zip(items) {
                *flag |= is_bad(item);
            }
        }
    }
}

fn require_same_length(a: &Series<'_>, b: &Series<'_>) -> Result<()> {
    if a.len() == b.len() {
        return Ok(());
    }
    Err(Error::InvalidData(format!(
        "the series have {} and {} time steps; give series of equal length, with NaN for gaps",
        a.len(),
        b.len()
    )))
}

fn has_gaps(series: &Series<'_>) -> Result<bool> {
    if series.finite || all_finite(series.values) {
        return Ok(false);
    }
    match series.values.iter().position(|value| value.is_infinite()) {
        None => Ok(true),
        Some(step) => Err(Error::InvalidData(format!(
            "'{}' is infinite at row {}; correct the value or mark it as missing",
            series.name,
            step + 1
        ))),
    }
}

/// Adding one to an all-ones exponent carries into the sign bit. Unlike a loop that stops early,
/// this vectorises on every target.
pub(crate) fn all_finite(values: &[f64]) -> bool {
    const EXPONENT: u64 = 0x7ff << 52;
    let carries = values.iter().fold(0, |seen, v| seen | ((v.to_bits() & EXPONENT) + (1 << 52)));
    carries >> 63 == 0
}
