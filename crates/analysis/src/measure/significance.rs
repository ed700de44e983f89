//! Any measure, tested against surrogates.

use std::sync::Arc;

use entrograph_core::{Control, Data, Error, Result, Series};
use entrograph_surrogate::{SurrogateParams, Tail, surrogate_test};
use serde_json::Value as Json;

use super::{Configured, Record, to_record};

/// The number in a field of a result. A nested field is named like `stationary.value`.
///
/// # Errors
/// If there is no such field, and [`Error::Undefined`] if it has no value.
pub fn number_in(result: &Record, field: &str) -> Result<f64> {
    let (name, inner) = field.split_once('.').unwrap_or((field, "value"));
    match result.get(name) {
        Some(Json::Object(fields)) => number_in(fields, inner),
        Some(Json::Null) => {
            let reason = result.get("reason").and_then(Json::as_str);
            Err(Error::Undefined(reason.map_or_else(|| format!("{name} has no value"), Into::into)))
        }
        found => found.and_then(Json::as_f64).ok_or_else(|| {
            let numeric = result.iter().filter(|(_, value)| value.is_number());
            let names: Vec<_> = numeric.map(|(name, _)| name.as_str()).collect();
            Error::parameter("field", field, format_args!("one of {}", names.join(", ")))
        }),
    }
}

impl Configured {
    /// The same measure, with a [`surrogate_test`] of one field of its result, such as
    /// [`Measure::main_field`](super::Measure::main_field).
    ///
    /// Each result gains `p_value`, `draws`, `at_floor`, `tail`, `statistic` and `null`. Only the
    /// series is randomised, never the reference.
    pub fn tested(self, field: &str, tail: Tail, params: &SurrogateParams) -> Self {
        let (plain, field, params) = (self.run, field.to_owned(), params.clone());
        let run = move |series: Series<'_>, reference: Series<'_>, control: &Control| {
            let statistic = |data: &Data<'_>| {
                number_in(&plain(data.series(0), reference, &control.inner())?, &field)
            };
            let mut result = plain(series, reference, &control.inner())?;
            let test = surrogate_test(&series.into(), statistic, tail, &params, control)?;
            result.extend(to_record(&test.significance));
            result.insert("tail".into(), serde_json::json!(tail));
            result.insert("statistic".into(), test.value.into());
            result.insert("null".into(), test.null.into());
            Ok(result)
        };
        Self { run: Arc::new(run), ..self }
    }
}
