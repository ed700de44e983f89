use entrograph_core::{Control, Seed, Unit};
use entrograph_information::*;
use entrograph_models::{logistic_map, markov_chain};
use entrograph_symbolic::{Encoding, Reading, SymbolParams};
use statrs::function::gamma::digamma;

use crate::{assert_near, symbols};

fn blocks(series: &[f64], symbols: SymbolParams, max_length: Option<usize>) -> BlockEntropyResult {
    let params = BlockEntropyParams { symbols, max_length, ..Default::default() };
    block_entropy(series, &params, Control::NONE).unwrap()
}

#[test]
fn the_papers_lumped_words_hold_one_bit() {
    let bits: Vec<f64> = "0110100110010110".bytes().map(|b| f64::from(b - b'0')).collect();
    let symbols = SymbolParams { word_length: 2, reading: Reading::Lumping, ..Default::default() };
    let result = entropy(&bits, &EntropyParams { symbols, ..Default::default() }).unwrap();
    assert_eq!((result.value, result.unit, result.samples), (1.0, Some(Unit::Bits), 8));
    assert_eq!((result.observed_words, result.possible_words), (2, 4));
}

#[test]
fn block_entropy_matches_pyinform_0_2_0() {
    let rows = blocks(&symbols(1000, 1, 3), Encoding::Discrete.into(), Some(3)).rows;
    assert_near(rows[2].value.get().unwrap(), 4.732352065645742, 1e-12);
}

#[test]
fn generalised_entropies_follow_their_definitions() {
    let p = [0.5, 0.3, 0.15, 0.05];
    let distribution = Distribution::new(&p).unwrap();
    for q in [-20.0, -1.0, 0.0, 0.4, 0.6, 1.3, 2.0, 50.0] {
        let sum: f64 = p.iter().map(|p| p.powf(q)).sum();
        assert_near(distribution.renyi(q).unwrap(), sum.ln() / (1.0 - q), 1e-12);
        assert_near(distribution.tsallis(q).unwrap() * (q - 1.0) / (1.0 - sum), 1.0, 1e-12);
    }
    for q in [1.0 - 1e-14, 1.0, 1.0 + 1e-14] {
        assert_near(distribution.renyi(q).unwrap(), distribution.shannon(), 1e-13);
        assert_near(distribution.tsallis(q).unwrap(), distribution.shannon(), 1e-13);
    }
    assert_near(distribution.renyi(0.0).unwrap(), distribution.hartley(), 1e-15);
    assert_near(distribution.renyi(1e6).unwrap(), 2f64.ln(), 1e-5);
    assert!(distribution.tsallis(-1e4).is_err());
}

#[test]
fn tsallis_entropy_obeys_its_composition_rule() {
    let (a, b) = ([0.2, 0.8], [0.1, 0.3, 0.6]);
    let both: Vec<f64> = a.iter().flat_map(|a| b.map(|b| a * b)).collect();
    for q in [-1.0, 0.5, 1.8] {
        let [a, b, both] =
            [&a[..], &b, &both].map(|p| Distribution::new(p).unwrap().tsallis(q).unwrap());
        assert_near(both, a + b + (1.0 - q) * a * b, 1e-10);
    }
}

#[test]
fn corrections_follow_their_definitions_and_cut_the_bias() {
    let counts = [1, 2, 3, 10];
    let plain = Correction::None.shannon(&counts);
    assert_near(Correction::MillerMadow.shannon(&counts), plain + 3.0 / 32.0, 1e-15);
    let g =
        |n: f64| digamma(n) + (-1f64).powf(n) / 2.0 * (digamma((n + 1.0) / 2.0) - digamma(n / 2.0));
    let expected = 16f64.ln() - counts.map(|n| n as f64 * g(n as f64)).iter().sum::<f64>() / 16.0;
    assert_near(Correction::Grassberger.shannon(&counts), expected, 1e-12);

    let sparse = symbols(4000, 1, 2000);
    let error = |correction| {
        let symbols = Encoding::Discrete.into();
        let params = EntropyParams { symbols, correction, ..Default::default() };
        (entropy(&sparse, &params).unwrap().value - 2000f64.log2()).abs()
    };
    assert!(error(Correction::Grassberger) < error(Correction::MillerMadow));
    assert!(error(Correction::MillerMadow) < error(Correction::None) / 2.0);
}

#[test]
fn the_logistic_map_makes_one_bit_per_step() {
    let generating = SymbolParams { thresholds: vec![0.5], ..Default::default() };
    let result = blocks(&logistic_map(100_000, 4.0, Seed(0)), generating, None);
    assert_near(result.value.get().unwrap(), 1.0, 0.01);
    assert_near(result.per_symbol.unwrap(), 1.0, 0.01);
    assert_eq!((result.length, result.rows.len()), (Some(10), 11));
    assert!(result.rows[10].too_long);
}

#[test]
fn a_markov_chain_has_its_closed_forms() {
    let bits = |p: f64| -p * p.log2() - (1.0 - p) * (1.0 - p).log2();
    let (first, rate) = (bits(0.25), 0.75 * bits(0.1) + 0.25 * bits(0.3));
    let result = blocks(&markov_chain(400_000, 0.1, 0.3, Seed(0)), Default::default(), Some(6));
    for row in &result.rows {
        assert_near(row.value.get().unwrap(), first + (row.length - 1) as f64 * rate, 0.02);
    }
    assert_near(result.value.get().unwrap(), rate, 0.005);
    assert_near(result.effective_measure_complexity.unwrap(), first - rate, 0.005);
}

#[test]
fn words_that_are_too_long_say_so() {
    let result = blocks(&symbols(5, 1, 2), Default::default(), Some(7));
    assert!(result.value.reason().unwrap().contains("too long"));
    assert!(result.rows[5].value.reason().unwrap().contains("word_length 6"));
}

#[test]
fn impossible_parameters_are_named() {
    let message = Distribution::new(&[0.5, 0.25]).unwrap_err().to_string();
    assert_eq!(message, "the sum of the probabilities is 0.75, but must be 1");
    let params =
        EntropyParams { kind: EntropyKind::Renyi, q: Some(f64::NAN), ..Default::default() };
    assert!(entropy(&[1.0, 2.0], &params).unwrap_err().to_string().starts_with("q is NaN, but"));
}

#[test]
fn parameters_are_flat_and_reject_unknown_names() {
    let params: EntropyParams = serde_json::from_str(r#"{"bins": 9, "q": 3}"#).unwrap();
    assert_eq!((params.symbols.bins, params.q), (9, Some(3.0)));
    assert!(serde_json::from_str::<EntropyParams>(r#"{"bin": 9}"#).is_err());
    type Scan = ScaleDivergenceParams;
    let scan: Scan = serde_json::from_str(r#"{"bins": 9, "max_scale": 3}"#).unwrap();
    assert_eq!((scan.symbols.bins, scan.max_scale), (9, 3));
    assert!(serde_json::from_str::<Scan>(r#"{"bin": 9}"#).is_err());
}
