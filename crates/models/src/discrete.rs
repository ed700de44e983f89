use entrograph_core::Seed;
use rand::RngExt;

/// A stationary Markov chain of 0s and 1s, which leaves 0 with probability `rise` and leaves 1
/// with probability `fall`.
///
/// The share of 1s is p = rise / (rise + fall). With H the binary entropy, the source entropy is
/// h = (1 - p) H(rise) + p H(fall), and words of length n have entropy H(p) + (n - 1) h.
pub fn markov_chain(len: usize, rise: f64, fall: f64, seed: Seed) -> Vec<f64> {
    let mut rng = seed.rng();
    let start = rng.random::<f64>() * (rise + fall) < rise;
    let next = |&high: &bool| Some(high ^ (rng.random::<f64>() < if high { fall } else { rise }));
    std::iter::successors(Some(start), next).take(len).map(f64::from).collect()
}

/// The 2^`levels` masses of a binomial cascade: at each level, the left half of every interval
/// gets the share `weight` of its mass and the right half the rest. They sum to 1.
///
/// Its singularity strengths run from -log2 of the larger share to -log2 of the smaller.
pub fn binomial_cascade(levels: u32, weight: f64) -> Vec<f64> {
    let split = |mass: &f64| [mass * weight, mass * (1.0 - weight)];
    (0..levels).fold(vec![1.0], |masses, _| masses.iter().flat_map(split).collect())
}
