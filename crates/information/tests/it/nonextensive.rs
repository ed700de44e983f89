//! The Gaussian entropy rate and the q-triplet.

use std::f64::consts::{E, TAU};

use entrograph_core::{Control, Data, Error, Seed, Value};
use entrograph_information::{
    GaussianRate, GaussianRateParams, QTriplet, QTripletParams, StationaryQParams,
    gaussian_entropy_rate, q_triplet, stationary_q,
};
use entrograph_models::{
    ar1, autoregressive, binomial_cascade, lehmer, student_t_noise, white_noise,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::assert_near;

const SEED: Seed = Seed(1);

fn rate(values: &[f64]) -> GaussianRate {
    gaussian_entropy_rate(values, &Default::default(), Control::NONE).unwrap()
}

fn triplet(values: &[f64]) -> QTriplet {
    q_triplet(values, &Default::default(), Control::NONE).unwrap()
}

fn walk(mut steps: Vec<f64>) -> Vec<f64> {
    (1..steps.len()).for_each(|t| steps[t] += steps[t - 1]);
    steps
}

fn with_gaps(mut values: Vec<f64>, share: f64) -> Vec<f64> {
    for (value, chance) in values.iter_mut().zip(lehmer(1 << 17, 1)) {
        *value = if chance < share { f64::NAN } else { *value };
    }
    values
}

#[test]
fn the_entropy_rate_is_that_of_the_innovations() {
    let white = (TAU * E).ln() / 2.0;
    let series = autoregressive(50_000, &[1.2, -0.5], SEED).unwrap();
    assert_near(rate(&series).value, white, 0.01);
    assert_near(rate(&series).standardized, white + 0.27f64.ln() / 2.0, 0.02);
    let huge: Vec<f64> = series.iter().map(|x| 1e300 * (x + 5.0)).collect();
    assert_near(rate(&huge).value, rate(&series).value + 1e300f64.ln(), 1e-9);
    assert_near(rate(&with_gaps(series, 0.2)).value, white, 0.02);
    // A moving average is no finite autoregression; its rate is that of its larger coefficient.
    let average: Vec<f64> =
        white_noise(50_000, SEED).windows(2).map(|e| e[1] + 2.0 * e[0]).collect();
    assert_near(rate(&average).value, white + 2f64.ln(), 0.01);
}

#[test]
fn no_prediction_spans_two_trials() {
    let trials: Vec<f64> = (0..4000).flat_map(|n| ar1(5, 0.9, SEED.nth(n))).collect();
    let labels: Vec<u32> = (0..20_000).map(|step| step / 5).collect();
    let data = Data::new([("x", trials)]).unwrap().with_trials(labels).unwrap();
    let rate = gaussian_entropy_rate(data.series(0), &Default::default(), Control::NONE).unwrap();
    assert_near(rate.value, (TAU * E).ln() / 2.0, 0.02);
}

#[test]
fn constant_series_say_why_they_have_no_value() {
    let outcome = gaussian_entropy_rate(&[2.0; 600], &Default::default(), Control::NONE);
    assert!(matches!(outcome, Err(Error::Undefined(_))));
    let QTriplet { stationary, sensitivity, relaxation, .. } = triplet(&[2.0; 600]);
    assert!(
        [stationary.value, sensitivity.value, relaxation.value]
            .iter()
            .all(|q| q.reason().is_some())
    );
}

#[test]
fn student_increments_give_their_q_and_width() {
    for n in [0.5, 1.0, 3.0, 8.0, 1e6] {
        let fit = triplet(&walk(student_t_noise(10_000, n, SEED).unwrap())).stationary;
        assert_near(fit.value.require().unwrap(), (n + 3.0) / (n + 1.0), 0.04);
        assert_near(fit.width.unwrap(), (2.0 * n / (n + 1.0)).sqrt(), 0.06);
        assert_near(fit.ks_distance.unwrap(), 0.0, 0.015);
    }
}

#[test]
fn bounded_and_skewed_increments_are_told_apart() {
    // The median of three uniform values has a parabola as its density: q = 0.
    let median = |u: &[f64]| u[0].clamp(u[1].min(u[2]), u[1].max(u[2]));
    let parabolic = triplet(&walk(lehmer(30_000, 1).chunks(3).map(median).collect())).stationary;
    assert_near(parabolic.value.require().unwrap(), 0.0, 0.2);
    assert_near(parabolic.ks_distance.unwrap(), 0.0, 0.015);
    let skewed = triplet(&walk(white_noise(5000, SEED).iter().map(|x| x.exp()).collect()));
    assert!(skewed.stationary.ks_distance.unwrap() > 0.05);
}

#[test]
fn the_stationary_q_falls_to_one_with_scale() {
    let series = walk(student_t_noise(50_000, 5.0, SEED).unwrap());
    let params = StationaryQParams { scales: vec![1, 4, 60_000, 32] };
    let rows = stationary_q(&series, &params, Control::NONE).unwrap();
    let [first, second, last] = [0, 1, 3].map(|row| rows[row].value.require().unwrap());
    assert!(first > second && second > last && (last - 1.0).abs() < 0.1);
    assert!(rows[2].value.reason().unwrap().contains("too few"));
}

#[test]
fn ar1_relaxes_exponentially_with_or_without_gaps() {
    for share in [0.0, 0.3] {
        let fit = triplet(&with_gaps(ar1(100_000, 0.8, SEED), share)).relaxation;
        assert_near(fit.value.require().unwrap(), 1.0, 0.1);
        assert_near(fit.time.unwrap(), -1.0 / 0.8f64.ln(), 0.3);
        assert_near(fit.r_squared.unwrap(), 1.0, 0.005);
    }
    assert!(triplet(&white_noise(1000, SEED)).relaxation.value.reason().is_some());
}

#[test]
fn a_cascade_has_its_exponents_at_its_two_weights() {
    for weight in [0.1f64, 0.25, 0.3, 0.65] {
        let fit = triplet(&binomial_cascade(14, weight)).sensitivity;
        let [low, high] = [weight.max(1.0 - weight), weight.min(1.0 - weight)].map(|w| -w.log2());
        assert_near(fit.alpha_min.unwrap(), low, 0.005);
        assert_near(fit.alpha_max.unwrap(), high, 0.005);
        assert_near(fit.value.require().unwrap(), 1.0 - 1.0 / (1.0 / low - 1.0 / high), 0.02);
        assert_near(fit.r_squared.unwrap(), 1.0, 1e-9);
    }
}

#[test]
fn the_triplet_ignores_units_and_offset() {
    let series = ar1(4000, 0.8, SEED);
    let qs = |t: QTriplet| {
        [t.stationary.value, t.sensitivity.value, t.relaxation.value].map(|q| q.require().unwrap())
    };
    for factor in [-1e300, 1e-300] {
        let changed: Vec<f64> = series.iter().map(|x| factor * (x + 100.0)).collect();
        for (found, expected) in qs(triplet(&changed)).into_iter().zip(qs(triplet(&series))) {
            assert_near(found, expected, 1e-4);
        }
    }
}

fn all_finite(q: &Value, others: &[Option<f64>]) -> bool {
    others.iter().chain([&q.get()]).flatten().all(|number| number.is_finite())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_input_gives_finite_numbers_or_a_reason(
        (len, every) in (0..300usize, 1..40usize),
        factor in select(vec![1.0, 0.0, 1e307, 5e-324]),
        odd in select(vec![0.0, f64::MAX, -1e308, 5e-324, f64::NAN, f64::INFINITY]),
        sizes in prop::array::uniform3(prop_oneof![8 => 4..7usize, 1 => select(vec![0, usize::MAX])]),
        moment in select(vec![0.1, 10.0, 1000.0, f64::NAN]),
        automatic: bool,
    ) {
        let mut x: Vec<f64> = ar1(len, 0.8, SEED).iter().map(|x| x * factor).collect();
        x.iter_mut().step_by(every).for_each(|x| *x = odd);
        let [scale, lags, min_box] = sizes;
        let max_lag = Some(lags).filter(|_| !automatic);
        if let Ok(t) = q_triplet(&x, &QTripletParams { scale, max_lag, moment, min_box }, Control::NONE) {
            let QTriplet { stationary: a, sensitivity: b, relaxation: c, .. } = t;
            prop_assert!(all_finite(&a.value, &[a.width, a.ks_distance]));
            prop_assert!(all_finite(&b.value, &[b.alpha_min, b.alpha_max, b.r_squared]));
            prop_assert!(all_finite(&c.value, &[c.time, c.r_squared]));
        }
        for row in stationary_q(&x, &Default::default(), Control::NONE).unwrap_or_default() {
            prop_assert!(all_finite(&row.value, &[row.width, row.ks_distance]));
        }
        let params = GaussianRateParams { order: max_lag, ..Default::default() };
        if let Ok(rate) = gaussian_entropy_rate(&x, &params, Control::NONE) {
            prop_assert!(rate.value.is_finite() && rate.standardized.is_finite());
        }
    }
}
