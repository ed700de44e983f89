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
