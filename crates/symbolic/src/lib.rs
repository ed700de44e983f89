//! Time series to symbols, and symbols to words.
