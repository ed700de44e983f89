use entrograph_core::{Control, Error, Result, Series, Steps, Value, check};
use entrograph_numerics::{minimize, quantile, sorted};
use serde::{Deserialize, Serialize};

use super::q_gaussian::{MIN_EXPONENT, Shape};
use super::{MIN_SAMPLES, q_or_reason};

const MAX_SCALES: usize = 10_000;
/// The sharpest peak tried, in median deviations: q is then about 2.7. Repeated values make the
/// likelihood grow without bound, so the search needs an end.
const MAX_CURVATURE: f64 = 1e3;

/// Parameters of [`stationary_q`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StationaryQParams {
    /// The time scales, in steps; 0 takes the values themselves. The default is 1, 2, 4, ... up
    /// to a sixteenth of the length.
    pub scales: Vec<usize>,
}

/// A q-Gaussian fitted to the increments over one time scale.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StationaryQ {
    /// The time scale, in steps.
    pub scale: usize,
    /// q: 1 for a Gaussian, more for heavier tails, less for a bounded density.
    #[serde(flatten)]
    pub value: Value,
    /// The width of the q-Gaussian, in the units of the data.
    pub width: Option<f64>,
    /// The quality of the fit: the largest difference between the fitted and the observed
    /// distribution function. Chance gives less than about 1 / sqrt(samples) on independent values.
    pub ks_distance: Option<f64>,
    /// The number of increments.
    pub samples: usize,
}

/// The stationary q against time scale: one row per scale.
///
/// ```text
/// d(t) = x(t) - x(t - scale)
/// p(d) is proportional to (1 + (q - 1) ((d - median) / width)^2)^(-1 / (q - 1))
/// ```
///
/// q and the width maximise the likelihood, so there are no bins to choose. Student's t with n
/// degrees of freedom gives q = (n + 3) / (n + 1).
///
/// ```
/// use entrograph_core::{Control, Seed};
/// use entrograph_information::{StationaryQParams, stationary_q};
///
/// let values = entrograph_models::student_t_noise(20_000, 3.0, Seed(1))?;
/// let rows = stationary_q(&values, &StationaryQParams { scales: vec![0] }, Control::NONE)?;
/// assert!((rows[0].value.require()? - 1.5).abs() < 0.03);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If a scale is above 10^6, or fewer than 30 steps are usable.
pub fn stationary_q<'a>(
    series: impl Into<Series<'a>>,
    params: &StationaryQParams,
    control: &Control,
) -> Result<Vec<StationaryQ>> {
    scan(series.into(), &params.scales, control)
}

fn scan(series: Series<'_>, scales: &[usize], control: &Control) -> Result<Vec<StationaryQ>> {
    check::within("the number of scales", scales.len(), 0..=MAX_SCALES)?;
    check::enough_samples(Steps::present(series)?.len(), MIN_SAMPLES, "the stationary q")?;
    let longest = (series.len() / 16).min(check::MAX_LAG);
    let doubling: Vec<usize> = (0..=longest.ilog2()).map(|power| 1 << power).collect();
    let scales = if scales.is_empty() { &doubling } else { scales };
    control.add_work(scales.len());
    let row =
        |&scale| at_scale(series, scale, control).and_then(|row| control.advance(1).map(|()| row));
    scales.iter().map(row).collect()
}

pub(super) fn at_scale(series: Series<'_>, scale: usize, control: &Control) -> Result<StationaryQ> {
    check::within("scale", scale, 0..=check::MAX_LAG)?;
    let steps = Steps::usable(&[(series, &[0, scale])], 0)?;
    // Quarters keep differences of differences finite.
    let quarter = |step: usize| series.values()[step] / 4.0;
    let increment = |step| quarter(step) - if scale == 0 { 0.0 } else { quarter(step - scale) };
    let (value, fit) =
        q_or_reason(fit(steps.iter().map(increment).collect(), control), |fit| Ok(fit.q))?;
    Ok(StationaryQ {
        scale,
        value,
        width: fit.map(|fit| 4.0 * fit.width).filter(|width| width.is_finite()),
        ks_distance: fit.map(|fit| fit.ks_distance),
        samples: steps.len(),
    })
}

#[derive(Clone, Copy)]
struct Fit {
    q: f64,
    width: f64,
    ks_distance: f64,
}

fn fit(values: Vec<f64>, control: &Control) -> Result<Fit> {
    check::enough_samples(values.len(), MIN_SAMPLES, "a q-Gaussian fit")?;
    let (scores, spread) = sorted_scores(&values)?;
    let reach = scores[0].abs().max(scores[scores.len() - 1].abs()).powi(2);
    // The search runs over ln(1 + curvature * reach), which keeps every value within the support.
    let shape_at = |stretch: f64| Shape::likeliest(stretch.exp_m1() / reach, &scores);
    let sharpest = (MAX_CURVATURE * reach).ln_1p();
    let cost = |stretch| control.check().map_or(f64::INFINITY, |()| shape_at(stretch).1);
    let (stretch, _) = minimize(-15.0..sharpest, cost);
    control.check()?;
    let (shape, _) = shape_at(stretch);
    if stretch > sharpest - 1e-3 {
        return Err(no_fit("too sharply peaked"));
    }
    if shape.exponent < 1.001 * MIN_EXPONENT {
        return Err(no_fit("too flat, or has more than one peak"));
    }
    Ok(Fit {
        q: 1.0 + shape.curvature.signum() / shape.exponent,
        width: spread / (shape.curvature.abs() * shape.exponent).sqrt(),
        ks_distance: shape.ks_distance(&scores),
    })
}

/// The values in ascending order, from their median and in median deviations; and that unit.
fn sorted_scores(values: &[f64]) -> Result<(Vec<f64>, f64)> {
    let values = sorted(values);
    let median = quantile(&values, 0.5);
    let mut deviations: Vec<f64> = values.iter().map(|value| (value - median).abs()).collect();
    let spread = *deviations.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1;
    if spread == 0.0 {
        return Err(no_fit("more than half one repeated value"));
    }
    Ok((
        values.iter().map(|value| ((value - median) / spread).clamp(-1e100, 1e100)).collect(),
        spread,
    ))
}

fn no_fit(problem: &str) -> Error {
    Error::Undefined(format!("no q-Gaussian fits: the distribution is {problem}"))
}
