use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use serde::Serialize;

/// How often each word occurs. Only those that do are held, so the alphabet may be huge.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Counts {
    words: Vec<u64>,
    counts: Vec<u64>,
    alphabet: u64,
}

impl Counts {
    /// The words that occur, ascending.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The count of each of [`words`](Self::words). None is 0.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// Each word that occurs with its count, ascending by word.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u64, u64)> + Clone + '_ {
        self.words.iter().copied().zip(self.counts.iter().copied())
    }

    /// The number of words counted.
    pub fn total(&self) -> usize {
        self.counts.iter().sum::<u64>() as usize
    }

    /// The number of possible words.
    pub fn alphabet(&self) -> u64 {
        self.alphabet
    }

    /// From a count for each possible word.
    pub(crate) fn from_table(cells: &[u64]) -> Self {
        let occurring = cells.iter().filter(|&&count| count > 0).count();
        // Whether a cell is empty is hard to predict, so each is written and perhaps overwritten.
        let (mut words, mut counts) = (vec![0; occurring + 1], vec![0; occurring + 1]);
        let mut next = 0;
        for (word, &count) in (0..).zip(cells) {
            (words[next], counts[next]) = (word, count);
            next += usize::from(count > 0);
        }
        words.pop();
        counts.pop();
        Self { words, counts, alphabet: cells.len() as u64 }
    }

    /// From the words themselves.
    pub(crate) fn from_codes(mut codes: Vec<u64>, alphabet: u64) -> Self {
        codes.sort_unstable();
        let groups = codes.chunk_by(|a, b| a == b);
        let (words, counts) = groups.map(|alike| (alike[0], alike.len() as u64)).unzip();
        Self { words, counts, alphabet }
    }
}

/// Whether a table with a cell for each possible word is cheaper than sorting those that occur.
pub(crate) fn fits_table(alphabet: u64, samples: usize) -> bool {
    alphabet <= 256 + 4 * samples as u64
}

/// A count for each possible word, in the making.
pub(crate) enum Tally {
    Packed(Vec<u64>),
    /// Successive words go to different copies of a cell, so that a repeated word does not wait
    /// for its own last increment.
    Striped(Vec<[u64; 4]>),
    Plain(Vec<u64>),
}

impl Tally {
    pub(crate) fn new(alphabet: usize, samples: usize) -> Self {
        match alphabet {
            ..=8 => Self::Packed(vec![0; alphabet]),
            9..=256 if 8 * alphabet < samples => Self::Striped(vec![[0; 4]; alphabet]),
            _ => Self::Plain(vec![0; alphabet]),
        }
    }

    pub(crate) fn add(&mut self, level: Level, codes: &[u64]) {
        match self {
            Self::Packed(cells) => dispatch!(level, simd => add_packed(simd, codes, cells)),
            Self::Striped(cells) => {
                let (groups, rest) = codes.as_chunks::<4>();
                for group in groups {
                    (0..4).for_each(|stripe| cells[group[stripe] as usize][stripe] += 1);
                }
                rest.iter().for_each(|&code| cells[code as usize][0] += 1);
            }
            Self::Plain(cells) => codes.iter().for_each(|&code| cells[code as usize] += 1),
        }
    }

    pub(crate) fn finish(self) -> Vec<u64> {
        match self {
            Self::Packed(cells) | Self::Plain(cells) => cells,
            Self::Striped(cells) => cells.iter().map(|cell| cell.iter().sum()).collect(),
        }
    }
}

/// Eight counters share one integer, a byte each, which turns counting into a vector sum.
#[simd]
fn add_packed<S: Simd>(_: S, codes: &[u64], cells: &mut [u64]) {
    for chunk in codes.chunks(128) {
        let packed: u64 = chunk.iter().map(|code| 1 << ((8 * code) & 63)).sum();
        for (cell, count) in cells.iter_mut().zip(packed.to_le_bytes()) {
            *cell += u64::from(count);
        }
    }
}
