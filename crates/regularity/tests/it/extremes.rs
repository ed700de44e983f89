//! Any data and any parameters give an answer or an error, never a panic or a NaN.

use std::fmt::Debug;

use entrograph_core::{Control, Error, Result};
use entrograph_regularity::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::uniform;

const NONE: &Control = Control::NONE;

fn series() -> impl Strategy<Value = Vec<f64>> {
    const VALUES: &[f64] = &[0.0, 1.0, 0.3, 1e308, -1e308, 5e-324, 1e-310, f64::NAN, f64::INFINITY];
    let alphabet = prop::collection::vec(select(VALUES), 1..4);
    alphabet.prop_flat_map(|alphabet| prop::collection::vec(select(alphabet), 0..40))
}

fn count() -> impl Strategy<Value = usize> {
    prop_oneof![8 => 1usize..4, 1 => select(&[0, 100, usize::MAX])]
}

fn amount() -> impl Strategy<Value = f64> {
    const ODD: &[f64] = &[0.0, -1.0, 5e-324, 1e308, f64::NAN, f64::INFINITY];
    prop_oneof![2 => 0.1..3.0, 1 => select(ODD)]
}

fn assert_finite(result: Result<impl Debug>) {
    if let Ok(result) = result {
        let text = format!("{result:?}");
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default() })]

    #[test]
    fn every_entry_point_survives(
        (x, y) in (series(), series()),
        (m, delay, max_scale) in (count(), count(), count()),
        (r, tolerance) in (amount(), prop::option::of(amount())),
        exponent in prop::option::weighted(0.3, amount()),
        usual in select(&[Membership::Gaussian, Membership::Gaussian, Membership::Exponential]),
        measure in select(&[RegularityMeasure::Sample, RegularityMeasure::Approximate, RegularityMeasure::Fuzzy]),
        method in select(&[MultiscaleMethod::Plain, MultiscaleMethod::Composite, MultiscaleMethod::RefinedComposite]),
    ) {
        let params = RegularityParams { m, r, tolerance, delay, ..Default::default() };
        assert_finite(sample_entropy(&x, &params, NONE));
        assert_finite(approximate_entropy(&x, &params, NONE));
        assert_finite(cross_sample_entropy(&x, &y, &params, NONE));
        assert_finite(cross_approximate_entropy(&x, &y, &params, NONE));
        let (membership, unit) = (exponent.map_or(usual, |_| Membership::Power), params.unit);
        let params = FuzzyParams { m, r, tolerance, delay, membership, exponent, unit };
        assert_finite(fuzzy_entropy(&x, &params, NONE));
        assert_finite(cross_fuzzy_entropy(&x, &y, &params, NONE));
        let params = MultiscaleParams { measure, method, max_scale, m, r, tolerance, delay, membership, exponent, unit };
        assert_finite(multiscale_entropy(&x, &params, NONE));
    }
}

#[test]
fn a_bad_parameter_is_named() {
    let base = MultiscaleParams { measure: RegularityMeasure::Fuzzy, ..Default::default() };
    let cases = [
        ("m", MultiscaleParams { m: 0, ..base }),
        ("r", MultiscaleParams { r: f64::NAN, ..base }),
        ("tolerance", MultiscaleParams { tolerance: Some(-1.0), ..base }),
        ("delay", MultiscaleParams { delay: 0, ..base }),
        ("max_scale", MultiscaleParams { max_scale: MAX_SCALE + 1, ..base }),
        ("exponent", MultiscaleParams { exponent: Some(3.0), ..base }),
        ("measure", MultiscaleParams { membership: Membership::Power, ..Default::default() }),
    ];
    for (expected, params) in cases {
        let error = multiscale_entropy(&uniform(100), &params, NONE).unwrap_err();
        assert!(
            matches!(&error, Error::InvalidParameter { name, .. } if name == expected),
            "{error}"
        );
    }
}
