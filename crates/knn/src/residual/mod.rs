//! Takes out of X and Y the location and the spread that the conditions predict.

mod basis;
mod regression;
mod scales;

use entrograph_core::{Control, Error, Result, check};
use entrograph_numerics::{quantile, ranks_from_order};

use crate::points::take;
use crate::{knob, map_columns};
use basis::Basis;
use regression::{Projection, Regression, predict};
use scales::Condition;
pub(crate) use scales::Ordered;

/// The fit uses at most this many samples: more would hardly improve it.
const MOST_ROWS: usize = 8192;

/// The standardised residual of each response. The first `sources` of them form X, the rest Y.
pub(crate) fn residuals(
    responses: &[Ordered<'_>],
    sources: usize,
    conditions: &[Ordered<'_>],
    control: &Control,
) -> Result<Vec<Vec<f64>>> {
    let len = responses[0].order.len();
    let count = conditions.len();
    check::enough_samples(len, 2 * count + 6, format_args!("a regression on {count} conditions"))?;
    let normal_scores = scales::normal_scores(len);
    let conditions =
        map_columns(conditions, len, |condition| Condition::new(condition, &normal_scores));
    let rows = spread_rows(len, MOST_ROWS.max(8 * count));
    let basis = Basis::new(&conditions, &rows);
    let regression = Regression::new(&basis, &rows);
    control.check()?;

    let fits = map_columns(responses, len, |response| {
        Fit::better_scale(response, &normal_scores, &rows, &regression)
    });
    for group in [0..sources, sources..fits.len()] {
        if fits[group.clone()].iter().all(|fit| fit.is_determined) {
            return Err(Error::determined(&responses[group.start].column.label));
        }
    }
    // What is left in both X and Y passes for a link, so a group that either needs goes from both.
    let kept: Vec<bool> =
        (0..basis.groups.len()).map(|group| fits.iter().any(|fit| fit.kept[group])).collect();
    let models = map_columns(&fits, len, |fit| Model::new(fit, &kept, &regression));
    if rows.len() == len {
        return Ok(models
            .iter()
            .map(|model| model.standardize(&regression.design, &rows))
            .collect());
    }
    let all_rows: Vec<u32> = (0..len as u32).collect();
    let parts = map_columns(&all_rows.chunks(512).collect::<Vec<_>>(), len, |rows| -> Vec<_> {
        let design = basis.evaluate(rows);
        models.iter().map(|model| model.standardize(&design, rows)).collect()
    });
    Ok((0..models.len())
        .map(|index| parts.iter().flat_map(|part| &part[index]).copied().collect())
        .collect())
}

/// All rows, or one from each of `most` equal stretches. Their places vary, so that a periodic
/// series is seen at every phase.
fn spread_rows(len: usize, most: usize) -> Vec<u32> {
    let count = len.min(most);
    let row = |index: usize| {
        let (start, end) = (index * len / count, (index + 1) * len / count);
        start + entrograph_core::Seed(0).nth(index).0 as u32 as usize % (end - start)
    };
    (0..count).map(|index| row(index) as u32).collect()
}

/// The regression of one response on one scale.
struct Fit {
    /// At every sample, and at those that the fit uses.
    response: Vec<f64>,
    fitted_rows: Vec<f64>,
    projection: Projection,
    kept: Vec<bool>,
    /// The entropy of the response less that of its residual: comparable between scales.
    information: f64,
    is_determined: bool,
}

impl Fit {
    fn better_scale(
        response: &Ordered<'_>,
        normal_scores: &[f64],
        rows: &[u32],
        regression: &Regression<'_>,
    ) -> Self {
        let ranks = ranks_from_order(&response.order);
        let fit = |sorted: &[f64]| Self::new(take(sorted, &ranks), rows, regression);
        let (own, scores) = (fit(&scales::spread_values(response)), fit(normal_scores));
        if own.information + knob("BIAS", 0.0) > scores.information { own } else { scores }
    }

    fn new(response: Vec<f64>, rows: &[u32], regression: &Regression<'_>) -> Self {
        let fitted_rows = take(&response, rows);
        let projection = regression.project(&fitted_rows);
        let mut kept = regression.useful_groups(&projection, knob("M", 1.6));
        kept[0] = true;
        let residual =
            regression.residual(&fitted_rows, &regression.coefficients(&projection, &kept));
        let (before, after) = (sorted(fitted_rows.clone()), sorted(residual));
        let information = spacing_entropy(&before) - spacing_entropy(&after);
        let width = |sorted: &[f64]| quantile(sorted, 0.95) - quantile(sorted, 0.05);
        let is_determined = width(&after) < knob("DET", 3e-3) * width(&before);
        Self { response, fitted_rows, projection, kept, information, is_determined }
    }
}

/// The coefficients for a response's location and for the logarithm of its spread.
struct Model<'a> {
    response: &'a [f64],
    location: Vec<f64>,
    log_spread: Vec<f64>,
}

impl<'a> Model<'a> {
    fn new(fit: &'a Fit, kept: &[bool], regression: &Regression<'_>) -> Self {
        let location = regression.coefficients(&fit.projection, kept);
        let mut sizes: Vec<f64> =
            regression.residual(&fit.fitted_rows, &location).iter().map(|r| r.abs()).collect();
        // The offset keeps residuals near 0 from dominating the logarithm.
        let offset = knob("OFF", 0.2)
            * *sizes.clone().select_nth_unstable_by(sizes.len() / 2, f64::total_cmp).1
            + 1e-12;
        sizes.iter_mut().for_each(|size| *size = (*size + offset).ln());
        let projection = regression.project(&sizes);
        let log_spread = regression
            .coefficients(&projection, &regression.useful_groups(&projection, knob("MS", 3.0)));
        Self { response: &fit.response, location, log_spread }
    }

    fn standardize(&self, design: &ndarray::Array2<f64>, rows: &[u32]) -> Vec<f64> {
        let fits =
            predict(design, &self.location).into_iter().zip(predict(design, &self.log_spread));
        let gain = knob("GAIN", 1.3);
        let residual = |(&row, (location, log_spread)): (&u32, (f64, f64))| {
            (self.response[row as usize] - location)
                * (-gain * log_spread).clamp(-100.0, 100.0).exp()
        };
        rows.iter().zip(fits).map(residual).collect()
    }
}

fn sorted(values: Vec<f64>) -> Vec<f64> {
    take(&values, &entrograph_numerics::sort_order(&values))
}

/// Vasicek's entropy estimate from the spacings of ascending values, up to a constant.
fn spacing_entropy(sorted: &[f64]) -> f64 {
    let (last, reach) = (sorted.len() - 1, (sorted.len().isqrt() / 4).max(1));
    let spacing =
        |rank: usize| sorted[(rank + reach).min(last)] - sorted[rank.saturating_sub(reach)];
    (0..=last).map(|rank| spacing(rank).max(1e-300).ln()).sum::<f64>() / sorted.len() as f64
}
