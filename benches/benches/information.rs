//! The kernels that count symbols.

use criterion::{Criterion, criterion_group, criterion_main};
use entrograph_analysis::{NetworkParams, network};
use entrograph_causal::{Draws, EstimatorKind, EstimatorParams};
use entrograph_core::{Control, Data, Lagged, Query, Seed};
use entrograph_information::{PermutationParams, permutation_entropy};
use entrograph_models::{markov_chain, white_noise};

fn table(columns: usize, column: impl Fn(Seed) -> Vec<f64>) -> Data<'static> {
    Data::new((0..columns).map(|n| (n.to_string(), column(Seed(0).nth(n))))).unwrap()
}

fn order_patterns(c: &mut Criterion) {
    let series = white_noise(1_000_000, Seed(0));
    for order in [3, 6, 12] {
        let params = PermutationParams { order, ..Default::default() };
        c.bench_function(&format!("permutation entropy, order {order}"), |b| {
            b.iter(|| permutation_entropy(&series, &params))
        });
    }
}

fn discrete_estimator(c: &mut Criterion) {
    let pair = Query::pair(Lagged::new(0, 1), Lagged::new(1, 0));
    let query = pair.given((1..=3).map(|lag| Lagged::new(1, lag)));
    let [long, short] = [1_000_000, 5000].map(|len| table(2, |s| markov_chain(len, 0.5, 0.5, s)));
    let bind = |data| EstimatorParams::of(EstimatorKind::Discrete).bind(data, 0).unwrap();
    let (long, short) = (bind(&long), bind(&short));
    c.bench_function("discrete transfer entropy", |b| {
        b.iter(|| long.measure(&query, Control::NONE))
    });
    c.bench_function("discrete test, 200 shuffles", |b| {
        b.iter(|| short.test(&query, Draws::deciding(0.05, Some(200)), Control::NONE))
    });
}

fn all_pairs(c: &mut Criterion) {
    let grid = table(500, |seed| white_noise(750, seed));
    for bins in [4, 32] {
        let params = NetworkParams { bins: Some(bins), density: Some(0.01), ..Default::default() };
        c.bench_function(&format!("network, {bins} bins"), |b| {
            b.iter(|| network(&grid, &params, Control::NONE))
        });
    }
}

criterion_group!(benches, order_patterns, discrete_estimator, all_pairs);
criterion_main!(benches);
