use entrograph_causal::*;
use entrograph_core::{Control, Data, Lagged, MaskScope, Query, Seed, Unit};
use entrograph_models::{PairLink, ar1, lehmer, white_noise};

use crate::{assert_near, pair};

fn tested(shuffles: Option<usize>, lag: usize) -> MiParams {
    let estimator = EstimatorParams { shuffles, ..Default::default() };
    MiParams { lag, estimator, extras: Extras { test: true, ..Default::default() } }
}

fn mi(data: &Data<'_>, params: &MiParams) -> Dependence {
    mutual_information(data, &Variables::new("x", "y"), params, Control::NONE).unwrap()
}

#[test]
fn nineteen_shuffles_floor_the_p_value_at_five_percent() {
    let x = lehmer(201, 1);
    let data = Data::new([("x", &x[1..]), ("y", &x[..200])]).unwrap();
    let result = mi(&data, &tested(Some(19), 1));
    let test = result.test.unwrap();
    assert_eq!((test.p_value, test.at_floor, result.params.shuffles), (0.05, true, Some(19)));
}

#[test]
fn a_test_stops_once_its_outcome_is_settled() {
    let data = pair(300, 0.3, 0.0, PairLink::Linear, 1);
    let (early, full) =
        (mi(&data, &tested(None, 1)).test.unwrap(), mi(&data, &tested(Some(999), 1)).test.unwrap());
    assert!(early.null.len() < 511 && full.null.len() >= 298);
    assert_near(early.p_value, full.p_value, 0.2);
}

#[test]
fn a_constant_shares_exactly_nothing_with_p_one() {
    let data = Data::new([("x", white_noise(100, Seed(1))), ("y", vec![0.1; 100])]).unwrap();
    for estimator in [EstimatorKind::Knn, EstimatorKind::Ksg, EstimatorKind::Gaussian] {
        let result =
            mi(&data, &MiParams { estimator: EstimatorParams::of(estimator), ..tested(None, 0) });
        assert_eq!((result.value.get(), result.test.unwrap().p_value), (Some(0.0), 1.0));
        let graph = discover(&data, &crate::graph_params(estimator, 1), Control::NONE).unwrap();
        for link in graph.tested.iter().filter(|link| link.source == "y" || link.target == "y") {
            assert_eq!((link.mit, link.p_value), (Some(0.0), 1.0));
        }
    }
}

#[test]
fn a_mask_that_is_given_applies() {
    let (x, noise) = (white_noise(600, Seed(1)), white_noise(600, Seed(2)));
    let y: Vec<f64> = (0..600).map(|t| noise[t] + if t < 300 { x[t] } else { -x[t] }).collect();
    let mask: Vec<bool> = (0..600).map(|t| t >= 300).collect();
    let masked =
        Data::new([("x", &x), ("y", &y)]).unwrap().with_mask(mask, MaskScope::Vector).unwrap();
    let first_half = Data::new([("x", &x[..300]), ("y", &y[..300])]).unwrap();
    assert_eq!(mi(&masked, &tested(None, 0)), mi(&first_half, &tested(None, 0)));
}

#[test]
fn a_scan_goes_on_past_lags_without_samples() {
    let even = |seed| {
        white_noise(200, Seed(seed)).into_iter().flat_map(|v| [v, f64::NAN]).collect::<Vec<_>>()
    };
    let data = Data::new([("x", even(1)), ("y", even(2))]).unwrap();
    let scan = mutual_information_scan(
        &data,
        &Variables::new("x", "y"),
        0..=3,
        &Default::default(),
        Control::NONE,
    )
    .unwrap();
    assert_eq!(scan.iter().map(|row| row.samples).collect::<Vec<_>>(), [200, 0, 199, 0]);
    assert!(
        scan[2].value.get().is_some()
            && scan[3].value.reason().unwrap().contains("too few samples")
    );
}

#[test]
fn lag_functions_cover_every_ordered_pair() {
    let data = pair(100, 0.5, 0.5, PairLink::Linear, 1);
    let lengths = |max_lag| -> Vec<usize> {
        let functions = lag_functions(&data, max_lag, &Default::default(), Control::NONE).unwrap();
        functions.iter().map(|function| function.lags.len()).collect()
    };
    assert_eq!([lengths(0), lengths(2)], [vec![1, 1], vec![2, 3, 3, 2]]);
}

