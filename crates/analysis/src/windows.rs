//! Any analysis, repeated in sliding windows.

use std::ops::Range;

use entrograph_core::{Control, Data, Result, check};
use serde::{Deserialize, Serialize};

use crate::outcome::{Outcome, outcomes};

/// The most windows of one analysis.
pub const MAX_WINDOWS: usize = 1_000_000;

/// Where the windows lie.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WindowParams {
    /// The time steps in a window. It must be given.
    pub window: usize,
    /// The time steps from one window to the next. By default half a window.
    pub step: Option<usize>,
}

impl WindowParams {
    /// The full windows of a series of `len` steps. Each is an independent task: take
    /// [`Data::window`] of it, and wrap the result by [`Window::new`].
    ///
    /// # Errors
    /// If the window is empty or longer than the series, or the step is 0.
    pub fn ranges(&self, len: usize) -> Result<Vec<Range<usize>>> {
        check::enough_samples(
            len,
            self.window.max(1),
            format_args!("a window of {}", self.window),
        )?;
        check::within("window", self.window, 1..=len)?;
        let (step, last) = (self.step(), len - self.window);
        check::within("step", step, last / MAX_WINDOWS + 1..=len.max(step))?;
        Ok((0..=last).step_by(step).map(|start| start..start + self.window).collect())
    }

    /// The number of [`ranges`](Self::ranges), if the parameters are valid.
    pub fn count(&self, len: usize) -> usize {
        len.saturating_sub(self.window) / self.step().max(1) + 1
    }

    fn step(&self) -> usize {
        self.step.unwrap_or(self.window.div_ceil(2))
    }
}

/// What an analysis found in one window.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Window<T> {
    /// The first time step, counted from 0.
    pub start: usize,
    /// One past the last time step.
    pub end: usize,
    /// The result, or why there is none.
    pub result: Outcome<T>,
}

impl<T> Window<T> {
    /// The window `range` with its result. Only an error that is not local to it is passed on.
    pub fn new(range: Range<usize>, result: Result<T>) -> Result<Self> {
        Ok(Self { start: range.start, end: range.end, result: Outcome::of(result)? })
    }

    /// The time step in the middle, or the earlier of the two.
    pub fn center(&self) -> usize {
        self.start.midpoint(self.end.saturating_sub(1))
    }
}

/// Runs `analysis` on each window of the data, in parallel.
///
/// The analysis sees only its window, so tolerances, bins and thresholds are found anew in each.
/// Gaps, masks and trials are kept.
///
/// # Errors
/// As [`WindowParams::ranges`]; if no window has enough samples; and any error of the analysis
/// that is not local to a window, such as a bad parameter.
///
/// ```
/// use entrograph_analysis::{WindowParams, sliding_windows};
/// use entrograph_core::{Control, Data, Seed};
/// use entrograph_information::permutation_entropy;
///
/// let data = Data::new([("x", entrograph_models::white_noise(1000, Seed(1)))])?;
/// let params = WindowParams { window: 400, step: Some(200) };
/// let windows = sliding_windows(&data, &params, Control::NONE, |part, _| {
///     permutation_entropy(part.series(0), &Default::default())
/// })?;
/// assert_eq!(windows.iter().map(|window| window.start).collect::<Vec<_>>(), [0, 200, 400, 600]);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
pub fn sliding_windows<T: Send>(
    data: &Data<'_>,
    params: &WindowParams,
    control: &Control,
    analysis: impl Fn(&Data<'_>, &Control) -> Result<T> + Sync + Send,
) -> Result<Vec<Window<T>>> {
    let ranges = params.ranges(data.len())?;
    let results =
        outcomes(ranges.len(), params.window * data.names().len(), control, |index, control| {
            analysis(&data.window(ranges[index].clone()), control)
        })?;
    let window =
        |(range, result): (Range<usize>, _)| Window { start: range.start, end: range.end, result };
    Ok(ranges.into_iter().zip(results).map(window).collect())
}
