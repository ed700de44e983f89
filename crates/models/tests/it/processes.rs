use std::f64::consts::LN_2;

use entrograph_core::{Error, Seed};
use entrograph_models::*;

const SEED: Seed = Seed(1);

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), v| (sum + v, n + 1.0));
    sum / count
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn maps_obey_their_equations_and_do_not_collapse() {
    for r in [3.7, 4.0] {
        for x in logistic_map(10_000, r, SEED).windows(2) {
            assert_near(x[1], r * x[0] * (1.0 - x[0]), 1e-14);
        }
    }
    for peak in [0.3, 0.5] {
        let orbit = tent_map(20_000, peak, SEED);
        for x in orbit.windows(2) {
            assert_near(x[1], (x[0] / peak).min((1.0 - x[0]) / (1.0 - peak)), 1e-14);
        }
        assert_near(mean(orbit), 0.5, 0.01);
    }
    let [x, _] = henon(1_000, SEED);
    x.windows(3).for_each(|x| assert_near(x[2], 1.0 - 1.4 * x[1] * x[1] + 0.3 * x[0], 1e-14));
}

#[test]
fn logistic_lyapunov_matches_closed_forms() {
    assert_near(logistic_lyapunov(4.0), LN_2, 1e-3);
    assert_near(logistic_lyapunov(2.5), -LN_2, 1e-9);
    // The 2-cycle has the multiplier 4 + 2r - r^2.
    assert_near(logistic_lyapunov(3.2), 0.16f64.ln() / 2.0, 1e-9);
    assert!(logistic_lyapunov(2.0).is_finite());
}

#[test]
fn lorenz_balances_its_third_equation() {
    let [x, y, z] = lorenz(20_000, 0.05, SEED);
    let mean_z = mean(z);
    assert_near(mean(x.iter().zip(&y).map(|(x, y)| x * y)), 8.0 / 3.0 * mean_z, 0.1);
    assert_near(mean_z, 23.55, 0.2);
}

#[test]
fn markov_chain_has_its_transition_probabilities() {
    let chain = markov_chain(100_000, 0.1, 0.3, SEED);
    let after = |state: f64| mean(chain.windows(2).filter(|x| x[0] == state).map(|x| x[1]));
    assert_near(after(0.0), 0.1, 0.005);
    assert_near(after(1.0), 0.7, 0.01);
}

#[test]
fn cascade_splits_its_mass() {
    assert_eq!(binomial_cascade(2, 0.25), [0.0625, 0.1875, 0.1875, 0.5625]);
}

#[test]
fn autoregressive_is_stationary_from_its_first_step() {
    let runs: Vec<_> =
        (0..20_000).map(|n| autoregressive(4, &[1.2, -0.5], SEED.nth(n)).unwrap()).collect();
    // Yule-Walker: the lag-1 correlation is 0.8 and the variance 1 / 0.27.
    for t in 0..3 {
        assert_near(mean(runs.iter().map(|x| x[t] * x[t])) * 0.27, 1.0, 0.04);
        assert_near(mean(runs.iter().map(|x| x[t] * x[t + 1])) * 0.27, 0.8, 0.04);
    }
}

#[test]
fn student_t_with_one_degree_is_cauchy() {
    let values = student_t_noise(50_000, 1.0, SEED).unwrap();
    assert_near(mean(values.iter().map(|x| f64::from(x.abs() < 1.0))), 0.5, 0.01);
}

#[test]
fn only_the_linear_link_correlates() {
    for (link, expected) in [(PairLink::Linear, 0.6 / 0.75), (PairLink::Quadratic, 0.0)] {
        let [x, y] = ar1_pair(100_000, 0.5, 0.6, link, SEED);
        assert_near(mean((1..x.len()).map(|t| (y[t] - 0.5 * y[t - 1]) * x[t - 1])), expected, 0.04);
    }
}

#[test]
fn simulate_runs_every_process_at_any_length() {
    use Process::*;
    let noises = [WhiteNoise, StudentT, Ar1, Autoregressive, Ar1Pair, Markov];
    for process in noises.into_iter().chain([Logistic, Tent, Henon, Lorenz, Cascade]) {
        for length in [1, 37] {
            let data = simulate(&SimulateParams { process, length, ..Default::default() }).unwrap();
            assert_eq!(data.len(), length);
            assert!(data.iter().flat_map(|series| series.values()).all(|v| v.is_finite()));
        }
    }
}

#[test]
fn simulate_names_the_parameter_it_rejects() {
    let rejected = |change: &dyn Fn(&mut SimulateParams)| {
        let mut params = SimulateParams::default();
        change(&mut params);
        match simulate(&params) {
            Err(Error::InvalidParameter { name, .. }) => name,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(rejected(&|p| p.length = 0), "length");
    assert_eq!(rejected(&|p| p.length = usize::MAX), "length");
    for bad in [f64::NAN, f64::INFINITY, -1e308] {
        assert_eq!(rejected(&|p| p.a = bad), "a");
        assert_eq!(rejected(&|p| p.coupling = bad), "coupling");
        assert_eq!(rejected(&|p| p.r = bad), "r");
        assert_eq!(rejected(&|p| p.peak = bad), "peak");
        assert_eq!(rejected(&|p| p.dt = bad), "dt");
        assert_eq!(rejected(&|p| p.rise = bad), "rise");
        assert_eq!(rejected(&|p| p.fall = bad), "fall");
        assert_eq!(rejected(&|p| p.weight = bad), "weight");
        assert_eq!(rejected(&|p| (p.process, p.degrees) = (Process::StudentT, bad)), "degrees");
    }
    for bad in [[0.6, 0.5], [f64::NAN, 0.1]] {
        let name =
            rejected(&|p| (p.process, p.coefficients) = (Process::Autoregressive, bad.into()));
        assert_eq!(name, "coefficients");
    }
}
