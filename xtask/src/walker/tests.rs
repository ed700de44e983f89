use entrograph_causal::{DiscoverParams, EstimatorKind, EstimatorParams, Graph};
use entrograph_core::{Data, Seed};
use entrograph_models::white_noise;

use super::claims::Verdict::{self, Fails, Holds, Partly};
use super::study::{CPAC, EPAC, REGIONS, Study, WPAC, params};
use super::{Options, analyse, claims};

/// A source and a target by their place in `REGIONS`, a lag and a coefficient.
type Term = (usize, usize, usize, f64);

/// A linear world in which all the paper's claims are true.
const PAPER: [Term; 8] = [
    (0, 0, 1, 0.6),
    (1, 1, 1, 0.6),
    (2, 2, 1, 0.2),
    (0, 1, 1, 0.2),
    (1, 2, 1, 0.2),
    (2, 0, 1, 0.12),
    (2, 1, 1, 0.12),
    (1, 0, 1, 0.12),
];

/// Simulates the terms, with noise whose neighbouring regions are correlated but whose ends are
/// independent given the centre. The level is so strict that the graph is the true one.
fn study(terms: &[Term]) -> Study {
    const LEN: usize = 20_000;
    let mut series = [0, 1, 2].map(|region| white_noise(LEN, Seed(1).nth(region)));
    for t in 3..LEN {
        for region in [0, 2] {
            series[region][t] += 0.2 * series[1][t];
        }
        for &(source, target, lag, coefficient) in terms {
            series[target][t] += coefficient * series[source][t - lag];
        }
    }
    let data = Data::new(REGIONS.into_iter().zip(series)).unwrap();
    let estimator = EstimatorParams::of(EstimatorKind::Gaussian);
    let strict = DiscoverParams { alpha: 1e-4, search_alpha: 1e-4, estimator, ..params(Seed(0)) };
    Study::new(&data, &strict).unwrap()
}

fn verdict(study: &Study, letter: char) -> Verdict {
    claims::judge(study).iter().find(|claim| claim.letter == letter).unwrap().verdict
}

/// The paper's world with one term added, or changed.
fn changed(term: Term) -> Study {
    let others = PAPER.into_iter().filter(|old| (old.0, old.1, old.2) != (term.0, term.1, term.2));
    study(&others.chain([term]).collect::<Vec<_>>())
}

#[test]
fn the_claims_hold_in_a_world_built_to_them() {
    let study = study(&PAPER);
    for letter in "abdefgh".chars() {
        assert_eq!(verdict(&study, letter), Holds, "{:#?}", claims::judge(&study));
    }
    // Seven tests at the 10% level may raise a false alarm.
    assert_ne!(verdict(&study, 'c'), Fails);
}

#[test]
fn no_claim_of_a_link_holds_in_noise() {
    let study = study(&[]);
    for letter in "abdefgh".chars() {
        assert_eq!(verdict(&study, letter), Fails, "claim {letter}");
    }
}

#[test]
fn each_claim_falls_with_the_term_that_it_is_about() {
    for (letter, term, expected) in [
        ('b', (0, 1, 3, 0.1), Partly),
        ('b', (1, 2, 1, 0.0), Fails),
        ('c', (0, 2, 2, 0.1), Fails),
        ('d', (2, 0, 1, 0.0), Fails),
        ('e', (2, 1, 1, 0.0), Fails),
        ('f', (1, 0, 1, 0.0), Fails),
        ('g', (1, 1, 1, 0.1), Partly),
        ('g', (2, 2, 1, 0.0), Fails),
        ('h', (1, 2, 1, 0.1), Fails),
    ] {
        assert_eq!(verdict(&changed(term), letter), expected, "claim {letter} with {term:?}");
    }
}

#[test]
fn a_one_way_chain_shares_information_in_part() {
    let study = study(&[(0, 1, 1, 0.3), (1, 2, 1, 0.3)]);
    assert_eq!(verdict(&study, 'a'), Partly);
}

#[test]
fn the_missing_shortcut_is_judged_at_the_looser_level() {
    let mut study = study(&PAPER);
    for (p_value, expected) in [(0.11, Holds), (0.09, Partly)] {
        let tests = study.graph.tested.iter_mut();
        tests
            .filter(|link| link.source == EPAC && link.target == WPAC)
            .for_each(|link| link.p_value = p_value);
        assert_eq!(verdict(&study, 'c'), expected);
    }
}

#[test]
fn named_files_give_the_graph_of_the_joined_file() {
    let folder = tempfile::tempdir().unwrap();
    let rows: Vec<Vec<_>> = str::from_utf8(super::STAND_INS)
        .unwrap()
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect())
        .collect();
    let named = |(region, column): (&str, usize)| {
        let path = folder.path().join(format!("{column}.dat"));
        std::fs::write(
            &path,
            rows.iter().map(|row| format!("{} {}\n", row[0], row[column])).collect::<String>(),
        )
        .unwrap();
        format!("{region}={}", path.display())
    };
    let run = |data: Vec<String>, window: Option<usize>| {
        let out = Some(folder.path().join("out"));
        let text =
            analyse(&Options { data, out, window, to: Some("1964".into()), ..Options::default() })
                .unwrap();
        let saved = std::fs::read_to_string(folder.path().join("out/graph.json")).unwrap();
        (text, Graph::from_json(&saved).unwrap())
    };
    let (text, joined) = run(Vec::new(), Some(120));
    assert!(
        text.contains("stand-ins") && text.contains("(h)") && text.contains("1955-01 to 1964-12"),
        "{text}"
    );
    assert!(folder.path().join("out/windows.svg").is_file());
    let (text, separate) = run([(WPAC, 3), (EPAC, 1), (CPAC, 2)].map(named).into(), None);
    assert!(!text.contains("stand-ins"));
    assert_eq!(joined, separate);
}
