//! How close the reported MIT is to the true one, and how often its interval covers it.

use anyhow::Result;
use entrograph_causal::{DiscoverParams, discover};
use entrograph_core::{Control, Data};
use entrograph_models::{PairLink, ar1_pair};
use entrograph_numerics::mean;
use entrograph_plot::{Axis, Curve, LineChart};

use super::{Method, Study, percent, print_header};

pub(super) fn bias_and_coverage(study: Study) -> Result<LineChart> {
    let title = format!(
        "MIT of the AR(1) pair as `discover` reports it, T = 1,000, {} repeats",
        study.repeats
    );
    print_header(
        &title,
        &[
            "Coupling",
            "a",
            "Usual, mean over true",
            "Default, mean over true",
            "90% interval covers",
        ],
    );
    let mut curves = Vec::new();
    for coupling in [0.5, 0.8] {
        let (mut usual, mut default) = (Vec::new(), Vec::new());
        for a in [0.0, 0.6, 0.9, 0.95] {
            let (of_usual, _) = measure(a, coupling, Method::Usual, None, study)?;
            let (of_default, coverage) = measure(a, coupling, Method::Default, Some(0.9), study)?;
            println!(
                "| {coupling} | {a} | {of_usual:.2} | {of_default:.2} | {} |",
                percent(coverage)
            );
            usual.push((a, of_usual));
            default.push((a, of_default));
        }
        curves.push(Curve::new(format!("default, coupling {coupling}"), default));
        curves.push(Curve::new(format!("usual, coupling {coupling}"), usual));
    }
    let (x, y) = (Axis::new("autocorrelation a"), Axis::new("mean MIT over its true value"));
    Ok(LineChart { title: "Reported strength against persistence, T = 1,000".into(), x, y, curves })
}

/// The mean MIT over its true value, and the share of intervals that cover that.
fn measure(
    a: f64,
    coupling: f64,
    method: Method,
    confidence: Option<f64>,
    study: Study,
) -> Result<(f64, f64)> {
    let truth = 0.5 * (1.0 + coupling * coupling).ln();
    let outcomes = study.repeat(|seed| {
        let seed = seed.named(&format!("{a} {coupling}"));
        let data = Data::new(["x", "y"].into_iter().zip(ar1_pair(
            1000,
            a,
            coupling,
            PairLink::Linear,
            seed,
        )))?;
        let params = DiscoverParams {
            max_lag: 1,
            confidence,
            estimator: method.params(seed),
            ..Default::default()
        };
        let graph = discover(&data, &params, Control::NONE)?;
        let link = graph.link("x", "y", 1);
        let covers = link
            .and_then(|link| link.interval)
            .is_some_and(|interval| (interval.low..=interval.high).contains(&truth));
        Ok((link.and_then(|link| link.mit).unwrap_or(0.0) / truth, f64::from(u8::from(covers))))
    })?;
    let (ratios, covered): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
    Ok((mean(&ratios), mean(&covered)))
}
