//! Any measure, tested against surrogates.

use std::sync::Arc;

use entrograph_core::{Control, Data, Series};
use entrograph_surrogate::{SurrogateParams, Tail, surrogate_test};

use super::Configured;
use crate::{Answer, to_record};

impl Configured {
    /// The same measure, with a [`surrogate_test`] of one field of its result, such as
    /// [`Measure::main_field`](super::Measure::main_field).
    ///
    /// Each result gains `p_value`, `draws`, `at_floor`, `surrogate_method`, `tail`, `statistic` and
    /// `null`. Only the series is randomised, never the reference.
    pub fn tested(self, field: &str, tail: Tail, params: &SurrogateParams) -> Self {
        let (plain, field, params) = (self.run, field.to_owned(), params.clone());
        let run = move |series: Series<'_>, reference: Series<'_>, control: &Control| {
            let statistic = |data: &Data<'_>| {
                plain(data.series(0), reference, &control.inner())?.number(&field)
            };
            let mut result = plain(series, reference, &control.inner())?.record();
            let test = surrogate_test(&series.into(), statistic, tail, &params, control)?;
            result.extend(to_record(&test.significance));
            result.insert("surrogate_method".into(), serde_json::json!(params.method));
            result.insert("tail".into(), serde_json::json!(tail));
            result.insert("statistic".into(), test.value.into());
            result.insert("null".into(), test.null.into());
            Ok(Answer::new(result))
        };
        Self { run: Arc::new(run), ..self }
    }
}
