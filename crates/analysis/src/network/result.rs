use std::cmp::Ordering;
use std::sync::Arc;

use entrograph_core::{Error, Result, Unit};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{NetworkBlock, NetworkParams, NetworkPlan};

/// The result of [`network`](crate::network()).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// Whether links have a direction.
    pub directed: bool,
    /// One node per column, in the order of the columns.
    pub nodes: Vec<NetworkNode>,
    /// The links kept, strongest first.
    pub links: Vec<NetworkLink>,
    /// The links kept over those possible between the columns that have values.
    pub density: f64,
    /// The possible links that had too few samples, or no value for another reason.
    pub skipped: usize,
    /// At most how many links the tests would keep between independent series, on average.
    pub expected_by_chance: Option<f64>,
    /// The unit of values and strengths.
    pub unit: Unit,
    /// The most samples of any pair.
    pub samples: usize,
    /// The parameters, with defaults filled in.
    pub params: NetworkParams,
}

/// A column, and the links that touch it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NetworkNode {
    /// The column's name.
    pub name: Arc<str>,
    /// The number of its links.
    pub degree: usize,
    /// The sum of their values.
    pub strength: f64,
    /// The links that end here, in a directed network.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_degree: Option<usize>,
    /// The sum of their values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_strength: Option<f64>,
    /// The links that start here, in a directed network.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_degree: Option<usize>,
    /// The sum of their values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_strength: Option<f64>,
}

/// A link from source(t - lag) to target(t). In an undirected network the source is the series
/// that leads.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NetworkLink<Node = Arc<str>> {
    /// The source's name.
    pub source: Node,
    /// The target's name.
    pub target: Node,
    /// The lag with the largest value.
    pub lag: usize,
    /// That value.
    pub value: f64,
    /// The p-value at that lag times the number of lags tried, if links were tested.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub p_value: Option<f64>,
    /// The samples used.
    pub samples: usize,
}

/// The blocks so far. It holds little more than twice the links that will be kept.
pub(super) struct Merged<'p> {
    plan: &'p NetworkPlan<'p>,
    seen: Vec<bool>,
    links: Vec<NetworkLink<u32>>,
    floor: f64,
    measured: usize,
    samples: usize,
}

impl<'p> Merged<'p> {
    pub(super) fn new(plan: &'p NetworkPlan<'p>) -> Self {
        let seen = vec![false; plan.blocks()];
        Self { plan, seen, links: Vec::new(), floor: 0.0, measured: 0, samples: 0 }
    }

    /// A value below which no link will be kept.
    pub(super) fn floor(&self) -> f64 {
        self.floor
    }

    pub(super) fn add(&mut self, block: NetworkBlock) -> Result<()> {
        let is_known = |link: &NetworkLink<u32>| {
            (link.source.max(link.target) as usize) < self.plan.nodes.len()
        };
        let fits = block.measured <= self.plan.possible_links() - self.measured
            && block.links.iter().all(is_known);
        if !fits || self.seen.get_mut(block.index).is_none_or(|seen| std::mem::replace(seen, true))
        {
            return Err(Error::InvalidData(format!(
                "block {} is repeated or from another network; merge each block of one plan once",
                block.index
            )));
        }
        (self.measured, self.samples) =
            (self.measured + block.measured, self.samples.max(block.samples));
        self.links.extend(block.links.into_iter().filter(|link| link.value >= self.floor));
        if self.links.len() > 2 * self.plan.most_links() {
            self.prune();
        }
        Ok(())
    }

    fn prune(&mut self) {
        let kept = self.plan.most_links();
        if kept < self.links.len() {
            self.floor = self.links.select_nth_unstable_by(kept, strongest_first).1.value;
            self.links.truncate(kept);
        }
    }

    pub(super) fn finish(mut self) -> Result<Network> {
        if let Some(index) = self.seen.iter().position(|seen| !seen) {
            return Err(Error::InvalidData(format!(
                "block {index} is missing; merge all {} blocks",
                self.seen.len()
            )));
        }
        if self.measured == 0 {
            return Err(Error::Undefined(
                "no pair of columns has enough samples in common; use longer series, shorter lags or a lower min_samples".into(),
            ));
        }
        self.prune();
        // Short lists are sorted on this thread.
        self.links.par_sort_unstable_by(strongest_first);
        let (plan, nodes) = (self.plan, self.nodes());
        let name = |node: u32| nodes[plan.nodes[node as usize]].name.clone();
        let named = |NetworkLink { source, target, lag, value, p_value, samples }| NetworkLink {
            source: name(source),
            target: name(target),
            lag,
            value,
            p_value,
            samples,
        };
        let links: Vec<NetworkLink> = self.links.into_iter().map(named).collect();
        Ok(Network {
            directed: plan.params.is_directed(),
            density: links.len() as f64 / plan.possible_links() as f64,
            skipped: plan.possible_links() - self.measured,
            expected_by_chance: plan.params.alpha.map(|alpha| alpha * self.measured as f64),
            unit: plan.params.unit,
            samples: self.samples,
            params: plan.params.clone(),
            nodes,
            links,
        })
    }

    fn nodes(&self) -> Vec<NetworkNode> {
        let names = self.plan.data.names();
        // The count and the sum of each column's outgoing and incoming links.
        let mut totals = vec![[(0, 0.0); 2]; names.len()];
        for link in &self.links {
            for (end, node) in [link.source, link.target].into_iter().enumerate() {
                let (count, sum) = &mut totals[self.plan.nodes[node as usize]][end];
                (*count, *sum) = (*count + 1, *sum + link.value);
            }
        }
        let directed = self.plan.params.is_directed();
        let node = |(name, [out, into]): (&String, [(usize, f64); 2])| NetworkNode {
            name: name.as_str().into(),
            degree: out.0 + into.0,
            strength: out.1 + into.1,
            in_degree: directed.then_some(into.0),
            in_strength: directed.then_some(into.1),
            out_degree: directed.then_some(out.0),
            out_strength: directed.then_some(out.1),
        };
        names.iter().zip(totals).map(node).collect()
    }
}

fn strongest_first(a: &NetworkLink<u32>, b: &NetworkLink<u32>) -> Ordering {
    b.value.total_cmp(&a.value).then_with(|| (a.source, a.target).cmp(&(b.source, b.target)))
}
