//! Correlation sums and recurrence statistics.
