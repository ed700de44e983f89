//! Values from EntropyHub 2.0, unless a comment gives another origin.

use entrograph_core::{Control, Data, MaskScope, Unit};
use entrograph_regularity::*;

use crate::{absolute, assert_close, uniform};

const NONE: &Control = Control::NONE;

#[test]
fn uniform_noise() {
    let (values, params) = (uniform(200), RegularityParams::default());
    let sample = sample_entropy(&values, &params, NONE).unwrap();
    assert_close(&sample.value, 2.2914117923959205, 1e-14);
    assert_eq!(sample.samples, 198);
    let approximate = approximate_entropy(&values, &params, NONE).unwrap();
    assert_close(&approximate.value, 1.0038928951039958, 1e-13);
    let bits = RegularityParams { unit: Unit::Bits, ..params };
    let expected = 2.2914117923959205 / std::f64::consts::LN_2;
    assert_close(&sample_entropy(&values, &bits, NONE).unwrap().value, expected, 1e-14);
}

#[test]
fn a_distance_equal_to_the_tolerance_matches_at_every_length() {
    let cases = [(200, 1.3054622004962189), (4999, 1.2756575827711374), (5000, 1.275595401094481)];
    for (len, expected) in cases {
        let digits: Vec<f64> = uniform(len).iter().map(|u| (10.0 * u).floor()).collect();
        assert_close(
            &sample_entropy(&digits, &absolute(1.0), NONE).unwrap().value,
            expected,
            1e-14,
        );
    }
}

#[test]
fn an_undefined_value_says_why_and_keeps_the_counts() {
    // By hand: only (0, 1) recurs, and it goes on differently.
    let values = [0.0, 1.0, 5.0, 0.0, 1.0, 9.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0];
    let result = sample_entropy(&values, &absolute(0.5), NONE).unwrap();
    assert!(result.value.reason().unwrap().contains("no match extends"));
    assert_eq!((result.matches, result.extended_matches), (1, 0));
    let json = serde_json::to_value(&result).unwrap();
    assert!(json["value"].is_null() && json["tolerance"] == 0.5);
    assert_eq!(serde_json::from_value::<SampleEntropy>(json).unwrap(), result);
}

#[test]
fn a_ramp_has_no_sample_entropy_and_a_negative_approximate_entropy() {
    let ramp: Vec<f64> = (0..20).map(f64::from).collect();
    let sample = sample_entropy(&ramp, &absolute(0.5), NONE).unwrap();
    assert!(sample.value.reason().unwrap().contains("no two templates"));
    let approximate = approximate_entropy(&ramp, &absolute(0.5), NONE).unwrap();
    assert_close(&approximate.value, -0.05406722127027619, 1e-14);
}

#[test]
fn a_short_series_is_told_the_least_length() {
    let error = sample_entropy(&[4.0, 7.0, 1.0], &Default::default(), NONE).unwrap_err();
    assert!(error.to_string().contains("needs at least 4, but 3"), "{error}");
}

#[test]
fn a_constant_series_is_perfectly_regular() {
    let flat = [3.7; 3000];
    assert_close(&sample_entropy(&flat, &Default::default(), NONE).unwrap().value, 0.0, 0.0);
    assert_close(&approximate_entropy(&flat, &Default::default(), NONE).unwrap().value, 0.0, 0.0);
    assert_close(&fuzzy_entropy(&flat, &Default::default(), NONE).unwrap().value, 0.0, 0.0);
}

#[test]
fn fuzzy_entropy_does_not_depend_on_units() {
    for factor in [1.0, 1000.0, 1e-300, 1e308] {
        let values: Vec<f64> = uniform(200).iter().map(|u| (2.0 * u - 1.0) * factor).collect();
        let gaussian = fuzzy_entropy(&values, &Default::default(), NONE).unwrap();
        assert_close(&gaussian.value, 2.228458054906045, 1e-11);
        // By the plain double loop.
        let params = FuzzyParams { membership: Membership::Exponential, ..Default::default() };
        assert_close(
            &fuzzy_entropy(&values, &params, NONE).unwrap().value,
            1.6972531187906945,
            1e-11,
        );
    }
}

#[test]
fn no_template_spans_two_trials_or_a_masked_step() {
    let labels: Vec<u32> = (0..1500).map(|step| step / 5).collect();
    let trials = Data::new([("x", uniform(1500))]).unwrap().with_trials(labels).unwrap();
    let params = RegularityParams::default();
    assert_eq!(sample_entropy(trials.series(0), &params, NONE).unwrap().samples, 900);
    assert_eq!(approximate_entropy(trials.series(0), &params, NONE).unwrap().samples, 1200);

    let mask: Vec<bool> = (0..400).map(|step| step >= 200).collect();
    let half =
        Data::new([("x", uniform(400))]).unwrap().with_mask(mask, MaskScope::Vector).unwrap();
    let masked = sample_entropy(half.series(0), &params, NONE);
    assert_eq!(masked, sample_entropy(&uniform(200), &params, NONE));
}
