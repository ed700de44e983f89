//! One step of a study that goes on when a step has no answer.

use std::time::{Duration, Instant};

use entrograph_core::{Control, Error, Result};
use entrograph_numerics::map_tasks;
use serde::{Deserialize, Serialize};

/// The result for one channel or window, or the reason why it has none.
///
/// It serialises as the result itself, or as `{"value": null, "reason": "..."}`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Outcome<T> {
    /// The result.
    Computed(T),
    /// These data give no result.
    Undefined {
        /// Null, where the result's value would be.
        value: (),
        /// Why there is no result.
        reason: String,
    },
}

impl<T> Outcome<T> {
    /// Turns a [local](Error::is_local) error into a reason, and passes other errors on.
    pub fn of(result: Result<T>) -> Result<Self> {
        match result {
            Ok(result) => Ok(Self::Computed(result)),
            Err(error) if error.is_local() => {
                Ok(Self::Undefined { value: (), reason: error.to_string() })
            }
            Err(error) => Err(error),
        }
    }

    /// The result, if there is one.
    pub fn get(&self) -> Option<&T> {
        match self {
            Self::Computed(result) => Some(result),
            Self::Undefined { .. } => None,
        }
    }
}

/// Runs `count` tasks on `size` values each. If not one has enough samples, that is an error.
pub(crate) fn outcomes<T: Send>(
    count: usize,
    size: usize,
    control: &Control,
    task: impl Fn(usize, &Control) -> Result<T> + Sync + Send,
) -> Result<Vec<Outcome<T>>> {
    let results = if count == 1 {
        // A lone task reports its own, finer progress.
        vec![task(0, control)]
    } else {
        control.add_work(count);
        let inner = control.inner();
        in_batches(count, size, |index| match task(index, &inner) {
            Err(error) if !error.is_local() => Err(error),
            result => control.advance(1).map(|()| result),
        })?
    };
    let too_short = |result: &Result<T>| matches!(result, Err(Error::TooFewSamples { .. }));
    match results.first() {
        Some(Err(error)) if results.iter().all(too_short) => Err(error.clone()),
        _ => results.into_iter().map(Outcome::of).collect(),
    }
}

/// A small task may take a microsecond or a second, so the first is timed. That decides how many
/// make a batch that is worth handing to another thread. The results do not depend on it.
fn in_batches<T: Send>(
    count: usize,
    size: usize,
    task: impl Fn(usize) -> Result<T> + Sync + Send,
) -> Result<Vec<T>> {
    const SMALL: usize = 4096;
    const WORTH_A_THREAD: Duration = Duration::from_micros(40);
    if size > SMALL || count == 0 {
        return map_tasks(count, true, task);
    }
    let start = Instant::now();
    let mut results = Vec::with_capacity(count);
    results.push(task(0)?);
    let per_batch = 1 + (WORTH_A_THREAD.as_nanos() / start.elapsed().as_nanos().max(1)) as usize;
    let batch = |batch: usize| -> Result<Vec<T>> {
        (1 + batch * per_batch..count).take(per_batch).map(&task).collect()
    };
    results.extend(map_tasks((count - 1).div_ceil(per_batch), true, batch)?.into_iter().flatten());
    Ok(results)
}
