//! A small version of `cargo xtask calibrate`. The bounds leave about three standard errors.

use entrograph_causal::{
    EstimatorKind, EstimatorParams, Extras, MiParams, Transform, Variables, mutual_information,
};
use entrograph_core::{Control, Seed};
use entrograph_models::{PairLink, Scenario};

use crate::pair;

fn rejections(
    scenario: &Scenario,
    len: usize,
    repeats: usize,
    estimator: &EstimatorParams,
) -> usize {
    let rejects = |repeat: &usize| {
        let data = scenario.sample(len, Seed(1).nth(*repeat));
        let variables = Variables::new("x", "y").given(&data.names()[2..]);
        let estimator =
            EstimatorParams { shuffles: Some(59), seed: Seed(*repeat as u64), ..estimator.clone() };
        let params =
            MiParams { estimator, extras: Extras { test: true, ..Default::default() }, lag: 0 };
        mutual_information(&data, &variables, &params, Control::NONE).unwrap().test.unwrap().p_value
            <= 0.05
    };
    (0..repeats).filter(rejects).count()
}

#[test]
fn the_default_test_holds_its_level_where_the_usual_one_fails() {
    let counts: Vec<usize> =
        Scenario::NULLS.iter().map(|s| rejections(s, 200, 40, &Default::default())).collect();
    assert!(counts.iter().all(|&count| count <= 8), "{counts:?}");
    assert!(
        counts.iter().sum::<usize>() as f64 <= 0.075 * 40.0 * counts.len() as f64,
        "{counts:?}"
    );
    let usual = EstimatorParams {
        transform: Some(Transform::Ranks),
        ..EstimatorParams::of(EstimatorKind::Ksg)
    };
    let sine = Scenario::NULLS.iter().find(|scenario| scenario.name == "sine").unwrap();
    assert!(rejections(sine, 200, 20, &usual) >= 15);
}

#[test]
fn the_default_test_finds_weak_links() {
    for (scenario, least) in Scenario::LINKS.iter().zip([38, 38, 20]) {
        let found = rejections(scenario, 500, 60, &Default::default());
        assert!(found >= least, "{}: {found} of 60", scenario.name);
    }
}

#[test]
fn intervals_cover_the_true_value() {
    let params = MiParams {
        lag: 1,
        extras: Extras { confidence: Some(0.9), ..Default::default() },
        ..Default::default()
    };
    let variables = Variables::new("x", "y").given(["x:2", "y:1"]);
    let covers = |seed: &u64| {
        let data = pair(400, 0.8, 0.6, PairLink::Linear, *seed);
        let interval = mutual_information(&data, &variables, &params, Control::NONE)
            .unwrap()
            .interval
            .unwrap();
        assert!(interval.high - interval.low < 0.25);
        (interval.low..interval.high).contains(&(0.5 * 1.36f64.ln()))
    };
    assert!((0..20).filter(covers).count() >= 14);
}
