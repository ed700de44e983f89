use entrograph_core::{Data, MaskScope};
use entrograph_io::{anomalies, detrend};
use serde_json::json;

use super::*;

#[test]
fn monthly_anomalies_follow_the_calendar_across_gaps() {
    let row = |m: i32| format!("{}-{:02},{}\n", 2000 + m / 12, m % 12 + 1, 10 * (m % 12) + m / 12);
    let text: String = (0..36).filter(|&month| month != 17).map(row).collect();
    let expected: Vec<_> =
        (0..36).map(|m| if m == 17 { GAP } else { f64::from(m / 12 - 1) }).collect();
    assert_column(&table_with(&text, json!({"anomalies": true})), "1", &expected);
    assert_refused(&text, json!({"anomalies": true, "to": "2000"}), &["two years"]);
    assert_refused("1\n2\n", json!({"anomalies": true}), &["--period"]);
}

#[test]
fn daily_anomalies_are_not_shifted_by_leap_days() {
    let days = jiff::civil::date(2019, 1, 1).series(jiff::Span::new().days(1)).take(1096);
    let row = |day: jiff::civil::Date| {
        format!("{day},{}\n", 40 * i32::from(day.month()) + i32::from(day.day().min(28)))
    };
    assert_column(
        &table_with(days.map(row).collect::<String>(), json!({"anomalies": true})),
        "1",
        &[0.0; 1096],
    );
}

#[test]
fn trends_are_fitted_per_trial_without_masked_steps() {
    let data = Data::new([("x", vec![1.0, GAP, 5.0, 70.0, 9.0, 6.0, 3.0])]).unwrap();
    let mask = (0..7).map(|step| step == 3).collect::<Vec<_>>();
    let data = data
        .with_mask(mask, MaskScope::Vector)
        .unwrap()
        .with_trials(vec![0, 0, 0, 0, 1, 1, 1])
        .unwrap();
    let rest = detrend(&data).unwrap();
    assert!(is_close(rest.series(0).values(), &[0.0, GAP, 0.0, 63.0, 0.0, 0.0, 0.0]));
    assert_eq!((rest.mask(), rest.trials()), (data.mask(), data.trials()));
}

#[test]
fn extreme_data_give_finite_values_or_an_error() {
    let extremes = [1e308, -1e308, 5e-324, 0.0, GAP, f64::INFINITY];
    for (len, pattern) in
        (0..5).flat_map(|len| (0..6usize.pow(len)).map(move |pattern| (len, pattern)))
    {
        let values: Vec<_> =
            (0..len).map(|place| extremes[pattern / 6usize.pow(place) % 6]).collect();
        let data = Data::new([("x", &values[..])]).unwrap();
        let results = [0, 1, 2, usize::MAX].map(|period| anomalies(&data, period));
        for result in results.into_iter().chain([detrend(&data)]).flatten() {
            let mut pairs = result.series(0).values().iter().zip(&values);
            assert!(pairs.all(|(new, old)| new.is_finite() || old.is_nan()), "{values:?}");
        }
    }
}

#[test]
fn anomalies_tie_alike_in_any_unit() {
    let ranks = |unit: f64| {
        let pressures = [100_765.4, 100_744.7, 100_829.8, 100_809.1, 100_700.3, 100_679.6];
        let data =
            entrograph_core::Data::new([("p", pressures.map(|p| p / unit).to_vec())]).unwrap();
        let anomalies = entrograph_io::anomalies(&data, 2).unwrap();
        let values = anomalies.series(0).values();
        entrograph_numerics::middle_ranks(values, &entrograph_numerics::sort_order(values))
    };
    assert_eq!([ranks(1.0), ranks(100.0)], [[2, 2, 4, 4, 0, 0]; 2]);
}

#[test]
fn long_gappy_columns_match_plain_means_and_lines() {
    let step = |t: usize| if t % 11 == 3 { GAP } else { 1e6 + (t as f64).sqrt() + (t % 7) as f64 };
    let values: Vec<f64> = (0..70_001).map(step).collect();
    let data = Data::new([("a", &values[..]), ("b", &values[..])]).unwrap();
    let present = || (0..values.len()).filter(|&t| !values[t].is_nan());
    let agrees = |found: Data<'_>, fitted: &dyn Fn(usize) -> f64| {
        present().all(|t| (found.series(1).values()[t] - (values[t] - fitted(t))).abs() < 1e-5)
    };
    for period in [7, 365] {
        let of = |phase| present().filter(|t| t % period == phase).map(|t| values[t]).collect();
        let groups: Vec<Vec<f64>> = (0..period).map(of).collect();
        let means: Vec<_> = groups.iter().map(|group| entrograph_numerics::mean(group)).collect();
        assert!(agrees(anomalies(&data, period).unwrap(), &|t| means[t % period]));
    }
    let (x, y): (Vec<_>, Vec<_>) = present().map(|t| (t as f64, values[t])).unzip();
    let line = entrograph_numerics::Line::fit(&x, &y).unwrap();
    assert!(agrees(detrend(&data).unwrap(), &|t| line.at(t as f64)));
}
