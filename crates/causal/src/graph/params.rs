use entrograph_core::{Error, Result, check};
use serde::{Deserialize, Serialize};

use crate::EstimatorParams;

/// The parameters of [`discover`](crate::discover).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DiscoverParams {
    /// The longest lag at which a link may act.
    pub max_lag: usize,
    /// The significance level of each link, or the false discovery rate if that is controlled.
    pub alpha: f64,
    /// The significance level of the search for parents and neighbours.
    pub search_alpha: f64,
    /// Control the false discovery rate across the graph's links (Benjamini-Hochberg).
    pub fdr: bool,
    /// Give each significant link a confidence interval at this level, such as 0.9.
    pub confidence: Option<f64>,
    /// Links that are ruled out, each as SOURCE:TARGET or SOURCE:TARGET:LAG. A * matches any.
    pub forbid: Vec<String>,
    /// Links that are taken as given, written in the same way.
    pub assume: Vec<String>,
    /// The most parents of one variable, strongest first, that a test is conditioned on.
    pub max_conditions: usize,
    /// The estimator and its settings.
    #[serde(flatten)]
    pub estimator: EstimatorParams,
}

impl Default for DiscoverParams {
    fn default() -> Self {
        Self {
            max_lag: 3,
            alpha: 0.05,
            search_alpha: 0.05,
            fdr: false,
            confidence: None,
            forbid: Vec::new(),
            assume: Vec::new(),
            max_conditions: 30,
            estimator: EstimatorParams::default(),
        }
    }
}

impl DiscoverParams {
    /// The most lagged pairs that one graph may test.
    const MAX_LINKS: usize = 50_000_000;
    pub(super) const MAX_LAG: usize = 1_000;

    pub(super) fn check(&self, variables: usize) -> Result<()> {
        check::within("max_lag", self.max_lag, 0..=Self::MAX_LAG)?;
        check::fraction("alpha", self.alpha)?;
        check::fraction("search_alpha", self.search_alpha)?;
        check::within("max_conditions", self.max_conditions, 1..=1_000)?;
        self.confidence.map_or(Ok(()), |level| check::fraction("confidence", level))?;
        let pairs = variables.saturating_mul(variables).saturating_mul(self.max_lag + 1);
        if pairs > Self::MAX_LINKS {
            let allowed =
                format!("at most {}; choose fewer columns or a smaller max_lag", Self::MAX_LINKS);
            return Err(Error::parameter("the number of links to test", pairs, allowed));
        }
        // Where several links are found, false discovery control needs less than its strictest level.
        let is_fixed = self.estimator.shuffles.is_some();
        let level = if is_fixed { self.strictest_level(variables) } else { self.alpha };
        self.estimator.require_reach("alpha", level)?;
        self.estimator.require_reach("search_alpha", self.search_alpha)
    }

    /// The p-value that a link needs; with false discovery control, if it is the only one.
    pub(super) fn strictest_level(&self, variables: usize) -> f64 {
        let tests =
            variables * variables * self.max_lag + variables * variables.saturating_sub(1) / 2;
        if self.fdr { self.alpha / tests.max(1) as f64 } else { self.alpha }
    }
}
