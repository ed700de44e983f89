use entrograph_models::{PairLink, ar1, ar1_pair, autoregressive, henon};
use entrograph_numerics::{Moments, autocorrelation, correlation};
use entrograph_surrogate::surrogates;

use super::*;

/// The largest difference in circular cross-correlation over all lags, by brute force. It is 0
/// exactly when the cross-periodograms are equal.
fn correlation_error(original: [&[f64]; 2], surrogate: [&[f64]; 2]) -> f64 {
    let at = |[a, b]: [&[f64]; 2], lag| correlation(a, &[&b[lag..], &b[..lag]].concat());
    (0..original[0].len())
        .map(|lag| (at(original, lag) - at(surrogate, lag)).abs())
        .fold(0.0, f64::max)
}

#[test]
fn reorderings_keep_the_values_at_any_length() {
    for len in [3, 4, 31, 100, 257] {
        let x = ar1(len, 0.5, SEED);
        for method in [Shuffle, Block, Circular, Aaft, Iaaft] {
            let surrogate = draw_one(&x, &params(method));
            assert_eq!(sorted(&surrogate), sorted(&x), "{method:?}");
            assert!(len < 10 || surrogate != x, "{method:?}");
        }
    }
}

#[test]
fn every_permutation_is_equally_likely() {
    let made =
        surrogates(&ramp(3), &SurrogateParams { count: 6000, ..params(Shuffle) }, Control::NONE)
            .unwrap();
    for start in [[0.0, 1.0], [0.0, 2.0], [1.0, 0.0], [1.0, 2.0], [2.0, 0.0], [2.0, 1.0]] {
        let count = made.rows().into_iter().filter(|row| [row[0], row[1]] == start).count();
        assert!(count.abs_diff(1000) < 120, "{count}");
    }
}

#[test]
fn blocks_stay_whole_and_rotations_cut_once() {
    let blocks = draw_one(&ramp(103), &SurrogateParams { block: Some(10), ..params(Block) });
    assert!(blocks.windows(2).all(|x| x[1] == x[0] + 1.0 || x[1] % 10.0 == 0.0));
    let rotated = draw_one(&ramp(103), &params(Circular));
    assert!(rotated.windows(2).all(|x| x[1] == (x[0] + 1.0) % 103.0));
}

#[test]
fn fourier_keeps_moments_and_all_correlations_exactly() {
    for len in [3, 4, 64, 97, 105, 202] {
        let pair = ar1_pair(len, 0.6, 0.8, PairLink::Linear, SEED);
        let made = draw(&table(&pair), &params(Fourier));
        for (a, b) in [(0, 0), (0, 1), (1, 1)] {
            assert!(correlation_error([&pair[a], &pair[b]], [&made[a], &made[b]]) < 1e-12);
        }
        let (before, after) = (Moments::of(&pair[1]), Moments::of(&made[1]));
        assert!((before.mean - after.mean).abs() + (before.sd - after.sd).abs() < 1e-12);
        assert!((made[0][0] - pair[0][0]).abs() > 1e-6);
    }
}

#[test]
fn iaaft_matches_the_correlations_of_skewed_data_better_than_aaft() {
    for len in [1024, 1009] {
        let x: Vec<f64> = ar1(len, 0.8, SEED).iter().map(|x| (0.4 * x).exp()).collect();
        let [aaft, iaaft] = [Aaft, Iaaft].map(|method| {
            let made = draw_one(&x, &params(method));
            assert!(correlation(&x, &made).abs() < 0.3);
            let [before, after] = [&x, &made].map(|x| correlation(&x[1..], &x[..len - 1]));
            assert!((before - after).abs() < 0.08);
            correlation_error([&x, &x], [&made, &made])
        });
        assert!(iaaft < 0.02 && iaaft < aaft / 3.0, "{iaaft} {aaft}");
    }
}

