//! One step of a study that goes on when a step has no answer.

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

/// Runs `count` tasks in parallel. If not one has enough samples, that is an error.
pub(crate) fn outcomes<T: Send>(
    count: usize,
    control: &Control,
    task: impl Fn(usize, &Control) -> Result<T> + Sync + Send,
) -> Result<Vec<Outcome<T>>> {
    let results = if count == 1 {
        // A lone task reports its own, finer progress.
        vec![task(0, control)]
    } else {
        control.add_work(count);
        map_tasks(count, true, |index| match task(index, &control.inner()) {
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
