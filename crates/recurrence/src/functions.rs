//! The common uses of a [`RecurrencePlot`], each in one call.

use entrograph_core::{Control, Result, Series};

use crate::{RecurrenceDensity, RecurrenceMatrix, RecurrenceParams, RecurrencePlot, Rqa};

/// Recurrence quantification: the recurrence rate and the line measures listed under [`Rqa`].
///
/// By default the main diagonal counts nowhere, and the threshold gives a recurrence rate of 5%.
/// Memory grows in proportion to the length, and time with its square.
///
/// # Errors
/// If a parameter is out of range, a value is infinite, or no two states are usable.
///
/// ```
/// use entrograph_core::Control;
/// use entrograph_recurrence::{RecurrenceParams, rqa};
///
/// let params = RecurrenceParams { dimension: 1, threshold: Some(0.5), ..Default::default() };
/// let result = rqa(&[1.0, 2.0, 3.0, 1.0, 2.0, 3.0], &params, Control::NONE)?;
/// assert_eq!(result.recurrence_rate, 6.0 / 30.0);
/// assert_eq!((result.determinism, result.longest_diagonal), (Some(1.0), 3));
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "RQA")]
pub fn rqa<'a>(
    series: impl Into<Series<'a>>,
    params: &RecurrenceParams,
    control: &Control,
) -> Result<Rqa> {
    RecurrencePlot::new(series, params, control)?.rqa(control)
}

/// [`rqa`] of the [cross recurrences](RecurrencePlot::cross) of two series.
#[doc(alias = "CRQA")]
pub fn cross_rqa<'a>(
    x: impl Into<Series<'a>>,
    y: impl Into<Series<'a>>,
    params: &RecurrenceParams,
    control: &Control,
) -> Result<Rqa> {
    RecurrencePlot::cross(x, y, params, control)?.rqa(control)
}

/// [`rqa`] of the [joint recurrences](RecurrencePlot::joint) of two series.
#[doc(alias = "JRQA")]
pub fn joint_rqa<'a>(
    x: impl Into<Series<'a>>,
    y: impl Into<Series<'a>>,
    params: &RecurrenceParams,
    control: &Control,
) -> Result<Rqa> {
    RecurrencePlot::joint(&[x.into(), y.into()], params, control)?.rqa(control)
}

/// The whole recurrence matrix of a series; see [`RecurrencePlot::matrix`].
pub fn recurrence_matrix<'a>(
    series: impl Into<Series<'a>>,
    params: &RecurrenceParams,
    control: &Control,
) -> Result<RecurrenceMatrix> {
    RecurrencePlot::new(series, params, control)?.matrix(control)
}

/// The recurrence matrix of a series at the size of a picture; see [`RecurrencePlot::density`].
pub fn recurrence_density<'a>(
    series: impl Into<Series<'a>>,
    params: &RecurrenceParams,
    cells: usize,
    control: &Control,
) -> Result<RecurrenceDensity> {
    RecurrencePlot::new(series, params, control)?.density(cells, control)
}
