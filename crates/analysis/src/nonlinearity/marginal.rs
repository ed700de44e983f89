//! Gives the series and every surrogate the same values, so that only their order can differ.
//! Each table here has one column.

use entrograph_core::{Data, MaskScope, Result, Steps};
use entrograph_numerics::{middle_ranks, normal_quantile, sort_order};

/// The normal scores of the series. Equal values share a score.
pub(super) fn normal_scores<'a>(data: &'a Data<'_>) -> Result<Data<'a>> {
    let series = data.series(0);
    // Under a mask on targets only, lags reach into the masked steps.
    let unmasked = data.mask_scope() == MaskScope::Target;
    let present = Steps::present(if unmasked { series.values().into() } else { series })?;
    let values = present.gather(series.values(), 0);
    let mut scores = vec![f64::NAN; series.len()];
    for (step, rank) in present.iter().zip(middle_ranks(&values, &sort_order(&values))) {
        scores[step] = normal_quantile((f64::from(rank) + 0.5) / values.len() as f64);
    }
    data.with_columns([(series.name(), scores)])
}

/// The ranks of a series in ascending order, and the steps that have a value.
///
/// Normal scores stretch the tails of a persistent series by chance amounts, which its correlations
/// would then follow but its binned redundancy would not. Ranks keep the two in step.
pub(super) struct Marginal {
    sorted: Vec<f64>,
    steps: Vec<usize>,
}

impl Marginal {
    pub(super) fn of(data: &Data<'_>) -> Self {
        let values = data.series(0).values().iter().copied().enumerate();
        let (steps, values): (_, Vec<f64>) = values.filter(|(_, value)| !value.is_nan()).unzip();
        let order = sort_order(&values);
        let ranks = middle_ranks(&values, &order);
        Self { sorted: order.iter().map(|&index| ranks[index as usize].into()).collect(), steps }
    }

    /// These ranks, in the rank order of a series with the same gaps.
    pub(super) fn imposed_on<'a>(&self, data: &'a Data<'_>) -> Result<Data<'a>> {
        let series = data.series(0);
        let present: Vec<f64> = self.steps.iter().map(|&step| series.values()[step]).collect();
        let mut values = vec![f64::NAN; series.len()];
        for (index, &value) in sort_order(&present).into_iter().zip(&self.sorted) {
            values[self.steps[index as usize]] = value;
        }
        data.with_columns([(series.name(), values)])
    }
}
