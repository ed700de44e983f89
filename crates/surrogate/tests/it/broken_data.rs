use entrograph_core::MaskScope;
use entrograph_models::henon;
use entrograph_surrogate::{
    MonteCarlo, NeighborShuffle, Shifts, Tail, multivariate_surrogates, surrogate_test,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn gaps_and_masked_steps_stay_in_place_in_every_column() {
    let mut pair = henon(400, SEED);
    (pair[0][100], pair[1][102], pair[0][305]) = (f64::NAN, f64::NAN, 1e9);
    let mask: Vec<bool> = (0..400).map(|step| (300..320).contains(&step)).collect();
    let data = table(&pair).with_mask(&mask, MaskScope::Vector).unwrap();
    for method in METHODS {
        for column in draw(&data, &params(method)) {
            for (step, value) in column.iter().enumerate() {
                let left_out = mask[step] || step == 100 || step == 102;
                assert!(if left_out { value.is_nan() } else { value.abs() < 10.0 }, "{method:?}");
            }
        }
    }
}

#[test]
fn a_mask_on_targets_leaves_no_step_unrandomised() {
    let (columns, mask) = ([ramp(50)], [true; 50]);
    let data = table(&columns).with_mask(&mask[..], MaskScope::Target).unwrap();
    assert_eq!(draw(&data, &params(Shuffle)), draw(&table(&columns), &params(Shuffle)));
}

#[test]
fn values_stay_in_their_trial() {
    let (columns, labels) = ([ramp(150)], (0..150).map(|step| step / 50).collect::<Vec<u32>>());
    let data = table(&columns).with_trials(labels).unwrap();
    for method in [Shuffle, Block, Circular, Aaft, Iaaft] {
        let made = draw(&data, &params(method)).remove(0);
        assert_eq!(made.chunks(50).flat_map(sorted).collect::<Vec<_>>(), columns[0]);
    }
}

#[test]
fn refusals_name_the_remedy() {
    let refusal = |values: Vec<f64>, params: SurrogateParams| {
        multivariate_surrogates(&table(&[values]), &params, Control::NONE).unwrap_err().to_string()
    };
    let broken = ramp(100).iter().map(|&x| if x % 5.0 == 0.0 { f64::NAN } else { x }).collect();
    assert!(refusal(broken, params(Iaaft)).contains("autoregressive"));
    assert!(refusal(ramp(100), params(Twin)).contains("no state has a twin"));
    assert!(refusal(ramp(2), params(Shuffle)).contains("at least 3"));
    assert!(
        refusal(ramp(9), SurrogateParams { block: Some(9), ..params(Block) }).contains("1 and 8")
    );
    assert!(
        refusal(ramp(999), SurrogateParams { count: 999_999, ..params(Iaaft) }).contains("memory")
    );
}

#[test]
fn cancelling_stops_every_method() {
    let (pair, control) = (henon(200, SEED), Control::watched());
    control.cancel();
    for method in METHODS {
        let outcome = multivariate_surrogates(&table(&pair), &params(method), &control);
        assert_eq!(outcome, Err(entrograph_core::Error::Cancelled));
    }
}

fn awkward_column() -> impl Strategy<Value = Vec<f64>> {
    let odd = select(vec![0.0, 1.0, f64::MAX, -1e308, 5e-324, f64::NAN, f64::INFINITY]);
    let mixed = prop::collection::vec(prop_oneof![30 => -1.0..1.0, 1 => odd.clone()], 0..70);
    let two_values = (odd.clone(), odd, 0..40usize).prop_map(|(a, b, len)| [a, b].repeat(len));
    prop_oneof![mixed, two_values]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_input_gives_surrogates_or_an_error(
        x in awkward_column(),
        method in select(METHODS.to_vec()),
        sizes in prop::array::uniform6(prop_oneof![12 => 1..4usize, 1 => select(vec![0, usize::MAX])]),
        r in select(vec![0.0, 0.2, 0.2, 0.2, 1e308, f64::NAN]),
        automatic: bool,
    ) {
        let [count, iterations, block, order, dimension, delay] = sizes;
        let [block, order] = [block, order].map(|size| Some(size).filter(|_| !automatic));
        let params = SurrogateParams { count, iterations, block, order, dimension, delay, r, ..params(method) };
        if let Ok(made) = entrograph_surrogate::surrogates(&x, &params, Control::NONE) {
            for ((_, step), value) in made.indexed_iter() {
                prop_assert_eq!(value.is_finite(), x[step].is_finite());
            }
        }
        let pair = [x.iter().rev().copied().collect(), x];
        let Ok(data) = Data::new(["x", "y"].into_iter().zip(&pair)) else { return Ok(()) };
        let params = SurrogateParams { independent: automatic, ..params };
        if let Ok(made) = multivariate_surrogates(&data, &params, Control::NONE) {
            for ((_, column, step), value) in made.indexed_iter() {
                let is_present = |column: &Vec<f64>| column[step].is_finite();
                prop_assert_eq!(value.is_finite(), is_present(&pair[column]) && (automatic || pair.iter().all(is_present)));
            }
        }
        let first = |data: &Data<'_>| Ok(data.series(0).values()[0]);
        if let Ok(test) = surrogate_test(&data, first, Tail::Both, &params, Control::NONE) {
            prop_assert!(test.significance.p_value > 0.0 && test.significance.p_value <= 1.0);
        }
    }

    #[test]
    fn the_parts_of_a_shuffle_test_take_any_values(
        x in awkward_column(),
        index in select(vec![0, 1, 5, 1000, usize::MAX]),
    ) {
        let observed = x.first().copied().unwrap_or(0.0);
        let tests = [Tail::Upper, Tail::Lower, Tail::Both].map(|tail| tail.test(observed, &x));
        for test in tests.into_iter().chain(MonteCarlo::stopped_early(observed, &x, index)) {
            // The first null value is the observed one, and must count against it.
            prop_assert!(test.p_value > 0.0 && test.p_value <= 1.0 && test.at_floor == x.is_empty());
        }
        let ranks: Vec<u32> = (0..x.len() as u32).collect();
        let among_neighbors = NeighborShuffle::new(&ranks, &[&x], SEED, Control::NONE);
        let shifted = Shifts::new(x.len(), SEED).draw(&ranks, index);
        for mut drawn in among_neighbors.iter().map(|shuffle| shuffle.draw(SEED)).chain([shifted]) {
            drawn.sort_unstable();
            prop_assert_eq!(&drawn, &ranks);
        }
    }
}
