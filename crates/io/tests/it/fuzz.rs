//! Seeded mutations of valid files: each gives a sound table or an error, and never a panic.
//! Set `FUZZ_ROUNDS` for a longer run.

use std::panic::catch_unwind;

use entrograph_core::Seed;
use entrograph_io::describe;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::binary::{CLASSIC, MODERN, WORKBOOK, npy};
use super::*;

const TEXTS: [&str; 10] = [
    "Title\n\ndate,site,x,m\n2020-01-01,\"a,b\",1.5,0\n2020-01-02,a,NA,1\n2020-01-04,b,-99.99,0\n2020-01-05,b,2,0\nNotes\n",
    "time;x;m\n13/01/98 10:00;1,5;0\n14/01/98 10:00;1.234,5;1\n15/01/98 10:00;3;0\n",
    "1950 1951\n1950 1 2 3 4 5 6 7 8 9 10 11 12\n1951 1 2 3 4 5 6 7 8 9 10 -9.9 -9.9\n-9.9\nnotes\n",
    "year month day hour x\n2000 1 1 0 5\n2000 1 1 6 3\n2000 1 1 12 4\n2000 1 2 0 1\n",
    "# c\n1950.0000 1\n1950.0833 2\n1950.1667 0\n1950.2500 5\n",
    "Age (yr BP)\tx\tm\n0\t1\t0\n0.7\t2\t0\n2.1\t5\t1\n2.6\t3\t1\n",
    "m,t,x\n1,0,5\n1,1,3\n2,0,1\n2,2,9\n",
    "x\n1\n\n2,5\n3\n",
    "date time x\n20200101 23:59:59.5 1\n20200102 00:00:00.0 2\n",
    "time,x\n2020-01-01T00:00+01:00,1\n2020-02-01T00:00Z,2\n2020-03-01T00:00Z,4\n",
];

const TOKENS: [&str; 24] = [
    "\n", "\r", ",", ";", "\t", " ", "\"", "#", "-", ".", ":", "0", "9", "e308", "e-320", "NaN",
    "inf", "9999", "Jan", "\u{2212}", "year", "1e15", "/", "\n\n",
];

fn options() -> Vec<ReadParams> {
    let options = [
        json!({}),
        json!({"no_time": true, "detrend": true}),
        json!({"time": "1", "day_order": "mdy", "decimal": "comma"}),
        json!({"time": "2", "missing": ["0"], "header": "yes"}),
        json!({"resample": "month", "anomalies": true}),
        json!({"resample": "1d", "months": [1]}),
        json!({"resample": "2", "from": "1"}),
        json!({"trial": "m", "anomalies": true, "period": 2}),
        json!({"trial": "1", "resample": "1"}),
        json!({"mask": "m", "from": "1950-02", "to": "2020"}),
    ];
    options.map(params).into()
}

fn rounds(usual: u64) -> u64 {
    std::env::var("FUZZ_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

fn check(files: &[&[u8]], params: &ReadParams) {
    let sources: Vec<_> = files.iter().map(|file| Source::from_bytes("f", file)).collect();
    let outcome = catch_unwind(|| {
        if let Ok(Table { data, time, .. }) = read(&sources, params, Control::NONE) {
            assert_eq!(data.len(), time.len());
            assert!(data.iter().all(|series| !series.values().iter().any(|v| v.is_infinite())));
            for step in [0, time.len() - 1] {
                assert!(time.position(step).is_finite() && !time.label(step).contains("NaN"));
            }
        }
        if let Ok(found) = describe(&sources, params, Control::NONE) {
            assert!(found.columns.iter().all(|column| column.mean.is_none_or(f64::is_finite)));
        }
    });
    let shown = || files.iter().map(|file| file[..file.len().min(300)].escape_ascii().to_string());
    assert!(outcome.is_ok(), "{:?} with {params:?}", shown().collect::<Vec<_>>());
}

#[test]
fn mutated_text() {
    let options = options();
    for round in 0..rounds(5000) {
        let rng = &mut Seed(round).rng();
        let original = TEXTS.choose(rng).unwrap().as_bytes();
        let mut text = original.to_vec();
        for _ in 0..rng.random_range(1..6) {
            let start = rng.random_range(0..=text.len());
            let end = text.len().min(start + [0, 0, 1, 2, 12].choose(rng).unwrap());
            let piece = match rng.random_range(0..4) {
                0 => &[][..],
                1 => &original[rng.random_range(0..original.len())..],
                _ => TOKENS.choose(rng).unwrap().as_bytes(),
            };
            text.splice(start..end, piece.iter().copied());
        }
        let count = if rng.random_bool(0.2) { 2 } else { 1 };
        if rng.random_bool(0.2) {
            // Enough rows for a guessed layout to be confirmed.
            let last = original[..original.len() - 1].rsplit(|&byte| byte == b'\n').next().unwrap();
            text.extend([last, b"\n"].concat().repeat(25));
        }
        check(&[&text, original][..count], options.choose(rng).unwrap());
    }
}

#[test]
fn damaged_binary_files() {
    let array = npy(ndarray::array![[1.0, 2.0], [4.0, 3.0], [0.0, 5.0]]);
    let boxes = params(json!({"boxes": ["A=air:0:180:0:40", "W=wind:0:90:0:90"], "level": 500}));
    let grid = params(json!({"variable": "air", "grid": true}));
    let plain = params(json!({"columns": ["1"]}));
    let cases = [
        (&array[..], &plain),
        (WORKBOOK, &plain),
        (CLASSIC, &boxes),
        (CLASSIC, &grid),
        (MODERN, &boxes),
    ];
    for round in 0..rounds(5000) / 10 {
        let rng = &mut Seed(round).rng();
        let (original, params) = cases.choose(rng).unwrap();
        let mut bytes = original.to_vec();
        for _ in 0..rng.random_range(1..4) {
            bytes[rng.random_range(0..original.len())] = rng.random();
        }
        if rng.random_bool(0.1) {
            bytes.truncate(rng.random_range(0..original.len()));
        }
        check(&[&bytes], params);
    }
}
