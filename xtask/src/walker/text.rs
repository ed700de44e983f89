//! What the task prints.

use entrograph_causal::{DiscoverParams, Graph, Link};
use entrograph_io::Table;

use super::claims::{Claim, Verdict, shown};

const WIDTH: usize = 96;

pub(super) fn heading(origin: &str, table: &Table, params: &DiscoverParams) -> String {
    let time = &table.time;
    let (first, last) = (time.label(0), time.label(time.len() - 1));
    let DiscoverParams { max_lag, alpha, estimator, .. } = params;
    let period = format!("{first} to {last}, {} months, seasonal cycle removed", time.len());
    let settings = format!(
        "estimator {}, lags to {max_lag} months, level {alpha} per link, values in {}",
        estimator.estimator, estimator.unit
    );
    let lines = [("Data:     ", origin), ("Period:   ", &period), ("Settings: ", &settings)];
    let lines = lines.map(|(name, text)| paragraph(name, text)).concat();
    format!("The Walker circulation, after Balasis et al. (2013), Figure 4\n\n{lines}")
}

pub(super) fn links(graph: &Graph) -> String {
    let row = |link: &Link| {
        let Link { source, target, lag, shuffles, .. } = link;
        let arrow = if *lag == 0 { "--" } else { "->" };
        format!(
            "  {source} {arrow} {target} {lag:>4} {:>7}  {:<9} {shuffles:>8}\n",
            shown(link.mit),
            p_value(link)
        )
    };
    format!(
        "Links: {} of {} tested; chance alone would give about {:.1}\n\n  link          lag     MIT  p         shuffles\n{}",
        graph.links.len(),
        graph.tested.len(),
        graph.expected_false_links,
        graph.links.iter().map(row).collect::<String>(),
    )
}

pub(super) fn claims(claims: &[Claim]) -> String {
    let mut text = "The paper's claims\n\n".to_owned();
    for claim in claims {
        text += &paragraph(&format!("({}) ", claim.letter), claim.claim);
        text += &paragraph("    Rule:     ", claim.rule);
        text += &format!("    Evidence: {}\n", claim.evidence.join("\n              "));
        text += &format!("    Verdict:  {}\n\n", claim.verdict);
    }
    let count = |verdict| claims.iter().filter(|claim| claim.verdict == verdict).count();
    let [hold, partly, fail] = [Verdict::Holds, Verdict::Partly, Verdict::Fails].map(count);
    text + &format!("Claims that hold: {hold}. In part: {partly}. Not: {fail}.\n")
}

/// The p-value with its relation: at the floor, more shuffles could give a smaller one.
pub(super) fn p_value(link: &Link) -> String {
    format!("{} {:.3}", if link.at_floor { "<=" } else { "=" }, link.p_value)
}

/// The text after `lead`, wrapped and indented to match.
fn paragraph(lead: &str, text: &str) -> String {
    let mut lines = vec![lead.to_owned()];
    for word in text.split_inclusive(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() <= WIDTH || line == lead => line.push_str(word),
            _ => lines.push(" ".repeat(lead.len()) + word),
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