#[test]
fn a_scan_of_transfer_entropy_peaks_at_the_true_lag() {
    let (x, noise) = (white_noise(600, Seed(1)), white_noise(600, Seed(2)));
    let y: Vec<f64> =
        (0..600).map(|t| noise[t] + if t >= 3 { x[t - 3].powi(2) } else { 0.0 }).collect();
    let data = Data::new([("x", x), ("y", y)]).unwrap();
    let scan = transfer_entropy_scan(
        &data,
        &Variables::new("x", "y"),
        1..=5,
        &Default::default(),
        Control::NONE,
    )
    .unwrap();
    let strong: Vec<usize> =
        scan.iter().filter(|row| row.value.require().unwrap() > 0.1).map(|row| row.lag).collect();
    assert_eq!(strong, [3]);
}

#[test]
fn local_values_average_to_the_estimate_and_sit_at_their_steps() {
    let data = pair(400, 0.5, 0.7, PairLink::Linear, 1);
    for estimator in [EstimatorKind::Knn, EstimatorKind::Ksg, EstimatorKind::Gaussian] {
        let params = TeParams {
            history: 2,
            source_history: 2,
            estimator: EstimatorParams { unit: Unit::Bits, ..EstimatorParams::of(estimator) },
            extras: Extras { local: true, effective: true, ..Default::default() },
            lag: 1,
        };
        let result =
            transfer_entropy(&data, &Variables::new("x", "y"), &params, Control::NONE).unwrap();
        let (local, value) = (result.local.unwrap(), result.value.require().unwrap());
        assert_eq!((local.len(), local[1], local[2].is_some()), (400, None, true));
        assert_near(local.iter().flatten().sum::<f64>() / 398.0, value, 1e-10);
        assert_near(result.effective.unwrap(), value, 0.06);
    }
}

#[test]
fn storage_of_an_ar1_process_and_its_test() {
    let data = Data::new([("x", ar1(3000, 0.8, Seed(1)))]).unwrap();
    let params = StorageParams {
        history: 2,
        extras: Extras { test: true, ..Default::default() },
        ..Default::default()
    };
    let result = information_storage(&data, "x", &params, Control::NONE).unwrap();
    assert_near(result.value.require().unwrap(), -0.5 * 0.36f64.ln(), 0.06);
    assert!(result.test.unwrap().at_floor);
}

#[test]
fn parameters_and_results_pass_through_json() {
    let params: MiParams = serde_json::from_str(r#"{"lag": 1, "k": 5, "test": true}"#).unwrap();
    assert!(serde_json::from_str::<MiParams>(r#"{"lags": 1}"#).is_err());
    let result = mi(&pair(100, 0.5, 0.5, PairLink::Linear, 1), &params);
    assert_eq!(
        serde_json::from_str::<Dependence>(&serde_json::to_string(&result).unwrap()).unwrap(),
        result
    );
}

#[test]
fn the_effective_value_takes_its_null_at_the_k_of_the_estimate() {
    for (coupling, k) in [(0.1, 40), (1.0, 10)] {
        let data = pair(1000, 0.3, coupling, PairLink::Linear, 1);
        let [chosen, given] = [None, Some(k)].map(|k| {
            let estimator = EstimatorParams { k, ..Default::default() };
            let extras = Extras { effective: true, ..Default::default() };
            let result = mi(&data, &MiParams { lag: 1, estimator, extras });
            (result.value, result.effective.unwrap())
        });
        assert_eq!(chosen, given);
    }
}

#[test]
fn testing_and_measuring_at_once_equals_each_alone() {
    let data = pair(300, 0.5, 0.3, PairLink::Linear, 1);
    let query = Query::pair(Lagged::new(0, 1), Lagged::new(1, 0)).given([Lagged::new(1, 1)]);
    for estimator in [EstimatorKind::Knn, EstimatorKind::Ksg, EstimatorKind::Gaussian] {
        let test = EstimatorParams::of(estimator).bind(&data, 0).unwrap();
        let (draws, control) = (Draws::deciding(0.05, Some(19)), Control::NONE);
        let alone =
            (test.test(&query, draws, control).unwrap(), test.measure(&query, control).unwrap());
        assert_eq!(test.test_and_measure(&query, draws, control), Ok(alone));
    }
}

#[test]
fn a_long_series_is_tested_in_parts_unless_k_is_given() {
    let data = pair(10_100, 0.3, 0.4, PairLink::Linear, 1);
    let [parts, whole] = [None, Some(100)].map(|test_k| {
        let mut params = tested(Some(3), 1);
        params.estimator.test_k = test_k;
        mi(&data, &params).test.unwrap()
    });
    assert_ne!(parts.statistic, whole.statistic);
    assert_near(parts.statistic, whole.statistic, 0.01);
    assert!(parts.null.iter().all(|null| null.abs() < 0.01) && parts.statistic > 0.08);
}
