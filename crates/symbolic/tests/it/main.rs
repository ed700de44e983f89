//! Encodings and words against their definitions.

use std::collections::BTreeMap;

use entrograph_core::{Data, MaskScope, Seed};
use entrograph_models::lehmer;
use entrograph_numerics::simd;
use entrograph_symbolic::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ENCODINGS: [Encoding; 8] = [
    Encoding::Mean,
    Encoding::Median,
    Encoding::EqualWidth,
    Encoding::EqualFrequency,
    Encoding::Increments,
    Encoding::Ordinal,
    Encoding::Mixed,
    Encoding::Discrete,
];

fn codes(values: &[f64], params: impl Into<SymbolParams>) -> Vec<u64> {
    encode(values, &params.into()).unwrap().codes
}

#[test]
fn static_encodings_cut_where_they_say() {
    let values = [0.0, 1.0, 2.0, 3.0, 12.0];
    assert_eq!(codes(&values, Encoding::Mean), [0, 0, 0, 0, 1]);
    assert_eq!(codes(&values, Encoding::Median), [0, 0, 0, 1, 1]);
    assert_eq!(codes(&values, Encoding::EqualWidth), [0, 0, 0, 1, 3]);
    assert_eq!(codes(&values, Encoding::Discrete), [0, 1, 2, 3, 4]);
    let given = SymbolParams { thresholds: vec![1.0, 2.5], ..Encoding::Thresholds.into() };
    assert_eq!(codes(&values, given), [0, 0, 1, 2, 2]);
    assert_eq!(codes(&[1.0, 0.0, 1.0], Encoding::Median), [1, 0, 1]);
    assert_eq!(codes(&[0.5, -7e9, 0.5, 0.0, -0.0], Encoding::Discrete), [2, 0, 2, 1, 1]);
    assert_eq!(codes(&[-1e308, 1e308, 1e307], Encoding::EqualWidth), [0, 3, 2]);
}

#[test]
fn equal_frequency_bins_are_even_and_keep_ties_together() {
    for bins in [2, 5, 50] {
        let counts = count_words(&lehmer(1000, 1), &SymbolParams::equal_frequency(bins)).unwrap();
        assert_eq!(counts.counts(), vec![1000 / bins as u64; bins]);
    }
    let mostly_dry = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 3.0];
    assert_eq!(codes(&mostly_dry, SymbolParams::equal_frequency(2)), [0, 0, 0, 0, 0, 0, 0, 1]);
}

#[test]
fn dynamic_encodings_treat_the_earlier_equal_value_as_smaller() {
    let values = [1.0, 3.0, 3.0, 2.0];
    assert_eq!(codes(&values, Encoding::Increments), [1, 1, 0]);
    assert_eq!(codes(&values, Encoding::Ordinal), [0, 3]);
    assert_eq!(codes(&values, SymbolParams { bins: 2, ..Encoding::Mixed.into() }), [6, 3]);
}

