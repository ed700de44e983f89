//! Tests of reading and writing files. `tests/fixtures/make.py` writes the binary fixtures.

mod adjust;
mod binary;
#[cfg(feature = "netcdf")]
mod conventions;
mod fuzz;
mod join;
mod output;
mod resample;
mod text;
mod time;

use entrograph_core::{Control, Result};
use entrograph_io::{ReadParams, Source, Table, read};
use serde_json::Value;

const GAP: f64 = f64::NAN;

fn params(options: Value) -> ReadParams {
    serde_json::from_value(options).unwrap()
}

fn try_read(content: impl AsRef<[u8]>, options: Value) -> Result<Table> {
    read(&[Source::from_bytes("data.txt", content)], &params(options), Control::NONE)
}

#[track_caller]
fn table_with(content: impl AsRef<[u8]>, options: Value) -> Table {
    try_read(content, options).unwrap()
}

#[track_caller]
fn table(content: impl AsRef<[u8]>) -> Table {
    table_with(content, serde_json::json!({}))
}

/// Asserts that reading fails with a message that holds all the `parts`.
#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, options: Value, parts: &[&str]) {
    let message = try_read(content, options).unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

fn is_close(found: &[f64], expected: &[f64]) -> bool {
    let agree = |(a, b): (&f64, &f64)| {
        (a.is_nan() && b.is_nan()) || (a - b).abs() <= 1e-9 * b.abs().max(1.0)
    };
    found.len() == expected.len() && found.iter().zip(expected).all(agree)
}

#[track_caller]
fn assert_column(table: &Table, name: &str, expected: &[f64]) {
    let found = table.data.series(table.data.find(name).unwrap()).values();
    assert!(is_close(found, expected), "{name} is {found:?}, not {expected:?}");
}

fn labels(table: &Table) -> Vec<String> {
    (0..table.time.len()).map(|step| table.time.label(step)).collect()
}

fn has_notice(table: &Table, part: &str) -> bool {
    table.notices.iter().any(|notice| notice.contains(part))
}
