//! The correlation dimension D2 and the entropy H2.

use std::ops::{Range, RangeInclusive};

use entrograph_core::{Control, Embedding, Error, Result, Series, Unit, Value, check};
use entrograph_numerics::{Line, mean};
use serde::{Deserialize, Serialize};

use super::entropy::Fall;
use super::scaling::scaling_range;
use super::{CorrelationParams, CorrelationSum, CorrelationSums, correlation_sums};

/// The slope of noise grows by up to 1 with each dimension; that of an attractor stops growing.
const LARGEST_GROWTH: f64 = 0.2;

/// The fit of one embedding dimension over the scaling range.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DimensionFit {
    /// The embedding dimension m.
    pub dimension: usize,
    /// The slope of ln C_m over ln r.
    pub slope: f64,
    /// The fitted ln C_m at r = 1.
    pub intercept: f64,
    /// The mean of log(C_(m-1) / C_m) per unit of time, with C_0 = 1.
    pub entropy_rate: f64,
}

/// D2 and H2, with the scaling range and the sums that they come from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CorrelationDimension {
    /// The correlation dimension D2.
    #[serde(flatten)]
    pub value: Value,
    /// The entropy H2, in `unit` per unit of time. It is `None` when D2 is undefined.
    #[doc(alias = "H2", alias = "K2")]
    pub entropy_rate: Option<f64>,
    /// The smallest embedding dimension in the average that gives H2.
    pub entropy_min_dimension: Option<usize>,
    /// The largest one.
    pub entropy_max_dimension: Option<usize>,
    /// The unit of information.
    pub unit: Unit,
    /// The smallest radius of the scaling range, if there is one.
    pub min_radius: Option<f64>,
    /// The largest radius of the scaling range, if there is one.
    pub max_radius: Option<f64>,
    /// The smallest embedding dimension in the average that gives D2.
    pub min_dimension: usize,
    /// The time between samples.
    pub sampling_interval: f64,
    /// The fit of every embedding dimension over the scaling range.
    pub fits: Vec<DimensionFit>,
    /// The correlation sums.
    #[serde(flatten)]
    pub sums: CorrelationSums,
}

/// The correlation dimension D2 and the second-order Rényi entropy rate H2.
///
/// ```text
/// C_m(r) ~ r^D2 exp(-m delay dt H2)        (equation 46)
/// ```
///
/// D2 is the slope of ln C over ln r in the scaling range, and H2 the fall of ln C from one
/// dimension to the next. Both are averaged from `min_dimension` to `max_dimension`. Unless
/// `min_dimension` is given, the dimensions for H2 are doubled, at most twice, while it falls.
///
/// # Errors
/// As for [`correlation_sums`]. The value is undefined if there is no scaling range, or if the
/// slope keeps growing with the dimension, as it does for noise.
///
/// ```
/// use entrograph_core::{Control, Seed};
/// use entrograph_recurrence::{CorrelationParams, correlation_dimension};
///
/// let [x, _] = entrograph_models::henon(5000, Seed(0));
/// let result = correlation_dimension(&x, &CorrelationParams::default(), Control::NONE)?;
/// assert!((result.value.require()? - 1.2).abs() < 0.05);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "D2", alias = "H2", alias = "Grassberger-Procaccia")]
pub fn correlation_dimension<'a>(
    series: impl Into<Series<'a>>,
    params: &CorrelationParams,
    control: &Control,
) -> Result<CorrelationDimension> {
    estimate(series.into(), params, control)
}

