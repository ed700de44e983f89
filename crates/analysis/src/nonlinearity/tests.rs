use entrograph_models::{ar1, autoregressive, henon, lorenz};

use super::*;

const SEED: Seed = Seed(1);

fn run(values: &[f64], params: &NonlinearityParams) -> Result<Nonlinearity> {
    nonlinearity(values, params, Control::NONE)
}

fn quick(seed: Seed) -> NonlinearityParams {
    NonlinearityParams { max_lag: 3, count: 19, seed, ..Default::default() }
}

#[test]
fn rarely_rejects_linear_gaussian_processes() {
    for coefficients in [&[0.0][..], &[0.99], &[1.9, -0.98]] {
        let alarm = |&n: &usize| {
            let series = autoregressive(300, coefficients, SEED.nth(n)).unwrap();
            run(&series, &quick(Seed(2).nth(n))).unwrap().significance.p_value <= 0.05
        };
        // 10 are expected, with a standard deviation of 3.
        let alarms = (0..200).filter(alarm).count();
        assert!((2..=20).contains(&alarms), "{coefficients:?}: {alarms}");
    }
}

#[test]
fn detects_henon_and_lorenz() {
    for series in [&henon(1000, SEED)[0], &lorenz(1000, 0.05, SEED)[0]] {
        for method in [SurrogateMethod::Autoregressive, SurrogateMethod::Fourier] {
            let test = run(series, &NonlinearityParams { method, count: 99, ..Default::default() });
            assert_eq!(test.unwrap().significance.p_value, 0.01);
        }
    }
}

#[test]
fn a_monotone_function_changes_nothing() {
    let series = ar1(300, 0.7, SEED);
    let stretched: Vec<f64> = series.iter().map(|x| 1e300 * x.exp()).collect();
    assert_eq!(run(&series, &quick(SEED)).unwrap(), run(&stretched, &quick(SEED)).unwrap());
}

#[test]
fn lags_longer_than_the_trials_say_why_they_have_no_value() {
    let [x, _] = henon(900, SEED);
    let labels: Vec<u32> = (0..900).map(|step| step / 3).collect();
    let data = Data::new([("x", x)]).unwrap().with_trials(labels).unwrap();
    let test = nonlinearity(data.series(0), &quick(SEED), Control::NONE).unwrap();
    assert_eq!(test.lags.iter().map(|row| row.samples).collect::<Vec<_>>(), [600, 300, 0]);
    assert!(test.lags[2].reason.is_some());
    assert_eq!(test.significance.p_value, 0.05);
}

#[test]
fn awkward_data_give_an_answer_or_an_error() {
    for odd in [0.0, f64::MAX, 5e-324, f64::NAN, f64::INFINITY] {
        for (len, every) in [(0, 1), (2, 9), (6, 9), (40, 1), (40, 2), (40, 9)] {
            let mut series = ar1(len, 0.5, SEED);
            series.iter_mut().step_by(every).for_each(|x| *x = odd);
            if let Ok(test) = run(&series, &quick(SEED)) {
                assert!(every > 1 && test.null.iter().chain([&test.value]).all(|x| x.is_finite()));
            }
        }
    }
}

#[test]
fn impossible_parameters_are_named() {
    let (series, base) = (ar1(100, 0.5, SEED), quick(SEED));
    for size in [0, usize::MAX] {
        for (name, params) in [
            ("max_lag", NonlinearityParams { max_lag: size, ..base }),
            ("dimension", NonlinearityParams { dimension: size, ..base }),
            ("bins", NonlinearityParams { bins: size, ..base }),
            ("count", NonlinearityParams { count: size, ..base }),
            ("method", NonlinearityParams { method: SurrogateMethod::Twin, ..base }),
        ] {
            assert!(run(&series, &params).unwrap_err().to_string().starts_with(name), "{name}");
        }
    }
}

/// Prints the false alarm rates that the manual gives.
#[test]
#[ignore = "runs 3,500 tests"]
fn false_alarm_rates() {
    const REPEATS: usize = 500;
    let plain: fn(f64) -> f64 = |x| x;
    let cases = [
        ("white", &[0.0][..], plain, usize::MAX),
        ("persistent", &[0.95], plain, usize::MAX),
        ("narrow band", &[1.9, -0.98], plain, usize::MAX),
        ("rounded", &[0.8], f64::round, usize::MAX),
        ("half zeros", &[0.8], |x| x.max(0.0), usize::MAX),
        ("gaps", &[0.9], plain, 10),
        ("five correlation times", &[0.99], plain, usize::MAX),
    ];
    for (name, coefficients, observe, gap_every) in cases {
        let alarm = |&n: &usize| {
            let seed = Seed(3).named(name).nth(n);
            let hidden = autoregressive(500, coefficients, seed).unwrap();
            let mut series: Vec<f64> = hidden.into_iter().map(observe).collect();
            series.iter_mut().step_by(gap_every).skip(1).for_each(|x| *x = f64::NAN);
            let params = NonlinearityParams { seed, ..Default::default() };
            run(&series, &params).unwrap().significance.p_value <= 0.05
        };
        let rate = (0..REPEATS).filter(alarm).count() as f64 / REPEATS as f64;
        println!("{name}: {:.1}%", 100.0 * rate);
        assert!(rate < 0.09, "{name}");
    }
}
