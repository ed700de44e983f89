use std::borrow::Cow;

use entrograph_core::{Data, Result, Series, Steps, check};

/// The means of consecutive blocks of `scale` steps, as a one-column table.
///
/// Blocks start `offset` steps into each trial, and trials stay apart. A block that touches a
/// gap or a masked step becomes a gap.
pub fn coarse_grain(series: Series<'_>, scale: usize, offset: usize) -> Result<Data<'static>> {
    check::within("scale", scale, 1..=check::MAX_LAG)?;
    let (present, mut usable) = (Steps::present(series)?, Cow::from(series.values()));
    if present.len() < series.len() {
        usable = vec![f64::NAN; series.len()].into();
        for run in present.runs() {
            usable.to_mut()[run.clone()].copy_from_slice(&series.values()[run.clone()]);
        }
    }
    let block_mean = |block: &[f64]| match block.iter().sum::<f64>() {
        sum if sum.is_infinite() => block.iter().map(|value| value / scale as f64).sum(),
        sum => sum / scale as f64,
    };
    let trials = series.trial_ranges();
    let (mut means, mut labels) = (Vec::new(), Vec::new());
    for (label, trial) in trials.iter().enumerate() {
        let blocks = usable[trial.clone()].get(offset..).unwrap_or_default().chunks_exact(scale);
        means.extend(blocks.map(block_mean));
        if trials.len() > 1 {
            labels.resize(means.len(), label as u32);
        }
    }
    let data = Data::new([(series.name(), means)])?;
    if trials.len() > 1 { data.with_trials(labels) } else { Ok(data) }
}
