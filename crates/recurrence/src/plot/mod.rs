//! A recurrence matrix that is defined but not stored: its rows are made when they are needed.

mod density;
mod matrix;
mod rate;
mod source;

use entrograph_core::{Control, Embedding, Result, Series, Steps, check};
use serde::{Deserialize, Serialize};

pub use density::{DEFAULT_DENSITY_CELLS, RecurrenceDensity};
pub use matrix::{MAX_MATRIX_CELLS, RecurrenceMatrix};

use crate::axis::Axis;
use crate::grid::Grid;
use crate::params::ThresholdRule;
use crate::states::{Ball, States};
use crate::{Norm, RecurrenceKind, RecurrenceParams};
use source::Source;

/// The parameters of a recurrence matrix, as resolved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecurrenceSettings {
    /// The number of usable states; in cross recurrence, those of the first series.
    pub samples: usize,
    /// Coordinates per delay vector.
    pub dimension: usize,
    /// Time steps between coordinates.
    pub delay: usize,
    /// What makes two states recurrent.
    pub kind: RecurrenceKind,
    /// How distances are measured.
    pub norm: Norm,
    /// The largest distance of recurrent states; 0 for symbols. In joint recurrence, that of the
    /// first series.
    pub threshold: f64,
    /// In joint recurrence, the threshold of each series.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub thresholds: Vec<f64>,
    /// Pairs at most this many steps apart are left out. `None` if every pair counts.
    pub theiler: Option<usize>,
}

/// A recurrence matrix with its threshold settled, held in memory proportional to the length.
///
/// ```text
/// R[i][j] = 1 if distance(X[i], X[j]) <= threshold, else 0        (equation 44)
/// ```
///
/// Build one to take several results from the same matrix. A state that touches a gap, a masked
/// step or a trial boundary is left out.
///
/// # Errors
/// Every constructor fails if a parameter is out of range, a value is infinite, or no two states
/// are usable outside the Theiler window.
///
/// ```
/// use entrograph_core::Control;
/// use entrograph_recurrence::{RecurrenceParams, RecurrencePlot};
///
/// let wave: Vec<f64> = (0..2002).map(|step| (0.1 * f64::from(step)).sin()).collect();
/// let plot = RecurrencePlot::new(&wave, &RecurrenceParams::default(), Control::NONE)?;
/// assert!(plot.rqa(Control::NONE)?.determinism > Some(0.9));
/// assert_eq!(plot.density(500, Control::NONE)?.steps_per_cell, 4);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct RecurrencePlot {
    pub(crate) grid: Grid,
    /// States recur if they do so in every layer. There is one per series of a joint plot.
    pub(crate) layers: Vec<(States, Ball)>,
    pub(crate) params: RecurrenceParams,
    pub(crate) settings: RecurrenceSettings,
}

