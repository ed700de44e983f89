use entrograph_core::{Error, Seed};
use entrograph_knn::Knn;
use entrograph_models::{PairLink, ar1_pair, lehmer, white_noise};

use crate::{assert_near, estimate, mix};

#[test]
fn units_do_not_matter() {
    let [u, v, w] = [1, 7777, 4242].map(|start| lehmer(300, start));
    let y = mix(&[(1.0, &u), (0.3, &v)]);
    let scaled = |x_scale, y_scale, z: &[&[f64]]| {
        let (x, y) = (mix(&[(x_scale, &u)]), mix(&[(y_scale, &y)]));
        estimate(&Knn::default(), &[&[&x[..], &y], z].concat()).unwrap()
    };
    for (x_scale, y_scale) in [(1000.0, 1.0), (1e-12, 1e-12), (1e300, 1e-300)] {
        assert_eq!(scaled(x_scale, y_scale, &[]), scaled(1.0, 1.0, &[]));
        assert_near(scaled(x_scale, y_scale, &[&w]), scaled(1.0, 1.0, &[&w]), 1e-9);
    }
}

#[test]
fn tied_symbols_give_repeatable_values_near_the_truth() {
    let [x, y] = [1, 7777]
        .map(|start| lehmer(3000, start).iter().map(|u| (3.0 * u).floor()).collect::<Vec<_>>());
    let independent = estimate(&Knn::default(), &[&x[..300], &y[..300]]).unwrap();
    assert_near(independent, 0.0, 0.05);
    assert_eq!(estimate(&Knn::default(), &[&x[..300], &y[..300]]), Ok(independent));
    // The sharp edges between symbols cost about 5% at this length.
    assert_near(estimate(&Knn::default(), &[&x, &x]).unwrap(), 3f64.ln(), 0.08);
}

#[test]
fn momentary_transfer_does_not_shrink_with_persistence() {
    for a in [0.0, 0.95] {
        // Long enough that the regression sees only part of the samples.
        let [x, y] = ar1_pair(12_002, a, 0.6, PairLink::Linear, Seed(1));
        let value =
            estimate(&Knn::default(), &[&x[1..12_001], &y[2..], &x[..12_000], &y[1..12_001]])
                .unwrap();
        assert_near(value, 0.5 * 1.36f64.ln(), 0.02);
    }
}

#[test]
fn many_conditions_do_not_inflate_an_absent_link() {
    let null = |repeat: usize| {
        let columns: Vec<Vec<f64>> =
            (0..8).map(|i| white_noise(500, Seed(1).nth(repeat).nth(i))).collect();
        estimate(&Knn::default(), &columns.iter().map(Vec::as_slice).collect::<Vec<_>>()).unwrap()
    };
    assert_near((0..40).map(null).sum::<f64>() / 40.0, 0.0, 0.01);
}

#[test]
fn a_constant_shares_exactly_nothing_and_conditions_nothing() {
    let (x, y, constant) = (white_noise(100, Seed(1)), white_noise(100, Seed(2)), vec![3.0; 100]);
    assert_eq!(estimate(&Knn::default(), &[&x, &constant, &y]), Ok(0.0));
    assert_eq!(
        estimate(&Knn::default(), &[&x, &y, &constant]),
        estimate(&Knn::default(), &[&x, &y])
    );
}

#[test]
fn a_function_of_the_conditions_has_no_value() {
    let [x, z, other] = [1, 2, 3].map(|seed| white_noise(500, Seed(seed)));
    for function in [|z: f64| 2.0 * z, f64::abs, f64::exp, |z: f64| (3.0 * z).sin()] {
        let y: Vec<f64> = z.iter().copied().map(function).collect();
        assert!(matches!(
            estimate(&Knn::default(), &[&x, &y, &z, &other]),
            Err(Error::Undefined(_))
        ));
    }
    let nearly = mix(&[(1.0, &z), (0.03, &other)]);
    assert_near(estimate(&Knn::default(), &[&x, &nearly, &z]).unwrap(), 0.0, 0.05);
}

#[test]
fn tied_conditions_do_not_inflate_an_absent_link() {
    // Coin flips, rare spikes, and values rounded to whole standard deviations.
    let kinds: [fn(f64) -> f64; 3] = [f64::signum, |v| f64::from(v > 1.6), f64::round];
    for (symbol, conditions) in kinds.into_iter().flat_map(|kind| [(kind, 3), (kind, 6)]) {
        let column = |n| Vec::from_iter(white_noise(1500, Seed(1).nth(n)).into_iter().map(symbol));
        let columns: Vec<_> = (0..conditions + 2).map(column).collect();
        let slices: Vec<_> = columns.iter().map(Vec::as_slice).collect();
        assert_near(estimate(&Knn::default(), &slices).unwrap(), 0.0, 0.02);
    }
}
