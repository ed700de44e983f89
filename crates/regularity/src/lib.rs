//! Approximate, sample and fuzzy entropy.