impl RecurrencePlot {
    /// The recurrences of one series.
    pub fn new<'a>(
        series: impl Into<Series<'a>>,
        params: &RecurrenceParams,
        control: &Control,
    ) -> Result<Self> {
        Self::lagged(&[(series.into(), 0)], params, control)
    }

    /// Where the states of `x`, in the rows, come near those of `y`, in the columns.
    ///
    /// The series may differ in length. Their values are compared as they are, so they should
    /// share a scale; `r` and `bins` refer to both together.
    pub fn cross<'a>(
        x: impl Into<Series<'a>>,
        y: impl Into<Series<'a>>,
        params: &RecurrenceParams,
        control: &Control,
    ) -> Result<Self> {
        Self::across([x.into(), y.into()], params, control)
    }

    /// Where all of several equally long series recur at once. `r`, `rate` and `bins` apply to
    /// each series on its own.
    pub fn joint(
        series: &[Series<'_>],
        params: &RecurrenceParams,
        control: &Control,
    ) -> Result<Self> {
        check::within("the number of series", series.len(), 1..=Embedding::MAX_DIMENSION)?;
        let unlagged: Vec<_> = series.iter().map(|&one| (one, 0)).collect();
        Self::lagged(&unlagged, params, control)
    }

    /// The parameters as resolved.
    pub fn settings(&self) -> &RecurrenceSettings {
        &self.settings
    }

    /// The joint plot of series that are each taken some steps earlier.
    pub(crate) fn lagged(
        series: &[(Series<'_>, usize)],
        params: &RecurrenceParams,
        control: &Control,
    ) -> Result<Self> {
        let rule = params.threshold_rule()?;
        let embedding = Embedding::new(params.dimension, params.delay)?;
        let grid = Grid::new(common_axis(series, embedding)?, None, params.window(false)?)?;
        let layer = |&(one, lag): &(Series<'_>, usize)| {
            layer(&grid, &Source::new(&[one], lag, params)?, rule, control)
        };
        let layers = series.iter().map(layer).collect::<Result<_>>()?;
        Ok(Self::assemble(grid, layers, params))
    }

    fn across(
        series: [Series<'_>; 2],
        params: &RecurrenceParams,
        control: &Control,
    ) -> Result<Self> {
        let rule = params.threshold_rule()?;
        let embedding = Embedding::new(params.dimension, params.delay)?;
        let [rows, columns] = series.map(|one| common_axis(&[(one, 0)], embedding));
        let grid = Grid::new(rows?, Some(columns?), params.window(true)?)?;
        let layer = layer(&grid, &Source::new(&series, 0, params)?, rule, control)?;
        Ok(Self::assemble(grid, vec![layer], params))
    }

    fn assemble(grid: Grid, layers: Vec<(States, Ball)>, params: &RecurrenceParams) -> Self {
        let thresholds: Vec<f64> = layers.iter().map(|(_, ball)| ball.radius).collect();
        let settings = RecurrenceSettings {
            samples: grid.rows.steps().len(),
            dimension: params.dimension,
            delay: params.delay,
            kind: params.kind,
            norm: params.norm,
            threshold: thresholds[0],
            thresholds: if layers.len() > 1 { thresholds } else { Vec::new() },
            theiler: grid.theiler,
        };
        Self { grid, layers, params: params.clone(), settings }
    }

    /// Clears the bits of the columns that do not recur with `row`. `bits` begins at word
    /// `first_word` of the columns.
    #[inline(always)]
    pub(crate) fn keep_recurrent(
        &self,
        row: usize,
        first_word: usize,
        bits: &mut [u64],
        scratch: &mut Vec<u64>,
    ) {
        for (states, ball) in &self.layers {
            states.keep_near(ball, row, first_word, bits, scratch);
        }
    }

    /// Sets `bits` to the recurrences of `row`, those in the Theiler window included.
    #[inline(always)]
    fn whole_row(&self, row: usize, bits: &mut Vec<u64>, scratch: &mut Vec<u64>) {
        bits.clear();
        bits.extend_from_slice(self.grid.columns().occupied());
        self.keep_recurrent(row, 0, bits, scratch);
    }
}

/// The steps at which the vector of every series is whole, each at its own lag.
fn common_axis(series: &[(Series<'_>, usize)], embedding: Embedding) -> Result<Axis> {
    let shifted = |lag: usize| embedding.lags().iter().map(|own| own + lag).collect();
    let lags: Vec<Vec<usize>> = series.iter().map(|&(_, lag)| shifted(lag)).collect();
    let terms: Vec<_> = series.iter().zip(&lags).map(|(one, lags)| (one.0, &lags[..])).collect();
    Axis::new(Steps::usable(&terms, 0)?, lags.iter().map(|lags| lags[0]).fold(0, usize::max))
}

fn layer(
    grid: &Grid,
    source: &Source<'_>,
    rule: ThresholdRule,
    control: &Control,
) -> Result<(States, Ball)> {
    control.check()?;
    let states = source.states(grid);
    control.check()?;
    let threshold = match rule {
        ThresholdRule::Absolute(threshold) => threshold.abs(),
        ThresholdRule::Deviations(r) => (r.abs() * source.deviation()?).min(f64::MAX),
        ThresholdRule::Rate(rate) => rate::threshold_for(rate, grid, &states, control)?,
    };
    let ball = states.ball(threshold, control)?;
    Ok((states, ball))
}
