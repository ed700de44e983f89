//! From tests to links, and from links to the graph.

use std::sync::Arc;

use entrograph_core::{Control, Error, Lagged, Query, Result};

use super::{Condition, Discovery, Graph, Link, adjust_p_values};
use crate::{Interval, Measurement, TestOutcome};

impl Discovery<'_> {
    /// Decides which of the tested links are significant, and assembles the graph.
    ///
    /// # Errors
    /// If no link had enough samples to be tested.
    pub fn merge(&self, mut tested: Vec<Link>) -> Result<Graph> {
        // A pair that both ends separated keeps its less significant test.
        tested.sort_unstable_by(|a, b| {
            let by_test =
                || b.p_value.total_cmp(&a.p_value).then_with(|| a.conditions.cmp(&b.conditions));
            a.key().cmp(&b.key()).then_with(by_test)
        });
        tested.dedup_by(|a, b| a.key() == b.key());
        if let Some(reason) = tested
            .first()
            .and_then(|link| link.reason.as_ref())
            .filter(|_| tested.iter().all(|link| link.samples == 0))
        {
            return Err(Error::Undefined(reason.clone()));
        }
        let mut open: Vec<&mut Link> =
            tested.iter_mut().filter(|link| !link.assumed && link.mit.is_some()).collect();
        if self.params.fdr {
            let adjusted =
                adjust_p_values(&open.iter().map(|link| link.p_value).collect::<Vec<_>>());
            open.iter_mut().zip(adjusted).for_each(|(link, p)| link.adjusted_p_value = Some(p));
        }
        open.iter_mut().for_each(|link| {
            link.significant = link.adjusted_p_value.unwrap_or(link.p_value) <= self.params.alpha
        });
        let trials = if self.params.fdr {
            open.iter().filter(|link| link.significant).count()
        } else {
            open.len()
        };
        Ok(Graph::new(self.data, &self.params, tested, self.params.alpha * trials as f64))
    }

    /// The names for one task's conditions. Threads that shared them would contend for their counts.
    pub(super) fn shared_names(&self) -> Vec<Arc<str>> {
        self.data.names().iter().map(|name| name.as_str().into()).collect()
    }

    /// The link that `query` tested and measured. One without a meaningful value says why.
    pub(super) fn link(
        &self,
        names: &[Arc<str>],
        query: &Query,
        found: Result<(TestOutcome, Measurement)>,
        control: &Control,
    ) -> Result<Link> {
        let (source, target) = (query.x[0], query.y[0].variable);
        let condition =
            |term: &Lagged| Condition { variable: names[term.variable].clone(), lag: term.lag };
        let assumed = self.prior.assumes(source, target);
        let mut link = Link {
            source: String::from(&*names[source.variable]),
            target: String::from(&*names[target]),
            lag: source.lag,
            p_value: 1.0,
            significant: assumed,
            assumed,
            conditions: query.z.iter().map(condition).collect(),
            ..Link::default()
        };
        match found.and_then(|found| self.fill(&mut link, query, found, control)) {
            Err(error) if error.is_local() => {
                link.samples = if matches!(error, Error::Undefined(_)) {
                    self.test.sample(query)?.len()
                } else {
                    0
                };
                link.reason = Some(error.to_string());
            }
            other => other?,
        }
        Ok(link)
    }

    fn fill(
        &self,
        link: &mut Link,
        query: &Query,
        (outcome, measured): (TestOutcome, Measurement),
        control: &Control,
    ) -> Result<()> {
        let (unit, seed) = (self.params.estimator.unit, self.params.estimator.seed);
        if let Some(confidence) =
            self.params.confidence.filter(|_| link.assumed || outcome.p_value <= self.params.alpha)
        {
            link.interval = match Interval::around(
                measured.value,
                &*self.test,
                query,
                confidence,
                seed,
                control,
            ) {
                // Half the samples may be too few where all of them are enough.
                Err(error) if error.is_local() => None,
                interval => Some(interval?.in_unit(unit)),
            };
        }
        (link.mit, link.samples) = (Some(unit.convert(measured.value)), measured.samples);
        (link.p_value, link.shuffles, link.at_floor) =
            (outcome.p_value, outcome.null.len(), outcome.at_floor);
        Ok(())
    }
}
