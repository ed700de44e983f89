//! Finding the radii over which correlation sums follow one power law.

use std::ops::{Range, RangeInclusive};

use entrograph_core::{Error, Result};
use entrograph_numerics::Moments;

use super::CorrelationSums;

/// Below this many pairs, counting noise hides the slope.
pub(super) const FEWEST_PAIRS: u64 = 100;
/// Above this sum, the size of the attractor bends the curve.
const LARGEST_SUM: f64 = 0.2;
/// The least ratio of the largest radius to the smallest. The second serves if the first cannot.
const LEAST_SPANS: [f64; 2] = [3.9, 1.4];

/// The indices of the radii between the given bounds. A bound that is not given is found.
///
/// The range found has the smallest spread of local slopes, over all `dimensions` together,
/// divided by its logarithmic width: it is flat, the dimensions agree on it, and it is wide.
pub(super) fn scaling_range(
    sums: &CorrelationSums,
    dimensions: &RangeInclusive<usize>,
    [min_radius, max_radius]: [Option<f64>; 2],
) -> Result<Range<usize>> {
    let radii = &sums.radii;
    let (lowest, highest) =
        (sums.of_dimension(*dimensions.start()), sums.of_dimension(*dimensions.end()));
    let first_with = |pairs: u64| highest.partition_point(|row| row.count < pairs);
    let start = min_radius.map(|min| radii.partition_point(|&r| r < min).max(first_with(1)));
    let end = max_radius.map(|max| radii.partition_point(|&r| r <= max));
    // The sums of a short cycle are large at every radius, so the bound is relative to the least.
    let saturated = lowest.partition_point(|row| row.sum <= LARGEST_SUM + lowest[0].sum);
    let usable = start.unwrap_or(first_with(FEWEST_PAIRS))..end.unwrap_or(saturated);
    let candidates =
        usable.clone().flat_map(|first| (first + 2..=usable.end).map(move |end| first..end));
    let candidates = candidates.filter(|range| {
        start.is_none_or(|start| start == range.start) && end.is_none_or(|end| end == range.end)
    });
    let span = |range: &Range<usize>| radii[range.end - 1] / radii[range.start];
    let slopes = local_slopes(sums, dimensions);
    let count = dimensions.clone().count();
    let score = |range: &Range<usize>| {
        let Moments { mean, sd } =
            Moments::of(&slopes[range.start * count..(range.end - 1) * count]);
        sd / mean.max(1.0) / span(range).ln()
    };
    let best = |least: f64| {
        let wide = candidates.clone().filter(|range| span(range) >= least);
        // An exactly straight curve scores 0 everywhere; the widest range then wins.
        wide.map(|range| (score(&range), range))
            .min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.len().cmp(&a.1.len())))
    };
    let found = if start.is_some() && end.is_some() {
        best(1.0)
    } else {
        LEAST_SPANS.into_iter().find_map(best)
    };
    found.map(|(_, range)| range).ok_or_else(|| {
        Error::Undefined(format!(
            "too few radii have enough pairs at dimension {} to show a scaling range; use a longer \
             series, a smaller max_dimension, or other radii",
            dimensions.end()
        ))
    })
}

/// The slope of ln C over ln r from each radius to the next, for one dimension after another.
/// Those from a radius without pairs are not finite, and lie outside every range.
fn local_slopes(sums: &CorrelationSums, dimensions: &RangeInclusive<usize>) -> Vec<f64> {
    let slope = |index: usize, dimension: usize| {
        let [from, to] = [index - 1, index].map(|index| &sums.of_dimension(dimension)[index]);
        (to.sum / from.sum).ln() / (to.radius / from.radius).ln()
    };
    let at = |index| dimensions.clone().map(move |dimension| slope(index, dimension));
    (1..sums.radii.len()).flat_map(at).collect()
}
