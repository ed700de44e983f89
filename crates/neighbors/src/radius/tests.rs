use entrograph_core::{Control, Embedding, Seed};
use entrograph_numerics::simd::available_levels;
use rand::RngExt;

use super::count::Search;
use super::templates::Kind;
use super::{Matches, Templates};

fn double_loop(first: &Templates<'_>, second: &Templates<'_>, radius: f64) -> Vec<(u32, u32)> {
    let (m, delay) = (first.embedding().dimension(), first.embedding().delay());
    let near = |i: usize, j: usize, k: usize| {
        (first.values()[i + k * delay] - second.values()[j + k * delay]).abs() <= radius
    };
    let count = |i: usize| {
        second.starts().filter(|&j| (0..m).all(|k| near(i, j, k))).fold((0, 0), |counts, j| {
            let extends = first.kinds()[i] == Kind::Extended && second.kinds()[j] == Kind::Extended;
            (counts.0 + 1, counts.1 + u32::from(extends && near(i, j, m)))
        })
    };
    let mut counts: Vec<_> = first.starts().map(count).collect();
    counts.sort_unstable();
    counts
}

fn assert_exact(values: &[f64], other: Option<&[f64]>, m: usize, delay: usize, radius: f64) {
    let embedding = Embedding::new(m, delay).unwrap();
    let first = Templates::all(values.into(), embedding).unwrap();
    let second = other.map(|other| Templates::all(other.into(), embedding).unwrap());
    let expected = double_loop(&first, second.as_ref().unwrap_or(&first), radius);
    let mut pairs = Matches {
        plain: expected.iter().map(|counts| u64::from(counts.0)).sum(),
        extended: expected.iter().map(|counts| u64::from(counts.1)).sum(),
    };
    if other.is_none() {
        pairs.plain = (pairs.plain - first.len() as u64) / 2;
        pairs.extended = (pairs.extended - first.extended_len() as u64) / 2;
    }
    for (name, level) in available_levels() {
        let case = format!("{name}, N = {}, m = {m}, radius {radius}", values.len());
        let search = Search::new(level, &first, second.as_ref(), radius, Control::NONE).unwrap();
        assert_eq!(search.pairs(&first, other.is_some()).unwrap(), pairs, "{case}");
        let counts = search.per_template().unwrap();
        let mut counts: Vec<_> = counts.iter().map(|c| (c.plain, c.extended)).collect();
        counts.sort_unstable();
        assert!(counts == expected, "{case}");
    }
}

/// Continuous, quantised (with distances on the boundary), spiky and gappy series.
fn signals(len: usize, seed: u64) -> [Vec<f64>; 4] {
    let mut rng = Seed(seed).rng();
    let noise: Vec<f64> = (0..len).map(|_| rng.random()).collect();
    let shaped = |shape: fn(f64) -> f64| noise.iter().map(|&u| shape(u)).collect();
    [
        shaped(|u| u),
        shaped(|u| (u * 7.0).floor() * 0.1),
        shaped(|u| if u < 0.01 { 1.0 + u * 300.0 } else { u * 0.01 }),
        shaped(|u| if u < 0.05 { f64::NAN } else { u }),
    ]
}

#[test]
fn short_series_match_the_double_loop() {
    for len in [0, 1, 2, 3, 4, 7, 33, 100, 513, 514, 515] {
        for values in signals(len, 1) {
            for (m, delay) in [(1, 1), (2, 1), (2, 3), (3, 2), (6, 1)] {
                for radius in [0.0, 0.1, 0.3, 9.0] {
                    assert_exact(&values, None, m, delay, radius);
                }
            }
        }
    }
}

#[test]
fn series_of_many_slabs_match_the_double_loop() {
    for values in signals(3_600, 2) {
        for (m, radius) in [(1, 0.1), (2, 0.02), (2, 0.6), (4, 0.5)] {
            assert_exact(&values, None, m, 1, radius);
        }
    }
}

#[test]
fn two_series_match_the_double_loop() {
    for (len, other_len) in [(0, 9), (9, 0), (40, 300), (2_200, 6_000)] {
        for (values, other) in signals(len, 3).iter().zip(&signals(other_len, 4)) {
            for (m, radius) in [(1, 0.05), (2, 0.3), (3, 0.2)] {
                assert_exact(values, Some(other), m, 2, radius);
            }
        }
    }
}