/// Checks the parameters of the fit, and gives the dimensions to average over.
fn checked_dimensions(params: &CorrelationParams) -> Result<RangeInclusive<usize>> {
    check::within("max_dimension", params.max_dimension, 1..=Embedding::MAX_DIMENSION)?;
    let min_dimension = params.min_dimension.unwrap_or(params.max_dimension / 2 + 1);
    check::within("min_dimension", min_dimension, 1..=params.max_dimension)?;
    crate::limits::check_sampling_interval(params.sampling_interval)?;
    params.min_radius.map_or(Ok(()), |radius| check::non_negative("min_radius", radius))?;
    params.max_radius.map_or(Ok(()), |radius| check::positive("max_radius", radius))?;
    if let (Some(min), Some(max)) = (params.min_radius, params.max_radius) {
        check::within("min_radius", min, 0.0..=max)?;
    }
    Ok(min_dimension..=params.max_dimension)
}

fn estimate(
    series: Series<'_>,
    params: &CorrelationParams,
    control: &Control,
) -> Result<CorrelationDimension> {
    let dimensions = checked_dimensions(params)?;
    let sums = correlation_sums(series, params, control)?;
    let range = scaling_range(&sums, &dimensions, [params.min_radius, params.max_radius]);
    let fits = range.as_ref().map_or(Vec::new(), |range| fit_all(&sums, range, params));
    let averaged = fits.get(dimensions.start() - 1..).unwrap_or_default();
    let value = Value::or_reason(range.clone().and_then(|_| settled_slope(averaged)))?;
    let mut fall = None;
    if let (Ok(radii), Some(_)) = (&range, value.get()) {
        fall = Fall::of(&sums, radii.clone(), [*dimensions.start(), *dimensions.end()], 1);
        if let (Some(first), None) = (fall, params.min_dimension) {
            fall = Some(first.levelled(series, &sums, radii.clone(), control)?);
        }
    }
    let time = sums.delay as f64 * params.sampling_interval;
    Ok(CorrelationDimension {
        entropy_rate: fall.map(|fall| params.unit.convert(fall.nats) / time),
        entropy_min_dimension: fall.map(|fall| fall.min_dimension),
        entropy_max_dimension: fall.map(|fall| fall.max_dimension),
        value,
        unit: params.unit,
        min_radius: range.as_ref().ok().map(|range| sums.radii[range.start]),
        max_radius: range.as_ref().ok().map(|range| sums.radii[range.end - 1]),
        min_dimension: *dimensions.start(),
        sampling_interval: params.sampling_interval,
        fits,
        sums,
    })
}

fn fit_all(
    sums: &CorrelationSums,
    range: &Range<usize>,
    params: &CorrelationParams,
) -> Vec<DimensionFit> {
    let logs = |dimension: usize, of: fn(&CorrelationSum) -> f64| -> Vec<f64> {
        sums.of_dimension(dimension)[range.clone()].iter().map(|row| of(row).ln()).collect()
    };
    let log_radii = logs(1, |row| row.radius);
    let time = sums.delay as f64 * params.sampling_interval;
    let mut level_before = 0.0;
    let fit = |dimension: usize| {
        let log_sums = logs(dimension, |row| row.sum);
        let level = mean(&log_sums);
        let fall = std::mem::replace(&mut level_before, level) - level;
        let line = Line::fit(&log_radii, &log_sums);
        let (slope, intercept) = line.map_or((0.0, level), |line| (line.slope, line.intercept));
        DimensionFit { dimension, slope, intercept, entropy_rate: params.unit.convert(fall) / time }
    };
    (1..=sums.max_dimension).map(fit).collect()
}

/// The mean slope, unless it is still growing with the dimension.
fn settled_slope(fits: &[DimensionFit]) -> Result<f64> {
    let (dimensions, slopes): (Vec<f64>, Vec<f64>) =
        fits.iter().map(|fit| (fit.dimension as f64, fit.slope)).unzip();
    match Line::fit(&dimensions, &slopes) {
        Some(growth) if growth.slope > LARGEST_GROWTH => Err(Error::Undefined(format!(
            "the slope grows by {:.2} with each embedding dimension and does not settle: the \
             series looks like noise, or needs a larger max_dimension",
            growth.slope
        ))),
        _ => Ok(mean(&slopes)),
    }
}