#[test]
fn random_ties_spread_a_constant_over_all_patterns() {
    let params =
        |seed| SymbolParams { ties: Ties::Random, seed: Seed(seed), ..Encoding::Ordinal.into() };
    let flat = [1.0; 6002];
    let counts = count_words(&flat, &params(0)).unwrap();
    assert!(counts.counts().iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    assert_eq!(codes(&flat, params(0)), codes(&flat, params(0)));
    assert_ne!(codes(&flat, params(0)), codes(&flat, params(1)));
}

#[test]
fn the_papers_lumped_words() {
    let bits: Vec<f64> = "0110100110010110".bytes().map(|b| f64::from(b - b'0')).collect();
    let params = SymbolParams { word_length: 2, reading: Reading::Lumping, ..Default::default() };
    assert_eq!(codes(&bits, params), [1, 2, 2, 1, 2, 1, 1, 2]);
}

#[test]
fn words_avoid_masks_and_trial_boundaries() {
    let data = Data::new([("x", vec![0.0, 1.0, 1.0, 0.0, 9.0, 1.0, 0.0])]).unwrap();
    let data = data.with_trials(vec![0, 0, 1, 1, 1, 1, 1]).unwrap();
    let mask: Vec<bool> = (0..7).map(|step| step == 4).collect();
    let data = data.with_mask(mask, MaskScope::Vector).unwrap();
    let params = SymbolParams { word_length: 2, ..Encoding::Discrete.into() };
    let words = encode(data.series(0), &params).unwrap();
    assert_eq!((words.codes, words.steps.iter().collect()), (vec![1, 2, 2], vec![1, 3, 6]));
}

#[test]
fn every_level_and_every_way_of_counting_agree() {
    let values = lehmer(5000, 1);
    for (encoding, length) in ENCODINGS.into_iter().flat_map(|e| [(e, 1), (e, 3), (e, 5)]) {
        let encoder = Encoder::new(&values, &encoding.into()).unwrap();
        let words = Words::consecutive(&encoder, length, Reading::Gliding).unwrap();
        let mut expected = BTreeMap::new();
        words.codes().into_iter().for_each(|code| *expected.entry(code).or_insert(0) += 1);
        for (name, level) in simd::available_levels() {
            let counts = words.clone().with_level(level).counts();
            assert!(counts.iter().eq(expected.clone()), "{encoding:?}, {length}, {name}");
        }
        let lumped = Words::consecutive(&encoder, length, Reading::Lumping).unwrap();
        assert!(words.codes().into_iter().step_by(length).eq(lumped.codes()));
    }
}

#[test]
fn a_long_series_is_counted_in_parts_without_loss() {
    let mut values = lehmer(600_000, 1);
    values.iter_mut().step_by(70_001).for_each(|value| *value = f64::NAN);
    for reading in [Reading::Gliding, Reading::Lumping] {
        let params = SymbolParams { word_length: 3, reading, ..Default::default() };
        let mut expected = [0; 8];
        codes(&values, params.clone()).into_iter().for_each(|code| expected[code as usize] += 1);
        assert_eq!(count_words(&values, &params).unwrap().counts(), expected);
    }
}

#[test]
fn states_join_past_64_bits() {
    let values: Vec<f64> = (0..300).map(|step| f64::from(step % 7)).collect();
    let encoder = Encoder::new(&values, &Encoding::Discrete.into()).unwrap();
    let letters: Vec<_> = (0..91).map(|lag| Letter { encoder: &encoder, lag }).collect();
    let states = States::of(&letters, &Letter::steps(&letters, 0).unwrap());
    assert_eq!(states.counts(), [30; 7]);
}

#[test]
fn impossible_parameters_are_named() {
    let message = |params| encode(&[1.0, 2.0, 3.0], &params).unwrap_err().to_string();
    assert_eq!(message(SymbolParams::ordinal(21, 1)), "order is 21, but must be between 2 and 20");
    assert!(message(SymbolParams::ordinal(4, 1)).contains("order 4 with delay 1"));
    let long = message(SymbolParams { word_length: 4, ..Default::default() });
    assert!(long.contains("word_length 4") && long.contains("at least 4, but 3"), "{long}");
    for thresholds in [vec![], vec![f64::NAN], vec![2.0, 1.0]] {
        let params = SymbolParams { thresholds, ..Encoding::Thresholds.into() };
        assert!(message(params).contains("threshold"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn patterns_are_stable_ranks(
        values in prop::collection::vec(0..6u8, 60..90), order in 2..=20usize, delay in 1..=3usize,
    ) {
        let values: Vec<f64> = values.into_iter().map(f64::from).collect();
        for (start, code) in codes(&values, SymbolParams::ordinal(order, delay)).iter().enumerate() {
            let key = |i: usize| (values[start + i * delay], i);
            let rank = |i| (0..order).filter(|&j| key(j) < key(i)).count();
            let ranks: Vec<_> = (0..order).map(rank).collect();
            prop_assert_eq!(pattern_ranks(*code, order).unwrap(), ranks);
        }
    }

    #[test]
    fn any_input_gives_words_or_an_error(
        values in prop::collection::vec(prop::sample::select(
            &[0.0, 1.0, 2.5, 1e308, -1e308, 5e-324, 1e17, f64::NAN][..]), 0..30),
        encoding in prop::sample::select(&ENCODINGS[..]),
        sizes in prop::array::uniform4(prop::sample::select(
            &[0, 1, 2, 2, 2, 3, 3, 3, 20, usize::MAX][..])),
    ) {
        let [bins, order, delay, word_length] = sizes;
        let params = SymbolParams { bins, order, delay, word_length, ..encoding.into() };
        if let Ok(symbols) = encode(&values, &params) {
            prop_assert_eq!(symbols.codes.len(), symbols.steps.len());
            prop_assert!(symbols.codes.iter().all(|&code| code < symbols.alphabet));
        }
    }
}

#[test]
fn letters_of_one_series_spell_their_digits_on_every_level() {
    let mut values = lehmer(3000, 1);
    values[1500] = f64::NAN;
    for params in [SymbolParams::equal_frequency(5), SymbolParams::ordinal(3, 2)] {
        let encoder = Encoder::new(&values, &params).unwrap();
        for lags in [&[4, 3, 2, 1, 0][..], &[1, 2, 3, 0], &[9, 70, 3, 30], &[0, 1, 2, 3, 4, 5, 6]] {
            let letters: Vec<_> =
                lags.iter().map(|&lag| Letter { encoder: &encoder, lag }).collect();
            let steps = Letter::steps(&letters, 0).unwrap();
            let spell = |letters| Words::new(letters, steps.clone()).unwrap();
            let mut expected = vec![0; steps.len()];
            for letter in letters.chunks(1) {
                let digits = expected.iter_mut().zip(spell(letter).codes());
                digits.for_each(|(word, digit)| *word = *word * encoder.alphabet() + digit);
            }
            for (name, level) in simd::available_levels() {
                assert_eq!(spell(&letters).with_level(level).codes(), expected, "{name} {lags:?}");
            }
        }
    }
}