#[test]
fn joint_surrogates_keep_cross_correlations_and_independent_ones_do_not() {
    let [x, y] = ar1_pair(1001, 0.6, 0.8, PairLink::Linear, SEED);
    let pair = [x, y.iter().map(|y| 1e6 * (0.1 * y).exp()).collect()];
    for (method, allowed) in [(Circular, 1e-12), (Fourier, 1e-12), (Aaft, 0.05), (Iaaft, 0.01)] {
        let [joint, apart] = [false, true].map(|independent| {
            let made = draw(&table(&pair), &SurrogateParams { independent, ..params(method) });
            correlation_error([&pair[0], &pair[1]], [&made[0], &made[1]])
        });
        assert!(joint < allowed && apart > 0.5, "{method:?} {joint} {apart}");
    }
}

#[test]
fn ties_make_no_trend() {
    let x: Vec<f64> = ar1(2000, 0.0, SEED).iter().map(|x| (x - 1.0).max(0.0)).collect();
    for method in [Aaft, Iaaft] {
        let made = draw_one(&x, &params(method));
        assert!(autocorrelation((&made).into(), 1).unwrap()[1].abs() < 0.08);
    }
}

#[test]
fn autoregressive_keeps_the_autocorrelation_even_with_many_gaps() {
    let mut x: Vec<f64> =
        autoregressive(30_000, &[1.2, -0.5], SEED).unwrap().iter().map(|x| 5.0 + x).collect();
    x.iter_mut().step_by(7).for_each(|x| *x = f64::NAN);
    let made = draw_one(&x, &params(Autoregressive));
    let [before, after] = [&x, &made].map(|x| autocorrelation(x.into(), 10).unwrap());
    assert!(before.iter().zip(after).all(|(before, after)| (before - after).abs() < 0.04));
    let moments = Moments::of(&sorted(&made));
    assert!((moments.mean - 5.0).abs() < 0.1 && (moments.sd.powi(2) * 0.27 - 1.0).abs() < 0.06);
}

#[test]
fn twins_follow_the_dynamics_on_another_path() {
    let [x, _] = henon(2000, SEED);
    let made = draw_one(&x, &params(Twin));
    let misfit = |x: &[f64]| (x[2] - (1.0 - 1.4 * x[1] * x[1] + 0.3 * x[0])).abs();
    assert!(made.windows(3).filter(|x| misfit(x) > 0.1).count() < 20);
    assert!(made.windows(3).filter(|x| misfit(x) > 1e-12).count() > 50);
    assert!(correlation(&x, &made).abs() < 0.15);
}

#[test]
fn draws_depend_on_the_seed_but_not_on_threads_or_count() {
    let [x, _] = henon(600, SEED);
    for method in METHODS {
        let make = |count, seed| {
            let params = SurrogateParams { count, seed, iterations: 3, ..params(method) };
            surrogates(&x, &params, Control::NONE).unwrap()
        };
        // Only the larger count is worth threads.
        assert_eq!(make(100, SEED).row(1), make(2, SEED).row(1));
        assert_ne!(make(2, SEED), make(2, Seed(2)));
    }
}

#[test]
fn independent_columns_do_not_depend_on_their_order() {
    let pair = henon(200, SEED);
    let (data, params) = (table(&pair), SurrogateParams { independent: true, ..params(Iaaft) });
    assert_eq!(draw(&data, &params)[0], draw(&data.select(&[1, 0]).unwrap(), &params)[1]);
}

#[test]
fn separate_calls_do_not_keep_two_series_coupled() {
    use entrograph_surrogate::SurrogateMethod::{Fourier, Shuffle};
    let [x, noise] =
        [1, 2].map(|seed| entrograph_models::white_noise(2000, entrograph_core::Seed(seed)));
    let y: Vec<f64> = x.iter().zip(noise).map(|(x, noise)| x + 0.3 * noise).collect();
    for method in [Shuffle, Fourier] {
        let params = SurrogateParams { method, count: 1, ..Default::default() };
        let [a, b] = [&x, &y].map(|series| surrogates(series, &params, Control::NONE).unwrap());
        let r = entrograph_numerics::correlation(a.as_slice().unwrap(), b.as_slice().unwrap());
        assert!(r.abs() < 0.1, "{method:?}: {r}");
    }
}
