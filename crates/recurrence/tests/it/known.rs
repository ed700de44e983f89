//! Answers known by hand, from theory or from other libraries.

use std::f64::consts::LN_2;

use entrograph_core::{Control, Seed, Unit};
use entrograph_models::*;
use entrograph_numerics::correlation;
use entrograph_recurrence::*;

const NONE: &Control = Control::NONE;

#[track_caller]
fn assert_near(found: impl Into<Option<f64>>, expected: f64, tolerance: f64) {
    let found = found.into().unwrap();
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

fn fitted(series: &[f64]) -> CorrelationDimension {
    correlation_dimension(series, &CorrelationParams::default(), NONE).unwrap()
}

fn unembedded() -> RecurrenceParams {
    RecurrenceParams { dimension: 1, ..Default::default() }
}

#[test]
fn equal_values_recur_at_every_eligible_pair() {
    let result = rqa(&[7.0; 10], &unembedded(), NONE).unwrap();
    assert_eq!((result.recurrence_rate, result.pairs), (1.0, 90));
    // Only the two corner cells lie on no longer diagonal.
    assert_eq!((result.determinism, result.longest_diagonal), (Some(88.0 / 90.0), 9));
    assert_near(result.diagonal_entropy, 8f64.ln(), 1e-12);
}

/// The numbers are those of pyunicorn 1.0.0, which leaves the main diagonal out of the diagonal
/// lines alone.
#[test]
fn line_measures_agree_with_pyunicorn() {
    let digits: Vec<f64> = lehmer(500, 1).iter().map(|u| (10.0 * u).floor()).collect();
    let params = RecurrenceParams {
        dimension: 2,
        threshold: Some(2.5),
        norm: Norm::Euclidean,
        ..Default::default()
    };
    let without = rqa(&digits, &params, NONE).unwrap();
    assert_near(without.determinism, 0.6387284639649021, 1e-10);
    assert_near(without.mean_diagonal, 2.6401203610806014, 1e-10);
    assert_near(without.diagonal_entropy, 1.0955766807414067, 1e-10);
    let with = rqa(&digits, &RecurrenceParams { main_diagonal: true, ..params }, NONE).unwrap();
    assert_near(with.recurrence_rate, 0.16750535138413097, 1e-10);
    assert_near(with.laminarity, 0.2968663837540347, 1e-10);
    assert_near(with.trapping_time, 2.475409836060625, 1e-10);
    assert_eq!((without.longest_diagonal, with.longest_vertical), (10, 6));
}

#[test]
fn measures_without_recurrences_say_why() {
    let ramp: Vec<f64> = (0..20).map(f64::from).collect();
    let result =
        rqa(&ramp, &RecurrenceParams { threshold: Some(0.5), ..unembedded() }, NONE).unwrap();
    assert_eq!((result.recurrence_rate, result.determinism), (0.0, None));
    assert!(result.reason.unwrap().contains("no two states recur"));
}

#[test]
fn the_henon_attractor_has_dimension_near_1_2() {
    assert_near(fitted(&henon(10_000, Seed(0))[0]).value.get(), 1.21, 0.04);
}

#[test]
fn the_lorenz_attractor_has_dimension_near_2_05() {
    assert_near(fitted(&lorenz(20_000, 0.05, Seed(0))[0]).value.get(), 2.05, 0.08);
}

#[test]
fn the_tent_map_gains_one_bit_a_step() {
    // At a slope of exactly 2, the orbit collapses in floating point.
    let orbit = std::iter::successors(Some(0.3f64), |x| Some(1.9999 * x.min(1.0 - x)));
    let x: Vec<f64> = orbit.take(10_000).collect();
    assert_near(fitted(&x).entropy_rate, LN_2, 0.03);
    let params = RecurrenceParams { unit: Unit::Bits, ..Default::default() };
    let range = LineRangeParams { sampling_interval: 0.5, ..Default::default() };
    assert_near(line_entropy_rate(&x, &params, &range, NONE).unwrap().value.get(), 2.0, 0.1);
}

/// The Lyapunov exponents, which bound H2, are 0.906 and 0.419.
#[test]
fn both_estimates_of_h2_level_off_for_flows_and_maps() {
    let flow = |len, dt| (lorenz(len, dt, Seed(0))[0].clone(), dt, 0.9, 0.2);
    let (henon, logistic) = (henon(10_000, Seed(0))[0].clone(), logistic_map(10_000, 4.0, Seed(0)));
    for (x, sampling_interval, expected, tolerance) in [
        flow(20_000, 0.01),
        flow(10_000, 0.05),
        (henon, 1.0, 0.32, 0.04),
        (logistic, 1.0, LN_2, 0.04),
    ] {
        let range = LineRangeParams { sampling_interval, ..Default::default() };
        let lines = line_entropy_rate(&x, &Default::default(), &range, NONE).unwrap();
        assert_near(lines.value.get(), expected, tolerance);
        assert_near(fitted(&x).entropy_rate.unwrap() / sampling_interval, expected, tolerance);
    }
}

#[test]
fn a_clean_wave_has_an_h2_of_zero() {
    let wave: Vec<f64> = (0..8000).map(|step| (0.0731 * f64::from(step)).sin()).collect();
    let lines = line_entropy_rate(&wave, &Default::default(), &Default::default(), NONE).unwrap();
    assert_near(lines.value.get(), 0.0, 1e-3);
}

/// Which lengths end on a bend of the curve is a matter of chance.
#[test]
fn lines_that_end_on_a_bend_give_no_h2() {
    let reasons = (2000..=6000).step_by(500).filter_map(|len| {
        let [x, _, _] = lorenz(len, 0.01, Seed(0));
        let lines = line_entropy_rate(&x, &Default::default(), &Default::default(), NONE).unwrap();
        lines.value.reason().map(|reason| reason.contains("too short"))
    });
    assert_eq!(reasons.min(), Some(true));
}

#[test]
fn given_dimensions_average_the_entropy_rates_of_their_fits() {
    let params = CorrelationParams { min_dimension: Some(7), ..Default::default() };
    let result = correlation_dimension(&henon(2000, Seed(0))[0], &params, NONE).unwrap();
    assert_near(
        result.entropy_rate,
        result.fits[6].entropy_rate.midpoint(result.fits[7].entropy_rate),
        1e-12,
    );
    assert_eq!((result.entropy_min_dimension, result.entropy_max_dimension), (Some(7), Some(8)));
}

#[test]
fn a_cycle_has_no_dimension_and_no_entropy() {
    let x = logistic_map(1000, 3.5, Seed(0));
    let result = fitted(&x);
    assert_near(result.value.get(), 0.0, 1e-9);
    assert_near(result.entropy_rate, 0.0, 1e-9);
    let params = RecurrenceParams { r: Some(0.01), ..Default::default() };
    let lines = line_entropy_rate(&x, &params, &LineRangeParams::default(), NONE).unwrap();
    assert_near(lines.value.get(), 0.0, 1e-4);
    assert_eq!(rqa(&x, &params, NONE).unwrap().non_recurrent_entropy, 0.0);
}

#[test]
fn noise_has_no_dimension() {
    for noise in [lehmer(4000, 1), ar1(4000, 0.95, Seed(0))] {
        assert!(fitted(&noise).value.reason().unwrap().contains("noise"));
        assert_eq!(
            choose_dimension(&noise, &DimensionParams::default(), NONE).unwrap().dimension,
            None
        );
    }
}

#[test]
fn a_given_scaling_range_is_used() {
    let radii = vec![0.01, 0.02, 0.04, 0.08, 0.5];
    let (min_radius, max_radius) = (Some(0.015), Some(0.1));
    let params =
        CorrelationParams { max_dimension: 2, radii, min_radius, max_radius, ..Default::default() };
    let result = correlation_dimension(&lehmer(4000, 1), &params, NONE).unwrap();
    assert_eq!((result.min_radius, result.max_radius), (Some(0.02), Some(0.08)));
    // For uniform noise, C_m(r) = (2r - r^2)^m.
    let slope = ((0.16f64 - 0.0064) / (0.04 - 0.0004)).ln() / 4f64.ln();
    result.fits.iter().for_each(|fit| assert_near(fit.slope, fit.dimension as f64 * slope, 0.02));
}

#[test]
fn non_recurrent_entropy_follows_the_lyapunov_exponent() {
    let params = RecurrenceParams { r: Some(0.1), ..unembedded() };
    for params in [params, RecurrenceParams::default()] {
        let entropy =
            |r| rqa(&logistic_map(1000, r, Seed(0)), &params, NONE).unwrap().non_recurrent_entropy;
        let controls = (0..=100).map(|step| 3.5 + 0.005 * f64::from(step));
        let (entropies, exponents): (Vec<_>, Vec<_>) =
            controls.map(|r| (entropy(r), logistic_lyapunov(r))).unzip();
        let found = correlation(&entropies, &exponents);
        assert!(found >= 0.8, "{found}");
    }
}

#[test]
fn second_order_information_finds_a_copy_at_its_lag_only() {
    let x = lehmer(2003, 1);
    let (source, target) = (&x[3..], &x[..2000]);
    let at = |source, target, lag| {
        recurrence_mutual_information(source, target, lag, &unembedded(), NONE).unwrap().value.get()
    };
    assert_near(at(source, target, 3), -(0.05f64.ln()), 1e-4);
    assert_near(at(source, target, 2), 0.0, 0.05);
    assert_near(at(target, source, 3), 0.0, 0.05);
}

#[test]
fn the_delay_of_a_noisy_wave_is_near_a_quarter_period() {
    let noise = white_noise(20_000, Seed(0));
    let wave: Vec<f64> =
        (0..).zip(noise).map(|(t, e)| (0.1 * f64::from(t)).sin() + 0.3 * e).collect();
    let choice = choose_delay(&wave, &DelayParams::default(), NONE).unwrap();
    assert_eq!(choice.rule, DelayRule::FirstMinimum);
    assert_near(choice.delay as f64, 15.7, 1.5);
}

#[test]
fn a_dip_made_by_the_bins_is_passed_over() {
    let wave: Vec<f64> = (0..5000).map(|step| (0.0731 * f64::from(step)).sin()).collect();
    // The cosine falls to 1/e at 1.194.
    assert_eq!(choose_delay(&wave, &DelayParams::default(), NONE).unwrap().delay, 17);
}

#[test]
fn scattered_gaps_do_not_shorten_the_delay() {
    let [mut x, _, _] = lorenz(5000, 0.01, Seed(0));
    let delay = |x: &[f64]| correlation_sums(x, &CorrelationParams::default(), NONE).unwrap().delay;
    let whole = delay(&x);
    x.iter_mut().step_by(41).for_each(|value| *value = f64::NAN);
    assert!(whole > 10 && delay(&x).abs_diff(whole) <= 1);
}

#[test]
fn false_neighbours_vanish_where_the_attractor_unfolds() {
    let dimension =
        |x: &[f64]| choose_dimension(x, &DimensionParams::default(), NONE).unwrap().dimension;
    assert_eq!(dimension(&logistic_map(3000, 4.0, Seed(0))), Some(1));
    assert_eq!(dimension(&henon(30_000, Seed(0))[0]), Some(2));
    assert_eq!(dimension(&lorenz(12_000, 0.02, Seed(0))[0]), Some(3));
}

#[test]
fn a_map_keeps_a_delay_of_one() {
    let choice =
        choose_delay(&logistic_map(5000, 4.0, Seed(0)), &DelayParams::default(), NONE).unwrap();
    assert_eq!((choice.delay, choice.rule), (1, DelayRule::Decorrelation));
}
