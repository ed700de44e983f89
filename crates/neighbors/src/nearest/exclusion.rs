use std::ops::Range;

use entrograph_core::Steps;

/// Which points may not be a point's neighbours: itself, and those within a Theiler window.
#[derive(Debug, Clone, Default)]
pub struct Exclusion {
    /// For each point, the run of points around it that is excluded. Empty without a window.
    windows: Vec<Range<u32>>,
}

impl Exclusion {
    /// Excludes the points that lie at most `window` time steps away; `steps` gives their times.
    pub fn theiler(steps: &Steps, window: usize) -> Self {
        if window == 0 {
            return Self::default();
        }
        let times: Vec<usize> = steps.iter().collect();
        let around = |&time: &usize| {
            let start = times.partition_point(|&other| other < time.saturating_sub(window));
            start as u32
                ..times.partition_point(|&other| other <= time.saturating_add(window)) as u32
        };
        Self { windows: times.iter().map(around).collect() }
    }

    /// The same exclusion among the ascending `points` alone, numbered afresh.
    pub fn among(&self, points: &[u32]) -> Self {
        let place = |bound: u32| points.partition_point(|&point| point < bound) as u32;
        let windows = points.iter().filter_map(|&point| self.windows.get(point as usize));
        Self { windows: windows.map(|window| place(window.start)..place(window.end)).collect() }
    }

    /// The indices excluded for `point`, which is one of them.
    #[inline]
    pub fn around(&self, point: usize) -> Range<usize> {
        self.windows.get(point).map_or(point..point + 1, |w| w.start as usize..w.end as usize)
    }

    /// The most points excluded for any one point, itself included.
    pub fn widest(&self) -> usize {
        self.windows.iter().map(|window| window.len()).max().unwrap_or(1)
    }

    pub(crate) fn has_window(&self) -> bool {
        !self.windows.is_empty()
    }
}
