//! The test of the binned, ordinal and discrete estimators.

use entrograph_core::{Column, Control, Data, Estimator, Lagged, Query, Result, Sample, Seed};
use entrograph_information::{Discrete, EncodedQuery};
use entrograph_surrogate::Shifts;
use entrograph_symbolic::{States, SymbolParams};

use super::shuffle_test::ShuffleTest;
use super::strata::Strata;
use super::{Draws, IndependenceTest, Measurement, TestOutcome, is_auto_dependence};

pub(super) struct SymbolicTest<'a> {
    pub(super) data: &'a Data<'a>,
    pub(super) warm_up: usize,
    pub(super) symbols: SymbolParams,
    pub(super) seed: Seed,
}

impl SymbolicTest<'_> {
    fn encode(&self, query: &Query) -> Result<EncodedQuery<'_>> {
        EncodedQuery::new(self.data, query, &self.symbols, self.warm_up)
    }

    fn ordered(&self, query: &Query) -> Result<Query> {
        let last = self.data.names().len() - 1;
        let is_column = |term: Lagged| {
            entrograph_core::check::within("a column index", term.variable, 0..=last)
        };
        query.terms().try_for_each(is_column)?;
        Ok(query.clone().ordered_by_name(self.data.names()))
    }

    fn label(&self, terms: &[Lagged]) -> String {
        terms.iter().map(|term| term.label(self.data.names())).collect::<Vec<_>>().join(", ")
    }
}

impl IndependenceTest for SymbolicTest<'_> {
    /// X, Y and Z have one coordinate each: the number of their joint state.
    fn sample(&self, query: &Query) -> Result<Sample<'_>> {
        let query = self.ordered(query)?;
        let encoded = self.encode(&query)?;
        let column = |terms: &[Lagged], states: &States| {
            let values = states.labels().iter().copied().map(f64::from).collect();
            vec![Column { label: self.label(terms), values }]
        };
        let [x, y, z] = encoded.states();
        let groups = [column(&query.x, &x), column(&query.y, &y), column(&query.z, &z)];
        Ok(Sample::new(groups, encoded.steps().clone()))
    }

    fn estimator(&self) -> &dyn Estimator {
        &Discrete
    }

    fn measure(&self, query: &Query, _: &Control) -> Result<Measurement> {
        let encoded = self.encode(&self.ordered(query)?)?;
        Ok(Measurement { value: encoded.information(1.0)?, samples: encoded.steps().len() })
    }

    fn test(&self, query: &Query, draws: Draws, control: &Control) -> Result<TestOutcome> {
        let query = self.ordered(query)?;
        let seed = self.seed.named(&self.label(&query.terms().collect::<Vec<_>>()));
        let strata = Strata::new(self.encode(&query)?.states());
        let observed = strata.observed();
        let test = ShuffleTest {
            observed,
            shuffle: &|index| strata.shuffled(seed.nth(index)),
            shifts: (!is_auto_dependence(&query))
                .then(|| Shifts::new(observed.len(), seed.named("shifts"))),
            shifted: Some(&|shifts, index| strata.shifted(shifts, index)),
        };
        test.run_singly(draws, control, strata.statistic())
    }
}
