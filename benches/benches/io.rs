//! Parsing delimited text.

use std::fmt::Write;
use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use entrograph_core::Control;
use entrograph_io::{ReadParams, Source, read};

const ROWS: usize = 200_000;

fn table(header: &str, first_cell: impl Fn(usize) -> String) -> String {
    let mut text = format!("{header}\n");
    for row in 0..ROWS {
        let angle = row as f64;
        writeln!(text, "{},{:.6},{:.6}", first_cell(row), angle.sin(), angle.cos()).unwrap();
    }
    text
}

fn text(criterion: &mut Criterion) {
    let date = |row: usize| {
        format!(
            "2020-01-{:02}T{:02}:{:02}:{:02}",
            1 + row / 86_400,
            row / 3600 % 24,
            row / 60 % 60,
            row % 60
        )
    };
    let mut group = criterion.benchmark_group("read_text");
    for (name, text) in [
        ("numbers", table("a,b,c", |row| (row % 1000).to_string())),
        ("dates", table("time,b,c", date)),
        ("words", table("site,b,c", |row| format!("\"site {}\"", row / 100))),
        // As much as the layout is judged from.
        ("short", table("time,b,c", date).split_inclusive('\n').take(1000).collect()),
    ] {
        group.throughput(Throughput::Bytes(text.len() as u64));
        let sources = [Source::from_bytes(name, text)];
        group.bench_function(name, |bencher| {
            bencher
                .iter(|| read(black_box(&sources), &ReadParams::default(), Control::NONE).unwrap());
        });
    }
    group.finish();
}

criterion_group!(benches, text);
criterion_main!(benches);
