use entrograph_core::{Control, Seed, Unit};
use entrograph_information::*;
use entrograph_models::{ar1, lehmer, logistic_map};
use entrograph_symbolic::SymbolParams;

use crate::{assert_near, symbols};

fn order(order: usize) -> PermutationParams {
    PermutationParams { order, ..Default::default() }
}

fn value(series: &[f64], params: &PermutationParams) -> f64 {
    permutation_entropy(series, params).unwrap().value.get().unwrap()
}

#[test]
fn values_match_ordpy_1_2_3() {
    assert_near(value(&symbols(500, 1, 3), &order(5)), 5.73293726116014, 1e-12);
    let uniform = lehmer(1000, 1);
    let point = complexity_entropy(&uniform, &order(4)).unwrap();
    assert_near(point.entropy, 0.993234048560802, 1e-13);
    assert_near(point.value, 0.008872197561168598, 1e-13);
    let weighted = PermutationParams { delay: 2, weighted: true, unit: Unit::Nats, ..order(4) };
    assert_near(value(&uniform, &weighted), 3.1584318817858286, 1e-12);
    for (kind, q, expected) in [
        (EntropyKind::Renyi, 3.0, 0.9808170450398087),
        (EntropyKind::Tsallis, 0.5, 0.9931883713219747),
    ] {
        let (symbols, q) = (SymbolParams::ordinal(4, 1), Some(q));
        let params = EntropyParams { symbols, kind, q, normalize: true, ..Default::default() };
        assert_near(entropy(&uniform, &params).unwrap().value, expected, 1e-12);
    }
}

#[test]
fn scale_changes_neither_form() {
    let uniform = lehmer(300, 1);
    for (weighted, factor) in [(false, 1e308), (true, 1e308), (true, 1e-300)] {
        let params = PermutationParams { weighted, ..order(3) };
        let scaled: Vec<f64> = uniform.iter().map(|value| value * factor).collect();
        assert_near(value(&scaled, &params), value(&uniform, &params), 1e-12);
    }
}

#[test]
fn the_logistic_map_never_falls_twice() {
    let missing = missing_patterns(&logistic_map(5000, 4.0, Seed(0)), &order(3)).unwrap();
    assert_eq!((missing.missing, missing.patterns), (1, vec![vec![2, 1, 0]]));
    assert!(missing.expected_by_chance < 1e-9);
    let sparse = missing_patterns(&lehmer(1000, 1), &order(6)).unwrap();
    assert_near(sparse.missing as f64, sparse.expected_by_chance, 40.0);
}

#[test]
fn the_bounds_match_ordpy_1_2_3_and_enclose_every_point() {
    let bounds = complexity_bounds(3, 10_001).unwrap();
    let at = |entropy: f64| bounds[(entropy * 1e4).round() as usize];
    assert_near(at(0.47274182).lowest, 0.21988623, 1e-4);
    assert_near(at(0.57384034).highest, 0.28903864, 1e-4);
    for a in [-0.9, 0.0, 0.99] {
        let point = complexity_entropy(&ar1(300, a, Seed(0)), &order(3)).unwrap();
        let bound = at(point.entropy);
        assert!((bound.lowest - 1e-4..bound.highest + 1e-4).contains(&point.value));
    }
    for bound in (2..=20).flat_map(|order| complexity_bounds(order, 21).unwrap()) {
        assert!(0.0 <= bound.lowest && bound.highest <= 1.0, "{bound:?}");
    }
}

#[test]
fn scales_average_blocks_and_go_on_past_short_ones() {
    let series = lehmer(30, 1);
    let scan = multiscale_permutation_entropy(&series, &Default::default(), Control::NONE).unwrap();
    let means: Vec<f64> = series.chunks(2).map(|pair| (pair[0] + pair[1]) / 2.0).collect();
    assert_eq!(scan.scales[1].value.get(), Some(value(&means, &order(3))));
    assert!(scan.scales.iter().all(|row| row.value.get().is_some() == (row.scale <= 10)));
}
