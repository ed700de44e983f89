//! Measuring and testing the pairs of one block.

use std::ops::Range;

use entrograph_causal::Draws;
use entrograph_core::{Control, Result};

use super::products::{self, Scores};
use super::tables::Tables;
use super::{NetworkBlock, NetworkLink, NetworkPlan};

impl NetworkPlan<'_> {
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
            self.scan([&rows, &columns], lag, false, floor, control, |source, target, found| {
                best[slot(source, target)].offer(found)
            })?;
            if lag > 0 {
                self.scan(
                    [&columns, &rows],
                    lag,
                    true,
                    floor,
                    control,
                    |source, target, found| best[back + slot(target, source)].offer(found),
                )?;
            }
        }
        let mut block = NetworkBlock { index, links: Vec::new(), measured: 0, samples: 0 };
        for (slot, found) in best.into_iter().enumerate().filter(|(_, found)| found.samples > 0) {
            (block.measured, block.samples) =
                (block.measured + 1, block.samples.max(found.samples as usize));
            if found.value > 0.0 && found.value >= floor {
                let (row, column) = (slot % pairs / columns.len(), slot % columns.len());
                let ends = [rows.start + row, columns.start + column].map(|node| node as u32);
                block.links.extend(self.link(ends, found, control)?);
            }
        }
        Ok(block)
    }

    /// Measures from each source to each later target, or each earlier one if `backward`.
    fn scan(
        &self,
        [sources, targets]: [&Range<usize>; 2],
        lag: usize,
        backward: bool,
        floor: f64,
        control: &Control,
        mut take: impl FnMut(usize, usize, Best),
    ) -> Result<()> {
        let spell = |tables: &Tables<'_>| {
            targets.clone().map(|node| control.check().and(tables.target(node))).collect()
        };
        let sides: Vec<_> = self.tables.as_ref().map_or(Ok(Vec::new()), spell)?;
        let multiply = |scores: &Scores| scores.products([sources, targets], lag, control);
        let products = self.scores.as_ref().map(multiply).transpose()?;
        let least_nats = self.least_evidence / self.data.len() as f64;
        let least_share =
            products::least_share(least_nats.max(floor / self.params.unit.convert(1.0)));
        let least = self.params.min_samples.unwrap_or(0).max(2);
        for source in sources.clone() {
            let own = match backward {
                true => targets.start..targets.end.min(source),
                false => targets.start.max(source + 1)..targets.end,
            };
            let mut offer = |target: usize, (nats, samples): (f64, usize)| {
                if samples >= least {
                    let value = self.params.unit.convert(nats);
                    take(
                        source,
                        target,
                        Best { value, lag: lag as u16, backward, samples: samples as u32 },
                    );
                }
            };
            if let Some(tables) = &self.tables {
                let sides = &sides[own.start - targets.start..own.end - targets.start];
                let found = tables.measure(&tables.source(source, lag)?, sides);
                own.clone().zip(found).for_each(|(target, found)| offer(target, found));
            } else {
                for target in own.clone() {
                    let (row, column) = (source - sources.start, target - targets.start);
                    match products.as_ref().and_then(|all| all.measure(row, column, least_share)) {
                        Some(found) => offer(target, found),
                        None => offer(target, self.measure(source, target, lag, control)?),
                    }
                }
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
    fn link(
        &self,
        [a, b]: [u32; 2],
        found: Best,
        control: &Control,
    ) -> Result<Option<NetworkLink<u32>>> {
        let Best { value, samples, lag, backward } = found;
        let (source, target) = if backward { (b, a) } else { (a, b) };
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
        if self.scores.is_some() {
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
    value: f64,
    samples: u32,
    lag: u16,
    /// Whether it runs from the later node to the earlier.
    backward: bool,
}

impl Best {
    fn offer(&mut self, other: Self) {
        if self.samples == 0 || other.value > self.value {
            *self = other;
        }
    }
}
