//! Sample, approximate and fuzzy entropy, over lengths, template lengths and kinds of signal.

#![allow(missing_docs, reason = "criterion's macros define public items")]

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use entrograph_core::{Control, Seed};
use entrograph_models::{ar1, lehmer};
use entrograph_neighbors::RankIntervals;
use entrograph_regularity::{
    FuzzyParams, Membership, MultiscaleMethod, MultiscaleParams, RegularityParams,
    approximate_entropy, fuzzy_entropy, multiscale_entropy, sample_entropy,
};

fn smooth(len: usize) -> Vec<f64> {
    ar1(len, 0.9, Seed(1))
}

fn signals(len: usize) -> [(&'static str, Vec<f64>); 4] {
    let shaped = |shape: fn(f64, f64) -> f64| {
        smooth(len).into_iter().zip(lehmer(len, 1)).map(|(x, chance)| shape(x, chance)).collect()
    };
    [
        ("ar1", smooth(len)),
        ("quantised", shaped(|x, _| x.round())),
        ("spiky", shaped(|x, chance| if chance < 0.01 { 100.0 * x } else { x })),
        ("near-constant", shaped(|x, chance| 1.0 + if chance < 0.001 { x } else { 1e-9 * x })),
    ]
}

fn lengths(c: &mut Criterion) {
    let mut group = c.benchmark_group("regularity");
    group.sample_size(10);
    let (params, fuzzy) = (RegularityParams::default(), FuzzyParams::default());
    for len in [100, 1_000, 5_000, 20_000, 100_000, 1_000_000] {
        let (x, id) = (smooth(len), |name| BenchmarkId::new(name, len));
        group.bench_function(id("intervals"), |b| b.iter(|| RankIntervals::new(&x, 0.5)));
        group.bench_function(id("sample"), |b| {
            b.iter(|| sample_entropy(&x, &params, Control::NONE))
        });
        group.bench_function(id("approximate"), |b| {
            b.iter(|| approximate_entropy(&x, &params, Control::NONE));
        });
        group.bench_function(id("fuzzy"), |b| b.iter(|| fuzzy_entropy(&x, &fuzzy, Control::NONE)));
    }
}

fn shapes(c: &mut Criterion) {
    let mut group = c.benchmark_group("sample entropy of 100000 values, by m");
    group.sample_size(10);
    for (name, x) in signals(100_000) {
        for m in 1..=5 {
            let params = RegularityParams { m, ..Default::default() };
            group.bench_function(BenchmarkId::new(name, m), |b| {
                b.iter(|| sample_entropy(&x, &params, Control::NONE));
            });
        }
    }
}

fn variants(c: &mut Criterion) {
    let x = smooth(5_000);
    let params = FuzzyParams { membership: Membership::Exponential, ..Default::default() };
    c.bench_function("fuzzy entropy, pair by pair", |b| {
        b.iter(|| fuzzy_entropy(&x, &params, Control::NONE));
    });
    let params =
        MultiscaleParams { method: MultiscaleMethod::RefinedComposite, ..Default::default() };
    c.bench_function("refined composite multiscale entropy", |b| {
        b.iter(|| multiscale_entropy(&x, &params, Control::NONE));
    });
}

criterion_group!(benches, lengths, shapes, variants);
criterion_main!(benches);
