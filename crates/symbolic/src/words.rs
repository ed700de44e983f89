use std::ops::Range;

use entrograph_core::{Error, Result, Series, Steps, check};
use entrograph_numerics::simd;
use fearless_simd::Level;
use rayon::prelude::*;

use crate::counts::{Counts, Tally, fits_table};
use crate::run::Run;
use crate::{Encoder, Reading, SymbolParams};

/// Words are spelled this many at a time, so that they never leave the fastest cache.
pub(crate) const BLOCK: usize = 1024;
/// From this many words on, threads count them in parts, unless their tables are large.
const PARALLEL_FROM: usize = 1 << 19;
const PARTS: usize = 8;

/// The words of a series, in order of time. With a word length of 1 they are its symbols.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbols {
    /// One number per word: its symbols as digits, the earliest first.
    pub codes: Vec<u64>,
    /// The number of possible words. Each code is below it.
    pub alphabet: u64,
    /// The time steps at which a whole word ends. Gliding reads a word at each of them.
    pub steps: Steps,
    /// A word is read at every `stride`-th step of each run: 1 for gliding.
    pub stride: usize,
}

/// Turns a series into symbols, and reads words from them.
///
/// # Errors
/// If a parameter is out of range, a value is infinite, or there is no whole word.
pub fn encode<'a>(series: impl Into<Series<'a>>, params: &SymbolParams) -> Result<Symbols> {
    let encoder = Encoder::new(series, params)?;
    let words = Words::consecutive(&encoder, params.word_length, params.reading)?;
    let codes = words.codes();
    Ok(Symbols { codes, alphabet: words.alphabet, steps: words.steps, stride: words.stride })
}

/// Counts the words that [`encode`] gives, without storing them.
pub fn count_words<'a>(series: impl Into<Series<'a>>, params: &SymbolParams) -> Result<Counts> {
    let encoder = Encoder::new(series, params)?;
    Ok(Words::consecutive(&encoder, params.word_length, params.reading)?.counts())
}

/// One position in a word: the symbol of an encoder at time `t - lag`.
#[derive(Debug, Clone, Copy)]
pub struct Letter<'e> {
    /// What gives the symbol.
    pub encoder: &'e Encoder<'e>,
    /// Time steps into the past.
    pub lag: usize,
}

impl Letter<'_> {
    /// The steps at which every value behind every letter is usable; see [`Steps::usable`].
    pub fn steps(letters: &[Self], warm_up: usize) -> Result<Steps> {
        // Each series is scanned for gaps once, however many letters it gives.
        let mut groups: Vec<(&Encoder<'_>, Vec<usize>)> = Vec::new();
        for Letter { encoder, lag } in letters {
            let lags = encoder.lags().into_iter().map(|own| own.saturating_add(*lag));
            match groups.iter_mut().find(|(known, _)| std::ptr::eq(*known, *encoder)) {
                Some((_, known)) => known.extend(lags),
                None => groups.push((encoder, lags.collect())),
            }
        }
        let terms: Vec<_> = groups.iter().map(|(of, lags)| (of.series(), &lags[..])).collect();
        Steps::usable(&terms, warm_up)
    }
}

/// Words that are spelled on demand. Their letters may come from several series.
#[derive(Debug, Clone)]
pub struct Words<'e> {
    letters: Vec<Letter<'e>>,
    alphabet: u64,
    steps: Steps,
    stride: usize,
    level: Level,
}

