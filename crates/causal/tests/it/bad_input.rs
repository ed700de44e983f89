//! Any data and any parameters give an answer or an error: no panic, hang or NaN.

use entrograph_causal::*;
use entrograph_core::{Control, Data, Seed};
use entrograph_models::white_noise;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn column(kind: usize, len: usize, seed: usize) -> Vec<f64> {
    let shape = |(t, value): (usize, f64)| match kind {
        0 => 1.5,
        1 => value.tanh() * f64::MAX,
        2 => value * 1e-320,
        3 => value.round(),
        4 if t % 3 == 0 => f64::NAN,
        5 if t == 2 => 1e200,
        6 => f64::from(u8::from(t == 7)),
        7 if seed == 2 => f64::NAN,
        8 if seed == 2 && t == 5 => f64::NEG_INFINITY,
        9 => t as f64,
        _ => value,
    };
    white_noise(len, Seed(1).nth(seed)).into_iter().enumerate().map(shape).collect()
}

fn is_finite(values: impl IntoIterator<Item = f64>) -> bool {
    values.into_iter().all(f64::is_finite)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_entry_point_answers_or_refuses(
        kinds in prop::array::uniform3(0usize..13),
        len in select(vec![0, 1, 3, 9, 14, 30, 70, 70]),
        estimator in select(vec![EstimatorKind::Knn, EstimatorKind::Knn, EstimatorKind::Ksg, EstimatorKind::Gaussian]),
        k in select(vec![None, None, Some(1), Some(2), Some(0), Some(usize::MAX)]),
        theiler in select(vec![0, 0, 0, 2, 40, usize::MAX]),
        lag in select(vec![0, 1, 1, 2, 25, usize::MAX]),
        confidence in select(vec![None, None, None, Some(0.9), Some(f64::NAN)]),
    ) {
        let data = Data::new(["x", "y", "z"].into_iter().enumerate().map(|(i, name)| (name, column(kinds[i], len, i)))).unwrap();
        let estimator = EstimatorParams { k, theiler, shuffles: Some(19), ..EstimatorParams::of(estimator) };
        let extras = Extras { test: true, effective: true, local: true, confidence, q: None };
        let (plain, given) = (Variables::new("x", "y"), Variables::new("x", "y").given(["z"]));
        let mi = MiParams { lag, estimator: estimator.clone(), extras: extras.clone() };
        let te = TeParams { lag, history: lag, source_history: 2, estimator: estimator.clone(), extras: extras.clone() };
        let storage = StorageParams { history: lag, estimator: estimator.clone(), extras };
        let results = [
            mutual_information(&data, &plain, &mi, Control::NONE),
            mutual_information(&data, &given, &mi, Control::NONE),
            transfer_entropy(&data, &plain, &te, Control::NONE),
            information_storage(&data, "x", &storage, Control::NONE),
        ];
        for result in results.into_iter().flatten() {
            prop_assert!(is_finite(result.value.get().into_iter().chain(result.effective)), "{result:?}");
            prop_assert!(is_finite(result.local.into_iter().flatten().flatten()));
            prop_assert!(result.interval.is_none_or(|interval| is_finite([interval.low, interval.high])));
            prop_assert!(result.test.is_none_or(|test| test.p_value > 0.0 && test.p_value <= 1.0 && is_finite(test.null)));
        }
        if let Ok(graph) = discover(&data, &DiscoverParams { max_lag: lag.min(2), estimator, ..Default::default() }, Control::NONE) {
            prop_assert!(graph.tested.iter().all(|link| is_finite(link.mit) && link.mit.is_some() != link.reason.is_some()));
        }
    }
}
