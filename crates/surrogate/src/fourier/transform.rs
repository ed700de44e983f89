use std::fmt;
use std::sync::Arc;

use realfft::num_complex::Complex64;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

/// The real Fourier transform of one length. Neither direction is normalised, and both overwrite
/// their input.
pub(super) struct Transform {
    forward: Arc<dyn RealToComplex<f64>>,
    inverse: Arc<dyn ComplexToReal<f64>>,
}

impl Transform {
    pub(super) fn new(len: usize, planner: &mut RealFftPlanner<f64>) -> Self {
        Self { forward: planner.plan_fft_forward(len), inverse: planner.plan_fft_inverse(len) }
    }

    pub(super) fn len(&self) -> usize {
        self.forward.len()
    }

    pub(super) fn scratch(&self) -> Vec<Complex64> {
        let len = self.forward.get_scratch_len().max(self.inverse.get_scratch_len());
        vec![Complex64::ZERO; len]
    }

    pub(super) fn spectrum(&self, mut values: Vec<f64>) -> Vec<Complex64> {
        let mut spectrum = self.forward.make_output_vec();
        self.forward(&mut values, &mut spectrum, &mut self.scratch());
        spectrum
    }

    pub(super) fn forward(
        &self,
        values: &mut [f64],
        spectrum: &mut [Complex64],
        scratch: &mut [Complex64],
    ) {
        self.forward
            .process_with_scratch(values, spectrum, scratch)
            .expect("the lengths are planned");
    }

    pub(super) fn inverse(
        &self,
        spectrum: &mut [Complex64],
        values: &mut [f64],
        scratch: &mut [Complex64],
    ) {
        self.inverse
            .process_with_scratch(spectrum, values, scratch)
            .expect("the lengths are planned, and real bins are only ever multiplied by reals");
    }
}

impl fmt::Debug for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Transform({})", self.len())
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    /// The planner has other algorithms for even, odd, smooth and prime lengths.
    #[test]
    fn both_directions_follow_the_definition_without_normalising() {
        let mut planner = RealFftPlanner::new();
        for len in (1..=40).chain([59, 97, 118, 251, 256, 500, 719]) {
            let (values, transform) =
                (entrograph_models::lehmer(len, 1), Transform::new(len, &mut planner));
            let mut spectrum = transform.spectrum(values.clone());
            assert_eq!(spectrum.len(), len / 2 + 1);
            for (k, bin) in spectrum.iter().enumerate() {
                let wave = |t: usize| Complex64::cis(-TAU * (k * t % len) as f64 / len as f64);
                let plain: Complex64 = (0..len).map(|t| wave(t) * values[t]).sum();
                assert!((bin - plain).norm() < 1e-10, "{len} {k}");
                // The inverse refuses these two bins unless they are exactly real.
                assert!(bin.im == 0.0 || (k > 0 && 2 * k < len));
            }
            let (mut back, mut scratch) = (vec![0.0; len], transform.scratch());
            scratch.fill(Complex64::new(f64::NAN, f64::NAN));
            transform.inverse(&mut spectrum, &mut back, &mut scratch);
            assert!(back.iter().zip(&values).all(|(a, b)| (a / len as f64 - b).abs() < 1e-12));
        }
    }
}
