//! The graph and the lag functions of the three regions.

use entrograph_causal::{
    Dependence, DiscoverParams, EstimatorParams, Extras, Graph, LagFunction, Link, MiParams,
    discover, lag_functions,
};
use entrograph_core::{Control, Data, Result, Seed};
use serde_json::{Value, json};

pub(super) const EPAC: &str = "EPAC";
pub(super) const CPAC: &str = "CPAC";
pub(super) const WPAC: &str = "WPAC";
pub(super) const REGIONS: [&str; 3] = [EPAC, CPAC, WPAC];
pub(super) const MAX_LAG: usize = 6;

/// A source and a target.
pub(super) type Pair = (&'static str, &'static str);

/// Every direction between two regions: westward, then back.
pub(super) const PAIRS: [Pair; 6] =
    [(EPAC, CPAC), (CPAC, WPAC), (EPAC, WPAC), (CPAC, EPAC), (WPAC, CPAC), (WPAC, EPAC)];

/// The library's defaults, but for the longest lag.
pub(super) fn params(seed: Seed) -> DiscoverParams {
    let estimator = EstimatorParams { seed, ..EstimatorParams::default() };
    DiscoverParams { max_lag: MAX_LAG, estimator, ..DiscoverParams::default() }
}

#[derive(Debug, Clone)]
pub(super) struct Study {
    pub(super) graph: Graph,
    pub(super) functions: Vec<LagFunction>,
}

impl Study {
    pub(super) fn new(data: &Data<'_>, params: &DiscoverParams) -> Result<Self> {
        let extras = Extras { test: true, ..Extras::default() };
        let tested =
            MiParams { estimator: params.estimator.clone(), extras, ..MiParams::default() };
        Ok(Self {
            graph: discover(data, params, Control::NONE)?,
            functions: lag_functions(data, params.max_lag, &tested, Control::NONE)?,
        })
    }

    /// The tests of a pair, by lag from 0.
    pub(super) fn tests(&self, (source, target): Pair) -> impl Iterator<Item = &Link> {
        (0..=MAX_LAG).filter_map(move |lag| self.graph.link(source, target, lag))
    }

    /// The significant links of a pair at lags from 1.
    pub(super) fn lagged_links(&self, pair: Pair) -> impl Iterator<Item = &Link> {
        self.tests(pair).filter(|link| link.significant && link.lag > 0)
    }

    /// The lagged mutual information of a pair.
    pub(super) fn mi(&self, (source, target): Pair) -> impl Iterator<Item = &Dependence> {
        let all = self.functions.iter().flat_map(|function| &function.lags);
        all.filter(move |row| row.source == source && row.target == target)
    }

    /// The lag functions as flat rows, without their shuffles.
    pub(super) fn lagged_mi(&self) -> Vec<Value> {
        let row = |row: &Dependence| {
            let p_value = row.test.as_ref().map(|test| test.p_value);
            let Dependence { source, target, lag, value, .. } = row;
            json!({ "source": source, "target": target, "lag": lag, "mi": value.get(), "p_value": p_value })
        };
        self.functions.iter().flat_map(|function| &function.lags).map(row).collect()
    }
}
