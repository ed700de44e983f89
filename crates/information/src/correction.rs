use serde::{Deserialize, Serialize};
use statrs::function::gamma::digamma;

use crate::Distribution;

/// A correction for the shortfall of a Shannon entropy that is estimated from few samples.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Correction {
    /// The entropy of the relative frequencies.
    #[default]
    None,
    /// Adds (words that occur - 1) / (2 samples) nats.
    MillerMadow,
    /// Grassberger's estimator of 2003, which reaches further into sparse counts.
    Grassberger,
}

impl Correction {
    /// The Shannon entropy, in nats, of the source that gave `counts`.
    pub fn shannon(self, counts: &[u64]) -> f64 {
        let occurring = counts.iter().copied().filter(|&count| count > 0);
        let samples = occurring.clone().map(|count| count as f64).sum::<f64>().max(1.0);
        let plain = || Distribution::from_counts(counts).shannon();
        match self {
            Self::None => plain(),
            Self::MillerMadow => {
                plain() + occurring.count().saturating_sub(1) as f64 / (2.0 * samples)
            }
            Self::Grassberger => {
                samples.ln() - occurring.map(|n| n as f64 * grassberger(n)).sum::<f64>() / samples
            }
        }
    }
}

/// G(n) = psi(n) + (-1)^n (psi((n + 1) / 2) - psi(n / 2)) / 2, shortened by the duplication
/// formula of psi.
fn grassberger(count: u64) -> f64 {
    digamma((count / 2) as f64 + 0.5) + std::f64::consts::LN_2
}
