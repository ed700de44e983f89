//! The binned, ordinal and discrete estimators.

use entrograph_causal::EstimatorKind::{Binned, Discrete, Ordinal};
use entrograph_causal::*;
use entrograph_core::{Control, Data, Lagged, Query, Seed, Unit};
use entrograph_models::{PairLink, ar1, ar1_pair, markov_chain, white_noise};

/// x, and y(t) = x(t - lag) + noise.
fn echo(x: Vec<f64>, lag: usize, noise: f64) -> Data<'static> {
    let mut y = x.clone();
    y.rotate_right(lag);
    y.iter_mut().zip(white_noise(x.len(), Seed(99))).for_each(|(y, extra)| *y += noise * extra);
    Data::new([("x", x), ("y", y)]).unwrap()
}

/// The share of 400 seeded repeats in which x(t - 1) and y(t) are found dependent at 5%.
fn rejections(
    kind: EstimatorKind,
    given: &[Lagged],
    columns: impl Fn(Seed) -> Vec<Vec<f64>>,
) -> f64 {
    let query = Query::pair(Lagged::new(0, 1), Lagged::new(1, 0)).given(given.iter().copied());
    let rejects = |&repeat: &usize| {
        let data =
            Data::new(["x", "y", "z"].into_iter().zip(columns(Seed(0).nth(repeat)))).unwrap();
        let test = EstimatorParams::of(kind).for_lags(1).bind(&data, 0).unwrap();
        test.test(&query, Draws::deciding(0.05, Some(99)), Control::NONE).unwrap().p_value <= 0.05
    };
    (0..400).filter(rejects).count() as f64 / 400.0
}

#[test]
fn delayed_bits_carry_one_bit_at_their_lag_and_one_way() {
    let data = echo(markov_chain(5000, 0.5, 0.5, Seed(0)), 3, 0.0);
    let estimator = EstimatorParams { unit: Unit::Bits, ..EstimatorParams::of(Discrete) };
    let params = TeParams { estimator, ..Default::default() };
    for (from, to) in [("x", "y"), ("y", "x")] {
        let variables = Variables::new(from, to);
        for row in transfer_entropy_scan(&data, &variables, 1..=5, &params, Control::NONE).unwrap()
        {
            let expected = f64::from(from == "x" && row.lag == 3);
            assert!((row.value.get().unwrap() - expected).abs() < 0.005, "{row:?}");
        }
    }
}

#[test]
fn the_value_the_statistic_and_the_local_values_agree() {
    let data = echo(white_noise(600, Seed(0)), 1, 0.3);
    for kind in [Binned, Ordinal] {
        let estimator = EstimatorParams { shuffles: Some(19), ..EstimatorParams::of(kind) };
        let extras =
            Extras { test: true, effective: true, local: true, confidence: Some(0.9), q: None };
        let params = TeParams { history: 2, estimator, extras, ..Default::default() };
        let te =
            transfer_entropy(&data, &Variables::new("x", "y"), &params, Control::NONE).unwrap();
        let (value, test) = (te.value.get().unwrap(), te.test.unwrap());
        assert_eq!((test.p_value, test.at_floor), (0.05, true));
        assert!((test.statistic - value).abs() < 1e-12);
        let mean = te.local.unwrap().iter().flatten().sum::<f64>() / te.samples as f64;
        assert!((mean - value).abs() < 1e-12);
        assert!(te.effective.unwrap() < value);
    }
}

#[test]
fn tests_hold_their_level_on_persistent_series() {
    let persistent = |seed: Seed| (0..3).map(|n| ar1(400, 0.9, seed.nth(n))).collect();
    for kind in [Binned, Ordinal] {
        for given in [&[][..], &[Lagged::new(1, 1)], &[Lagged::new(2, 0)]] {
            let share = rejections(kind, given, persistent);
            assert!(share < 0.1, "{kind}, given {given:?}: {share}");
        }
    }
}

#[test]
fn shuffles_keep_a_common_driver() {
    let driven = |seed: Seed| {
        let z = markov_chain(400, 0.2, 0.2, seed);
        let follower = |name| {
            let own = markov_chain(400, 0.1, 0.1, seed.named(name));
            own.iter().zip(&z).map(|(own, z)| own + z).collect()
        };
        vec![follower("x"), follower("y"), z.clone()]
    };
    assert!(rejections(Discrete, &[], driven) > 0.5);
    let share = rejections(Discrete, &[Lagged::new(2, 0)], driven);
    assert!(share < 0.1, "{share}");
}

#[test]
fn a_link_between_persistent_series_is_found() {
    let linked = |seed| ar1_pair(500, 0.6, 0.4, PairLink::Linear, seed).to_vec();
    let share = rejections(Binned, &[Lagged::new(1, 1)], linked);
    assert!(share > 0.9, "{share}");
}

#[test]
fn overlapping_patterns_make_no_links() {
    let data = echo(white_noise(3000, Seed(0)), 2, 0.5);
    for kind in [Ordinal, Binned] {
        let estimator = EstimatorParams::of(kind);
        let params = DiscoverParams { max_lag: 3, alpha: 0.002, estimator, ..Default::default() };
        let graph = discover(&data, &params, Control::NONE).unwrap();
        let links: Vec<_> = graph.links.iter().map(|l| (&*l.source, &*l.target, l.lag)).collect();
        assert_eq!(links, [("x", "y", 2)], "{kind}");
    }
    let estimator = EstimatorParams { delay: Some(1), ..EstimatorParams::of(Ordinal) };
    let refused =
        discover(&data, &DiscoverParams { estimator, ..Default::default() }, Control::NONE);
    assert!(refused.unwrap_err().to_string().contains("share no value"));
}

#[test]
fn a_constant_shares_nothing() {
    let data = Data::new([("x", vec![1.0; 50]), ("y", white_noise(50, Seed(0)))]).unwrap();
    let extras = Extras { test: true, ..Default::default() };
    let params = MiParams { lag: 0, estimator: EstimatorParams::of(Binned), extras };
    let mi = mutual_information(&data, &Variables::new("x", "y"), &params, Control::NONE).unwrap();
    assert_eq!((mi.value.get(), mi.test.unwrap().p_value), (Some(0.0), 1.0));
}

#[test]
fn the_renyi_form_is_a_balance_of_renyi_entropies() {
    // y copies x(t - 1), whose symbols have the shares 1/2, 1/4 and 1/4.
    let x = [0.0, 1.0, 0.0, 2.0].repeat(50);
    let data = echo([&x[..], &[0.0]].concat(), 1, 0.0);
    let at = |estimator, q, shuffles| {
        let estimator = EstimatorParams { shuffles, ..EstimatorParams::of(estimator) };
        let params = MiParams { lag: 1, estimator, extras: Extras { q, ..Default::default() } };
        mutual_information(&data, &Variables::new("x", "y"), &params, Control::NONE)
    };
    let value = |q| at(Discrete, q, None).unwrap().value.require().unwrap();
    assert!((value(Some(2.0)) + 0.375f64.ln()).abs() < 1e-12);
    assert_eq!(value(Some(1.0)), value(None));
    assert!(at(EstimatorKind::Gaussian, Some(2.0), None).is_err());
    assert!(at(Discrete, Some(2.0), Some(99)).is_err());
    assert!(at(Discrete, None, Some(99)).unwrap().test.is_some());
}
