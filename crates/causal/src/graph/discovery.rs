use entrograph_core::{Control, Data, Error, Lagged, Query, Result, Steps, check};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::prior::Prior;
use super::search::{Dropped, Search};
use super::{DiscoverParams, Link};
use crate::independence::require_distinct;
use crate::{Draws, IndependenceTest};

/// Graph discovery as three rounds of independent tasks, one per target in each round, and a
/// merge. Inputs and outputs are serialisable, so the tasks can run on other machines; the result
/// has the same bits as that of [`discover`](crate::discover).
///
/// 1. [`parents`](Self::parents) of each target;
/// 2. [`neighbors`](Self::neighbors) of each target, given all parents;
/// 3. [`links`](Self::links) into each target, given all parents and kept neighbours;
/// 4. [`merge`](Self::merge) of all those links and all separated ones.
pub struct Discovery<'a> {
    pub(super) data: &'a Data<'a>,
    pub(super) params: DiscoverParams,
    pub(super) test: Box<dyn IndependenceTest + 'a>,
    pub(super) prior: Prior,
    /// The columns in the order of their names, in which all ties are broken.
    by_name: Vec<usize>,
}

/// The outcome of the search for one variable's contemporaneous neighbours.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Neighbors {
    /// The columns that stayed dependent on it, strongest first.
    pub kept: Vec<usize>,
    /// The test that separated each of the others from it.
    pub separated: Vec<Link>,
}

impl<'a> Discovery<'a> {
    /// Checks the data and the parameters, and binds the estimator that these name.
    pub fn new(data: &'a Data<'a>, params: &DiscoverParams) -> Result<Self> {
        params.check(data.names().len())?;
        // Conditions reach back twice the longest lag. Leaving those steps out of every test makes
        // all tests comparable, but short trials cannot spare them.
        let warm_up = if data.trials().is_some() { 0 } else { 2 * params.max_lag };
        let estimator = params.estimator.for_lags(params.max_lag);
        let test = estimator.bind(data, warm_up)?;
        Self::with_test(data, &DiscoverParams { estimator, ..params.clone() }, test)
    }

    /// The same with a test of your own, which must be bound to `data`.
    pub fn with_test(
        data: &'a Data<'a>,
        params: &DiscoverParams,
        test: Box<dyn IndependenceTest + 'a>,
    ) -> Result<Self> {
        let names = data.names();
        params.check(names.len())?;
        for series in data.iter() {
            let purpose =
                format_args!("a graph with lags to {} ('{}')", params.max_lag, series.name());
            let least = params.estimator.resolved().k.unwrap_or(0).max(3) + 1;
            let reach = if data.mask().is_some() { 0 } else { 2 * params.max_lag };
            check::enough_samples(Steps::present(series)?.len(), least + reach, purpose)?;
        }
        require_distinct(data, 0..names.len())?;
        let by_name = data.columns_by_name();
        Ok(Self { data, params: params.clone(), test, prior: Prior::new(data, params)?, by_name })
    }

    /// The units of progress that all the tasks together tick off.
    pub fn work(&self) -> usize {
        let into = |target| {
            2 * self.sources(target, 1..=self.params.max_lag).count()
                + self.sources(target, 0..=0).count()
        };
        self.by_name.iter().map(|&target| into(target)).sum()
    }

    /// The lagged variables that the search could not separate from `target`, strongest first.
    pub fn parents(&self, target: usize, control: &Control) -> Result<Vec<Lagged>> {
        self.check_task(target, &[])?;
        let DiscoverParams { search_alpha, max_lag, .. } = self.params;
        let draws = Draws::screening(search_alpha, self.params.estimator.shuffles);
        let query = |candidate, others: &[Lagged]| {
            Query::pair(candidate, Lagged::new(target, 0)).given(others.iter().copied())
        };
        let (mut parents, _) =
            self.search(target, 1..=max_lag, search_alpha, draws, control, query)?;
        parents.truncate(self.params.max_conditions);
        Ok(parents)
    }

