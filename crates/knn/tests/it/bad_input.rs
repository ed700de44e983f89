//! Any data and any parameters give an answer or an error: no panic, hang or NaN.

use entrograph_core::{Control, Data, Estimator, Lagged, Query, Result};
use entrograph_knn::{
    DifferentialEntropyParams, Knn, Ksg, Points, Transform, differential_entropy,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn awkward_column(len: usize) -> impl Strategy<Value = Vec<f64>> {
    let odd = select(vec![0.0, 1.0, f64::MAX, -1e308, 1e280, 5e-324, f64::NAN, f64::INFINITY]);
    let scale = select(vec![1.0, 1.0, 1.0, 1e-320, 1e289, f64::MAX]);
    let plain = || prop::collection::vec(-1.0..1.0f64, len);
    prop_oneof![
        4 => (plain(), scale).prop_map(|(x, scale)| x.iter().map(|x| x * scale).collect()),
        1 => plain().prop_map(|x| x.iter().map(|x| x.round()).collect()),
        1 => prop::collection::vec(prop_oneof![20 => -1.0..1.0, 1 => odd.clone()], len),
        1 => odd.prop_map(move |value| vec![value; len]),
    ]
}

fn awkward_table() -> impl Strategy<Value = Vec<Vec<f64>>> {
    let lengths = select(vec![0, 1, 2, 5, 12, 40, 40, 60]);
    lengths.prop_flat_map(|len| prop::collection::vec(awkward_column(len), 4))
}

fn size() -> impl Strategy<Value = usize> {
    prop_oneof![12 => 1..4usize, 1 => select(vec![0, 30, usize::MAX])]
}

fn is_finite(values: Result<Vec<f64>>) -> bool {
    values.into_iter().flatten().all(f64::is_finite)
}

fn shuffles_are_finite(points: &Points, k: usize) -> bool {
    [points.shuffled(k), points.shuffled_in_parts(k)].into_iter().flatten().all(|shuffled| {
        let reversed = shuffled.ranks().iter().rev().copied().collect();
        is_finite(shuffled.estimates(&[], Control::NONE))
            && is_finite(shuffled.estimates(&[reversed], Control::NONE))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_entry_point_answers_or_refuses(
        columns in awkward_table(),
        sizes in [size(), size(), size(), size()],
        theiler in select(vec![0, 0, 0, 2, 40, usize::MAX]),
        transform in select(vec![Transform::None, Transform::Standardize, Transform::Ranks]),
        roles in select(vec![[1, 2, 2], [1, 2, 3], [1, 2, 4], [1, 3, 4], [2, 3, 4]]),
    ) {
        let ([k, shuffled_k, dimension, delay], control) = (sizes, Control::NONE);
        let series: Vec<_> = columns[..roles[0]].iter().map(Into::into).collect();
        let params = DifferentialEntropyParams { k, dimension, delay, theiler, ..Default::default() };
        prop_assert!(is_finite(differential_entropy(&series, &params, control).map(|found| vec![found.value])));
        prop_assert!(differential_entropy(&[], &params, control).is_err());

        let terms = |from: usize, to: usize| (from..to).map(|column| Lagged::new(column, 0)).collect();
        let query = Query { x: terms(0, roles[0]), y: terms(roles[0], roles[1]), z: terms(roles[1], roles[2]) };
        let data = Data::new(["a", "b", "c", "d"].into_iter().zip(&columns));
        let Ok(Ok(sample)) = data.as_ref().map(|data| data.sample(&query, 0)) else { return Ok(()) };
        let (knn, ksg) = (Knn { k: Some(k), theiler, ..Knn::default() }, Ksg { k, transform, theiler });
        for estimator in [&knn as &dyn Estimator, &Knn { k: None, ..knn }, &ksg] {
            prop_assert!(is_finite(estimator.local_values(&sample, control)));
        }
        for points in [knn.points(&sample, control), ksg.untied_points(&sample, control)].into_iter().flatten() {
            prop_assert!(shuffles_are_finite(&points, shuffled_k));
            prop_assert!(!points.is_trivial() || points.shuffled(k).is_err());
            if let Ok(measured) = knn.measure(points, control) {
                prop_assert!(is_finite(Ok(measured.local)) && shuffles_are_finite(&measured.points, measured.k));
            }
        }
    }
}
