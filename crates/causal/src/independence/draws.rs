//! How many shuffles a test draws, and when it stops.

use entrograph_surrogate::{MAX_DRAWS, MonteCarlo};

/// With the observed value, this many shuffles less one fill whole SIMD vectors.
pub(super) const ROUND: usize = 32;

/// How hard a shuffle test works. Analytic tests ignore it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Draws {
    /// The most shuffles for each null.
    pub(super) most: usize,
    /// The level against which the test may stop early.
    pub(super) level: Option<f64>,
    pub(super) is_screening: bool,
}

impl Draws {
    pub(super) const FOR_NULL_MEAN: Self = Self { most: 127, level: None, is_screening: true };

    /// For a reported p-value that must resolve `level`: exactly `shuffles` if that is given, and
    /// otherwise at least 511, unless the outcome is settled sooner.
    pub fn deciding(level: f64, shuffles: Option<usize>) -> Self {
        Self::new(level, shuffles, (4.0 / level).max(512.0), false)
    }

    /// For the search for conditions, where only the outcome at `level` matters. Keeping a needless
    /// condition costs little, so serial dependence is not guarded against.
    pub fn screening(level: f64, shuffles: Option<usize>) -> Self {
        Self::new(level, shuffles, (6.0 / level).max(64.0), true)
    }

    fn new(level: f64, shuffles: Option<usize>, wanted: f64, is_screening: bool) -> Self {
        let most = (wanted.min(MAX_DRAWS as f64) as usize).next_multiple_of(ROUND) - 1;
        Self {
            most: shuffles.unwrap_or(most),
            level: shuffles.is_none().then_some(level),
            is_screening,
        }
    }

    /// The p-value from the `null` values drawn so far, if no more are needed.
    pub(super) fn settled(self, observed: f64, null: &[f64]) -> Option<MonteCarlo> {
        let so_far = MonteCarlo::upper_tail(observed, null);
        let early = self.level.and_then(|level| {
            let stop_at = |count| MonteCarlo::stopped_early(observed, null, count);
            if self.is_screening {
                let is_clear = so_far.at_floor && 3.0 * so_far.p_value <= level;
                return stop_at((level * (self.most + 1) as f64) as usize + 1)
                    .or(is_clear.then_some(so_far));
            }
            // A p-value far above the level needs little precision. With 511 shuffles, 26 at or
            // above the observed value rule out the 5% level.
            stop_at(10)
                .filter(|test| test.p_value >= (3.0 * level).max(0.15))
                .or_else(|| stop_at(26))
        });
        early.or((null.len() == self.most).then_some(so_far))
    }
}