impl<'e> Words<'e> {
    /// A word at each of `steps`, which come from [`Letter::steps`] for these letters or more.
    /// `None` if there are 2^64 or more possible words; [`States`](crate::States) has no limit.
    pub fn new(letters: &[Letter<'e>], steps: Steps) -> Option<Self> {
        let alphabet =
            letters.iter().try_fold(1u64, |n, letter| n.checked_mul(letter.encoder.alphabet()))?;
        Some(Self { letters: letters.to_vec(), alphabet, steps, stride: 1, level: simd::level() })
    }

    /// The words of `length` consecutive symbols.
    ///
    /// # Errors
    /// If there is no whole word, or there are 2^64 or more possible ones.
    pub fn consecutive(encoder: &'e Encoder<'e>, length: usize, reading: Reading) -> Result<Self> {
        check::within("word_length", length, 1..=Self::longest(encoder))?;
        let letters: Vec<_> = (0..length).rev().map(|lag| Letter { encoder, lag }).collect();
        let steps = Letter::steps(&letters, 0)?;
        if steps.is_empty() {
            return Err(no_whole_word(encoder, length)?);
        }
        let words = Self::new(&letters, steps).expect("the length is within its limit");
        Ok(Self { stride: if reading == Reading::Lumping { length } else { 1 }, ..words })
    }

    /// The most symbols of `encoder` that fit in one word.
    pub fn longest(encoder: &Encoder<'_>) -> usize {
        u64::MAX.ilog(encoder.alphabet().max(2)) as usize
    }

    /// Spells with the instructions of `level`. The words are the same on every level.
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// The number of possible words.
    pub fn alphabet(&self) -> u64 {
        self.alphabet
    }

    /// The time steps at which a whole word ends.
    pub fn steps(&self) -> &Steps {
        &self.steps
    }

    /// One number per word, in order of time: its symbols as digits, the first letter leading.
    pub fn codes(&self) -> Vec<u64> {
        let mut codes = Vec::with_capacity(self.steps.len() / self.stride);
        self.spell(0..usize::MAX, |block| codes.extend_from_slice(block));
        codes
    }

    /// How often each word occurs.
    pub fn counts(&self) -> Counts {
        match self.table() {
            Some(cells) => Counts::from_table(&cells),
            None => Counts::from_codes(self.codes(), self.alphabet),
        }
    }

    /// The count of every possible word, unless those far outnumber the words read.
    pub fn table(&self) -> Option<Vec<u64>> {
        let (len, runs) = (self.steps.len(), self.steps.runs());
        if !fits_table(self.alphabet, len / self.stride) {
            return None;
        }
        let count = |times: Range<usize>| {
            let mut tally = Tally::new(self.alphabet as usize, len / self.stride);
            self.spell(times, |block| tally.add(self.level, block));
            tally.finish()
        };
        let end = runs.last().map_or(0, |run| run.end);
        if len < PARALLEL_FROM || self.alphabet > (len / 256) as u64 {
            return Some(count(0..end));
        }
        let part = |index: usize| count(end * index / PARTS..end * (index + 1) / PARTS);
        (0..PARTS).into_par_iter().map(part).reduce_with(|mut total, cells| {
            total.iter_mut().zip(cells).for_each(|(total, count)| *total += count);
            total
        })
    }

    /// Hands over the words of each block that starts within `times`.
    fn spell(&self, times: Range<usize>, mut take: impl FnMut(&[u64])) {
        let mut buffer = [0; BLOCK];
        let block_len = BLOCK - BLOCK % self.stride;
        for Range { start, end } in self.steps.runs().iter().cloned() {
            for first in (start..end).step_by(block_len).filter(|first| times.contains(first)) {
                let codes = &mut buffer[..block_len.min(end - first)];
                self.spell_block(first, codes);
                let kept = codes.len().div_ceil(self.stride);
                if self.stride > 1 {
                    (0..kept).for_each(|index| codes[index] = codes[index * self.stride]);
                }
                take(&codes[..kept]);
            }
        }
    }

    fn spell_block(&self, first: usize, codes: &mut [u64]) {
        codes.fill(0);
        let mut weight = 1;
        for letters in self.letters.chunk_by(|a, b| std::ptr::eq(a.encoder, b.encoder)).rev() {
            let encoder = letters[0].encoder;
            if let Some(alphabet) =
                Run::new(letters).map(|run| run.add(self.level, first, weight, codes))
            {
                weight *= alphabet;
                continue;
            }
            for letter in letters.iter().rev() {
                encoder.add(self.level, first - letter.lag, weight, codes);
                weight *= encoder.alphabet();
            }
        }
    }
}

fn no_whole_word(encoder: &Encoder<'_>, length: usize) -> Result<Error> {
    let lags = encoder.lags();
    let purpose = match lags[..] {
        [_] => format!("word_length {length}"),
        [.., delay, _] if length == 1 => format!("order {} with delay {delay}", lags.len()),
        _ => format!("word_length {length} with order {}", lags.len()),
    };
    let present = Steps::present(encoder.series())?;
    let found = present.runs().iter().map(Range::len).max().unwrap_or(0);
    let purpose = format!("{purpose}, in one stretch without gaps,");
    Ok(Error::TooFewSamples { purpose, needed: lags[0] + length, found })
}
