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

    /// The counts after each word is replaced by `merge(word)`, which is below `alphabet`.
    pub fn merged(&self, alphabet: u64, merge: impl Fn(u64) -> u64) -> Self {
        Self::from_pairs(alphabet, self.iter().map(|(word, count)| (merge(word), count)).collect())
    }

    pub(crate) fn sum(alphabet: u64, parts: &[Self]) -> Self {
        Self::from_pairs(alphabet, parts.iter().flat_map(Self::iter).collect())
    }

    fn from_pairs(alphabet: u64, mut pairs: Vec<(u64, u64)>) -> Self {
        pairs.sort_unstable_by_key(|pair| pair.0);
        let groups = pairs.chunk_by(|a, b| a.0 == b.0);
        Self::new(alphabet, groups.map(|alike| (alike[0].0, alike.iter().map(|p| p.1).sum())))
    }

    fn new(alphabet: u64, ascending: impl Iterator<Item = (u64, u64)>) -> Self {
        let (words, counts) = ascending.filter(|&(_, count)| count > 0).unzip();
        Self { words, counts, alphabet }
    }
}

/// Whether a table with a cell for each possible word is cheaper than sorting those that occur.
pub(crate) fn fits_table(alphabet: u64, samples: usize) -> bool {
    alphabet <= 256 + 4 * samples as u64
}

/// Counts in the making.
pub(crate) struct Tally {
    alphabet: u64,
    method: Method,
}

enum Method {
    Packed([u64; 8]),
    /// Successive words go to different copies of a cell, so that a repeated word does not wait
    /// for its own last increment.
    Striped(Vec<[u64; 4]>),
    Table(Vec<u64>),
    Sorted(Vec<u64>),
}

impl Tally {
    pub(crate) fn new(alphabet: u64, samples: usize) -> Self {
        let method = match alphabet {
            ..=8 => Method::Packed([0; 8]),
            9..=256 => Method::Striped(vec![[0; 4]; alphabet as usize]),
            _ if fits_table(alphabet, samples) => Method::Table(vec![0; alphabet as usize]),
            _ => Method::Sorted(Vec::with_capacity(samples)),
        };
        Self { alphabet, method }
    }

    pub(crate) fn add(&mut self, level: Level, codes: &[u64]) {
        match &mut self.method {
            Method::Packed(cells) => dispatch!(level, simd => add_packed(simd, codes, cells)),
            Method::Striped(cells) => {
                let (groups, rest) = codes.as_chunks::<4>();
                for group in groups {
                    (0..4).for_each(|stripe| cells[group[stripe] as usize][stripe] += 1);
                }
                rest.iter().for_each(|&code| cells[code as usize][0] += 1);
            }
            Method::Table(cells) => codes.iter().for_each(|&code| cells[code as usize] += 1),
            Method::Sorted(all) => all.extend_from_slice(codes),
        }
    }

    pub(crate) fn finish(self) -> Counts {
        let Self { alphabet, method } = self;
        match method {
            Method::Packed(cells) => Counts::new(alphabet, (0..).zip(cells)),
            Method::Striped(cells) => {
                Counts::new(alphabet, (0..).zip(cells.iter().map(|cell| cell.iter().sum())))
            }
            Method::Table(cells) => Counts::new(alphabet, (0..).zip(cells)),
            Method::Sorted(mut all) => {
                all.sort_unstable();
                let groups = all.chunk_by(|a, b| a == b);
                Counts::new(alphabet, groups.map(|alike| (alike[0], alike.len() as u64)))
            }
        }
    }
}

/// Eight counters share one integer, a byte each, which turns counting into a vector sum.
#[simd]
fn add_packed<S: Simd>(_: S, codes: &[u64], cells: &mut [u64; 8]) {
    for chunk in codes.chunks(128) {
        let packed: u64 = chunk.iter().map(|code| 1 << ((8 * code) & 63)).sum();
        for (cell, count) in cells.iter_mut().zip(packed.to_le_bytes()) {
            *cell += u64::from(count);
        }
    }
}
