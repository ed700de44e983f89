use std::sync::LazyLock;

use entrograph_core::{Error, Result, check};

/// The largest size of the order q. Long before it, only the extreme probabilities matter.
const MAX_Q: f64 = 1e6;

/// The probabilities of the outcomes that can occur. Its entropies are in nats.
///
/// ```
/// use entrograph_information::Distribution;
///
/// let coin = Distribution::new(&[0.5, 0.5, 0.0])?;
/// assert_eq!(coin.shannon(), 2f64.ln());
/// assert_eq!(coin.tsallis(2.0)?, 0.5);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Distribution {
    probabilities: Vec<f64>,
}

impl Distribution {
    /// Takes given probabilities. Zeros are dropped, so they play no part even at negative q.
    ///
    /// # Errors
    /// If one is outside 0 to 1, or their sum is further than 1e-6 from 1.
    pub fn new(probabilities: &[f64]) -> Result<Self> {
        probabilities.iter().try_for_each(|&p| check::within("a probability", p, 0.0..=1.0))?;
        let sum = probabilities.iter().fold(0.0, |sum, p| sum + p);
        if (sum - 1.0).abs() > 1e-6 {
            return Err(Error::parameter("the sum of the probabilities", sum, "1"));
        }
        Ok(Self::from_weights(probabilities.iter().copied()))
    }

    /// The relative frequencies of `counts`. With no counts, every entropy is 0.
    pub fn from_counts<C: Copy + Into<u64>>(counts: &[C]) -> Self {
        Self::from_weights(counts.iter().map(|&count| count.into() as f64))
    }

    pub(crate) fn from_weights(weights: impl Iterator<Item = f64> + Clone) -> Self {
        let total: f64 = weights.clone().sum();
        Self { probabilities: weights.map(|w| w / total).filter(|&p| p > 0.0).collect() }
    }

    /// The probabilities above 0.
    pub fn probabilities(&self) -> &[f64] {
        &self.probabilities
    }

    /// -sum p ln p.
    pub fn shannon(&self) -> f64 {
        self.probabilities.iter().fold(0.0, |sum, &p| sum + surprise(p))
    }

    /// The logarithm of the number of outcomes.
    pub fn hartley(&self) -> f64 {
        (self.probabilities.len().max(1) as f64).ln()
    }

    /// ln(sum p^q) / (1 - q): Hartley's entropy at q = 0 and Shannon's at q = 1.
    ///
    /// # Errors
    /// If q is NaN or beyond plus or minus 10^6.
    pub fn renyi(&self, q: f64) -> Result<f64> {
        check_q(q)?;
        if q == 1.0 || self.probabilities.len() < 2 {
            return Ok(self.shannon());
        }
        let log_sum = if (q - 1.0).abs() < 0.5 {
            // The sum is near 1 here, so its distance from 1 is summed directly.
            let excess = self.probabilities.iter().map(|p| p * ((q - 1.0) * p.ln()).exp_m1());
            excess.sum::<f64>().ln_1p()
        } else {
            log_sum_exp(self.probabilities.iter().map(|p| q * p.ln()))
        };
        Ok(log_sum / (1.0 - q))
    }

    /// (1 - sum p^q) / (q - 1): Shannon's entropy at q = 1.
    ///
    /// # Errors
    /// As [`renyi`](Self::renyi), and if q is so negative that the value overflows.
    pub fn tsallis(&self, q: f64) -> Result<f64> {
        tsallis_from_renyi(self.renyi(q)?, q)
    }
}

/// The Shannon entropy of the relative frequencies of `counts`, with hardly a logarithm taken.
pub(crate) fn shannon_of_counts(counts: &[u64]) -> f64 {
    static SMALL_LOGS: LazyLock<[f64; 256]> =
        LazyLock::new(|| std::array::from_fn(|count| (count.max(1) as f64).ln()));
    let logs = &*SMALL_LOGS;
    let log = |count: u64| logs.get(count as usize).copied().unwrap_or_else(|| (count as f64).ln());
    let total = counts.iter().sum::<u64>().max(1);
    let log_total = log(total);
    let term = |count: u64| count as i64 as f64 * (log_total - log(count));
    // Separate sums do not wait for each other.
    let (groups, rest) = counts.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for group in groups {
        sums.iter_mut().zip(group).for_each(|(sum, &count)| *sum += term(count));
    }
    rest.iter().fold(sums.iter().sum::<f64>(), |sum, &count| sum + term(count)) / total as f64
}

pub(crate) fn check_q(q: f64) -> Result<()> {
    check::within("q", q, -MAX_Q..=MAX_Q)
}

pub(crate) fn tsallis_from_renyi(renyi: f64, q: f64) -> Result<f64> {
    let value = if q == 1.0 { renyi } else { ((1.0 - q) * renyi).exp_m1() / (1.0 - q) };
    // The margin leaves room for the change to bits.
    if value < f64::MAX / 2.0 {
        return Ok(value);
    }
    Err(Error::Undefined(format!(
        "the Tsallis entropy overflows at q = {q}; use a q nearer 0, or the Renyi entropy"
    )))
}

/// -p ln p, which is 0 at p = 0.
pub(crate) fn surprise(p: f64) -> f64 {
    if p > 0.0 { -p * p.ln() } else { 0.0 }
}

/// ln(sum exp(term)), without overflow.
pub(crate) fn log_sum_exp(terms: impl Iterator<Item = f64> + Clone) -> f64 {
    let largest = terms.clone().fold(f64::NEG_INFINITY, f64::max);
    largest + terms.map(|term| (term - largest).exp()).sum::<f64>().ln()
}

/// What an outcome with probabilities p and r adds to the Jensen-Shannon divergence.
pub(crate) fn jensen_shannon_term(p: f64, r: f64) -> f64 {
    let part = |own: f64| if own > 0.0 { own * (2.0 * own / (p + r)).ln() } else { 0.0 };
    ((part(p) + part(r)) / 2.0).max(0.0)
}
