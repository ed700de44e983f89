//! Takes out of X and Y the location and the spread that the conditions predict.

mod basis;
mod determinism;
mod directions;
mod fit;
mod regression;
mod scales;
mod spline;

use entrograph_core::{Control, Error, Result, check};
use entrograph_numerics::{map_items, spread_indices};

use crate::PARALLEL_SAMPLES;
use basis::Basis;
use fit::{Fit, Model};
use regression::Regression;
use scales::Condition;
pub(crate) use scales::Ordered;

/// The fit uses at most this many samples: more would hardly improve it.
const MOST_ROWS: usize = 8192;

pub(crate) struct Residuals {
    pub(crate) columns: Vec<Vec<f64>>,
    /// Whether each condition acts on its own. Such a fit is close; one with interactions may not be.
    pub(crate) is_additive: bool,
}

/// The standardised residual of each response. The first `sources` of them form X, the rest Y.
pub(crate) fn residuals(
    responses: &[Ordered<'_>],
    sources: usize,
    conditions: &[Ordered<'_>],
    control: &Control,
) -> Result<Residuals> {
    let (len, count) = (responses[0].order.len(), conditions.len());
    check::enough_samples(len, 2 * count + 6, format_args!("a regression on {count} conditions"))?;
    let parallel = len >= PARALLEL_SAMPLES;
    let normal_scores = scales::normal_scores(len);
    let conditions =
        map_items(conditions, parallel, |condition| Condition::new(condition, &normal_scores));
    let rows = spread_indices(len, MOST_ROWS.max(8 * count));
    let fit_all = |directions: Vec<Vec<f64>>| {
        let regression = Regression::new(Basis::new(&conditions, directions, &rows), &rows);
        let fits = map_items(responses, parallel, |response| {
            Fit::on_better_scale(response, &normal_scores, &rows, &regression)
        });
        control.check().map(|()| (regression, fits))
    };
    let (mut regression, mut fits) = fit_all(Vec::new())?;
    let is_additive = !fits.iter().any(|fit| fit.has_interactions(&regression));
    if !is_additive {
        // Conditions often act through a few weighted sums, and curves along those fit more closely.
        let coefficients: Vec<_> =
            fits.iter().map(|fit| fit.coefficients(&fit.kept, &regression)).collect();
        (regression, fits) = fit_all(regression.basis.main_directions(&coefficients, &rows))?;
    }
    for group in [0..sources, sources..fits.len()] {
        let is_determined = |fit: &Fit| fit.is_determined(&rows, &regression, control);
        if !fits[group.clone()]
            .iter()
            .map(is_determined)
            .collect::<Result<Vec<_>>>()?
            .contains(&false)
        {
            return Err(Error::determined(&responses[group.start].column.label));
        }
    }
    // What is left in both X and Y passes for a link, so a group that either needs goes from both.
    let kept: Vec<bool> = (0..regression.basis.groups.len())
        .map(|group| fits.iter().any(|fit| fit.kept[group]))
        .collect();
    let models = map_items(&fits, parallel, |fit| Model::new(fit, &kept, &regression));
    if rows.len() == len {
        let columns =
            models.iter().map(|model| model.standardize(&regression.design, &rows)).collect();
        return Ok(Residuals { columns, is_additive });
    }
    let all_rows: Vec<u32> = (0..len as u32).collect();
    let parts = map_items(&all_rows.chunks(512).collect::<Vec<_>>(), parallel, |rows| -> Vec<_> {
        let design = regression.basis.evaluate(rows);
        models.iter().map(|model| model.standardize(&design, rows)).collect()
    });
    let join = |index: usize| parts.iter().flat_map(|part| &part[index]).copied().collect();
    Ok(Residuals { columns: (0..models.len()).map(join).collect(), is_additive })
}
