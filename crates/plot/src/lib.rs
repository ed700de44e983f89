//! Figures and reports of entrograph results.
