use std::f64::consts::TAU;
use std::sync::LazyLock;

use entrograph_core::Rng;
use rand::RngExt;
use realfft::num_complex::Complex64;

/// The turn that each value of a phase's first, second and third byte stands for.
static DIGITS: LazyLock<[[Complex64; 256]; 3]> = LazyLock::new(|| {
    [1, 2, 3].map(|place| {
        std::array::from_fn(|digit| Complex64::cis(TAU * digit as f64 / 256f64.powi(place)))
    })
});

/// For each frequency of `len` values, one of 2^24 evenly spaced turns of phase. The mean stays,
/// and the Nyquist bin must stay real.
pub(super) fn random_turns(len: usize, rng: &mut Rng) -> Vec<Complex64> {
    let [coarse, middle, fine] = &*DIGITS;
    let mut phases = vec![[0u8; 3]; len / 2 + 1];
    rng.fill(phases.as_flattened_mut());
    let turn = |&[a, b, c]: &[u8; 3]| {
        coarse[usize::from(a)] * middle[usize::from(b)] * fine[usize::from(c)]
    };
    let mut turns: Vec<_> = phases.iter().map(turn).collect();
    turns[0] = Complex64::ONE;
    if len.is_multiple_of(2) {
        turns[len / 2] = if rng.random() { Complex64::ONE } else { -Complex64::ONE };
    }
    turns
}

#[cfg(test)]
mod tests {
    use entrograph_core::Seed;

    use super::*;

    #[test]
    fn turns_are_uniform_on_the_unit_circle() {
        let turns = random_turns(80_000, &mut Seed(1).rng());
        assert!(turns.iter().all(|turn| (turn.norm() - 1.0).abs() < 1e-15));
        assert_eq!((turns[0], turns[40_000].im), (Complex64::ONE, 0.0));
        for harmonic in [1, 2, 3, 256, 65_536] {
            let mean = turns.iter().map(|turn| turn.powi(harmonic)).sum::<Complex64>() / 40_000.0;
            assert!(mean.norm() < 0.02, "{harmonic}");
        }
    }
}
