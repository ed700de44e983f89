use entrograph_core::{Error, Result, Seed, check};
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
    let predictors = predictors_by_order(coefficients).ok_or_else(|| {
        let allowed = "those of a stationary process, such as [0.5, -0.3]";
        Error::parameter("coefficients", format!("{coefficients:?}"), allowed)
    })?;
    let mut values = white_noise(len, seed);
    for t in 0..len {
        let (weights, variance) = &predictors[t.min(coefficients.len())];
        let predicted: f64 = weights.iter().zip(values[..t].iter().rev()).map(|(a, x)| a * x).sum();
        values[t] = predicted + variance.sqrt() * values[t];
    }
    Ok(values)
}

/// The best predictor from 0, 1, ..., p earlier values and its error variance, by running
/// Levinson's recursion backward. It fails exactly when the process is not stationary.
fn predictors_by_order(coefficients: &[f64]) -> Option<Vec<(Vec<f64>, f64)>> {
    let mut predictors = vec![(coefficients.to_vec(), 1.0)];
    while let Some((weights, variance)) = predictors.last() {
        let Some((partial, rest)) = weights.split_last() else { break };
        let unexplained = Some(1.0 - partial * partial).filter(|&share| share > 0.0)?;
        let pairs = rest.iter().zip(rest.iter().rev());
        let shorter = pairs.map(|(a, mirrored)| (a + partial * mirrored) / unexplained).collect();
        predictors.push((shorter, variance / unexplained));
    }
    predictors.reverse();
    Some(predictors)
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
