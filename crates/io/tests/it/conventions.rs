//! The CF conventions, on small classic NetCDF files that are written here. The expected dates and
//! values are those of cftime 1.6 and netCDF4 1.7, unless a test says otherwise.

use serde_json::json;

use super::*;

const BYTE: u32 = 1;
const SHORT: u32 = 3;
const INT: u32 = 4;
const FLOAT: u32 = 5;
const DOUBLE: u32 = 6;

#[derive(Clone, Copy)]
enum Attribute<'a> {
    Text(&'a str),
    Numbers(u32, &'a [f64]),
}
use Attribute::{Numbers, Text};

type Attributes<'a> = &'a [(&'a str, Attribute<'a>)];

/// Its name, the positions of its dimensions, its type, its attributes and its values.
type Variable<'a> = (&'a str, &'a [u32], u32, Attributes<'a>, &'a [f64]);

fn word(number: usize) -> Vec<u8> {
    (number as u32).to_be_bytes().into()
}

fn padded(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

fn text(text: &str) -> Vec<u8> {
    [word(text.len()), padded(text.into())].concat()
}

fn numbers(kind: u32, values: &[f64]) -> Vec<u8> {
    let bytes = |&value: &f64| match kind {
        BYTE => (value as i8).to_be_bytes().to_vec(),
        SHORT => (value as i16).to_be_bytes().to_vec(),
        INT => (value as i32).to_be_bytes().to_vec(),
        FLOAT => (value as f32).to_be_bytes().to_vec(),
        _ => value.to_be_bytes().to_vec(),
    };
    padded(values.iter().flat_map(bytes).collect())
}

fn list(tag: usize, items: Vec<Vec<u8>>) -> Vec<u8> {
    [word(if items.is_empty() { 0 } else { tag }), word(items.len()), items.concat()].concat()
}

fn classic(dimensions: &[(&str, usize)], variables: &[Variable<'_>]) -> Vec<u8> {
    const DATA_START: usize = 2048;
    let attribute = |&(name, value): &(&str, Attribute<'_>)| match value {
        Text(value) => [text(name), word(2), text(value)].concat(),
        Numbers(kind, all) => {
            [text(name), word(kind as usize), word(all.len()), numbers(kind, all)].concat()
        }
    };
    let (mut entries, mut data) = (Vec::new(), Vec::new());
    for &(name, axes, kind, attributes, values) in variables {
        let axes = [word(axes.len()), axes.iter().flat_map(|axis| axis.to_be_bytes()).collect()];
        let (attributes, values) =
            (list(12, attributes.iter().map(attribute).collect()), numbers(kind, values));
        let place = [kind as usize, values.len(), DATA_START + data.len()].map(word);
        entries.push([text(name), axes.concat(), attributes, place.concat()].concat());
        data.extend(values);
    }
    let dimensions = dimensions.iter().map(|&(name, len)| [text(name), word(len)].concat());
    let lists = [list(10, dimensions.collect()), list(12, Vec::new()), list(11, entries)];
    let mut file = [b"CDF\x01\0\0\0\0".to_vec(), lists.concat()].concat();
    file.resize(DATA_START, 0);
    [file, data].concat()
}

#[test]
fn numbers_get_their_sign_then_are_masked_then_unpacked() {
    let (half, unsigned) = (("scale_factor", Numbers(FLOAT, &[0.5])), ("_Unsigned", Text("true")));
    let real_range = ("valid_range", Numbers(FLOAT, &[2.0, 40_000.0]));
    let cases: [(u32, Attributes<'_>, [f64; 3], [f64; 3]); 9] = [
        (SHORT, &[half], [2.0, -32767.0, 4.0], [1.0, GAP, 2.0]),
        (INT, &[], [2.0, -2147483647.0, 4.0], [2.0, GAP, 4.0]),
        (FLOAT, &[half], [2.0, 9.96921e36, 4.0], [1.0, GAP, 2.0]),
        (BYTE, &[], [2.0, -127.0, 4.0], [2.0, -127.0, 4.0]),
        (
            SHORT,
            &[("_FillValue", Numbers(SHORT, &[4.0]))],
            [2.0, -32767.0, 4.0],
            [2.0, -32767.0, GAP],
        ),
        (
            SHORT,
            &[("missing_value", Numbers(SHORT, &[2.0, 4.0]))],
            [2.0, 3.0, 4.0],
            [GAP, 3.0, GAP],
        ),
        (
            SHORT,
            &[half, ("valid_range", Numbers(SHORT, &[3.0, 9.0]))],
            [2.0, 4.0, 10.0],
            [GAP, 2.0, GAP],
        ),
        (
            BYTE,
            &[unsigned, ("_FillValue", Numbers(BYTE, &[-1.0]))],
            [1.0, -2.0, -1.0],
            [1.0, 254.0, GAP],
        ),
        // netCDF4 knows no valid range in unpacked units.
        (SHORT, &[unsigned, half, real_range], [0.0, -2.0, 8.0], [GAP, 32767.0, 4.0]),
    ];
    for (kind, attributes, stored, expected) in cases {
        let file = classic(&[("time", 3)], &[("x", &[0], kind, attributes, &stored)]);
        assert_column(&table_with(file, json!({"keep_marks": true})), "x", &expected);
    }
}

fn timed(units: &str, calendar: &str, times: &[f64], bounds: &[f64]) -> Vec<u8> {
    let attributes =
        [("units", Text(units)), ("calendar", Text(calendar)), ("bounds", Text("edges"))];
    let variables: [Variable<'_>; 3] = [
        ("time", &[0], DOUBLE, &attributes, times),
        ("x", &[0], DOUBLE, &[], times),
        ("edges", &[0, 1], DOUBLE, &[], bounds),
    ];
    classic(
        &[("time", times.len()), ("side", 2)],
        &variables[..if bounds.is_empty() { 2 } else { 3 }],
    )
}

#[test]
fn time_units_are_read_with_their_zones() {
    for (units, step, second) in [
        ("hours since 1970-01-01 00:00:00 UTC", 1.0, "1970-01-01T01:00:00"),
        ("hrs since 1970-01-01T00:00:00Z", 1.0, "1970-01-01T01:00:00"),
        ("hours since 1970-01-01T00:00:00+02:00", 1.0, "1969-12-31T23:00:00"),
        ("hours since 1970-1-1 0:0 -0530", 1.0, "1970-01-01T06:30:00"),
        ("seconds since 1992-10-8 15:15:42.5 -6:00", 1.0, "1992-10-08T21:15:43.500"),
        ("microseconds since 2000-01-01", 250.0, "2000-01-01T00:00:00.000250"),
        ("Days Since 2000-02", 1.0, "2000-02-02"),
    ] {
        assert_eq!(labels(&table(timed(units, "", &[0.0, step], &[])))[1], second, "{units}");
    }
    assert_refused(timed("moons since 2000-1-1", "", &[0.0], &[]), json!({}), &["'moons'"]);
    assert_refused(timed("days since then", "", &[0.0], &[]), json!({}), &["'then'"]);
    assert_refused(timed("days since 2000-1-1", "", &[0.0, 1e9], &[]), json!({}), &["no dates"]);
}

#[test]
fn steps_stay_even_in_every_calendar() {
    for (origin, calendar, last) in [
        ("1900-02-27", "standard", "1900-03-02"),
        ("1900-02-27", "julian", "1900-03-01"),
        ("1500-02-27", "standard", "1500-03-01"),
        ("1500-02-27", "proleptic_gregorian", "1500-03-02"),
        ("1582-10-02", "standard", "1582-10-15"),
        ("2000-02-27", "noleap", "2000-03-02"),
        ("2001-02-27", "all_leap", "2001-03-01"),
        ("9999-12-29", "360_day", "10000-01-02"),
    ] {
        let table =
            table(timed(&format!("days since {origin}"), calendar, &[0.0, 1.0, 2.0, 3.0], &[]));
        assert_eq!((table.time.len(), table.time.label(3).as_str()), (4, last), "{calendar}");
    }
    let months = timed("days since 1000-01-01", "julian", &[0.0, 31.0, 60.0], &[]);
    assert_eq!(labels(&table(months)), ["1000-01", "1000-02", "1000-03"]);
    assert_refused(timed("days since 2000-1-1", "martian", &[0.0], &[]), json!({}), &["'martian'"]);
}

#[test]
fn a_monthly_mean_belongs_to_the_month_within_its_bounds() {
    let file = timed("days since 2000-01-01", "noleap", &[31.0, 59.0], &[0.0, 31.0, 31.0, 59.0]);
    assert_eq!(labels(&table(file)), ["2000-01", "2000-02"]);
}

const NORTH: (&str, Attribute<'_>) = ("units", Text("degrees_north"));
const EAST: (&str, Attribute<'_>) = ("units", Text("degrees_east"));

fn global_mean(file: Vec<u8>) -> f64 {
    table_with(file, json!({"boxes": ["A=0:360:-90:90"]})).data.series(0).values()[0]
}

/// A grid whose pole lies on the equator. Its cells have the areas that they had before the turn.
#[test]
fn a_rotated_grid_is_weighted_by_true_area() {
    let turned = |up: f64, across: f64| {
        let ((x, cosine), (y, z)) = (up.to_radians().sin_cos(), across.to_radians().sin_cos());
        [(z * cosine).asin().to_degrees(), (y * cosine).atan2(x).to_degrees()]
    };
    let own: Vec<_> = (0..900)
        .map(|point| (2.0 * f64::from(point / 30) + 1.0, 2.0 * f64::from(point % 30) - 29.0))
        .collect();
    let values: Vec<_> = own.iter().map(|(up, _)| *up).collect();
    let areas: Vec<_> = values.iter().map(|up| up.to_radians().cos()).collect();
    let expected =
        values.iter().zip(&areas).map(|(v, a)| v * a).sum::<f64>() / areas.iter().sum::<f64>();
    let around = |offsets: &[(f64, f64)], axis: usize| -> Vec<f64> {
        own.iter()
            .flat_map(|(up, across)| {
                offsets.iter().map(move |(a, b)| turned(up + a, across + b)[axis])
            })
            .collect()
    };
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
    let variables: [Variable<'_>; 6] = [
        ("x", &[0, 1, 2], DOUBLE, &[("cell_measures", Text("area: size"))], &values),
        ("lat", &[1, 2], DOUBLE, &[NORTH, ("bounds", Text("ys"))], &around(&[(0.0, 0.0)], 0)),
        ("lon", &[1, 2], DOUBLE, &[EAST, ("bounds", Text("xs"))], &around(&[(0.0, 0.0)], 1)),
        ("ys", &[1, 2, 3], DOUBLE, &[], &around(&corners, 0)),
        ("xs", &[1, 2, 3], DOUBLE, &[], &around(&corners, 1)),
        ("size", &[1, 2], DOUBLE, &[], &areas),
    ];
    // From neighbours, from corners, and as stated.
    for (count, tolerance) in [(3, 1e-2), (5, 1e-2), (6, 1e-12)] {
        let mean = global_mean(classic(
            &[("time", 1), ("j", 30), ("i", 30), ("corner", 4)],
            &variables[..count],
        ));
        assert!((mean - expected).abs() < tolerance, "{mean} for {expected} from {count}");
    }
}

#[test]
fn bounds_and_neighbours_reach_across_the_seam() {
    let variables: [Variable<'_>; 5] = [
        ("x", &[0, 1, 2], DOUBLE, &[], &[1.0, 2.0, 6.0, 1.0, 2.0, 6.0]),
        ("lat", &[1], DOUBLE, &[NORTH, ("bounds", Text("ys"))], &[10.0, -10.0]),
        ("lon", &[2], DOUBLE, &[EAST, ("bounds", Text("xs"))], &[350.0, 0.0, 10.0]),
        ("ys", &[1, 3], DOUBLE, &[], &[20.0, 0.0, 0.0, -20.0]),
        ("xs", &[2, 3], DOUBLE, &[], &[345.0, 355.0, 355.0, 5.0, 5.0, 25.0]),
    ];
    let file =
        |count| classic(&[("time", 1), ("lat", 2), ("lon", 3), ("side", 2)], &variables[..count]);
    assert!(is_close(&[global_mean(file(5))], &[3.75]));
    assert!(is_close(&[global_mean(file(3))], &[3.0]));
}

#[test]
fn scattered_points_count_equally() {
    let variables: [Variable<'_>; 3] = [
        ("x", &[0, 1], DOUBLE, &[], &[1.0, 2.0, 6.0]),
        ("lat", &[1], DOUBLE, &[NORTH], &[0.0, 40.0, 80.0]),
        ("lon", &[1], DOUBLE, &[EAST], &[5.0, 70.0, 20.0]),
    ];
    assert_eq!(global_mean(classic(&[("time", 1), ("cell", 3)], &variables)), 3.0);
}

#[test]
fn a_box_with_swapped_longitudes_is_asked_about() {
    let file = include_bytes!("../fixtures/monthly.nc");
    let options =
        |edges| serde_json::json!({"level": 500, "boxes": [format!("N=air:{edges}:5S:5N")]});
    assert_refused(file, options("120W:170W"), &["310 degrees", "-120:190"]);
    assert_refused(file, options("300:250"), &["-60:250"]);
    for edges in ["-120:190", "-60:250", "0:360"] {
        assert!(try_read(file, options(edges)).is_ok());
    }
}
