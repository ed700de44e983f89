//! Each measure against its definition, written as the plain double loop.

use entrograph_core::{Control, Seed};
use entrograph_models::ar1;
use entrograph_regularity::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_close, uniform};

/// The first `length` values of each whole vector of `whole` values.
fn templates(values: &[f64], length: usize, whole: usize, delay: usize) -> Vec<Vec<f64>> {
    let vector = |window: &[f64]| window.iter().step_by(delay).copied().collect::<Vec<_>>();
    let vectors = values.windows((whole - 1) * delay + 1).map(vector);
    vectors.filter(|v| v.iter().all(|x| x.is_finite())).map(|v| v[..length].to_vec()).collect()
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

fn sum_over_pairs(xs: &[Vec<f64>], ys: Option<&[Vec<f64>]>, term: impl Fn(f64) -> f64) -> f64 {
    let row = |(i, x): (usize, &Vec<f64>)| {
        ys.unwrap_or(&xs[..i]).iter().map(|y| term(distance(x, y))).sum::<f64>()
    };
    xs.iter().enumerate().map(row).sum()
}

fn plain_fuzzy(x: &[f64], y: Option<&[f64]>, result: &FuzzyEntropy) -> f64 {
    let Settings { m, delay, tolerance, .. } = result.settings;
    let total = |length: usize| {
        let centred = |values| {
            let mut vectors = templates(values, length, m + 1, delay);
            for vector in &mut vectors {
                let mean = vector.iter().sum::<f64>() / length as f64;
                vector.iter_mut().for_each(|value| *value -= mean);
            }
            vectors
        };
        sum_over_pairs(&centred(x), y.map(centred).as_deref(), |d| match result.membership {
            Membership::Gaussian => (-(d / tolerance).powi(2)).exp(),
            Membership::Exponential => (-d / tolerance).exp(),
            Membership::Power => (-d.powf(result.exponent) / tolerance).exp(),
        })
    };
    total(m).ln() - total(m + 1).ln()
}

fn check_fuzzy(x: &[f64], y: Option<&[f64]>, params: &FuzzyParams) {
    let result = match y {
        Some(y) => cross_fuzzy_entropy(x, y, params, Control::NONE).unwrap(),
        None => fuzzy_entropy(x, params, Control::NONE).unwrap(),
    };
    assert_close(&result.value, plain_fuzzy(x, y, &result), 1e-10);
}

/// Tenths, so that many distances fall on the tolerance or a rounding error beside it, with gaps.
fn series() -> impl Strategy<Value = Vec<f64>> {
    let value = (0..60).prop_map(|n| if n == 0 { f64::NAN } else { f64::from(n % 9) * 0.1 });
    prop::collection::vec(value, 40..120)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

    #[test]
    fn sample_entropy_counts_exactly(
        x in series(), y in prop::option::of(series()), m in 1usize..5, delay in 1usize..4, tenths in 0..5,
    ) {
        let tolerance = f64::from(tenths) * 0.1;
        let params = RegularityParams { m, delay, tolerance: Some(tolerance), ..Default::default() };
        let result = match &y {
            Some(y) => cross_sample_entropy(&x, y, &params, Control::NONE)?,
            None => sample_entropy(&x, &params, Control::NONE)?,
        };
        let count = |length| {
            let ys = y.as_ref().map(|y| templates(y, length, m + 1, delay));
            let xs = templates(&x, length, m + 1, delay);
            sum_over_pairs(&xs, ys.as_deref(), |d| f64::from(d <= tolerance)) as u64
        };
        prop_assert_eq!((result.matches, result.extended_matches), (count(m), count(m + 1)));
    }

    #[test]
    fn approximate_entropy_follows_its_definition(
        x in series(), y in prop::option::of(series()), m in 1usize..4, delay in 1usize..4,
    ) {
        let params = RegularityParams { m, delay, tolerance: Some(0.2), ..Default::default() };
        let result = match &y {
            Some(y) => cross_approximate_entropy(&x, y, &params, Control::NONE)?,
            None => approximate_entropy(&x, &params, Control::NONE)?,
        };
        let phi = |length| {
            let [xs, ys] = [&x, y.as_ref().unwrap_or(&x)].map(|s| templates(s, length, length, delay));
            let count = |x: &Vec<f64>| ys.iter().filter(|y| distance(x, y) <= 0.2).count().max(1);
            xs.iter().map(|x| (count(x) as f64 / ys.len() as f64).ln()).sum::<f64>() / xs.len() as f64
        };
        assert_close(&result.value, phi(m) - phi(m + 1), 1e-12);
    }

    #[test]
    fn fuzzy_entropy_follows_its_definition(
        x in series(), y in prop::option::of(series()), m in 1usize..7, delay in 1usize..3, shape in 0usize..5,
    ) {
        let (membership, exponent) = [
            (Membership::Gaussian, None),
            (Membership::Exponential, None),
            (Membership::Power, None),
            (Membership::Power, Some(3.0)),
            (Membership::Power, Some(1.5)),
        ][shape];
        check_fuzzy(&x, y.as_deref(), &FuzzyParams { m, delay, membership, exponent, ..Default::default() });
    }
}

#[test]
fn fuzzy_entropy_of_long_series_is_the_plain_sum() {
    let smooth = ar1(2_500, 0.9, Seed(1));
    let digits: Vec<f64> = smooth.iter().map(|value| value.round()).collect();
    let spiky: Vec<f64> = smooth.iter().map(|value| value.powi(5)).collect();
    for values in [&smooth, &digits, &spiky] {
        check_fuzzy(values, None, &FuzzyParams::default());
        check_fuzzy(values, None, &FuzzyParams { m: 1, r: 0.02, ..Default::default() });
        check_fuzzy(values, Some(&digits[..2_000]), &FuzzyParams::default());
    }
}

#[test]
fn fuzzy_entropy_keeps_its_precision_when_nothing_is_similar() {
    check_fuzzy(&uniform(30), None, &FuzzyParams { m: 4, r: 0.03, ..Default::default() });
    let params = FuzzyParams { r: 1e-9, ..Default::default() };
    let result = fuzzy_entropy(&uniform(30), &params, Control::NONE).unwrap();
    assert!(result.value.reason().unwrap().contains("larger tolerance"));
}

#[test]
fn long_series_give_the_same_bits_on_any_number_of_threads() {
    let values = ar1(70_000, 0.9, Seed(2));
    let run = || {
        let params = RegularityParams::default();
        (
            sample_entropy(&values, &params, Control::NONE).unwrap(),
            approximate_entropy(&values, &params, Control::NONE).unwrap(),
            fuzzy_entropy(
                &values[..3_000],
                &FuzzyParams { m: 3, ..Default::default() },
                Control::NONE,
            )
            .unwrap(),
        )
    };
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(run);
    assert_eq!(run(), alone);
}

#[test]
fn sample_entropy_of_white_noise_has_its_closed_form() {
    // Two uniform values differ by at most t with probability 2t - t^2.
    let result = sample_entropy(&uniform(200_000), &crate::absolute(0.1), Control::NONE).unwrap();
    assert_close(&result.value, -(0.19f64).ln(), 2e-3);
}
