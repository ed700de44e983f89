use std::collections::HashMap;

use entrograph_core::{Control, Data, Estimator, Lagged, Query, Seed, Unit};
use entrograph_information::*;
use entrograph_symbolic::Encoding;

use crate::{assert_near, symbols};

fn transfer(history: usize) -> Query {
    let past = (1..=history).map(|lag| Lagged::new(1, lag));
    Query::pair(Lagged::new(0, 1), Lagged::new(1, 0)).given(past)
}

fn pair(levels: u32) -> Data<'static> {
    Data::new([("x", symbols(1000, 1, levels)), ("y", symbols(1000, 7777, levels))]).unwrap()
}

#[test]
fn values_match_pyinform_0_2_0() {
    let params = SharedParams { symbols: Encoding::Discrete.into(), q: 1.0, unit: Unit::Bits };
    let value = |query| shared_information(&pair(3), &query, &params).unwrap().value;
    assert_near(value(transfer(3)), 0.08389146749037399, 1e-12);
    let same_time = Query::pair(Lagged::new(0, 0), Lagged::new(1, 0));
    assert_near(value(same_time), 0.0015837835887952956, 1e-12);
}

#[test]
fn every_size_of_alphabet_matches_brute_force() {
    for (levels, history) in [(2, 0), (3, 2), (40, 1), (2, 70)] {
        let (data, query) = (pair(levels), transfer(history));
        let sample = data.sample(&query, 0).unwrap();
        let entropy = |groups: &[&Vec<entrograph_core::Column<'_>>], q: f64| {
            let mut counts = HashMap::<Vec<u8>, u32>::new();
            for index in 0..sample.len() {
                let word =
                    groups.iter().copied().flatten().map(|column| column.values[index] as u8);
                *counts.entry(word.collect()).or_default() += 1;
            }
            Distribution::from_counts(&counts.into_values().collect::<Vec<_>>()).renyi(q).unwrap()
        };
        let encoded = EncodedQuery::new(&data, &query, &Encoding::Discrete.into(), 0).unwrap();
        let (x, y, z) = (&sample.x, &sample.y, &sample.z);
        for q in [1.0, 2.0] {
            let expected = entropy(&[x, z], q) + entropy(&[y, z], q) - entropy(&[z], q);
            assert_near(encoded.information(q).unwrap(), expected - entropy(&[x, y, z], q), 1e-11);
        }
        let mean = Discrete.estimate(&sample, Control::NONE).unwrap();
        assert_near(mean, encoded.information(1.0).unwrap(), 1e-11);
    }
}

#[test]
fn parity_is_redundant_only_as_a_whole() {
    let columns =
        [("a", [0.0, 0.0, 1.0, 1.0]), ("b", [0.0, 1.0, 0.0, 1.0]), ("c", [0.0, 1.0, 1.0, 0.0])];
    let data = Data::new(columns.map(|(name, bits)| (name, bits.to_vec()))).unwrap();
    for q in [0.5, 1.0, 2.0] {
        let params = RedundancyParams { q, unit: Unit::Bits, ..Default::default() };
        assert_near(redundancy(&data, &params).unwrap().value, 1.0, 1e-12);
        assert_near(redundancy(&data.select(&[0, 2]).unwrap(), &params).unwrap().value, 0.0, 1e-12);
    }
}

#[test]
fn order_patterns_that_share_a_value_are_refused() {
    let params = RedundancyParams { symbols: Encoding::Ordinal.into(), ..Default::default() };
    let message = redundancy(&pair(99).select(&[0]).unwrap(), &params).unwrap_err().to_string();
    assert!(message.starts_with("delay is 1, but"), "{message}");
}

#[test]
fn each_copy_of_an_ar1_process_adds_the_same_linear_redundancy() {
    let data = Data::new([("x", entrograph_models::ar1(50_000, 0.8, Seed(0)))]).unwrap();
    let params = LinearRedundancyParams { dimension: Some(4), ..Default::default() };
    assert_near(linear_redundancy(&data, &params).unwrap().value, -1.5 * 0.36f64.ln(), 0.04);
    let message = EncodedQuery::new(
        &data,
        &Query::pair(Lagged::new(0, 1), Lagged::new(0, 0)),
        &Encoding::Discrete.into(),
        0,
    );
    assert!(message.unwrap_err().to_string().contains("does not hold symbols"));
}
