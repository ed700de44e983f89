use std::ops::Range;

use entrograph_core::{Control, Result, Series, Steps, check};
use fearless_simd::dispatch;

use crate::{dot, simd, standardized};

/// The fewest pairs of values that one coefficient may rest on.
const MIN_PAIRS: usize = 4;
/// The highest order that [`Autoregression::fit`] tries by itself.
const MAX_CHOSEN_ORDER: usize = 100;

/// A stationary autoregressive process with mean 0 and variance 1, held as its partial
/// autocorrelations.
#[derive(Debug, Clone, PartialEq)]
pub struct Autoregression {
    partials: Vec<f64>,
}

impl Autoregression {
    /// The highest order that may be asked for.
    pub const MAX_ORDER: usize = 1_000;

    /// The process x(t) = a1 x(t-1) + ... + ap x(t-p) + noise, if it is stationary.
    pub fn from_coefficients(coefficients: &[f64]) -> Option<Self> {
        let (mut weights, mut partials) = (coefficients.to_vec(), Vec::new());
        while let Some(partial) = weights.pop() {
            let unexplained = Some(1.0 - partial * partial).filter(|&share| share > 0.0)?;
            weights = mirror_sum(&weights, partial).map(|sum| sum / unexplained).collect();
            partials.push(partial);
        }
        partials.reverse();
        Some(Self { partials })
    }

    /// Fits the standardised series by Burg's method, predicting only within unbroken stretches.
    /// Without an `order`, Akaike's criterion chooses one up to the root of the sample count, or 100.
    ///
    /// # Errors
    /// If the stretches are too short for the order.
    pub fn fit(series: Series<'_>, order: Option<usize>, control: &Control) -> Result<Self> {
        check::within("order", order.unwrap_or(0), 0..=Self::MAX_ORDER)?;
        let present = Steps::present(series)?;
        let pairs = |lag| present.runs().iter().map(|run| run.len().saturating_sub(lag)).sum();
        let least = order.unwrap_or(1);
        let purpose = format_args!("an autoregressive fit on {} steps in a row", least + 1);
        check::enough_samples(pairs(least), MIN_PAIRS, purpose)?;
        // A few long stretches among many short ones say too little about high orders.
        let supported = |&lag: &usize| pairs(lag) >= (lag * lag).max(MIN_PAIRS);
        let highest = order.unwrap_or_else(|| (1..=MAX_CHOSEN_ORDER).take_while(supported).count());

        let mut errors = PredictionErrors::new(series, &present);
        let (mut partials, mut gain, mut best) = (Vec::new(), 0.0, (0.0, 0));
        for lag in 1..=highest {
            control.check()?;
            let partial = errors.raise_order(lag);
            partials.push(partial);
            gain += -(pairs(lag) as f64) * (1.0 - partial * partial).ln() - 2.0;
            if gain > best.0 {
                best = (gain, lag);
            }
        }
        partials.truncate(order.unwrap_or(best.1));
        Ok(Self { partials })
    }

    /// The number of earlier steps that a value depends on.
    pub fn order(&self) -> usize {
        self.partials.len()
    }

    /// The share of the variance that the past does not predict.
    pub fn noise_variance(&self) -> f64 {
        self.partials.iter().map(|partial| 1.0 - partial * partial).product()
    }

    /// Turns unit white noise into the process, which is stationary from its first step.
    pub fn filter(&self, noise: &mut [f64]) {
        // The weights are held oldest step first, to line up with the values.
        let (mut weights, mut sd) = (Vec::new(), 1.0);
        for t in 0..noise.len() {
            noise[t] = dot(&weights, &noise[t - weights.len()..t]) + sd * noise[t];
            if let Some(&partial) = self.partials.get(t) {
                weights = std::iter::once(partial).chain(mirror_sum(&weights, -partial)).collect();
                sd *= (1.0 - partial * partial).sqrt();
            }
        }
    }
}

/// The step of Levinson's recursion: each weight plus `factor` times its mirror image.
fn mirror_sum(weights: &[f64], factor: f64) -> impl Iterator<Item = f64> {
    weights.iter().zip(weights.iter().rev()).map(move |(weight, mirror)| weight + factor * mirror)
}

/// The errors of predicting each value from those before it, and from those after it.
struct PredictionErrors {
    forward: Vec<f64>,
    backward: Vec<f64>,
    stretches: Vec<Range<usize>>,
}

impl PredictionErrors {
    fn new(series: Series<'_>, present: &Steps) -> Self {
        let forward = standardized(&present.gather(series.values(), 0));
        let stretches = present.runs().iter().scan(0, |end, run| {
            *end += run.len();
            Some(*end - run.len()..*end)
        });
        Self { backward: forward.clone(), forward, stretches: stretches.collect() }
    }

    /// Takes one more step into the predictions, and returns its partial autocorrelation.
    fn raise_order(&mut self, lag: usize) -> f64 {
        self.stretches.retain(|stretch| stretch.len() > lag);
        let (mut shared, mut total) = (0.0, 0.0);
        for &Range { start, end } in &self.stretches {
            let (ahead, behind) =
                (&self.forward[start + lag..end], &self.backward[start..end - lag]);
            shared += 2.0 * dot(ahead, behind);
            total += dot(ahead, ahead) + dot(behind, behind);
        }
        let limit = 1.0 - f64::EPSILON;
        let partial = if total > 0.0 { (shared / total).clamp(-limit, limit) } else { 0.0 };
        for &Range { start, end } in &self.stretches {
            let (ahead, behind) =
                (&mut self.forward[start + lag..end], &mut self.backward[start..]);
            dispatch!(simd::level(), _ => reflect(ahead, behind, partial));
        }
        partial
    }
}

#[inline(always)]
fn reflect(ahead: &mut [f64], behind: &mut [f64], partial: f64) {
    for (ahead, behind) in ahead.iter_mut().zip(behind) {
        (*ahead, *behind) = (*ahead - partial * *behind, *behind - partial * *ahead);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coefficients_give_the_yule_walker_partials() {
        let process = Autoregression::from_coefficients(&[1.2, -0.5]).unwrap();
        assert!((process.partials[0] - 0.8).abs() < 1e-15);
        assert!((process.noise_variance() - 0.27).abs() < 1e-15);
        assert_eq!(Autoregression::from_coefficients(&[0.6, 0.5]), None);
    }

    #[test]
    fn filter_follows_the_recursion() {
        let mut x = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        Autoregression::from_coefficients(&[0.5, -0.3, 0.2]).unwrap().filter(&mut x);
        for x in x.windows(4) {
            assert!((x[3] - (0.5 * x[2] - 0.3 * x[1] + 0.2 * x[0])).abs() < 1e-15);
        }
    }
}
