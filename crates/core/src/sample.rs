use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Data, Error, Result, Seed, Steps};

/// A variable at time `t - lag`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Lagged {
    /// The index of the column.
    pub variable: usize,
    /// Time steps into the past.
    pub lag: usize,
}

impl Lagged {
    /// Column `variable` at time `t - lag`.
    pub fn new(variable: usize, lag: usize) -> Self {
        Self { variable, lag }
    }

    /// The same variable, `steps` further back.
    pub fn earlier(self, steps: usize) -> Self {
        Self::new(self.variable, self.lag + steps)
    }

    /// Such as `rain(t-2)`.
    pub fn label(self, names: &[String]) -> String {
        match self.lag {
            0 => format!("{}(t)", names[self.variable]),
            lag => format!("{}(t-{lag})", names[self.variable]),
        }
    }
}

/// The variables of I(X; Y | Z). Each of the three may have several coordinates.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Query {
    /// The source.
    pub x: Vec<Lagged>,
    /// The target.
    pub y: Vec<Lagged>,
    /// The conditions; empty for mutual information.
    pub z: Vec<Lagged>,
}

impl Query {
    /// I(x; y).
    pub fn pair(x: Lagged, y: Lagged) -> Self {
        Self { x: vec![x], y: vec![y], z: Vec::new() }
    }

    /// Adds the conditions that are not yet among the variables.
    pub fn given(mut self, conditions: impl IntoIterator<Item = Lagged>) -> Self {
        let conditions = conditions.into_iter();
        self.z.reserve(conditions.size_hint().0);
        for condition in conditions {
            if ![&self.x, &self.y, &self.z].iter().any(|group| group.contains(&condition)) {
                self.z.push(condition);
            }
        }
        self
    }

    /// Every coordinate of X, Y and Z, in that order.
    pub fn terms(&self) -> impl Iterator<Item = Lagged> + Clone + '_ {
        self.x.iter().chain(&self.y).chain(&self.z).copied()
    }

    /// The same question with the coordinates ordered by name and lag, so that nothing computed
    /// from it depends on the order of the columns.
    pub fn ordered_by_name(mut self, names: &[String]) -> Self {
        for group in [&mut self.x, &mut self.y, &mut self.z] {
            group.sort_by_key(|term| (&names[term.variable], term.lag));
        }
        self
    }
}

/// One coordinate of a [`Sample`].
#[derive(Debug, Clone, PartialEq)]
pub struct Column<'a> {
    /// Such as `rain(t-2)`. It names the coordinate in messages and derives its random stream.
    pub label: String,
    /// One finite value per sample.
    pub values: Cow<'a, [f64]>,
}

impl Column<'_> {
    /// Whether all the values are equal.
    pub fn is_constant(&self) -> bool {
        self.values.iter().all(|&value| value == self.values[0])
    }
}

/// The values of a [`Query`] at the time steps where all of them are usable.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Sample<'a> {
    /// The source's coordinates.
    pub x: Vec<Column<'a>>,
    /// The target's coordinates.
    pub y: Vec<Column<'a>>,
    /// The conditions' coordinates.
    pub z: Vec<Column<'a>>,
    /// The time step of each sample.
    pub steps: Steps,
}

impl<'a> Sample<'a> {
    /// The coordinates of X, Y and Z, each with one value per step.
    pub fn new([x, y, z]: [Vec<Column<'a>>; 3], steps: Steps) -> Self {
        Self { x, y, z, steps }
    }

    /// The number of samples.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there are no samples.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Every coordinate of X, Y and Z, in that order.
    pub fn columns(&self) -> impl Iterator<Item = &Column<'a>> {
        self.x.iter().chain(&self.y).chain(&self.z)
    }

    /// The samples whose flag, one per sample, is true.
    pub fn subset(&self, keep: &[bool]) -> Sample<'static> {
        let column = |column: &Column<'_>| Column {
            label: column.label.clone(),
            values: column
                .values
                .iter()
                .zip(keep)
                .filter(|(_, keep)| **keep)
                .map(|(v, _)| *v)
                .collect(),
        };
        let [x, y, z] = [&self.x, &self.y, &self.z].map(|group| group.iter().map(column).collect());
        Sample { x, y, z, steps: self.steps.subset(keep) }
    }

    /// The seed of this particular question.
    pub fn seed(&self, root: Seed) -> Seed {
        self.columns().fold(root, |seed, column| seed.named(&column.label))
    }
}

impl Data<'_> {
    /// The steps at which every variable of `query` is usable; see [`Steps::usable`].
    pub fn steps(&self, query: &Query, warm_up: usize) -> Result<Steps> {
        let columns = self.names().len();
        if query.x.is_empty() || query.y.is_empty() {
            return Err(Error::InvalidData("a source and a target are both needed".into()));
        }
        if let Some(term) = query.terms().find(|term| term.variable >= columns) {
            return Err(Error::parameter(
                "a column index",
                term.variable,
                format!("below {columns}"),
            ));
        }
        let lags: Vec<_> = query.terms().map(|term| (term.variable, [term.lag])).collect();
        let terms: Vec<_> =
            lags.iter().map(|(index, lag)| (self.series(*index), &lag[..])).collect();
        Steps::usable(&terms, warm_up)
    }

    /// The values of `query`, leaving out at least the first `warm_up` steps of each trial.
    pub fn sample(&self, query: &Query, warm_up: usize) -> Result<Sample<'_>> {
        let steps = self.steps(query, warm_up)?;
        let column = |term: &Lagged| Column {
            label: term.label(self.names()),
            values: steps.gather(self.series(term.variable).values(), term.lag),
        };
        let [x, y, z] =
            [&query.x, &query.y, &query.z].map(|group| group.iter().map(column).collect());
        Ok(Sample { x, y, z, steps })
    }
}
