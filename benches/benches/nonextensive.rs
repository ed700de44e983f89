//! The Gaussian entropy rate and the q-triplet.

use criterion::{BenchmarkId, Criterion};
use entrograph_core::{Control, Seed};
use entrograph_information::{gaussian_entropy_rate, q_triplet};
use entrograph_models::ar1;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for len in [10_000, 100_000] {
        let series = ar1(len, 0.9, Seed(1));
        criterion.bench_with_input(BenchmarkId::new("entropy rate", len), &series, |bencher, x| {
            bencher.iter(|| gaussian_entropy_rate(x, &Default::default(), Control::NONE).unwrap());
        });
        criterion.bench_with_input(BenchmarkId::new("q-triplet", len), &series, |bencher, x| {
            bencher.iter(|| q_triplet(x, &Default::default(), Control::NONE).unwrap());
        });
    }
    criterion.final_summary();
}
