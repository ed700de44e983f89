//! Line measures, the threshold search, the density image and correlation sums.
#![allow(missing_docs)]

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use entrograph_core::{Control, Seed};
use entrograph_models::{ar1, lorenz};
use entrograph_recurrence::*;

const NONE: &Control = Control::NONE;

fn by_deviation(norm: Norm) -> RecurrenceParams {
    RecurrenceParams { r: Some(0.2), norm, ..Default::default() }
}

fn line_measures(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("rqa");
    group.sample_size(10);
    for len in [1_000, 10_000, 100_000] {
        let series = ar1(len, 0.9, Seed(0));
        for (name, norm) in [("maximum", Norm::Maximum), ("euclidean", Norm::Euclidean)] {
            let params = by_deviation(norm);
            group.bench_function(BenchmarkId::new(name, len), |b| {
                b.iter(|| rqa(&series, &params, NONE))
            });
        }
    }
    group.finish();
}

fn other_passes(criterion: &mut Criterion) {
    let [x, y] = [0, 1].map(|seed| ar1(10_000, 0.9, Seed(seed)));
    let (by_rate, params) = (RecurrenceParams::default(), by_deviation(Norm::Maximum));
    criterion.bench_function("threshold for a rate", |b| {
        b.iter(|| RecurrencePlot::new(&x, &by_rate, NONE))
    });
    criterion.bench_function("recurrence density", |b| {
        b.iter(|| recurrence_density(&x, &params, DEFAULT_DENSITY_CELLS, NONE))
    });
    criterion.bench_function("recurrence matrix", |b| {
        b.iter(|| recurrence_matrix(&x[..3_000], &params, NONE))
    });
    criterion.bench_function("second-order information", |b| {
        b.iter(|| recurrence_mutual_information(&x, &y, 0, &params, NONE))
    });
}

fn attractor(criterion: &mut Criterion) {
    let [x, _, _] = lorenz(10_000, 0.05, Seed(0));
    let mut group = criterion.benchmark_group("attractor");
    group.sample_size(10);
    group.bench_function("correlation sums", |b| {
        b.iter(|| correlation_sums(&x, &CorrelationParams::default(), NONE))
    });
    group.bench_function("delay", |b| b.iter(|| choose_delay(&x, &DelayParams::default(), NONE)));
    group.bench_function("false neighbours", |b| {
        b.iter(|| choose_dimension(&x, &DimensionParams::default(), NONE))
    });
    group.finish();
}

criterion_group!(benches, line_measures, other_passes, attractor);
criterion_main!(benches);
