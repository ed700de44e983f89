use entrograph_core::Seed;
use rand_distr::{Distribution, StandardNormal};

/// Independent standard normal values.
pub fn white_noise(len: usize, seed: Seed) -> Vec<f64> {
    StandardNormal.sample_iter(seed.rng()).take(len).collect()
}

/// x(t) = a x(t-1) + unit Gaussian noise. For |a| < 1 it starts in its stationary state.
pub fn ar1(len: usize, a: f64, seed: Seed) -> Vec<f64> {
    let mut values = white_noise(len, seed);
    if let Some(first) = values.first_mut().filter(|_| a.abs() < 1.0) {
        *first /= (1.0 - a * a).sqrt();
    }
    for t in 1..len {
        values[t] += a * values[t - 1];
    }
    values
}
