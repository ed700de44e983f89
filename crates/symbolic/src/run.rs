//! Several letters from one series. Its symbols are found once, and joined in narrow lanes.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use crate::Letter;
use crate::words::BLOCK;

/// With fewer letters, narrowing and widening cost more than they save.
const LEAST_LETTERS: usize = 4;
/// The most time steps between the earliest letter and the latest.
const MAX_SPAN: usize = 64;

pub(crate) struct Run<'r> {
    letters: &'r [Letter<'r>],
    longest_lag: usize,
    span: usize,
    alphabet: u64,
}

impl<'r> Run<'r> {
    /// For letters of one encoder, if they are many, close together, and their words fit 16 bits.
    pub(crate) fn new(letters: &'r [Letter<'r>]) -> Option<Self> {
        if letters.len() < LEAST_LETTERS {
            return None;
        }
        let lags = letters.iter().map(|letter| letter.lag);
        let longest_lag = lags.clone().max()?;
        let span = longest_lag - lags.min()?;
        let alphabet = letters[0].encoder.alphabet().checked_pow(letters.len() as u32)?;
        (span <= MAX_SPAN && alphabet <= 1 << 16).then_some(Self {
            letters,
            longest_lag,
            span,
            alphabet,
        })
    }

    /// Adds `weight` times the words from time step `first` on to `codes`, which are at most a
    /// block. Returns the number of possible words.
    pub(crate) fn add(&self, level: Level, first: usize, weight: u64, codes: &mut [u64]) -> u64 {
        let mut buffer = [0; BLOCK + MAX_SPAN];
        let symbols = &mut buffer[..codes.len() + self.span];
        self.letters[0].encoder.add(level, first - self.longest_lag, 1, symbols);
        dispatch!(level, simd => join(simd, self, symbols, weight, codes));
        self.alphabet
    }
}

#[simd]
fn join<S: Simd>(_: S, run: &Run<'_>, symbols: &[u64], weight: u64, codes: &mut [u64]) {
    let (mut narrow, mut words) = ([0u16; BLOCK + MAX_SPAN], [0u16; BLOCK]);
    for (narrow, &symbol) in narrow.iter_mut().zip(symbols) {
        *narrow = symbol as u16;
    }
    let base = run.letters[0].encoder.alphabet() as u16;
    for letter in run.letters {
        let digits = &narrow[run.longest_lag - letter.lag..];
        for (word, &digit) in words[..codes.len()].iter_mut().zip(digits) {
            *word = word.wrapping_mul(base).wrapping_add(digit);
        }
    }
    for (code, &word) in codes.iter_mut().zip(&words) {
        *code += weight * u64::from(word);
    }
}
