use entrograph_core::Result;
use entrograph_models::{PairLink, ar1, ar1_pair};
use entrograph_numerics::correlation;
use entrograph_surrogate::{MonteCarlo, Tail, surrogate_test};

use super::*;

fn outcome(test: MonteCarlo) -> (f64, usize, bool) {
    (test.p_value, test.draws, test.at_floor)
}

#[test]
fn p_values_count_ties_and_are_never_zero() {
    assert_eq!(outcome(MonteCarlo::upper_tail(2.0, &[1.0, 2.0, 3.0])), (0.75, 3, false));
    assert_eq!(outcome(MonteCarlo::upper_tail(4.0, &[1.0, 2.0, 3.0])), (0.25, 3, true));
    assert_eq!(MonteCarlo::upper_tail(0.1 + 0.2, &[0.3]).p_value, 1.0);
    assert_eq!(MonteCarlo::upper_tail(0.0, &[]).p_value, 1.0);
}

#[test]
fn a_sequential_test_stops_at_the_draw_that_settles_it() {
    let null = [0.0, 2.0, 0.0, 0.0, 1.0, 5.0];
    assert_eq!(MonteCarlo::stopped_early(1.0, &null, 2).map(outcome), Some((0.4, 5, false)));
    assert_eq!(MonteCarlo::stopped_early(1.0, &null, 4), None);
    assert_eq!(MonteCarlo::stopped_early(1.0, &null, 0), None);
}

#[test]
fn tails_look_their_own_way() {
    let p_values = |observed| {
        [Tail::Upper, Tail::Lower, Tail::Both].map(|tail| tail.test(observed, &ramp(9)).p_value)
    };
    assert_eq!(p_values(-1.0), [1.0, 0.1, 0.2]);
    assert_eq!(p_values(4.0), [0.6, 0.6, 1.0]);
}

fn lagged_correlation(data: &Data<'_>) -> Result<f64> {
    Ok(correlation(&data.series(0).values()[..data.len() - 1], &data.series(1).values()[1..]))
}

#[test]
fn the_test_keeps_its_level_on_persistent_series_and_finds_a_link() {
    for method in [Circular, Fourier, Iaaft, Autoregressive] {
        let p_value = |pair: &[Vec<f64>], seed| {
            let params = SurrogateParams {
                count: 19,
                iterations: 5,
                independent: true,
                seed,
                ..params(method)
            };
            let test = surrogate_test(
                &table(pair),
                lagged_correlation,
                Tail::Upper,
                &params,
                Control::NONE,
            );
            test.unwrap().significance.p_value
        };
        let unlinked = |seed: Seed| ["a", "b"].map(|name| ar1(128, 0.8, seed.named(name)));
        let alarms =
            (0..200).filter(|&n| p_value(&unlinked(SEED.nth(n)), Seed(n as u64)) <= 0.1).count();
        assert!((8..=34).contains(&alarms), "{method:?} {alarms}");
        assert_eq!(p_value(&ar1_pair(500, 0.6, 0.6, PairLink::Linear, SEED), SEED), 0.05);
    }
}

#[test]
fn the_statistic_sees_the_same_gaps_in_data_and_surrogates() {
    let mut pair = [ramp(40), ramp(40)];
    pair[1][20] = f64::NAN;
    let present = |data: &Data<'_>| Ok(sorted(data.series(0).values()).len() as f64);
    let test = surrogate_test(&table(&pair), present, Tail::Both, &params(Shuffle), Control::NONE)
        .unwrap();
    assert_eq!((test.value, test.samples, test.null), (39.0, 39, vec![39.0; 99]));
}

#[test]
fn a_statistic_that_is_not_finite_is_an_error() {
    let columns = [ramp(9)];
    let test = surrogate_test(
        &table(&columns),
        |_| Ok(f64::NAN),
        Tail::Both,
        &params(Shuffle),
        Control::NONE,
    );
    assert!(test.unwrap_err().to_string().contains("NaN on the data"));
}
