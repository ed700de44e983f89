use std::sync::Arc;

use entrograph_core::{Data, Error, Result, Unit, check};
use serde::{Deserialize, Serialize};

use super::DiscoverParams;
use crate::Interval;

/// A time series graph, with every test that went into it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Graph {
    /// Always [`Graph::FORMAT`].
    pub format: String,
    /// The version of the saved form.
    pub version: u32,
    /// The names of the variables, in the order of the columns.
    pub variables: Vec<String>,
    /// The unit of every MIT.
    pub unit: Unit,
    /// The number of time steps in the data.
    pub rows: usize,
    /// The significant and the assumed links, ordered by source, target and lag.
    pub links: Vec<Link>,
    /// How many links chance alone would give: alpha times the number of tests, or, with false
    /// discovery control, alpha times the number of links.
    pub expected_false_links: f64,
    /// The parameters, as given.
    pub params: DiscoverParams,
    /// Every tested link, significant or not, in the same order.
    pub tested: Vec<Link>,
}

/// The test and the strength of source(t - lag) to target(t).
///
/// A contemporaneous link has lag 0 and no direction; its source is the name that sorts first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// The driver's name.
    pub source: String,
    /// The response's name.
    pub target: String,
    /// In time steps.
    pub lag: usize,
    /// The momentary information transfer, unless there is a `reason` why it has no value.
    pub mit: Option<f64>,
    /// The chance of so strong a dependence without a link; 1 if there is no MIT.
    pub p_value: f64,
    /// The p-value under false discovery control.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjusted_p_value: Option<f64>,
    /// The number of shuffles that the p-value rests on; 0 for an analytic test.
    pub shuffles: usize,
    /// No shuffle reached the observed value, so more of them could give a smaller p-value.
    pub at_floor: bool,
    /// The confidence interval of the MIT.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<Interval>,
    /// Whether the link is in the graph.
    pub significant: bool,
    /// Whether the user took it as given.
    pub assumed: bool,
    /// The number of samples used.
    pub samples: usize,
    /// What the test was conditioned on.
    pub conditions: Vec<Condition>,
    /// Why there is no MIT.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// A variable at time t - lag, on which a test was conditioned.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Condition {
    /// The variable's name. It is shared, as a large graph has millions of conditions.
    pub variable: Arc<str>,
    /// Time steps before the target.
    pub lag: usize,
}

impl Link {
    pub(super) fn key(&self) -> (&str, &str, usize) {
        (&self.source, &self.target, self.lag)
    }
}

impl Graph {
    /// What marks a JSON document as a graph.
    pub const FORMAT: &str = "entrograph-graph";
    /// The version that this release writes. It reads this one and all earlier ones.
    pub const VERSION: u32 = 1;

    pub(super) fn new(
        data: &Data<'_>,
        params: &DiscoverParams,
        tested: Vec<Link>,
        expected_false_links: f64,
    ) -> Self {
        Self {
            format: Self::FORMAT.to_owned(),
            version: Self::VERSION,
            variables: data.names().to_vec(),
            unit: params.estimator.unit,
            rows: data.len(),
            links: tested.iter().filter(|link| link.significant).cloned().collect(),
            expected_false_links,
            params: params.clone(),
            tested,
        }
    }

    /// The tested link from `source` to `target` at `lag`; at lag 0, in either order.
    pub fn link(&self, source: &str, target: &str, lag: usize) -> Option<&Link> {
        let key =
            if lag == 0 && target < source { (target, source, 0) } else { (source, target, lag) };
        self.tested
            .binary_search_by(|link| link.key().cmp(&key))
            .ok()
            .map(|index| &self.tested[index])
    }

    /// The graph as a JSON document that [`from_json`](Self::from_json) reads back exactly.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a graph holds only plain data")
    }

    /// Reads a saved graph.
    ///
    /// # Errors
    /// If the text is no graph, or was written by a later release.
    pub fn from_json(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        let invalid = |cause: &dyn std::fmt::Display| {
            Error::InvalidData(format!(
                "this is not a saved graph ({cause}); save one with `discover --json`"
            ))
        };
        let header: Header = serde_json::from_str(text).map_err(|error| invalid(&error))?;
        if header.format != Self::FORMAT {
            return Err(invalid(&format_args!("its format is '{}'", header.format)));
        }
        if header.version > Self::VERSION {
            return Err(Error::InvalidData(format!(
                "the graph has format version {}, but this release reads up to {}; upgrade entrograph",
                header.version,
                Self::VERSION
            )));
        }
        let graph: Self = serde_json::from_str(text).map_err(|error| invalid(&error))?;
        let known: std::collections::HashSet<&String> = graph.variables.iter().collect();
        let is_stray = |link: &&Link| {
            !known.contains(&link.source)
                || !known.contains(&link.target)
                || link.lag > graph.params.max_lag
        };
        if let Some(link) = graph.links.iter().chain(&graph.tested).find(is_stray) {
            return Err(invalid(&format_args!(
                "the link from '{}' to '{}' does not fit its variables and lags",
                link.source, link.target
            )));
        }
        check::within("max_lag", graph.params.max_lag, 0..=DiscoverParams::MAX_LAG)?;
        Ok(graph)
    }
}
