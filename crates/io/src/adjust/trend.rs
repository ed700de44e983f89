//! The least-squares line through values with gaps, in one pass.

use std::ops::Range;

use entrograph_numerics::simd;
use fearless_simd::dispatch;

use super::take_away;

/// Independent partial sums: they vectorise, and their order is the same on every processor.
const LANES: usize = 8;

/// The line is `level + slope * (step - center)`, with steps counted within the trial.
#[derive(Default)]
pub(super) struct Line {
    center: f64,
    level: f64,
    slope: f64,
}

pub(super) fn fit(values: &[f64], trials: &[Range<usize>]) -> Vec<Line> {
    trials.iter().map(|trial| line_through(&values[trial.clone()]).unwrap_or_default()).collect()
}

/// Takes each trial's line from its values, and says whether those stay finite.
pub(super) fn subtract(lines: &[Line], trials: &[Range<usize>], values: &mut [f64]) -> bool {
    // Within a block a step fits 32 bits, which every vector unit can convert.
    const BLOCK: usize = 1 << 20;
    let mut is_finite = true;
    for (Line { center, level, slope }, trial) in lines.iter().zip(trials) {
        for (index, block) in values[trial.clone()].chunks_mut(BLOCK).enumerate() {
            let start = (index * BLOCK) as f64 - center;
            let at = |step: usize| level + slope * (start + f64::from(step as i32));
            let steps = block.iter_mut().enumerate();
            is_finite &= dispatch!(simd::level(), _ => {
                steps.fold(true, |all, (step, value)| all & take_away(value, at(step)))
            });
        }
    }
    is_finite
}

/// Steps are measured from the middle of those in use and values from the first, so that the sums
/// do not cancel.
fn line_through(values: &[f64]) -> Option<Line> {
    let first = values.iter().position(|value| !value.is_nan())?;
    let last = values.iter().rposition(|value| !value.is_nan())?;
    let (origin, half) = (values[first], (last - first) as f64 / 2.0);
    let sums = dispatch!(simd::level(), _ => lane_sums(&values[first..=last], -half, origin));
    let [count, t, y, tt, ty] = sums.map(|lanes| lanes.iter().sum::<f64>());
    let slope = if last > first { (ty - t * (y / count)) / (tt - t * t / count) } else { 0.0 };
    Some(Line { center: first as f64 + half + t / count, level: origin + y / count, slope })
}

/// The sums of 1, t, y, t t and t y over the values that are no gaps.
#[inline(always)]
fn lane_sums(values: &[f64], start: f64, origin: f64) -> [[f64; LANES]; 5] {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let padded = [std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(f64::NAN))];
    let mut steps: [f64; LANES] = std::array::from_fn(|lane| start + lane as f64);
    let mut sums = [[0.0; LANES]; 5];
    for chunks in [chunks, &padded] {
        for chunk in chunks {
            for lane in 0..LANES {
                let unless_gap = |term: f64| if chunk[lane].is_nan() { 0.0 } else { term };
                let (t, y) = (unless_gap(steps[lane]), unless_gap(chunk[lane] - origin));
                for (sum, term) in sums.iter_mut().zip([unless_gap(1.0), t, y, t * t, t * y]) {
                    sum[lane] += term;
                }
                steps[lane] += LANES as f64;
            }
        }
    }
    sums
}
