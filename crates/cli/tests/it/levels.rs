//! Every analysis, on every SIMD level of this processor.

use entrograph::analysis::{Family, Measure};
use entrograph::numerics::simd::available_levels;
use serde_json::Value as Json;

use crate::Desk;

/// Counts must be equal. Fused multiplication may change the last digits of other numbers.
fn agree(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agree(a, b))
        }
        (Json::Object(a), Json::Object(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| agree(a, b))
        }
        _ => match a.as_f64().zip(b.as_f64()).filter(|_| a.is_f64()) {
            Some((a, b)) => (a - b).abs() <= 1e-10 * a.abs().max(1.0),
            None => a == b,
        },
    }
}

#[test]
fn every_level_gives_the_same_results() {
    let desk = Desk::new();
    let measures = Measure::all().iter().map(|measure| {
        let family = if measure.family == Family::Entropy { "entropy" } else { "phase-space" };
        let reference = if measure.needs_reference { "--reference y" } else { "" };
        format!("{family} {} pair.csv {reference}", measure.name)
    });
    let estimated = ["knn", "ksg", "gaussian", "binned", "ordinal"].into_iter().flat_map(|name| {
        let commands =
            ["te --source x --target y --history 4 --shuffles 31", "network --max-lag 1"];
        commands.map(|command| format!("{command} pair.csv --estimator {name}"))
    });
    let others = [
        "discover pair.csv --max-lag 1 --anomalies --period 12 --detrend",
        "nonlinearity pair.csv --count 19",
        "surrogates pair.csv --count 2",
    ];
    for arguments in measures.chain(estimated).chain(others.map(String::from)) {
        let expected = desk.json(&arguments);
        for (level, _) in available_levels() {
            let mut command = desk.command(&format!("{arguments} --json"));
            let output = command.env("ENTROGRAPH_SIMD", level).output().unwrap().stdout;
            assert!(
                agree(&serde_json::from_slice(&output).unwrap(), &expected),
                "{level}: {arguments}"
            );
        }
    }
}
