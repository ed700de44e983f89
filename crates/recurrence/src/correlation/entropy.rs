//! H2 from correlation sums.
//!
//! It is a limit of long vectors. A flow reaches it far later than it reaches D2, at dimensions
//! where too few pairs are left for a slope. So H2 gets a pass of its own, on a few radii.

use std::ops::Range;

use entrograph_core::{Control, Embedding, Result, Series};
use entrograph_numerics::mean;

use super::scaling::FEWEST_PAIRS;
use super::{CorrelationParams, CorrelationSums, correlation_sums};
use crate::embedding::longest_trial;
use crate::limits::LEVELLED;

/// The dimension is doubled at most this often.
const DOUBLINGS: usize = 2;
const MOST_RADII: usize = 6;

/// The mean fall of ln C per dimension, and the dimensions that it is taken over.
#[derive(Clone, Copy)]
pub(super) struct Fall {
    pub(super) nats: f64,
    pub(super) min_dimension: usize,
    pub(super) max_dimension: usize,
}

impl Fall {
    /// Over the `radii` that have `fewest` pairs at the largest dimension, if any has.
    pub(super) fn of(
        sums: &CorrelationSums,
        radii: Range<usize>,
        [min_dimension, max_dimension]: [usize; 2],
        fewest: u64,
    ) -> Option<Self> {
        let (before, last) =
            (sums.of_dimension(min_dimension - 1), sums.of_dimension(max_dimension));
        let fall =
            |radius: usize| (before.get(radius).map_or(1.0, |row| row.sum) / last[radius].sum).ln();
        let falls: Vec<f64> =
            radii.filter(|&radius| last[radius].count >= fewest).map(fall).collect();
        let nats = mean(&falls) / (max_dimension + 1 - min_dimension) as f64;
        (!falls.is_empty()).then_some(Self { nats, min_dimension, max_dimension })
    }

    /// Doubles the dimensions while that lowers the fall and leaves enough pairs. `radii` is the
    /// scaling range in `sums`.
    pub(super) fn levelled(
        mut self,
        series: Series<'_>,
        sums: &CorrelationSums,
        radii: Range<usize>,
        control: &Control,
    ) -> Result<Self> {
        let half = self.min_dimension - 1;
        let earlier = Self::of(sums, radii.clone(), [half / 2 + 1, half.max(1)], 1);
        if !earlier.is_some_and(|earlier| self.is_well_below(earlier)) {
            return Ok(self);
        }
        let most = (longest_trial(series) / (2 * sums.delay)).min(Embedding::MAX_DIMENSION);
        let doubled = (1..=DOUBLINGS).map(|doublings| sums.max_dimension << doublings);
        let dimensions: Vec<usize> = doubled.filter(|&dimension| dimension <= most).collect();
        let Some(&largest) = dimensions.last() else { return Ok(self) };
        let longer = match correlation_sums(series, &on_few_radii(sums, radii, largest), control) {
            // Gaps may leave none of the longer vectors.
            Err(error) if error.is_local() => return Ok(self),
            longer => longer?,
        };
        for dimension in dimensions {
            let upper_half = [dimension / 2 + 1, dimension];
            let Some(later) = Self::of(&longer, 0..longer.radii.len(), upper_half, FEWEST_PAIRS)
            else {
                break;
            };
            if !later.is_well_below(std::mem::replace(&mut self, later)) {
                break;
            }
        }
        Ok(self)
    }

    fn is_well_below(self, earlier: Self) -> bool {
        earlier.nats > LEVELLED * self.nats
    }
}

/// The parameters of `sums`, for another dimension and some of the `radii`, the largest included.
fn on_few_radii(
    sums: &CorrelationSums,
    radii: Range<usize>,
    max_dimension: usize,
) -> CorrelationParams {
    let step = radii.len().div_ceil(MOST_RADII);
    CorrelationParams {
        max_dimension,
        delay: Some(sums.delay),
        theiler: Some(sums.theiler),
        radii: radii.rev().step_by(step).rev().map(|radius| sums.radii[radius]).collect(),
        ..Default::default()
    }
}
