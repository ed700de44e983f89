//! Whether times lie on an even grid.

use super::DAY;

/// How far from its grid point a time may lie, in steps, unless rounding explains more.
const TOLERANCE: f64 = 0.05;

/// Beyond this many absent steps per row, the times are scattered rather than gappy.
const SPARSEST: f64 = 100.0;

/// An even grid that holds given times.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Grid {
    pub start: f64,
    pub step: f64,
    pub len: usize,
}

/// The median distance between ascending stamps, judged from a sample of them.
pub(crate) fn typical_step(stamps: &[f64]) -> Option<f64> {
    let stride = (stamps.len() / 10_000) | 1;
    let mut steps: Vec<_> = distances(stamps).step_by(stride).filter(|&d| d > 0.0).collect();
    let middle = steps.len().checked_sub(1)? / 2;
    Some(*steps.select_nth_unstable_by(middle, f64::total_cmp).1)
}

fn distances(stamps: &[f64]) -> impl Iterator<Item = f64> + Clone {
    stamps.windows(2).map(|pair| pair[1] - pair[0])
}

/// Rounds a number that is not negative; `round` is a slow library call on some processors.
fn nearest(value: f64) -> usize {
    (value + 0.5) as i64 as usize
}

impl Grid {
    /// The grid of two or more ascending stamps. `exact` is for whole months and rows.
    pub(crate) fn fit(stamps: &[f64], exact: bool) -> Option<Self> {
        let &[start, second, ..] = stamps else { return None };
        let plain = Self { start, step: second - start, len: stamps.len() };
        if plain.step.fract() == 0.0 && plain.is(stamps) {
            return Some(plain);
        }
        Self::with_step_near(stamps, typical_step(stamps)?, exact).or_else(|| {
            // Most distances span gaps; the shortest is the step if it is common enough.
            let shortest = distances(stamps).fold(f64::INFINITY, f64::min);
            let count = distances(stamps).filter(|&d| d < 1.1 * shortest).count();
            let is_common = 4 * count >= stamps.len() - 1;
            is_common.then(|| Self::with_step_near(stamps, shortest, exact))?
        })
    }

    pub(crate) fn with_step_near(stamps: &[f64], guess: f64, exact: bool) -> Option<Self> {
        let (start, span) = (*stamps.first()?, stamps.last()? - stamps.first()?);
        if stamps.len() == 1 {
            return Some(Self { start, step: guess, len: 1 });
        }
        if !(span / guess).is_finite() || span / guess > SPARSEST * stamps.len() as f64 + 1e5 {
            return None;
        }
        let grid = |steps: usize| Self { start, step: span / steps as f64, len: steps + 1 };
        let plain = Self { step: guess, ..grid(nearest(span / guess)) };
        if plain.holds(stamps, 1e-7) || exact {
            return plain.holds(stamps, 1e-7).then_some(plain);
        }
        // Local days that are written in UTC shift by an hour in summer.
        if guess % DAY == 0.0 && plain.holds(stamps, 3600.0 / guess) {
            return Some(plain);
        }
        // Rounded times give a rough guess. The mean single step counts long gaps correctly.
        let single = distances(stamps).filter(|d| (0.5 * guess..1.5 * guess).contains(d));
        let (sum, count) = single.fold((0.0, 0.0), |(sum, count), d| (sum + d, count + 1.0));
        let step = if count > 0.0 { sum / count } else { guess };
        let fitted = grid(distances(stamps).map(|d| nearest(d / step)).sum());
        let is_even = fitted.holds(stamps, TOLERANCE)
            || fitted.holds(stamps, 1.001 * last_digit(stamps, fitted.step) / fitted.step);
        is_even.then_some(fitted)
    }

    /// Whether the stamps are exactly the grid's points.
    pub(crate) fn is(&self, stamps: &[f64]) -> bool {
        stamps.iter().enumerate().all(|(slot, &stamp)| stamp == self.stamp(slot))
    }

    /// Whether each stamp has a grid point of its own within `tolerance` steps.
    fn holds(&self, stamps: &[f64], tolerance: f64) -> bool {
        let mut free = 0;
        stamps.iter().all(|&stamp| {
            let (slot, earliest) = (self.slot(stamp), free);
            free = slot.saturating_add(1);
            slot >= earliest && (stamp - self.stamp(slot)).abs() <= tolerance * self.step
        })
    }

    pub(crate) fn slot(&self, stamp: f64) -> usize {
        nearest((stamp - self.start) / self.step)
    }

    pub(crate) fn stamp(&self, slot: usize) -> f64 {
        // Signed integers convert in one instruction.
        self.start + slot as i64 as f64 * self.step
    }
}

/// The decimal place to which the stamps were rounded, if it is coarse but well below the step:
/// 256 Hz written in milliseconds is even. Otherwise 0.
fn last_digit(stamps: &[f64], step: f64) -> f64 {
    let place = 10f64.powf((step / 3.0).log10().floor());
    let is_rounded = |stamp: &f64| (stamp / place - (stamp / place).round()).abs() < 1e-3;
    if stamps.iter().all(is_rounded) { place } else { 0.0 }
}
