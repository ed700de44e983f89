use entrograph_causal::*;
use entrograph_core::{Control, Data, Lagged, Query};
use entrograph_models::{PairLink, lehmer};
use entrograph_numerics::dot;

use crate::{assert_near, pair};

/// The residual sum of squares of `response` on a constant and `regressors`, by Gram-Schmidt.
fn residual_squares(response: &[f64], regressors: &[&[f64]]) -> f64 {
    let mut done = vec![vec![1.0; response.len()]];
    for column in regressors.iter().chain([&response]) {
        let mut left = column.to_vec();
        for earlier in &done {
            let share = dot(&left, earlier) / dot(earlier, earlier);
            left.iter_mut().zip(earlier).for_each(|(value, other)| *value -= share * other);
        }
        done.push(left);
    }
    done.last().map(|left| dot(left, left)).unwrap()
}

#[test]
fn transfer_entropy_is_half_of_grangers_log_variance_ratio() {
    let data = pair(5000, 0.7, 0.4, PairLink::Linear, 1);
    let (x, y) = (data.series(0).values(), data.series(1).values());
    let own = [&y[1..4999], &y[..4998]];
    let granger = (residual_squares(&y[2..], &own)
        / residual_squares(&y[2..], &[own[0], own[1], &x[1..4999], &x[..4998]]))
    .ln();
    for (estimator, tolerance) in [(EstimatorKind::Gaussian, 1e-10), (EstimatorKind::Knn, 0.025)] {
        let params = TeParams {
            history: 2,
            source_history: 2,
            estimator: EstimatorParams::of(estimator),
            ..Default::default()
        };
        let result =
            transfer_entropy(&data, &Variables::new("x", "y"), &params, Control::NONE).unwrap();
        assert_near(result.value.require().unwrap(), granger / 2.0, tolerance);
    }
}

#[test]
fn the_analytic_test_matches_tigramite() {
    // ParCorr of tigramite 5.2.10.1 on the same columns.
    let (correlation, p_value): (f64, f64) = (0.36823675624057217, 0.00411070069545427);
    let [u, v, w] = [1, 7777, 4242].map(|start| lehmer(60, start));
    let y: Vec<f64> = (0..60).map(|t| 0.3 * u[t] + v[t] + w[t]).collect();
    let data = Data::new([("x", u), ("y", y), ("z", w)]).unwrap();
    let query = Query::pair(Lagged::new(0, 0), Lagged::new(1, 0)).given([Lagged::new(2, 0)]);
    let test = EstimatorParams::of(EstimatorKind::Gaussian).bind(&data, 0).unwrap();
    let outcome = test.test(&query, Draws::deciding(0.05, None), Control::NONE).unwrap();
    assert_near(outcome.statistic, -0.5 * (1.0 - correlation * correlation).ln(), 1e-12);
    assert_near(outcome.p_value, p_value, 1e-10);
}

#[test]
fn shared_covariances_give_what_each_sample_gives() {
    let data = pair(300, 0.9, 0.4, PairLink::Linear, 2);
    let test = EstimatorParams::of(EstimatorKind::Gaussian).bind(&data, 4).unwrap();
    let query = Query::pair(Lagged::new(0, 2), Lagged::new(1, 0))
        .given([Lagged::new(0, 4), Lagged::new(1, 1)]);
    let direct = test.estimator().estimate(&test.sample(&query).unwrap(), Control::NONE).unwrap();
    assert_near(test.measure(&query, Control::NONE).unwrap().value, direct, 1e-12);
}

#[test]
fn p_values_of_vectors_are_uniform_under_the_null() {
    let query = Query {
        x: vec![Lagged::new(0, 0), Lagged::new(0, 1), Lagged::new(0, 2)],
        y: vec![Lagged::new(1, 0), Lagged::new(2, 0)],
        z: vec![],
    };
    let (mut below, mut bias) = (0, 0.0);
    for seed in 0..2000 {
        let noise =
            |index| entrograph_models::white_noise(15, entrograph_core::Seed(seed).nth(index));
        let data = Data::new([("a", noise(0)), ("b", noise(1)), ("c", noise(2))]).unwrap();
        let test = EstimatorParams::of(EstimatorKind::Gaussian).bind(&data, 0).unwrap();
        let outcome = test.test(&query, Draws::deciding(0.05, None), Control::NONE).unwrap();
        below += usize::from(outcome.p_value < 0.2);
        bias += (outcome.statistic - test.null_mean(&query, Control::NONE).unwrap()) / 2000.0;
    }
    assert_near(below as f64 / 2000.0, 0.2, 0.03);
    assert_near(bias, 0.0, 0.015);
}
