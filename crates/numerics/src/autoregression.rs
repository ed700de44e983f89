use std::ops::Range;

use entrograph_core::{Control, Result, Series, Steps, check};
use fearless_simd::{Level, dispatch};

use crate::{dot, simd, standardized};

/// The fewest pairs of values that one coefficient may rest on.
const MIN_PAIRS: usize = 4;
/// The highest order that [`Autoregression::fit`] tries by itself.
const MAX_CHOSEN_ORDER: usize = 100;
/// The steps that the filter makes at once.
const BLOCK: usize = 16;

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
        self.filter_at(simd::level(), noise);
    }

    fn filter_at(&self, level: Level, noise: &mut [f64]) {
        // The weights are held oldest step first, to line up with the values.
        let (mut weights, mut sd) = (Vec::new(), 1.0);
        for (t, &partial) in self.partials.iter().enumerate().take(noise.len()) {
            noise[t] = dot(&weights, &noise[..t]) + sd * noise[t];
            weights = std::iter::once(partial).chain(mirror_sum(&weights, -partial)).collect();
            sd *= (1.0 - partial * partial).sqrt();
        }
        let order = weights.len();
        let blocks = (noise.len() - order) / BLOCK;
        if blocks > 0 {
            let responses = block_responses(&weights, sd);
            dispatch!(level, _ => filter_blocks(&responses, blocks, noise));
        }
        for t in order + blocks * BLOCK..noise.len() {
            noise[t] = dot(&weights, &noise[t - order..t]) + sd * noise[t];
        }
    }
}

/// What a block holds if one input is 1 and the others are 0: for each of the values before it,
/// oldest first, and then for the noise of each of its steps.
fn block_responses(weights: &[f64], sd: f64) -> Vec<[f64; BLOCK]> {
    let mut impulse = [1.0; BLOCK];
    for t in 1..BLOCK {
        impulse[t] = weights.iter().rev().zip(impulse[..t].iter().rev()).map(|(w, x)| w * x).sum();
    }
    let delayed = |response: [f64; BLOCK], input: f64| -> [f64; BLOCK] {
        std::array::from_fn(|t| input * impulse[t] + if t > 0 { response[t - 1] } else { 0.0 })
    };
    let mut responses = Vec::with_capacity(weights.len() + BLOCK);
    let mut response = [0.0; BLOCK];
    for &weight in weights {
        response = delayed(response, weight);
        responses.push(response);
    }
    let of_noise = std::iter::successors(Some(impulse.map(|x| sd * x)), |&r| Some(delayed(r, 0.0)));
    responses.extend(of_noise.take(BLOCK));
    responses
}

/// Step by step, each value would wait for the one before. A whole block is a sum of responses.
#[inline(always)]
fn filter_blocks(responses: &[[f64; BLOCK]], blocks: usize, values: &mut [f64]) {
    let order = responses.len() - BLOCK;
    for block in 0..blocks {
        let inputs = &mut values[block * BLOCK..][..responses.len()];
        let mut sums = [0.0; BLOCK];
        // The noise comes first, since it does not wait for the last block.
        for part in [order..responses.len(), 0..order] {
            for (input, response) in inputs[part.clone()].iter().zip(&responses[part]) {
                for t in 0..BLOCK {
                    sums[t] += input * response[t];
                }
            }
        }
        inputs[order..].copy_from_slice(&sums);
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
    fn filter_follows_the_recursion_with_the_same_bits_at_every_level() {
        let noise: Vec<f64> = (0..100).map(|t| f64::from(t * t).sin()).collect();
        for coefficients in [&[][..], &[0.5, -0.3, 0.2], &[1.9, -0.98], &[0.04; 20]] {
            let process = Autoregression::from_coefficients(coefficients).unwrap();
            let mut x = noise.clone();
            process.filter(&mut x);
            for t in coefficients.len()..x.len() {
                let past: f64 =
                    coefficients.iter().zip(x[..t].iter().rev()).map(|(a, x)| a * x).sum();
                assert!((x[t] - past - process.noise_variance().sqrt() * noise[t]).abs() < 1e-13);
            }
            for (name, level) in simd::available_levels() {
                let mut found = noise.clone();
                process.filter_at(level, &mut found);
                assert_eq!(found, x, "{name}");
            }
        }
    }
}
