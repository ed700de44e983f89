//! Each routine against a closed form or a plain version.

use entrograph_core::Data;
use entrograph_numerics::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn moments_hold_at_any_scale() {
    for scale in [1.0, 1e307, 1e-310] {
        let moments = Moments::of(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].map(|v| v * scale));
        assert!(
            (moments.mean / scale - 5.0).abs() < 1e-9 && (moments.sd / scale - 2.0).abs() < 1e-9
        );
    }
    assert_eq!(Moments::of(&[0.1; 37]), Moments { mean: 0.1, sd: 0.0 });
}

#[test]
fn special_functions_match_known_values() {
    let euler = 0.577_215_664_901_532_9;
    let harmonic: f64 = (1..200).map(|n| 1.0 / f64::from(n)).sum();
    let table = digamma_table(200);
    assert!((table[1] + euler).abs() < 1e-14 && (table[200] - harmonic + euler).abs() < 1e-13);
    assert!((normal_quantile(0.975) - 1.959_963_984_540_054).abs() < 1e-12);
}

#[test]
fn a_line_is_recovered() {
    let line = Line::fit(&[0.0, 1.0, 2.0], &[1.0, 3.0, 5.0]).unwrap();
    assert!((line.at(10.0) - 21.0).abs() < 1e-12 && (line.r_squared - 1.0).abs() < 1e-12);
    assert_eq!(Line::fit(&[1.0, 1.0], &[0.0, 1.0]), None);
}

#[test]
fn autocorrelation_of_an_alternating_series() {
    let values = [1.0, -1.0, 1.0, -1.0];
    assert_eq!(autocorrelation((&values).into(), 2).unwrap(), [1.0, -0.75, 0.5]);
}

#[test]
fn coarse_graining_keeps_gaps_and_trials() {
    let data = Data::new([("x", vec![1.0, 3.0, 9.0, f64::NAN, 2.0, 4.0, 6.0])]).unwrap();
    let data = data.with_trials(vec![0, 0, 0, 1, 1, 1, 1]).unwrap();
    let coarse = coarse_grain(data.series(0), 2, 0).unwrap();
    assert_eq!(format!("{:?}", coarse.series(0).values()), "[2.0, NaN, 5.0]");
    assert_eq!(coarse.trials(), Some(&[0, 1, 1][..]));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn ranks_match_a_plain_sort(parts in prop::collection::vec((-2..3, 0..4), 0..80)) {
        let values: Vec<f64> =
            parts.iter().map(|&(whole, ulps)| f64::from(whole) * (1.0 + f64::from(ulps) * f64::EPSILON)).collect();
        let mut order: Vec<u32> = (0..values.len() as u32).collect();
        order.sort_by(|&a, &b| values[a as usize].partial_cmp(&values[b as usize]).unwrap());
        prop_assert_eq!(&sort_order(&values), &order);
        prop_assert_eq!(sorted(&values), order.iter().map(|&i| values[i as usize]).collect::<Vec<_>>());
        let middle = |v: &f64| (values.iter().map(|w| u32::from(w < v) + u32::from(w <= v)).sum::<u32>() - 1) / 2;
        prop_assert_eq!(middle_ranks(&values, &order), values.iter().map(middle).collect::<Vec<_>>());
    }
}
