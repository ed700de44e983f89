//! Any analysis of one series, on many channels.

use entrograph_core::{Control, Data, Result, Series};
use serde::{Deserialize, Serialize};

use crate::Answer;
use crate::outcome::{Outcome, outcomes};

/// What an analysis found in one column.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Channel<T = Answer> {
    /// The column's name.
    pub column: String,
    /// The result, or why there is none.
    #[serde(flatten)]
    pub result: Outcome<T>,
}

/// Runs `analysis` on each column, in parallel. A column without a result says why.
///
/// # Errors
/// If no column has enough samples, and any error of the analysis that is not local to a column.
pub fn each_column<T: Send>(
    data: &Data<'_>,
    control: &Control,
    analysis: impl Fn(Series<'_>, &Control) -> Result<T> + Sync + Send,
) -> Result<Vec<Channel<T>>> {
    let names = data.names();
    let results = outcomes(names.len(), data.len(), control, |index, control| {
        analysis(data.series(index), control)
    })?;
    Ok(names
        .iter()
        .cloned()
        .zip(results)
        .map(|(column, result)| Channel { column, result })
        .collect())
}
