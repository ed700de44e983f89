//! Gaps, masks, trials, names and the small shared types.

use entrograph_core::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn ramp(len: usize) -> Vec<f64> {
    (0..len).map(|step| step as f64).collect()
}

#[test]
fn no_vector_spans_two_trials() {
    let labels: Vec<u32> = (0..1500).map(|step| step / 5).collect();
    let data = Data::new((0..8).map(|c| (format!("c{c}"), ramp(1500)))).unwrap();
    let data = data.with_trials(labels).unwrap();
    let sample = data.sample(&Query::pair(Lagged::new(7, 3), Lagged::new(0, 0)), 0).unwrap();
    assert_eq!(sample.len(), 600);
    for (x, y) in sample.x[0].values.iter().zip(sample.y[0].values.iter()) {
        assert_eq!((x / 5.0).floor(), (y / 5.0).floor());
    }
}

#[test]
fn a_target_mask_lets_lags_reach_outside_it() {
    let mask: Vec<bool> = (0..12).map(|step| step % 6 != 5).collect();
    let query = Query::pair(Lagged::new(0, 2), Lagged::new(0, 0));
    let steps = |scope| {
        let data = Data::new([("x", ramp(12))]).unwrap().with_mask(&mask, scope).unwrap();
        data.steps(&query, 0).unwrap().iter().collect::<Vec<_>>()
    };
    assert_eq!(steps(MaskScope::Target), [5, 11]);
    assert!(steps(MaskScope::Vector).is_empty());
}

#[test]
fn bad_tables_are_refused_with_their_cause() {
    let message = |result: Result<Data>| result.unwrap_err().to_string();
    assert!(message(Data::new([("a", ramp(3)), ("a", ramp(3))])).contains("twice"));
    assert!(message(Data::new([("a", ramp(3)), ("b", ramp(4))])).contains("'b' has 4"));
    let error = Steps::present((&[1.0, f64::NAN, f64::INFINITY]).into()).unwrap_err();
    assert!(error.to_string().contains("infinite at row 3"));
}

#[test]
fn columns_are_found_by_name_position_or_case() {
    let data = Data::new([("EPAC", ramp(2)), ("WPAC", ramp(2))]).unwrap();
    assert_eq!([data.find("WPAC"), data.find("2"), data.find("wpac")], [Ok(1), Ok(1), Ok(1)]);
    assert!(data.find("WPCA").unwrap_err().to_string().contains("Did you mean 'WPAC'?"));
}

#[test]
fn an_undefined_value_is_null_with_a_reason() {
    let value = Value::Undefined("no match".into());
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, r#"{"value":null,"reason":"no match"}"#);
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), value);
}

#[test]
fn an_inner_control_shares_cancellation_but_not_progress() {
    let control = Control::watched();
    control.add_work(4);
    control.advance(1).unwrap();
    control.inner().advance(2).unwrap();
    assert_eq!(control.progress(), (1, 4));
    control.cancel();
    assert_eq!(control.inner().check(), Err(Error::Cancelled));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn usable_steps_match_their_definition(
        rows in prop::collection::vec((0..8, 0..8, 0..10), 0..60),
        lags in prop::collection::vec(0usize..5, 1..4),
    ) {
        let values: Vec<f64> = rows.iter().map(|r| if r.0 == 0 { f64::NAN } else { 1.0 }).collect();
        let mask: Vec<bool> = rows.iter().map(|r| r.1 == 0).collect();
        let trials: Vec<u32> =
            rows.iter().scan(0, |label, r| { *label += u32::from(r.2 == 0); Some(*label) }).collect();
        let data = Data::new([("x", &values)]).unwrap()
            .with_mask(&mask, MaskScope::Vector).unwrap()
            .with_trials(&trials).unwrap();
        let whole = |t: usize, lag: usize| {
            t >= lag && !values[t - lag].is_nan() && !mask[t - lag] && trials[t - lag] == trials[t]
        };
        let expected: Vec<_> = (0..rows.len()).filter(|&t| lags.iter().all(|&l| whole(t, l))).collect();
        let steps = Steps::usable(&[(data.series(0), &lags)], 0).unwrap();
        prop_assert_eq!(steps.iter().collect::<Vec<_>>(), expected);
    }
}
