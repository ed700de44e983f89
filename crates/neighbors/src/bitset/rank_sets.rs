use std::ops::Range;

/// More stored sets mean fewer single bits to flip, but a table that leaves the cache.
const STORED_SETS: usize = 256;
/// Up to this many indices, every set is stored.
const FEW_INDICES: usize = 1024;

/// The set of indices whose ranks lie in any interval, without comparing a single value.
///
/// The indices of rank below k are stored for a few hundred values of k, which takes 32 bytes
/// per index. An interval is the exclusive or of the two stored sets nearest to its ends, with the
/// few ranks in between flipped. With [`RankIntervals`](crate::RankIntervals), that is the set of
/// all neighbours of a value.
///
/// ```
/// use entrograph_neighbors::{RankIntervals, bitset::RankSets};
///
/// let near = RankIntervals::new(&[0.75, 0.0, 0.5, 0.25], 0.25);
/// let sets = RankSets::new(near.order());
/// let mut row = [u64::MAX];
/// sets.intersect(near.interval(2), 0, &mut row, &mut Vec::new());
/// assert_eq!(row, [0b1101]);
/// ```
#[derive(Debug, Clone)]
pub struct RankSets {
    order: Vec<u32>,
    /// Ranks from one stored set to the next.
    stride: usize,
    /// Words per stored set.
    width: usize,
    table: Vec<u64>,
}

impl RankSets {
    /// Takes the index at each rank.
    pub fn new(order: &[u32]) -> Self {
        let stride = if order.len() <= FEW_INDICES { 1 } else { order.len().div_ceil(STORED_SETS) };
        // Two empty words at the end let a shifted read run past the last index.
        let width = order.len().div_ceil(64) + 2;
        let mut below = vec![0; width];
        let mut table = Vec::with_capacity((order.len().div_ceil(stride) + 1) * width);
        table.extend_from_slice(&below);
        for indices in order.chunks(stride) {
            flip(&mut below, indices);
            table.extend_from_slice(&below);
        }
        Self { order: order.to_vec(), stride, width, table }
    }

    /// The index at each rank.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// Keeps bit `b` of `row` only if the rank of index `first + b` lies in `ranks`.
    /// `scratch` is working space to be reused between calls.
    ///
    /// # Panics
    /// If `row` reaches more than 64 bits past the last index.
    #[inline(always)]
    pub fn intersect(
        &self,
        ranks: Range<u32>,
        first: usize,
        row: &mut [u64],
        scratch: &mut Vec<u64>,
    ) {
        let (words, shift) = (first / 64..first / 64 + row.len() + 1, first % 64);
        let shifted = |low: u64, high: u64| low >> shift | (high << 1) << (63 - shift);
        if self.stride == 1 {
            let stored = |rank: u32| &self.table[rank as usize * self.width..][words.clone()];
            let (low, high) = (stored(ranks.start), stored(ranks.end));
            for (index, word) in row.iter_mut().enumerate() {
                *word &= shifted(low[index] ^ high[index], low[index + 1] ^ high[index + 1]);
            }
            return;
        }
        if scratch.len() < self.width {
            scratch.resize(self.width, 0);
        }
        let (low, low_flips) = self.nearest(ranks.start as usize);
        let (high, high_flips) = self.nearest(ranks.end as usize);
        let ends = low[words.clone()].iter().zip(&high[words.clone()]);
        for (word, (low, high)) in scratch[words.clone()].iter_mut().zip(ends) {
            *word = low ^ high;
        }
        // Flips outside `words` spoil only what is not read, which is cheaper than a test.
        flip(scratch, low_flips);
        flip(scratch, high_flips);
        let set = &scratch[words];
        for (word, (low, high)) in row.iter_mut().zip(set.iter().zip(&set[1..])) {
            *word &= shifted(*low, *high);
        }
    }

    /// The stored set nearest to the indices below `rank`, and the indices in which they differ.
    #[inline(always)]
    fn nearest(&self, rank: usize) -> (&[u64], &[u32]) {
        let stored = (rank + self.stride / 2) / self.stride;
        let bound = (stored * self.stride).min(self.order.len());
        let set = &self.table[stored * self.width..][..self.width];
        (set, &self.order[rank.min(bound)..rank.max(bound)])
    }
}

#[inline(always)]
fn flip(set: &mut [u64], indices: &[u32]) {
    for &index in indices {
        set[index as usize / 64] ^= 1 << (index % 64);
    }
}

#[cfg(test)]
mod tests {
    use entrograph_numerics::ranks_from_order;

    use super::*;
    use crate::bitset::has_bit;

    #[test]
    fn sets_hold_exactly_the_ranks_asked_for() {
        for len in [1u32, 64, 257, 1500] {
            let order: Vec<u32> = (0..len).map(|rank| rank * 7 % len).collect();
            let (sets, rank_of) = (RankSets::new(&order), ranks_from_order(&order));
            let mut scratch = Vec::new();
            for ranks in [0..0, 0..len, len / 3..len / 2, len - 1..len, len / 7..len - len / 9] {
                for first in [0, 1, 64, 131].into_iter().filter(|&first| first < len as usize) {
                    let mut row = vec![u64::MAX; (len as usize - first).div_ceil(64)];
                    sets.intersect(ranks.clone(), first, &mut row, &mut scratch);
                    for bit in 0..64 * row.len() {
                        let inside = rank_of.get(first + bit).is_some_and(|r| ranks.contains(r));
                        assert_eq!(has_bit(&row, bit), inside);
                    }
                }
            }
        }
    }
}
