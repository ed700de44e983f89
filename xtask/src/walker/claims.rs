//! The paper's claims, each with the rule that decides it.

use std::fmt;

use entrograph_causal::{Dependence, Link};
use serde::Serialize;

use super::study::{CPAC, EPAC, PAIRS, Pair, REGIONS, Study, WPAC};
use super::text::p_value;

/// The chain from east to west that claims (b) and (h) are about.
const CHAIN: [Pair; 2] = [(EPAC, CPAC), (CPAC, WPAC)];
/// The looser level at which the paper finds no link from east to west.
const LOOSE_LEVEL: f64 = 0.1;
/// Two values are alike if the larger is at most this many times the smaller.
const ALIKE: f64 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    Holds,
    Partly,
    Fails,
}

impl Verdict {
    fn of(holds: bool, partly: bool) -> Self {
        match (holds, partly) {
            (true, _) => Self::Holds,
            (false, true) => Self::Partly,
            (false, false) => Self::Fails,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Holds => "HOLDS",
            Self::Partly => "HOLDS IN PART",
            Self::Fails => "DOES NOT HOLD",
        })
    }
}

#[derive(Debug, Serialize)]
pub(super) struct Claim {
    pub(super) letter: char,
    pub(super) claim: &'static str,
    pub(super) rule: &'static str,
    pub(super) evidence: Vec<String>,
    pub(super) verdict: Verdict,
}

/// A verdict and its evidence.
type Finding = (Verdict, Vec<String>);

pub(super) fn judge(study: &Study) -> Vec<Claim> {
    const ANY_LAG: &str = "Holds if a link is significant at some lag from 1 to 6.";
    let findings = [
        (
            "Lagged MI is significant between all pairs.",
            "Holds if all six directions are significant at some lag from 1 to 6; in part if each \
             pair is in one direction.",
            all_pairs_share_information(study),
        ),
        (
            "EPAC -> CPAC and CPAC -> WPAC have MIT only at lags 0 and 1.",
            "Holds if both are significant at exactly lags 0 and 1; in part if both are at lag 1.",
            chain_is_prompt(study),
        ),
        (
            "There is no EPAC -> WPAC link, even at the 10% level.",
            "Holds if p > 0.1 at every lag from 0 to 6, which seven tests miss by chance half the \
             time; in part if the graph has no lagged link.",
            no_shortcut(study),
        ),
        (
            "WPAC -> EPAC at lag 1.",
            "Holds if the link at lag 1 is significant.",
            has_link(study, (WPAC, EPAC), |lag| lag == 1),
        ),
        ("WPAC -> CPAC.", ANY_LAG, has_link(study, (WPAC, CPAC), |_| true)),
        ("CPAC -> EPAC.", ANY_LAG, has_link(study, (CPAC, EPAC), |_| true)),
        (
            "Auto-MIT is strong, most of all for the two temperatures.",
            "Holds if all three have significant auto-MIT, and that of EPAC and of CPAC exceeds \
             WPAC's and every lagged link between regions; in part if all three have it.",
            temperatures_persist(study),
        ),
        (
            "The two MIT values of (b) are alike, although their MI peaks differ.",
            "Holds if both are significant at lag 1 and within a factor of 1.5, and the peaks are \
             not; in part if the peaks are alike too.",
            chain_is_even(study),
        ),
    ];
    let claim = |(letter, (claim, rule, (verdict, evidence)))| Claim {
        letter,
        claim,
        rule,
        evidence,
        verdict,
    };
    ('a'..).zip(findings).map(claim).collect()
}

fn all_pairs_share_information(study: &Study) -> Finding {
    let alpha = study.graph.params.alpha;
    let is_significant =
        |row: &&Dependence| row.test.as_ref().is_some_and(|test| test.p_value <= alpha);
    let count = |pair| study.mi(pair).filter(|row| row.lag > 0).filter(is_significant).count();
    let evidence = PAIRS.map(|pair| {
        format!(
            "{}: significant at {} of 6 lags, peak {:.3}",
            arrow(pair),
            count(pair),
            peak(study, pair)
        )
    });
    let both_ways = PAIRS.iter().all(|&pair| count(pair) > 0);
    let one_way = PAIRS.iter().all(|&(a, b)| count((a, b)) + count((b, a)) > 0);
    (Verdict::of(both_ways, one_way), evidence.into())
}

