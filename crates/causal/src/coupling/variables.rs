use std::ops::Range;

use entrograph_core::{Data, Error, Lagged, Query, Result, check};
use serde::{Deserialize, Serialize};

/// The columns of a question, each by its name or by its position from 1.
///
/// ```
/// let variables = entrograph_causal::Variables::new("rain", "river").given(["snow", "river:1"]);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variables {
    /// X: one column, or several that act as one vector.
    pub source: Vec<String>,
    /// Y: one column or several.
    pub target: Vec<String>,
    /// The conditions. `NAME:LAG` means exactly that lag.
    pub given: Vec<String>,
}

impl Variables {
    /// One source and one target.
    pub fn new(source: impl Into<String>, target: impl Into<String>) -> Self {
        Self { source: vec![source.into()], target: vec![target.into()], given: Vec::new() }
    }

    /// Adds conditions.
    pub fn given(mut self, conditions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.given.extend(conditions.into_iter().map(Into::into));
        self
    }

    /// The query with the sources at `source_lags`, given the targets at `target_past`, and given
    /// the conditions that name no lag at `given_lags`.
    pub(super) fn query(
        &self,
        data: &Data<'_>,
        source_lags: Range<usize>,
        target_past: Range<usize>,
        given_lags: Range<usize>,
    ) -> Result<Query> {
        let at = |names: &[String], lags: &Range<usize>| -> Result<Vec<Lagged>> {
            let columns = names.iter().map(|name| data.find(name)).collect::<Result<Vec<_>>>()?;
            Ok(columns
                .into_iter()
                .flat_map(|column| lags.clone().map(move |lag| Lagged::new(column, lag)))
                .collect())
        };
        let (x, y) = (at(&self.source, &source_lags)?, at(&self.target, &(0..1))?);
        let mut conditions = at(&self.target, &target_past)?;
        for entry in &self.given {
            let (name, lags) =
                match entry.rsplit_once(':').map(|(name, lag)| (name, lag.parse::<usize>())) {
                    Some((name, Ok(lag))) if !data.names().contains(entry) => {
                        check::within("the lag of a condition", lag, 0..=check::MAX_LAG)?;
                        (name, lag..lag + 1)
                    }
                    _ => (entry.as_str(), given_lags.clone()),
                };
            conditions.extend(at(&[name.to_owned()], &lags)?);
        }
        let twice = |term: &&Lagged| {
            x.iter().chain(&y).filter(|other| other == term).count() > 1
                || conditions.contains(term)
        };
        if let Some(term) = x.iter().chain(&y).find(twice) {
            return Err(Error::Undefined(format!(
                "{} is named twice among the source, the target and the conditions; choose another column or lag",
                term.label(data.names())
            )));
        }
        Ok(Query { x, y, z: Vec::new() }.given(conditions))
    }
}
