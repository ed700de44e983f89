//! The counting estimators for many pairs at once.
//!
//! Each series is spelled once per block and lag. A gap belongs to no state, so a pair's table of
//! counts covers exactly the steps at which both are usable.

use entrograph_core::{Data, Result};
use entrograph_information::CountLogs;
use entrograph_numerics::{map_tasks, simd};
use entrograph_symbolic::{Encoder, Letter, SymbolParams, Words};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

/// The largest table of counts that stays in the fastest cache.
const MAX_CELLS: usize = 4096;
/// Up to this many cells, intersecting one set of bits per cell beats a pass over the samples.
const FEW_CELLS: usize = 64;
/// A gap's offset is the number of cells, so that a gap on either side lands beyond the table.
const SLOTS: usize = 4 * MAX_CELLS;

/// 512 time steps, one bit each.
type Bits = [u64; 8];

pub(super) struct Tables<'a> {
    encoders: Vec<Encoder<'a>>,
    /// The most symbols of any series. A table is indexed by Z, Y and X in that order.
    symbols: usize,
    cells: usize,
    history: usize,
    logs: CountLogs,
    level: Level,
}

/// One series in the role of source or target.
pub(super) enum Side {
    /// For each state in turn, the time steps that are in it.
    Sets(Vec<Bits>),
    /// What each time step adds to the index of its cell.
    Offsets(Vec<u16>),
}

impl<'a> Tables<'a> {
    /// For the `columns` of `data`, which have usable values. `None` if the tables are too large.
    pub(super) fn new(
        data: &'a Data<'a>,
        columns: &[usize],
        params: &SymbolParams,
        history: usize,
    ) -> Result<Option<Self>> {
        let encode = |index: usize| Encoder::new(data.series(columns[index]), params);
        let encoders = map_tasks(columns.len(), columns.len() * data.len() > 1 << 16, encode)?;
        let symbols = encoders.iter().map(Encoder::alphabet).max().unwrap_or(1);
        let cells =
            symbols.checked_pow(history as u32 + 2).filter(|&cells| cells <= MAX_CELLS as u64);
        Ok(cells.map(|cells| Self {
            encoders,
            symbols: symbols as usize,
            cells: cells as usize,
            history,
            logs: CountLogs::new(data.len()),
            level: simd::level(),
        }))
    }

    pub(super) fn source(&self, node: usize, lag: usize) -> Result<Side> {
        self.side(&[Letter { encoder: &self.encoders[node], lag }], 1)
    }

    pub(super) fn target(&self, node: usize) -> Result<Side> {
        let letter = |lag| Letter { encoder: &self.encoders[node], lag };
        self.side(&(0..=self.history).rev().map(letter).collect::<Vec<_>>(), self.symbols)
    }

    fn side(&self, letters: &[Letter<'_>], weight: usize) -> Result<Side> {
        let (steps, len) = (Letter::steps(letters, 0)?, letters[0].encoder.series().len());
        // Letter by letter, because a series may have fewer symbols than the table is wide.
        let mut states = vec![0; steps.len()];
        for words in letters.chunks(1).filter_map(|letter| Words::new(letter, steps.clone())) {
            let digits = states.iter_mut().zip(words.codes());
            digits.for_each(|(state, code)| *state = *state * self.symbols + code as usize);
        }
        if self.cells > FEW_CELLS {
            let mut offsets = vec![self.cells as u16; len];
            steps
                .iter()
                .zip(states)
                .for_each(|(step, state)| offsets[step] = (state * weight) as u16);
            return Ok(Side::Offsets(offsets));
        }
        let per_set = len.div_ceil(512);
        let mut sets = vec![Bits::default(); per_set * self.symbols.pow(letters.len() as u32)];
        for (step, state) in steps.iter().zip(states) {
            sets[state * per_set + step / 512][step / 64 % 8] |= 1 << (step % 64);
        }
        Ok(Side::Sets(sets))
    }

    /// The information in nats, and its samples, from `source` to each of `targets`.
    pub(super) fn measure(&self, source: &Side, targets: &[Side]) -> Vec<(f64, usize)> {
        let mut slots = vec![0; if self.cells > FEW_CELLS { SLOTS } else { self.cells }];
        let mut found = Vec::with_capacity(targets.len());
        dispatch!(self.level, simd => measure_each(simd, self, source, targets, &mut slots, &mut found));
        found
    }

    #[inline(always)]
    fn count(&self, source: &Side, target: &Side, slots: &mut [u32]) {
        match (source, target) {
            (Side::Sets(source), Side::Sets(target)) => {
                let per_set = source.len() / self.symbols;
                for (row, target) in
                    slots.chunks_exact_mut(self.symbols).zip(target.chunks_exact(per_set))
                {
                    for (cell, source) in row.iter_mut().zip(source.chunks_exact(per_set)) {
                        *cell = shared_bits(source, target);
                    }
                }
            }
            (Side::Offsets(source), Side::Offsets(target)) => {
                let slots = &mut slots[..SLOTS];
                slots[..self.cells].fill(0);
                for (source, target) in source.iter().zip(target) {
                    let slot = &mut slots[usize::from(source + target) % SLOTS];
                    *slot = slot.wrapping_add(1);
                }
            }
            _ => unreachable!("the number of cells decides the form of both sides"),
        }
    }

    #[inline(always)]
    fn information(&self, table: &[u32], xz: &mut [u32]) -> (f64, usize) {
        let mut balance =
            if self.cells > FEW_CELLS { self.logs.sum_sparse(table) } else { self.logs.sum(table) };
        let mut samples = 0;
        for stratum in table.chunks_exact(self.symbols * self.symbols) {
            xz.fill(0);
            let mut z = 0;
            for row in stratum.chunks_exact(self.symbols) {
                let yz: u32 = row.iter().sum();
                xz.iter_mut().zip(row).for_each(|(total, count)| *total += count);
                (balance, z) = (balance - self.logs.term(yz), z + yz);
            }
            balance += self.logs.term(z) - self.logs.sum(xz);
            samples += z as usize;
        }
        (self.logs.information(balance, samples), samples)
    }
}

#[simd]
fn measure_each<S: Simd>(
    _: S,
    tables: &Tables<'_>,
    source: &Side,
    targets: &[Side],
    slots: &mut [u32],
    found: &mut Vec<(f64, usize)>,
) {
    let mut xz = vec![0; tables.symbols];
    for target in targets {
        tables.count(source, target, slots);
        found.push(tables.information(&slots[..tables.cells], &mut xz));
    }
}

#[inline(always)]
fn shared_bits(a: &[Bits], b: &[Bits]) -> u32 {
    let pairs = a.as_flattened().iter().zip(b.as_flattened());
    pairs.map(|(a, b)| u64::from((a & b).count_ones())).sum::<u64>() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_gives_the_same_values() {
        let column = |start| (format!("c{start}"), entrograph_models::lehmer(1500, start));
        let data = Data::new([column(1), column(7777)]).unwrap();
        for bins in [3, 9] {
            let params = SymbolParams::equal_frequency(bins);
            let mut tables = Tables::new(&data, &[0, 1], &params, 1).unwrap().unwrap();
            let (source, targets) = (tables.source(0, 1).unwrap(), [tables.target(1).unwrap()]);
            let expected = tables.measure(&source, &targets);
            for (name, level) in simd::available_levels() {
                tables.level = level;
                assert_eq!(tables.measure(&source, &targets), expected, "{name}");
            }
        }
    }
}