fn chain_is_prompt(study: &Study) -> Finding {
    let links = |pair| study.tests(pair).filter(|link| link.significant);
    let lags = CHAIN.map(|pair| links(pair).map(|link| link.lag).collect::<Vec<_>>());
    let verdict = Verdict::of(
        lags.iter().all(|lags| *lags == [0, 1]),
        lags.iter().all(|lags| lags.contains(&1)),
    );
    (
        verdict,
        CHAIN
            .into_iter()
            .flat_map(|pair| listed(pair, links(pair), "no significant link"))
            .collect(),
    )
}

fn no_shortcut(study: &Study) -> Finding {
    let pair = (EPAC, WPAC);
    let suspects = || study.tests(pair).filter(|link| link.p_value <= LOOSE_LEVEL);
    let verdict = Verdict::of(suspects().count() == 0, study.lagged_links(pair).count() == 0);
    (verdict, listed(pair, suspects(), "p > 0.1 at every lag"))
}

/// Whether a significant lagged link has a wanted lag. The test at lag 1 is shown in any case.
fn has_link(study: &Study, pair: Pair, is_wanted: fn(usize) -> bool) -> Finding {
    let shown = study.tests(pair).filter(|link| link.lag == 1 || link.significant && link.lag > 1);
    let is_found = study.lagged_links(pair).any(|link| is_wanted(link.lag));
    (Verdict::of(is_found, false), listed(pair, shown, "not tested"))
}

fn temperatures_persist(study: &Study) -> Finding {
    let strongest = |pair| study.lagged_links(pair).filter_map(|link| link.mit).reduce(f64::max);
    let auto = REGIONS.map(|region| strongest((region, region)));
    let between = PAIRS.into_iter().filter_map(strongest).reduce(f64::max);
    let [east, centre, west] = auto;
    let all_persist = auto.iter().all(Option::is_some);
    let stand_out = [east, centre].iter().all(|&mit| mit > west && mit > between);
    let evidence = vec![
        format!(
            "strongest auto-MIT: EPAC {}, CPAC {}, WPAC {}",
            shown(east),
            shown(centre),
            shown(west)
        ),
        format!("strongest lagged link between regions: {}", shown(between)),
    ];
    (Verdict::of(all_persist && stand_out, all_persist), evidence)
}

fn chain_is_even(study: &Study) -> Finding {
    let mits = CHAIN
        .map(|pair| study.lagged_links(pair).find(|link| link.lag == 1).and_then(|link| link.mit));
    let peaks = CHAIN.map(|pair| peak(study, pair));
    let are_alike = |a: f64, b: f64| a.min(b) > 0.0 && a.max(b) <= ALIKE * a.min(b);
    let mits_are_alike = mits[0].zip(mits[1]).is_some_and(|(a, b)| are_alike(a, b));
    let evidence = [0, 1].map(|i| {
        format!(
            "{}: significant MIT at lag 1: {}; MI peak {:.3}",
            arrow(CHAIN[i]),
            shown(mits[i]),
            peaks[i]
        )
    });
    (Verdict::of(mits_are_alike && !are_alike(peaks[0], peaks[1]), mits_are_alike), evidence.into())
}

/// The largest mutual information at any lag from 0.
fn peak(study: &Study, pair: Pair) -> f64 {
    study.mi(pair).filter_map(|row| row.value.get()).fold(0.0, f64::max)
}

pub(super) fn arrow((source, target): Pair) -> String {
    format!("{source} -> {target}")
}

pub(super) fn shown(mit: Option<f64>) -> String {
    mit.map_or("none".to_owned(), |mit| format!("{mit:.3}"))
}

/// A line for each link, or one that says `otherwise`.
fn listed<'a>(pair: Pair, links: impl Iterator<Item = &'a Link>, otherwise: &str) -> Vec<String> {
    let line = |link: &Link| {
        format!("{} at lag {}: MIT {}, p {}", arrow(pair), link.lag, shown(link.mit), p_value(link))
    };
    let lines: Vec<_> = links.map(line).collect();
    if lines.is_empty() { vec![format!("{}: {otherwise}", arrow(pair))] } else { lines }
}
