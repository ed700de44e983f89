//! The nearest-neighbour kernels, the shuffle test and graph discovery.
#![allow(missing_docs, reason = "criterion_group! makes an undocumented public function")]

use criterion::{Criterion, criterion_group, criterion_main};
use entrograph_causal::{DiscoverParams, Draws, EstimatorKind, EstimatorParams, discover};
use entrograph_core::{Control, Lagged, Query, Seed};
use entrograph_models::{RandomGraph, Scenario, white_noise};
use entrograph_neighbors::nearest::{
    Exclusion, ShuffledCounts, count_closer, kth_distances, nearest_neighbors,
};
use entrograph_numerics::{digamma_table, sort_order};
use entrograph_surrogate::NeighborShuffle;

fn query(conditions: usize) -> Query {
    Query::pair(Lagged::new(0, 0), Lagged::new(1, 0))
        .given((0..conditions).map(|z| Lagged::new(2 + z, 0)))
}

fn ranked_noise(len: usize, count: u64) -> Vec<Vec<f64>> {
    (0..count)
        .map(|seed| sort_order(&white_noise(len, Seed(seed))).into_iter().map(f64::from).collect())
        .collect()
}

fn searches(c: &mut Criterion) {
    let points = ranked_noise(100_000, 4);
    let columns: Vec<&[f64]> = points.iter().map(Vec::as_slice).collect();
    let exclusion = Exclusion::default();
    let radii = || kth_distances(&columns, 4, &exclusion, Control::NONE).unwrap();
    c.bench_function("k-th distances, 100000 x 4", |b| b.iter(radii));
    let radii = radii();
    for dimensions in [1, 3] {
        c.bench_function(&format!("counts, 100000 x {dimensions}"), |b| {
            b.iter(|| count_closer(&columns[..dimensions], &radii, &exclusion, Control::NONE))
        });
    }
    c.bench_function("neighbour lists, 100000 x 3", |b| {
        b.iter(|| nearest_neighbors(&columns[..3], 5, &exclusion, Control::NONE))
    });
}

fn shuffles(c: &mut Criterion) {
    let points = ranked_noise(800, 4);
    let columns: Vec<&[f64]> = points.iter().map(Vec::as_slice).collect();
    let ranks: Vec<u32> = (0..800).collect();
    let shuffle = NeighborShuffle::new(&ranks, &columns[1..], Seed(1), Control::NONE).unwrap();
    c.bench_function("one neighbour shuffle, 800", |b| b.iter(|| shuffle.draw(Seed(2))));
    let batch: Vec<_> = (0..256).map(|index| shuffle.draw(Seed(index))).collect();
    let (y, score): (Vec<f64>, _) =
        (ranks.iter().copied().map(f64::from).collect(), digamma_table(800));
    for k in [10, 80] {
        let counts =
            ShuffledCounts::new(&columns[..1], &y, &columns[1..], k, &Exclusion::default())
                .unwrap();
        c.bench_function(&format!("256 shuffled counts, 800, k = {k}"), |b| {
            b.iter(|| counts.sums(&batch, &score, Control::NONE))
        });
    }
}

fn estimators(c: &mut Criterion) {
    let (short, long) =
        (Scenario::NULLS[0].sample(800, Seed(1)), Scenario::NULLS[0].sample(100_000, Seed(1)));
    for kind in [EstimatorKind::Knn, EstimatorKind::Ksg, EstimatorKind::Gaussian] {
        let test = EstimatorParams::of(kind).bind(&short, 0).unwrap();
        c.bench_function(&format!("{kind} test, 800, 500 shuffles"), |b| {
            b.iter(|| test.test(&query(3), Draws::deciding(0.05, Some(500)), Control::NONE))
        });
        let test = EstimatorParams::of(kind).bind(&long, 0).unwrap();
        for conditions in [0, 2] {
            c.bench_function(&format!("{kind} estimate, 100000, {conditions} conditions"), |b| {
                b.iter(|| test.measure(&query(conditions), Control::NONE))
            });
        }
    }
}

fn graphs(c: &mut Criterion) {
    for (kind, len, variables) in
        [(EstimatorKind::Gaussian, 1000, 20), (EstimatorKind::Knn, 280, 9)]
    {
        let data = RandomGraph::new(len, variables, variables, 5, Seed(1)).data;
        let params = DiscoverParams {
            max_lag: 5,
            estimator: EstimatorParams::of(kind),
            ..Default::default()
        };
        c.bench_function(&format!("{kind} graph, {len} x {variables}"), |b| {
            b.iter(|| discover(&data, &params, Control::NONE))
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = searches, shuffles, estimators, graphs
}
criterion_main!(benches);
