//! Correlation sums for all radii and dimensions, from one pass over the rows.

use entrograph_core::{Control, Embedding, Error, Result, Series, check};
use entrograph_numerics::simd::level;
use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::CorrelationParams;
use super::pairs::{Pairs, count_pairs};
use crate::Norm;
use crate::axis::Axis;
use crate::embedding::{delay_or_chosen, theiler_or_chosen};
use crate::grid::Grid;
use crate::spread::Spread;
use crate::states::States;
use crate::sweep::{add_counts, in_blocks};

const MAX_RADII: usize = 500;
const RADII_PER_OCTAVE: i32 = 4;
const OCTAVES: i32 = 12;
/// With fewer distinct values than this, a series is a few points rather than a rounded curve.
const FEWEST_LEVELS: usize = 16;

/// The correlation sum at one dimension and radius.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CorrelationSum {
    /// The embedding dimension.
    pub dimension: usize,
    /// The radius.
    pub radius: f64,
    /// The number of pairs i < j within the radius.
    pub count: u64,
    /// Their share of all pairs that count.
    pub sum: f64,
}

/// Correlation sums over dimensions and radii.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CorrelationSums {
    /// One row per dimension and radius: all radii of dimension 1, then of dimension 2, and so on.
    pub sums: Vec<CorrelationSum>,
    /// The radii, ascending.
    pub radii: Vec<f64>,
    /// The number of pairs i < j outside the Theiler window.
    pub pairs: u64,
    /// The number of delay vectors.
    pub samples: usize,
    /// The largest embedding dimension.
    pub max_dimension: usize,
    /// Time steps between coordinates.
    pub delay: usize,
    /// Pairs at most this many steps apart were left out.
    pub theiler: usize,
}

impl CorrelationSums {
    /// The rows of one dimension, by ascending radius; empty if there is no such dimension.
    pub fn of_dimension(&self, dimension: usize) -> &[CorrelationSum] {
        let mut curves = self.sums.chunks(self.radii.len().max(1));
        curves.nth(dimension.wrapping_sub(1)).unwrap_or_default()
    }
}

/// Correlation sums in the maximum norm, for every radius and every dimension up to the largest.
///
/// ```text
/// C_m(r) = (pairs i < j with distance(X[i], X[j]) <= r) / (pairs i < j)      (equation 45)
/// ```
///
/// Both counts leave out the Theiler window. Every dimension uses the leading coordinates of the
/// vectors of the largest one, so that all sums are taken over the same pairs.
///
/// # Errors
/// If a parameter is out of range, a value is infinite, or no pair is usable. A constant series
/// needs its radii and delay given.
///
/// ```
/// use entrograph_core::Control;
/// use entrograph_recurrence::{CorrelationParams, correlation_sums};
///
/// let noise = entrograph_models::lehmer(2000, 1);
/// let params = CorrelationParams { max_dimension: 2, radii: vec![0.5], ..Default::default() };
/// let result = correlation_sums(&noise, &params, Control::NONE)?;
/// assert!((result.of_dimension(2)[0].sum - 0.75 * 0.75).abs() < 0.02);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
pub fn correlation_sums<'a>(
    series: impl Into<Series<'a>>,
    params: &CorrelationParams,
    control: &Control,
) -> Result<CorrelationSums> {
    sums_on(level(), series.into(), params, control)
}

fn sums_on(
    level: Level,
    series: Series<'_>,
    params: &CorrelationParams,
    control: &Control,
) -> Result<CorrelationSums> {
    let max_dimension = params.max_dimension;
    check::within("max_dimension", max_dimension, 1..=Embedding::MAX_DIMENSION)?;
    let radii = radii(series, params)?;
    let delay = delay_or_chosen(params.delay, series, max_dimension, control)?;
    let theiler = theiler_or_chosen(params.theiler, series, control)?;
    let embedding = Embedding::new(max_dimension, delay)?;
    let grid =
        Grid::new(Axis::new(embedding.steps(series)?, embedding.span())?, None, Some(theiler))?;
    let states = States::new(&grid, series.values(), &[], &embedding.lags(), Norm::Maximum);
    let ball = |&radius: &f64| states.ball(radius, control);
    let balls = radii.iter().map(ball).collect::<Result<Vec<_>>>()?;

    let pairs = Pairs { grid: &grid, states: &states, balls: &balls, delay };
    let work = |rows| dispatch!(level, simd => count_pairs(simd, &pairs, rows, control));
    let mut counts = vec![0; max_dimension * radii.len()];
    for block in in_blocks(grid.rows.len(), grid.rows.len() * radii.len(), control, work)? {
        add_counts(&mut counts, &block);
    }
    let (pairs, samples) = (grid.eligible(1) / 2, grid.rows.steps().len());
    let row = |(index, count): (usize, u64)| CorrelationSum {
        dimension: index / radii.len() + 1,
        radius: radii[index % radii.len()],
        count,
        sum: count as f64 / pairs as f64,
    };
    let sums = counts.into_iter().enumerate().map(row).collect();
    Ok(CorrelationSums { sums, radii, pairs, samples, max_dimension, delay, theiler })
}

/// The given radii once checked, or the default ones.
fn radii(series: Series<'_>, params: &CorrelationParams) -> Result<Vec<f64>> {
    let given = &params.radii;
    if given.is_empty() {
        return Ok(default_radii(Spread::of(series)?));
    }
    check::within("the number of radii", given.len(), 1..=MAX_RADII)?;
    given.iter().try_for_each(|&radius| check::positive("a radius", radius))?;
    if !given.is_sorted_by(|a, b| a < b) {
        return Err(Error::parameter("radii", format!("{given:?}"), "strictly ascending"));
    }
    Ok(given.clone())
}

fn default_radii(spread: Spread) -> Vec<f64> {
    let factor = |index: i32| (-f64::from(index) / f64::from(RADII_PER_OCTAVE)).exp2();
    let mut radii: Vec<f64> =
        (0..=OCTAVES * RADII_PER_OCTAVE).rev().map(|i| spread.bulk * factor(i)).collect();
    let step = spread.resolution;
    if spread.distinct >= FEWEST_LEVELS && step > radii[0] / 100.0 {
        // The sums of quantised data are a staircase, which follows the true curve at mid-step.
        radii
            .iter_mut()
            .for_each(|radius| *radius = ((*radius / step).floor().max(1.0) + 0.5) * step);
    }
    radii.retain(|&radius| radius > 0.0 && radius.is_finite());
    radii.dedup();
    radii
}

#[cfg(test)]
mod tests {
    use entrograph_numerics::simd::available_levels;

    use super::*;

    #[test]
    fn every_simd_level_counts_the_same_pairs() {
        let (series, params) = (entrograph_models::lehmer(1200, 1), CorrelationParams::default());
        let expected = correlation_sums(&series, &params, Control::NONE).unwrap();
        for (name, level) in available_levels() {
            let found = sums_on(level, (&series).into(), &params, Control::NONE).unwrap();
            assert_eq!(found, expected, "{name}");
        }
    }
}
