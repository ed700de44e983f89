//! Which columns and lags a study is about.

use entrograph::analysis::{self, Channel, Outcome, Record, to_record};
use entrograph::causal::{Dependence, Variables};
use entrograph::{Control, Data, Result, check};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// The keywords that the libraries take as arguments, and not in a parameter struct.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Question {
    source: Vec<String>,
    target: Vec<String>,
    given: Vec<String>,
    pub(crate) max_lag: Option<usize>,
    q: Option<f64>,
}

impl Question {
    pub(crate) fn variables(&self) -> Variables {
        Variables {
            source: self.source.clone(),
            target: self.target.clone(),
            given: self.given.clone(),
        }
    }

    /// The one dependence, or the scan as `lags`; in the Renyi form if that is asked for.
    pub(crate) fn answer(
        &self,
        data: &Data<'_>,
        found: Vec<Dependence>,
        source_history: usize,
    ) -> Result<Record> {
        let form = |shannon: Dependence| {
            let Some(q) = self.q else { return Ok(to_record(&shannon)) };
            let mut fields = to_record(&analysis::renyi_form(
                data,
                &self.variables(),
                &shannon,
                source_history,
                q,
            )?);
            fields.insert("q".to_owned(), q.into());
            Ok(fields)
        };
        let mut lags = found.into_iter().map(form).collect::<Result<Vec<_>>>()?;
        Ok(if self.max_lag.is_some() { rows("lags", &lags) } else { lags.swap_remove(0) })
    }

    /// The result at `lag`, or the scan from there as `lags`.
    pub(crate) fn over_lags<T: Serialize>(
        &self,
        data: &Data<'_>,
        lag: usize,
        control: &Control,
        at: impl Fn(usize) -> Result<T>,
    ) -> Result<Record> {
        let Some(max_lag) = self.max_lag else { return Ok(to_record(&at(lag)?)) };
        check::within("max_lag", max_lag, lag..=data.len())?;
        control.add_work(max_lag - lag + 1);
        let row = |lag: usize| {
            let mut fields = to_record(&Outcome::of(at(lag))?);
            fields.shift_insert(0, "lag".to_owned(), lag.into());
            control.advance(1).map(|()| fields)
        };
        Ok(rows("lags", &(lag..=max_lag).map(row).collect::<Result<Vec<_>>>()?))
    }
}

/// Channels as `results`. Their fields are moved, as serialising them again would copy each.
pub(crate) fn channels(channels: Vec<Channel>) -> Record {
    let row = |Channel { column, result }| {
        let mut fields = fields(result);
        fields.shift_insert(0, "column".to_owned(), Json::String(column));
        Json::Object(fields)
    };
    Record::from_iter([("results".to_owned(), channels.into_iter().map(row).collect())])
}

fn fields(outcome: Outcome<Record>) -> Record {
    match outcome {
        Outcome::Computed(fields) => fields,
        undefined => to_record(&undefined),
    }
}

/// A record whose one field is a list.
pub(crate) fn rows(name: &str, rows: &[impl Serialize]) -> Record {
    let rows = rows.iter().map(|row| Json::Object(to_record(row))).collect();
    Record::from_iter([(name.to_owned(), rows)])
}
