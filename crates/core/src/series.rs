use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Which parts of a lagged vector a mask applies to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MaskScope {
    /// A vector that touches any masked step is left out.
    #[default]
    Vector,
    /// Only the vector's latest step must be unmasked. This suits a season that is shorter than
    /// the lags: its drivers may lie outside it.
    Target,
}

/// One borrowed time series, evenly sampled. NaN is a gap.
///
/// Any `&[f64]` converts into one; [`Data::series`](crate::Data::series) gives one with a name,
/// a mask and trials.
#[derive(Debug, Clone, Copy)]
pub struct Series<'a> {
    pub(crate) name: &'a str,
    pub(crate) values: &'a [f64],
    pub(crate) mask: Option<&'a [bool]>,
    pub(crate) mask_scope: MaskScope,
    pub(crate) trials: Option<&'a [u32]>,
    /// Every value is known to be finite.
    pub(crate) finite: bool,
}

impl<'a> Series<'a> {
    /// The name used in messages and results.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The same series under another name.
    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    /// Every value, with gaps and masked steps still in place.
    pub fn values(&self) -> &'a [f64] {
        self.values
    }

    /// The number of time steps, usable or not.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether there are no time steps.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Other values on the same time steps, under the same name, mask and trials.
    ///
    /// # Panics
    /// If the lengths differ.
    pub fn with_values<'b>(&self, values: &'b [f64]) -> Series<'b>
    where
        'a: 'b,
    {
        assert_eq!(values.len(), self.len(), "the values must cover the same time steps");
        Series { values, finite: false, ..*self }
    }

    /// The same series, scanned for gaps now so that [`Steps`](crate::Steps) need not scan it
    /// again if it has none.
    pub fn scanned(self) -> Self {
        Self { finite: self.finite || crate::steps::all_finite(self.values), ..self }
    }

    /// The same for a caller that has seen every value to be finite. If one is not, results are
    /// meaningless.
    pub fn known_finite(self) -> Self {
        Self { finite: true, ..self }
    }

    /// Whether a mask may leave steps out.
    pub fn has_mask(&self) -> bool {
        self.mask.is_some()
    }

    /// The time steps of each trial, in order. Without trials there is one range.
    pub fn trial_ranges(&self) -> Vec<Range<usize>> {
        let Some(labels) = self.trials else {
            return std::iter::once(0..self.len()).collect();
        };
        let mut end = 0;
        let ranges = labels.chunk_by(|a, b| a == b).map(|trial| {
            end += trial.len();
            end - trial.len()..end
        });
        ranges.collect()
    }
}

impl<'a, T: AsRef<[f64]> + ?Sized> From<&'a T> for Series<'a> {
    fn from(values: &'a T) -> Self {
        let mask_scope = MaskScope::default();
        Self {
            name: "x",
            values: values.as_ref(),
            mask: None,
            mask_scope,
            trials: None,
            finite: false,
        }
    }
}
