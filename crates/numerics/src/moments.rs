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
        let Some(first) = values.first().map(|value| value * scale) else {
            return Self { mean: 0.0, sd: 0.0 };
        };
        let count = values.len() as f64;
        // Measuring from the first value makes the spread of a constant series exactly 0.
        let mean = first + sum_pairs(values, values, |v, _| v * scale - first) / count;
        let variance = sum_pairs(values, values, |v, _| (v * scale - mean).powi(2)) / count;
        Self { mean, sd: variance.sqrt() }
    }
}

/// The mean of finite values; 0 for none.
pub fn mean(values: &[f64]) -> f64 {
    Moments::of(values).mean
}

/// The values with mean 0 and standard deviation 1; all 0 if they are equal.
pub fn standardized(values: &[f64]) -> Vec<f64> {
    let scale = power_of_two_scale(values);
    let Moments { mean, sd } = Moments::of_scaled(values, scale);
    let divisor = if sd > 0.0 { sd } else { 1.0 };
    values.iter().map(|value| (value * scale - mean) / divisor).collect()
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
    let mut sums = [0.0; LANES];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..LANES {
            sums[lane] += term(a[lane], b[lane]);
        }
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b)).sum();
    sums.iter().sum::<f64>() + rest
}

/// A factor that brings extreme values near 1. Being a power of two, it changes no digit.
pub fn power_of_two_scale(values: &[f64]) -> f64 {
    let exponent = |value: &f64| (value.to_bits() >> 52) as i16 & 0x7ff;
    let largest = i32::from(values.iter().map(exponent).fold(0, i16::max)) - 1023;
    if largest.abs() < 300 { 1.0 } else { 2f64.powi(-largest.clamp(-1000, 1000)) }
}
