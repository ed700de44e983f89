use entrograph_core::{Control, Error, Result, Series};
use entrograph_numerics::Moments;
use serde::{Deserialize, Serialize};

use crate::read::load;
use crate::{ReadParams, Source, Table};

/// What was understood of some files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// The number of time steps, gaps included.
    pub rows: usize,
    /// The time axis, if the files have one.
    pub time: Option<TimeDescription>,
    /// The variables.
    pub columns: Vec<ColumnDescription>,
    /// The number of steps that the mask or the choice of months leaves out.
    pub masked: usize,
    /// The number of trials; 1 without a trial column.
    pub trials: usize,
    /// What was assumed, skipped or changed, and why analyses would refuse the files.
    pub notices: Vec<String>,
}

/// The time axis of some files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TimeDescription {
    /// The name of the time column.
    pub name: String,
    /// The first time.
    pub start: String,
    /// The last time.
    pub end: String,
    /// The length of a step, such as `1 month`, if the steps are even.
    pub step: Option<String>,
    /// Whether the steps are even, as analyses require.
    pub even: bool,
    /// The number of steps for which a file has no row.
    pub absent: usize,
}

/// One variable. The statistics are absent if it has no values.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ColumnDescription {
    /// The name by which options refer to it.
    pub name: String,
    /// The number of steps without a value.
    pub missing: usize,
    /// The number of runs of such steps.
    pub gaps: usize,
    /// The mean.
    pub mean: Option<f64>,
    /// The standard deviation, with divisor N.
    pub sd: Option<f64>,
    /// The lowest value.
    pub min: Option<f64>,
    /// The highest value.
    pub max: Option<f64>,
    /// The number of values that repeat an earlier one.
    pub ties: usize,
}

/// Reads files as [`read`](crate::read) does, and says what they hold.
///
/// Unlike `read`, it takes unevenly sampled files, and counts the empty dates at either end.
///
/// # Errors
/// As for `read`. Uneven sampling is an error only with anomalies or detrending.
pub fn describe(sources: &[Source], params: &ReadParams, control: &Control) -> Result<Description> {
    let (record, spacing, notices) = load(sources, params, control)?;
    if let Some(problem) = spacing.uneven.clone().filter(|_| params.anomalies || params.detrend) {
        return Err(Error::InvalidData(problem));
    }
    let Table { data, time, mut notices, .. } =
        Table::new(record, spacing.step, notices)?.adjusted(params)?;
    let time = time.is_from_file().then(|| TimeDescription {
        name: time.name().to_owned(),
        start: time.label(0),
        end: time.label(time.len() - 1),
        step: time.step(),
        even: spacing.uneven.is_none(),
        absent: spacing.absent,
    });
    notices.extend(spacing.uneven);
    let columns = data.iter().map(|series| control.check().map(|()| describe_column(series)));
    Ok(Description {
        rows: data.len(),
        time,
        columns: columns.collect::<Result<_>>()?,
        masked: data.mask().into_iter().flatten().filter(|&&masked| masked).count(),
        trials: data.series(0).trial_ranges().len(),
        notices,
    })
}

fn describe_column(series: Series<'_>) -> ColumnDescription {
    let values = series.values();
    let mut present: Vec<_> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    let moments = (!present.is_empty()).then(|| Moments::of(&present));
    present.sort_unstable_by(f64::total_cmp);
    ColumnDescription {
        name: series.name().to_owned(),
        missing: values.len() - present.len(),
        gaps: values
            .chunk_by(|a, b| a.is_nan() == b.is_nan())
            .filter(|run| run[0].is_nan())
            .count(),
        mean: moments.map(|moments| moments.mean),
        sd: moments.map(|moments| moments.sd),
        min: present.first().copied(),
        max: present.last().copied(),
        ties: present.windows(2).filter(|pair| pair[0] == pair[1]).count(),
    }
}
