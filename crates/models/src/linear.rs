use entrograph_core::{Error, Result, Seed, check};
use entrograph_numerics::Autoregression;
use rand_distr::{Distribution, StandardNormal, StudentT};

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

/// x(t) = a1 x(t-1) + ... + ap x(t-p) + unit Gaussian noise, in its stationary state from the
/// first step. Its entropy rate is ln(2 pi e) / 2 nats.
///
/// # Errors
/// If the process has no stationary state.
pub fn autoregressive(len: usize, coefficients: &[f64], seed: Seed) -> Result<Vec<f64>> {
    check::within("the number of coefficients", coefficients.len(), 0..=Autoregression::MAX_ORDER)?;
    let process = Autoregression::from_coefficients(coefficients).ok_or_else(|| {
        let allowed = "those of a stationary process, such as [0.5, -0.3]";
        Error::parameter("coefficients", format!("{coefficients:?}"), allowed)
    })?;
    let mut values = white_noise(len, seed);
    process.filter(&mut values);
    let noise_sd = process.noise_variance().sqrt();
    Ok(values.into_iter().map(|value| value / noise_sd).collect())
}

/// Independent values of Student's t with n `degrees` of freedom: a q-Gaussian with
/// q = (n + 3) / (n + 1).
///
/// # Errors
/// If `degrees` is not between 0.1 and 10^6. Below that, values overflow.
pub fn student_t_noise(len: usize, degrees: f64, seed: Seed) -> Result<Vec<f64>> {
    check::within("degrees", degrees, 0.1..=1e6)?;
    let student = StudentT::new(degrees).expect("the degrees of freedom are positive");
    Ok(student.sample_iter(seed.rng()).take(len).collect())
}
