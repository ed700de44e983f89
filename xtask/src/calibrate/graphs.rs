//! How much of a known graph is found.

use anyhow::Result;
use entrograph_causal::{DiscoverParams, Link, discover};
use entrograph_core::Control;
use entrograph_models::RandomGraph;

use super::{Method, Study, percent, print_header};

pub(super) fn recovery(study: Study) -> Result<()> {
    let title = format!(
        "Graphs of 5 persistent variables and 5 links, lags to 3, T = 500, {} repeats",
        study.repeats
    );
    print_header(&title, &["Test", "True cross-links found", "Absent links reported"]);
    for (name, method) in [("Usual", Method::Usual), ("Default", Method::Default)] {
        let verdicts = study.repeat(|seed| {
            let truth = RandomGraph::new(500, 5, 5, 3, seed);
            let params =
                DiscoverParams { max_lag: 3, estimator: method.params(seed), ..Default::default() };
            let names = truth.data.names();
            let is_true = |link: &Link| {
                let ends = (&link.source, &link.target, link.lag);
                truth.links.iter().any(|true_link| {
                    (&names[true_link.source], &names[true_link.target], true_link.lag) == ends
                })
            };
            // Every variable drives itself at lag 1, and that is never missed.
            let is_open = |link: &&Link| link.source != link.target || link.lag != 1;
            let graph = discover(&truth.data, &params, Control::NONE)?;
            Ok(graph
                .tested
                .iter()
                .filter(is_open)
                .map(|link| (is_true(link), link.significant))
                .collect::<Vec<_>>())
        })?;
        let reported = |is_true: bool| {
            let among = || verdicts.iter().flatten().filter(|verdict| verdict.0 == is_true);
            percent(among().filter(|verdict| verdict.1).count() as f64 / among().count() as f64)
        };
        println!("| {name} | {} | {} |", reported(true), reported(false));
    }
    Ok(())
}
