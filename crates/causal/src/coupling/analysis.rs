use std::ops::RangeInclusive;

use entrograph_core::{Control, Data, Error, Lagged, Query, Result, Value, check};
use entrograph_information::EncodedQuery;
use rayon::prelude::*;

use super::{Dependence, Extras, Significance, Variables};
use crate::independence::require_distinct;
use crate::{Draws, EstimatorParams, IndependenceTest, Interval, Measurement};

/// An estimator on a table, and what is wanted of it.
pub(super) struct Analysis<'a> {
    data: &'a Data<'a>,
    test: Box<dyn IndependenceTest + 'a>,
    params: EstimatorParams,
    extras: &'a Extras,
}

impl<'a> Analysis<'a> {
    /// The most lags in one scan.
    const MAX_SCAN: usize = 100_000;

    pub(super) fn new(
        data: &'a Data<'a>,
        params: &EstimatorParams,
        extras: &'a Extras,
        longest_lag: usize,
    ) -> Result<Self> {
        extras.check(params)?;
        let params = params.for_lags(longest_lag);
        Ok(Self { data, test: params.bind(data, 0)?, params, extras })
    }

    /// Answers one question. Only a variable that its conditions determine gives an undefined value.
    pub(super) fn run(&self, query: &Query, control: &Control) -> Result<Dependence> {
        if self.params.estimator.is_continuous() {
            for term in query.x.iter().chain(&query.y) {
                let simultaneous = query.terms().filter(|other| other.lag == term.lag);
                require_distinct(self.data, simultaneous.map(|other| other.variable))?;
            }
        }
        let names = self.data.names();
        let join = |terms: &[Lagged]| {
            let mut group: Vec<&str> =
                terms.iter().map(|term| names[term.variable].as_str()).collect();
            group.dedup();
            group.join(",")
        };
        let lag = query.x.iter().map(|term| term.lag).min().unwrap_or(0);
        let mut result = self.blank(join(&query.x), join(&query.y), lag, String::new());
        result.given = query.z.iter().map(|term| term.label(names)).collect();
        match self.fill(&mut result, query, control) {
            Err(Error::Undefined(reason)) => {
                (result.value, result.samples) =
                    (Value::Undefined(reason), self.test.sample(query)?.len());
            }
            other => other?,
        }
        Ok(result)
    }

    /// Answers the question at each lag. A lag without an answer says why.
    pub(super) fn scan(
        &self,
        variables: &Variables,
        lags: RangeInclusive<usize>,
        control: &Control,
        query: impl Fn(usize) -> Result<Query> + Sync,
    ) -> Result<Vec<Dependence>> {
        let first = *lags.start();
        check::within("max_lag", *lags.end(), first..=first.saturating_add(Self::MAX_SCAN))?;
        control.add_work(lags.clone().count());
        let row = |lag: usize| {
            let row = match query(lag).and_then(|query| self.run(&query, &control.inner())) {
                Err(error) if error.is_local() => self.blank(
                    variables.source.join(","),
                    variables.target.join(","),
                    lag,
                    error.to_string(),
                ),
                other => other?,
            };
            control.advance(1).map(|()| row)
        };
        lags.into_par_iter().map(row).collect()
    }

    fn blank(&self, source: String, target: String, lag: usize, reason: String) -> Dependence {
        let (test, effective, interval, given, local) = Default::default();
        let (value, params) = (Value::Undefined(reason), self.params.resolved());
        Dependence {
            source,
            target,
            lag,
            value,
            samples: 0,
            test,
            effective,
            interval,
            given,
            local,
            params,
            q: self.extras.q,
        }
    }

    fn measure(&self, query: &Query, control: &Control) -> Result<Measurement> {
        let renyi = self.extras.q.and_then(|q| Some((q, self.params.symbols()?)));
        let Some((q, symbols)) = renyi else { return self.test.measure(query, control) };
        let encoded = EncodedQuery::new(self.data, query, &symbols, 0)?;
        Ok(Measurement { value: encoded.information(q)?, samples: encoded.steps().len() })
    }

    fn fill(&self, result: &mut Dependence, query: &Query, control: &Control) -> Result<()> {
        let EstimatorParams { unit, seed, shuffles, .. } = self.params;
        let (outcome, measured) = if self.extras.tests(&self.params) {
            let draws = Draws::deciding(0.05, shuffles);
            let (outcome, measured) = self.test.test_and_measure(query, draws, control)?;
            (Some(outcome), measured)
        } else {
            (None, self.measure(query, control)?)
        };
        (result.value, result.samples) =
            (Value::Defined(unit.convert(measured.value)), measured.samples);
        if let Some(outcome) = outcome {
            result.params.shuffles = Some(outcome.null.len());
            result.test = Some(Significance {
                p_value: outcome.p_value,
                at_floor: outcome.at_floor,
                statistic: unit.convert(outcome.statistic),
                null: outcome.null.into_iter().map(|value| unit.convert(value)).collect(),
            });
        }
        if self.extras.effective {
            result.effective =
                Some(unit.convert(measured.value - self.test.null_mean(query, control)?));
        }
        if let Some(confidence) = self.extras.confidence {
            result.interval = Some(
                Interval::around(measured.value, &*self.test, query, confidence, seed, control)?
                    .in_unit(unit),
            );
        }
        if self.extras.local {
            let sample = self.test.sample(query)?;
            let mut local = vec![None; self.data.len()];
            for (step, value) in
                sample.steps.iter().zip(self.test.estimator().local_values(&sample, control)?)
            {
                local[step] = Some(unit.convert(value));
            }
            result.local = Some(local);
        }
        Ok(())
    }
}