    /// Searches for the contemporaneous neighbours of `target`, given the parents of both ends.
    pub fn neighbors(
        &self,
        target: usize,
        parents: &[Vec<Lagged>],
        control: &Control,
    ) -> Result<Neighbors> {
        self.check_task(target, &[parents.len()])?;
        let level = self.params.search_alpha.max(self.params.alpha);
        let draws = Draws::screening(level, self.params.estimator.shuffles);
        let query = |candidate: Lagged, others: &[Lagged]| {
            self.contemporaneous(
                candidate.variable,
                target,
                parents,
                others.iter().map(|other| other.variable),
            )
        };
        let (kept, dropped) = self.search(target, 0..=0, level, draws, control, query)?;
        let (names, inner) = (self.shared_names(), control.inner());
        let link = |Dropped { query, outcome }| {
            let found = outcome.and_then(|outcome| {
                self.test.measure_tested(&query, &outcome, &inner).map(|value| (outcome, value))
            });
            self.link(&names, &query, found, &inner)
        };
        let separated = dropped.into_par_iter().map(link).collect::<Result<_>>()?;
        Ok(Neighbors {
            kept: kept.into_iter().map(|neighbor| neighbor.variable).collect(),
            separated,
        })
    }

    /// Tests and measures every lagged link into `target`, and its contemporaneous links to the
    /// mutual neighbours whose names come before its own.
    pub fn links(
        &self,
        target: usize,
        parents: &[Vec<Lagged>],
        neighbors: &[Vec<usize>],
        control: &Control,
    ) -> Result<Vec<Link>> {
        self.check_task(target, &[parents.len(), neighbors.len()])?;
        let names = self.shared_names();
        let lagged = self.sources(target, 1..=self.params.max_lag).map(|source| {
            let source_parents =
                parents[source.variable].iter().map(|parent| parent.earlier(source.lag));
            Query::pair(source, Lagged::new(target, 0))
                .given(parents[target].iter().copied().chain(source_parents))
        });
        let is_mutual =
            |&&other: &&usize| names[other] < names[target] && neighbors[other].contains(&target);
        let contemporaneous = neighbors[target].iter().filter(is_mutual).map(|&other| {
            self.contemporaneous(
                other,
                target,
                parents,
                neighbors[other].iter().chain(&neighbors[target]).copied(),
            )
        });
        let level = self.params.strictest_level(names.len());
        let (draws, inner) =
            (Draws::deciding(level, self.params.estimator.shuffles), control.inner());
        let test = |query: Query| {
            let link = self.link(
                &names,
                &query,
                self.test.test_and_measure(&query, draws, &inner),
                &inner,
            )?;
            control.advance(usize::from(link.lag > 0)).map(|()| link)
        };
        lagged.chain(contemporaneous).collect::<Vec<_>>().into_par_iter().map(test).collect()
    }

    /// The test of equation 42. The neighbours' own parents are given too: without them, giving a
    /// persistent neighbour would link the variables on either side of it.
    fn contemporaneous(
        &self,
        a: usize,
        b: usize,
        parents: &[Vec<Lagged>],
        neighbors: impl Iterator<Item = usize>,
    ) -> Query {
        let [x, y] = if self.data.names()[a] < self.data.names()[b] { [a, b] } else { [b, a] };
        let query = Query::pair(Lagged::new(x, 0), Lagged::new(y, 0))
            .given(parents[x].iter().chain(&parents[y]).copied());
        let most = query.z.len() + self.params.max_conditions;
        let mut query = neighbors.fold(query, |query, neighbor| {
            query.given([Lagged::new(neighbor, 0)]).given(parents[neighbor].iter().copied())
        });
        query.z.truncate(most);
        query
    }

    /// The possible sources of links into `target`.
    fn sources(
        &self,
        target: usize,
        lags: std::ops::RangeInclusive<usize>,
    ) -> impl Iterator<Item = Lagged> {
        let all = lags
            .flat_map(|lag| self.by_name.iter().map(move |&variable| Lagged::new(variable, lag)));
        all.filter(move |&source| {
            source != Lagged::new(target, 0) && !self.prior.forbids(source, target)
        })
    }

    fn search(
        &self,
        target: usize,
        lags: std::ops::RangeInclusive<usize>,
        level: f64,
        draws: Draws,
        control: &Control,
        query: impl Fn(Lagged, &[Lagged]) -> Query + Sync,
    ) -> Result<(Vec<Lagged>, Vec<Dropped>)> {
        let (assumed, candidates): (Vec<_>, _) =
            self.sources(target, lags).partition(|&source| self.prior.assumes(source, target));
        control.advance(assumed.len())?;
        let search =
            Search { test: &*self.test, level, draws, max_conditions: self.params.max_conditions };
        search.run(&assumed, candidates, control, query)
    }

    fn check_task(&self, target: usize, list_lengths: &[usize]) -> Result<()> {
        let count = self.by_name.len();
        check::within("target", target, 0..=count - 1)?;
        match list_lengths.iter().find(|&&len| len != count) {
            Some(len) => {
                Err(Error::parameter("the number of lists of parents or neighbours", len, count))
            }
            None => Ok(()),
        }
    }
}
