use fearless_simd::dispatch;

use crate::simd;

/// Independent partial sums: they vectorise, and their order is the same on every processor.
const LANES: usize = 16;

/// The mean and the standard deviation (divisor N) of finite values.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moments {
    /// The mean; 0 for no values.
    pub mean: f64,
    /// The standard deviation; exactly 0 for equal values.
    pub sd: f64,
}

impl Moments {
    /// Computes both without overflow or underflow, whatever the scale of the values.
    pub fn of(values: &[f64]) -> Self {
        let scale = power_of_two_scale(values);
        let Self { mean, sd } = Self::of_scaled(values, scale);
        Self { mean: mean / scale, sd: sd / scale }
    }

    fn of_scaled(values: &[f64], scale: f64) -> Self {
        let (mean, count) = (scaled_mean(values, scale), values.len().max(1) as f64);
        let variance = sum_pairs(values, values, |v, _| (v * scale - mean).powi(2)) / count;
        Self { mean, sd: variance.sqrt() }
    }
}

/// The mean of finite values; 0 for none.
pub fn mean(values: &[f64]) -> f64 {
    let scale = power_of_two_scale(values);
    scaled_mean(values, scale) / scale
}

fn scaled_mean(values: &[f64], scale: f64) -> f64 {
    // Measuring from the first value makes the spread of a constant series exactly 0.
    values.first().map(|value| value * scale).map_or(0.0, |first| {
        first + sum_pairs(values, values, |v, _| v * scale - first) / values.len() as f64
    })
}

/// The values with mean 0 and standard deviation 1; all 0 if they are equal.
pub fn standardized(values: &[f64]) -> Vec<f64> {
    let mut scores = values.to_vec();
    standardize(&mut scores);
    scores
}

/// Replaces the values by their [`standardized`] form.
pub fn standardize(values: &mut [f64]) {
    let scores = Scores::of(values);
    dispatch!(simd::level(), _ => for value in values { *value = scores.at(*value) });
}

/// The map from values to their standard scores.
pub(crate) struct Scores {
    scale: f64,
    mean: f64,
    divisor: f64,
}

impl Scores {
    pub(crate) fn of(values: &[f64]) -> Self {
        let scale = power_of_two_scale(values);
        let Moments { mean, sd } = Moments::of_scaled(values, scale);
        Self { scale, mean, divisor: if sd > 0.0 { sd } else { 1.0 } }
    }

    #[inline(always)]
    pub(crate) fn at(&self, value: f64) -> f64 {
        (value * self.scale - self.mean) / self.divisor
    }
}

/// The sum of products, over the shorter of the two slices.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, |a, b| a * b)
}

/// The quantile of ascending values at `share` in 0 to 1, interpolated linearly.
///
/// # Panics
/// If there are no values.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let position = share * (sorted.len() - 1) as f64;
    let (low, high) = (sorted[position.floor() as usize], sorted[position.ceil() as usize]);
    if low == high { low } else { low * (1.0 - position.fract()) + high * position.fract() }
}

#[inline(always)]
fn sum_pairs(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    let len = a.len().min(b.len());
    let (a_chunks, a_rest) = a[..len].as_chunks::<LANES>();
    let (b_chunks, b_rest) = b[..len].as_chunks::<LANES>();
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b)).sum();
    if a_chunks.is_empty() {
        return 0.0 + rest;
    }
    let sums = dispatch!(simd::level(), _ => sum_lanes(a_chunks, b_chunks, term));
    sums.iter().sum::<f64>() + rest
}

#[inline(always)]
fn sum_lanes(
    a: &[[f64; LANES]],
    b: &[[f64; LANES]],
    term: impl Fn(f64, f64) -> f64,
) -> [f64; LANES] {
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += term(a[lane], b[lane]);
        }
    }
    sums
}

/// A factor that brings extreme values near 1. Being a power of two, it changes no digit.
pub fn power_of_two_scale(values: &[f64]) -> f64 {
    let largest = dispatch!(simd::level(), _ => largest_exponent(values));
    if largest.abs() < 300 { 1.0 } else { 2f64.powi(-largest.clamp(-1000, 1000)) }
}

#[inline(always)]
fn largest_exponent(values: &[f64]) -> i32 {
    let mut largest = 0;
    for value in values {
        largest = largest.max((value.to_bits() >> 52) as i32 & 0x7ff);
    }
    largest - 1023
}
