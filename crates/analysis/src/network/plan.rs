use entrograph_causal::{EstimatorKind, IndependenceTest};
use entrograph_core::{Control, Data, Error, Result, Steps, check};
use serde::{Deserialize, Serialize};

use super::products::{self, Scores};
use super::result::Merged;
use super::tables::Tables;
use super::{Network, NetworkLink, NetworkParams};

/// The most links that a network may come to hold.
const MAX_LINKS: usize = 50_000_000;

/// A [`network`](crate::network()) as independent blocks of pairs and a merge.
///
/// Plans made from the same data and parameters have the same blocks, so these can run on other
/// machines. The merged result has the same bits as that of the one call.
///
/// ```
/// use entrograph_analysis::{NetworkParams, NetworkPlan, network};
/// use entrograph_core::{Control, Data};
///
/// let data = Data::new((1..=9).map(|n| (format!("c{n}"), entrograph_models::lehmer(200, n))))?;
/// let params = NetworkParams { density: Some(0.25), ..Default::default() };
/// let plan = NetworkPlan::new(&data, &params)?;
/// let blocks = (0..plan.blocks()).map(|index| plan.block(index, Control::NONE));
/// assert_eq!(plan.merge(blocks)?, network(&data, &params, Control::NONE)?);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
pub struct NetworkPlan<'a> {
    pub(super) data: &'a Data<'a>,
    pub(super) params: NetworkParams,
    /// The columns with usable values, in the order of their names, in which ties are broken.
    pub(super) nodes: Vec<usize>,
    pub(super) test: Box<dyn IndependenceTest + 'a>,
    pub(super) tables: Option<Tables<'a>>,
    /// Present if pairs are measured by matrix products.
    pub(super) scores: Option<Scores>,
    /// Links with fewer nats times samples are known to fail their test.
    pub(super) least_evidence: f64,
    /// Nodes per side of a block.
    pub(super) side: usize,
}

/// The outcome of one block of a [`NetworkPlan`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NetworkBlock {
    pub(super) index: usize,
    /// The candidates, between positions among the plan's nodes.
    pub(super) links: Vec<NetworkLink<u32>>,
    /// The possible links that had a value, and the most samples of any.
    pub(super) measured: usize,
    pub(super) samples: usize,
}

impl<'a> NetworkPlan<'a> {
    /// Checks the data and the parameters.
    ///
    /// # Errors
    /// As [`network`](crate::network()), and if over 50 million links could be kept.
    pub fn new(data: &'a Data<'a>, params: &NetworkParams) -> Result<Self> {
        let present = data.iter().map(|series| Ok(Steps::present(series)?.len()));
        let present = present.collect::<Result<Vec<_>>>()?;
        let params = params.resolved(present.iter().copied().max().unwrap_or(0))?;
        let mut nodes = data.columns_by_name();
        nodes.retain(|&column| present[column] > 0);
        if nodes.len() < 2 {
            return Err(Error::InvalidData(
                "a network needs at least two columns that have values".into(),
            ));
        }
        let test = params.estimator().bind(data, 0)?;
        let mut plan = Self {
            data,
            params,
            nodes,
            test,
            tables: None,
            scores: None,
            least_evidence: 0.0,
            side: 1,
        };
        if plan.most_links() > MAX_LINKS {
            let allowed = format!(
                "given, and at most {:.3e}, for so many columns",
                MAX_LINKS as f64 / plan.possible_links() as f64
            );
            let density = plan.params.density.map_or("not set".into(), |share| share.to_string());
            return Err(Error::parameter("density", density, allowed));
        }
        if let Some(symbols) = plan.params.estimator().symbols() {
            plan.tables = Tables::new(data, &plan.nodes, &symbols, plan.params.given_past())?;
        }
        // Large blocks spread the cost of spelling each series; small ones share out slow pairs.
        let is_quick = plan.tables.is_some() && plan.params.alpha.is_none();
        let least = if plan.nodes.len() * data.len() < 1 << 15 { 32 } else { 8 };
        let side = if is_quick { (plan.nodes.len() / 4).max(least) } else { plan.nodes.len() / 16 };
        plan.side = side.min((1 << 24) / data.len()).clamp(1, 256);
        if plan.params.estimator == EstimatorKind::Gaussian {
            let is_whole = plan.nodes.iter().all(|&column| present[column] == data.len());
            plan.prepare_gaussian(is_whole && data.trials().is_none());
        }
        Ok(plan)
    }

    fn prepare_gaussian(&mut self, is_gap_free: bool) {
        let params = &self.params;
        let level = params.alpha.map(|alpha| alpha / params.values_per_link() as f64);
        self.least_evidence = level.map_or(0.0, products::least_evidence);
        let most = Scores::most_series(self.data.len(), params.given_past(), *params.lags().end());
        if is_gap_free && most > 0 {
            self.scores = Some(Scores::new(self.data, &self.nodes, params.given_past()));
            self.side = (self.nodes.len() / 48 * 8).clamp(32, 256).min(most);
        }
    }

    /// The number of blocks.
    pub fn blocks(&self) -> usize {
        let bands = self.nodes.len().div_ceil(self.side);
        bands * (bands + 1) / 2
    }

    /// The units of progress that all the blocks together tick off.
    pub fn work(&self) -> usize {
        self.possible_links()
            * (self.params.values_per_link() + usize::from(self.params.alpha.is_some()))
    }

    /// Measures, and tests if that is wanted, the pairs of block `index`.
    pub fn block(&self, index: usize, control: &Control) -> Result<NetworkBlock> {
        check::within("block", index, 0..=self.blocks() - 1)?;
        self.block_above(index, 0.0, control)
    }

    /// Assembles the network from every block, in any order. Blocks are taken one at a time, so
    /// they need not all be in memory.
    ///
    /// # Errors
    /// The first error among `blocks`; or if one is missing, repeated or from another plan.
    pub fn merge(&self, blocks: impl IntoIterator<Item = Result<NetworkBlock>>) -> Result<Network> {
        let mut merged = Merged::new(self);
        blocks.into_iter().try_for_each(|block| merged.add(block?))?;
        merged.finish()
    }

    pub(super) fn possible_links(&self) -> usize {
        self.nodes.len() * (self.nodes.len() - 1) / if self.params.is_directed() { 1 } else { 2 }
    }

    pub(super) fn most_links(&self) -> usize {
        (self.params.density.unwrap_or(1.0) * self.possible_links() as f64).round() as usize
    }
}
