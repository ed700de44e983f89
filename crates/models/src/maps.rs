use std::f64::consts::FRAC_PI_2;

use entrograph_core::Seed;
use rand::RngExt;

/// Steps dropped so that an orbit starts on its attractor.
const TRANSIENT: usize = 1_000;

/// The logistic map x(t+1) = r x(t) (1 - x(t)), for r from 0 to 4, after its transient.
///
/// At r = 4 the source entropy is 1 bit, and three falling values in a row never occur.
pub fn logistic_map(len: usize, r: f64, seed: Seed) -> Vec<f64> {
    if r == 4.0 {
        // Iterated forward, a long orbit rounds to 1 sooner or later and then stays at 0.
        // This conjugacy gives a true orbit of any length.
        return tent_map(len, 0.5, seed).iter().map(|u| (FRAC_PI_2 * u).sin().powi(2)).collect();
    }
    let start = seed.rng().random_range(0.1..0.9);
    let orbit = std::iter::successors(Some(start), |x| Some(r * x * (1.0 - x)));
    orbit.skip(TRANSIENT).take(len).collect()
}

/// The Lyapunov exponent of the logistic map in nats per step: the mean of ln |r (1 - 2x)| over
/// 100,000 steps. It is ln 2 at r = 4. At a superstable r it is very negative, but finite.
pub fn logistic_lyapunov(r: f64) -> f64 {
    const STEPS: usize = 100_000;
    let stretch = |x: &f64| (r * (1.0 - 2.0 * x)).abs().max(f64::EPSILON).ln();
    logistic_map(STEPS, r, Seed(0)).iter().map(stretch).sum::<f64>() / STEPS as f64
}

/// The tent map with its top at `peak`, between 0 and 1: x / peak below it, and
/// (1 - x) / (1 - peak) above.
///
/// Its values are uniform. Its source entropy and Lyapunov exponent are both
/// -peak ln(peak) - (1 - peak) ln(1 - peak).
pub fn tent_map(len: usize, peak: f64, seed: Seed) -> Vec<f64> {
    // Forward, the symmetric map loses a bit per step and reaches 0 within 60 steps.
    // Backward it contracts, so the orbit is built from its end.
    let mut rng = seed.rng();
    let last: f64 = rng.random();
    let earlier =
        |x: &f64| Some(if rng.random::<f64>() < peak { peak * x } else { 1.0 - (1.0 - peak) * x });
    let mut orbit: Vec<f64> = std::iter::successors(Some(last), earlier).take(len).collect();
    orbit.reverse();
    orbit
}

/// `[x, y]` of the Henon map x(t+1) = 1 - 1.4 x(t)^2 + y(t), y(t+1) = 0.3 x(t), on its attractor.
///
/// The largest Lyapunov exponent is about 0.42 nats per step.
pub fn henon(len: usize, seed: Seed) -> [Vec<f64>; 2] {
    let start = (seed.rng().random_range(-0.1..0.1), 0.0);
    let orbit = std::iter::successors(Some(start), |(x, y)| Some((1.0 - 1.4 * x * x + y, 0.3 * x)));
    let (x, y) = orbit.skip(TRANSIENT).take(len).unzip();
    [x, y]
}
