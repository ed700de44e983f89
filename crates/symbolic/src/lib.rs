//! Time series to symbols, and symbols to words.
//!
//! [`SymbolParams`] chooses an [`Encoding`] and a word length. [`encode`] gives the words in
//! order of time, and [`count_words`] how often each occurs. A word that touches a gap, a masked
//! step or a trial boundary is left out.
//!
//! ```
//! use entrograph_symbolic::{Reading, SymbolParams, count_words, encode};
//!
//! let series = [4.0, 7.0, 9.0, 10.0, 6.0, 11.0, 3.0];
//! let patterns = encode(&series, &SymbolParams::ordinal(3, 1))?;
//! assert_eq!(patterns.codes, [0, 0, 3, 2, 3]);
//!
//! let params = SymbolParams { word_length: 2, reading: Reading::Lumping, ..Default::default() };
//! let counts = count_words(&[0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 0.0, 1.0], &params)?;
//! assert_eq!(counts.iter().collect::<Vec<_>>(), [(0b01, 2), (0b10, 2)]);
//! # Ok::<(), entrograph_core::Error>(())
//! ```
//!
//! Below these, an [`Encoder`] is an encoding fitted to one series, [`Words`] spells words from
//! any encoders at any lags, and [`States`] numbers the combinations that occur when there are
//! too many to list.

mod counts;
mod encoder;
mod order_statistics;
mod ordinal;
mod params;
mod partition;
mod run;
mod states;
mod words;

pub use counts::Counts;
pub use encoder::Encoder;
pub use ordinal::{MAX_ORDER, pattern_ranks};
pub use params::{Encoding, MAX_BINS, Reading, SymbolParams, Ties};
pub use states::States;
pub use words::{Letter, Symbols, Words, count_words, encode};
