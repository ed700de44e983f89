use std::ops::Range;

use entrograph_causal::{Draws, EstimatorKind, IndependenceTest};
use entrograph_core::{Control, Data, Error, Result, Steps, check};
use serde::{Deserialize, Serialize};

use super::products::{self, Products};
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
    test: Box<dyn IndependenceTest + 'a>,
    tables: Option<Tables<'a>>,
    /// Whether pairs are measured by [`Products`].
    multiplies: bool,
    /// Links with fewer nats times samples are known to fail their test.
    least_evidence: f64,
    /// Nodes per side of a block.
    side: usize,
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
        let mut nodes: Vec<usize> =
            (0..present.len()).filter(|&column| present[column] > 0).collect();
        if nodes.len() < 2 {
            return Err(Error::InvalidData(
                "a network needs at least two columns that have values".into(),
            ));
        }
        nodes.sort_by_key(|&column| &data.names()[column]);
        let test = params.estimator().bind(data, 0)?;
        let mut plan = Self {
            data,
            params,
            nodes,
            test,
            tables: None,
            multiplies: false,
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
        let shares = if plan.tables.is_some() && plan.params.alpha.is_none() { 4 } else { 16 };
        plan.side = (plan.nodes.len() / shares).min((1 << 24) / data.len()).clamp(1, 256);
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
        let most =
            Products::most_series(self.data.len(), params.given_past(), *params.lags().end());
        self.multiplies = is_gap_free && most > 0;
        if self.multiplies {
            self.side = (self.nodes.len() / 4).clamp(32, 256).min(most);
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

    /// Leaves out the links below `floor`, which the merge is known to drop.
    pub(super) fn block_above(
        &self,
        index: usize,
        floor: f64,
        control: &Control,
    ) -> Result<NetworkBlock> {
        let later = ((8 * index + 1).isqrt() - 1) / 2;
        let band = |band: usize| band * self.side..self.nodes.len().min((band + 1) * self.side);
        let (rows, columns) = (band(index - later * (later + 1) / 2), band(later));
        // One slot per pair and direction; an undirected pair uses only the first direction.
        let pairs = rows.len() * columns.len();
        let mut best = vec![Best::default(); pairs * (1 + usize::from(self.params.is_directed()))];
        let slot =
            |row: usize, column: usize| (row - rows.start) * columns.len() + column - columns.start;
        let back = best.len() - pairs;
        for lag in self.params.lags() {
            self.scan(&rows, &columns, lag, false, control, |source, target, found| {
                best[slot(source, target)].offer(found)
            })?;
            if lag > 0 {
                self.scan(&columns, &rows, lag, true, control, |source, target, found| {
                    best[back + slot(target, source)].offer(found)
                })?;
            }
        }
        let mut block = NetworkBlock { index, links: Vec::new(), measured: 0, samples: 0 };
        for found in best.into_iter().filter(|found| found.samples > 0) {
            (block.measured, block.samples) =
                (block.measured + 1, block.samples.max(found.samples as usize));
            if found.value > 0.0 && found.value >= floor {
                block.links.extend(self.link(found, control)?);
            }
        }
        Ok(block)
    }

    /// Measures from each source to each later target, or each earlier one if `backward`.
    fn scan(
        &self,
        sources: &Range<usize>,
        targets: &Range<usize>,
        lag: usize,
        backward: bool,
        control: &Control,
        mut take: impl FnMut(usize, usize, Best),
    ) -> Result<()> {
        let spell = |tables: &Tables<'_>| {
            targets.clone().map(|node| control.check().and(tables.target(node))).collect()
        };
        let sides: Vec<_> = self.tables.as_ref().map_or(Ok(Vec::new()), spell)?;
        let columns = [sources, targets].map(|nodes| &self.nodes[nodes.clone()]);
        let multiply = || Products::new(self.data, columns, lag, self.params.given_past(), control);
        let products = self.multiplies.then(multiply).transpose()?;
        let least = self.params.min_samples.unwrap_or(0).max(2);
        for source in sources.clone() {
            let own = match backward {
                true => targets.start..targets.end.min(source),
                false => targets.start.max(source + 1)..targets.end,
            };
            let found = match &self.tables {
                Some(tables) => tables.measure(
                    &tables.source(source, lag)?,
                    &sides[own.start - targets.start..own.end - targets.start],
                ),
                None => own
                    .clone()
                    .map(|target| {
                        let (row, column) = (source - sources.start, target - targets.start);
                        let known = products.as_ref().and_then(|all| all.measure(row, column));
                        known.map_or_else(|| self.measure(source, target, lag, control), Ok)
                    })
                    .collect::<Result<_>>()?,
            };
            for (target, (nats, samples)) in
                own.clone().zip(found).filter(|(_, found)| found.1 >= least)
            {
                let [source_at, target_at, lag, samples] =
                    [source, target, lag, samples].map(|n| n as u32);
                let value = self.params.unit.convert(nats);
                take(
                    source,
                    target,
                    Best { source: source_at, target: target_at, lag, samples, value },
                );
            }
            control.advance(own.len())?;
        }
        Ok(())
    }

    /// The information in nats and its samples, which are 0 if there is no value.
    fn measure(
        &self,
        source: usize,
        target: usize,
        lag: usize,
        control: &Control,
    ) -> Result<(f64, usize)> {
        control.check()?;
        let query = self.params.query(self.nodes[source], self.nodes[target], lag);
        match self.test.measure(&query, &control.inner()) {
            Err(error) if error.is_local() => Ok((0.0, 0)),
            outcome => outcome.map(|found| (found.value, found.samples)),
        }
    }

    /// The link, unless it fails its test. Having picked the best of several lags multiplies the
    /// p-value by their number.
    fn link(&self, found: Best, control: &Control) -> Result<Option<NetworkLink<u32>>> {
        let Best { source, target, lag, samples, value } = found;
        let link = NetworkLink {
            source,
            target,
            lag: lag as usize,
            value,
            p_value: None,
            samples: samples as usize,
        };
        let Some(alpha) = self.params.alpha else {
            return Ok(Some(link));
        };
        let tries = self.params.values_per_link() as f64;
        let p_value = match self.p_value(&link, alpha / tries, control) {
            Err(error) if error.is_local() => 1.0,
            outcome => outcome? * tries,
        };
        control.advance(1)?;
        Ok((p_value <= alpha).then_some(NetworkLink { p_value: Some(p_value), ..link }))
    }

    /// The p-value at the link's lag, or 1 if that is sure to exceed `level`.
    fn p_value(&self, link: &NetworkLink<u32>, level: f64, control: &Control) -> Result<f64> {
        let nats = link.value / self.params.unit.convert(1.0);
        if nats * (link.samples as f64) < self.least_evidence {
            return Ok(1.0);
        }
        if self.multiplies {
            return products::p_value(nats, link.samples, self.params.given_past());
        }
        let [source, target] = [link.source, link.target].map(|node| self.nodes[node as usize]);
        let query = self.params.query(source, target, link.lag);
        let draws = Draws::deciding(level, self.params.shuffles);
        Ok(self.test.test(&query, draws, &control.inner())?.p_value)
    }
}

/// The largest value of one link so far; none while `samples` is 0.
#[derive(Clone, Copy, Default)]
struct Best {
    source: u32,
    target: u32,
    lag: u32,
    samples: u32,
    value: f64,
}

impl Best {
    fn offer(&mut self, other: Self) {
        if self.samples == 0 || other.value > self.value {
            *self = other;
        }
    }
}
