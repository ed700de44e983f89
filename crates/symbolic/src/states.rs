use entrograph_core::Steps;

use crate::counts::fits_table;
use crate::{Letter, Words};

/// The state of each sample, numbered 0, 1, 2, ... over the states that occur, in ascending
/// order of their words. Any number of variables can be joined this way without overflow.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct States {
    labels: Vec<u32>,
    counts: Vec<u32>,
}

impl States {
    /// The joint state of `letters` at each of `steps`, which come from [`Letter::steps`] for
    /// these letters or more. With no letters there is one state.
    pub fn of(letters: &[Letter<'_>], steps: &Steps) -> Self {
        if let Some(words) = Words::new(letters, steps.clone()) {
            return Self::from_codes(&words.codes(), words.alphabet());
        }
        let (first, second) = letters.split_at(letters.len() / 2);
        Self::of(first, steps).join(&Self::of(second, steps))
    }

    /// Numbers `codes`, which are all below `alphabet`.
    ///
    /// # Panics
    /// It may, if a code is not.
    pub fn from_codes(codes: &[u64], alphabet: u64) -> Self {
        if fits_table(alphabet, codes.len()) {
            return Self::by_table(codes, alphabet as usize);
        }
        let mut sorted: Vec<(u64, u32)> = codes.iter().copied().zip(0..).collect();
        sorted.sort_unstable_by_key(|pair| pair.0);
        let (mut labels, mut counts) = (vec![0; codes.len()], Vec::new());
        for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
            alike.iter().for_each(|&(_, index)| labels[index as usize] = counts.len() as u32);
            counts.push(alike.len() as u32);
        }
        Self { labels, counts }
    }

    fn by_table(codes: &[u64], alphabet: usize) -> Self {
        let mut cells = vec![0u32; alphabet];
        codes.iter().for_each(|&code| cells[code as usize] += 1);
        let mut counts = Vec::new();
        for cell in cells.iter_mut().filter(|cell| **cell > 0) {
            let label = counts.len() as u32;
            counts.push(std::mem::replace(cell, label));
        }
        Self { labels: codes.iter().map(|&code| cells[code as usize]).collect(), counts }
    }

    /// The joint states of two variables on the same samples.
    pub fn join(&self, other: &Self) -> Self {
        let width = other.counts.len() as u64;
        let pairs = self.labels.iter().zip(&other.labels);
        let codes: Vec<_> = pairs.map(|(&a, &b)| u64::from(a) * width + u64::from(b)).collect();
        Self::from_codes(&codes, self.counts.len() as u64 * width)
    }

    /// The state of each sample.
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// The number of samples in each state. None is 0.
    pub fn counts(&self) -> &[u32] {
        &self.counts
    }
}
