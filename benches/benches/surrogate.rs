//! Each kind of surrogate, at a power of two and at a prime length.

use criterion::{BenchmarkId, Criterion};
use entrograph_core::{Control, Seed};
use entrograph_models::ar1;
use entrograph_surrogate::SurrogateMethod::*;
use entrograph_surrogate::{SurrogateParams, surrogates};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("20 surrogates");
    for len in [4_096, 4_099, 40_960] {
        let series = ar1(len, 0.9, Seed(1));
        for method in [Shuffle, Block, Circular, Fourier, Aaft, Iaaft, Autoregressive, Twin] {
            let params =
                SurrogateParams { method, count: 20, iterations: 50, ..Default::default() };
            group.bench_function(BenchmarkId::new(format!("{method:?}"), len), |bencher| {
                bencher.iter(|| surrogates(&series, &params, Control::NONE).unwrap());
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
