use ndarray::{Array, array};
use ndarray_npy::WriteNpyExt;
use serde_json::json;

use super::*;

pub(crate) const WORKBOOK: &[u8] = include_bytes!("../fixtures/gauge.xlsx");
pub(crate) const CLASSIC: &[u8] = include_bytes!("../fixtures/monthly.nc");
pub(crate) const MODERN: &[u8] = include_bytes!("../fixtures/daily360.nc");

pub(crate) fn npy(array: impl WriteNpyExt) -> Vec<u8> {
    let mut bytes = Vec::new();
    array.write_npy(&mut bytes).unwrap();
    bytes
}

#[test]
fn arrays_have_a_row_for_each_step() {
    assert_column(&table(npy(array![3i16, 1, 2])), "1", &[3.0, 1.0, 2.0]);
    assert_column(
        &table(npy(array![[3.0f32, 1.0], [1.0, -99.99], [2.0, 4.0]])),
        "2",
        &[1.0, GAP, 4.0],
    );
    assert_column(
        &table(npy(array![[3.0, 1.0, 2.0], [4.0, 6.0, 5.0]].reversed_axes())),
        "2",
        &[4.0, 6.0, 5.0],
    );
    assert_refused(npy(Array::<f64, _>::zeros((2, 2, 2))), json!({}), &["[2, 2, 2]"]);
    assert_refused(npy(array![1.0, f64::INFINITY]), json!({}), &["row 2", "infinite"]);
}

#[test]
fn arrays_are_read_in_either_byte_order_and_across_blocks() {
    let mut big = npy(array![[256i16, 512], [-2, 768], [0, 256]]);
    let order = big.iter().position(|&byte| byte == b'<').unwrap();
    big[order] = b'>';
    assert_column(&table(&big), "2", &[2.0, 3.0, 1.0]);
    assert_refused(&big[..big.len() - 1], json!({}), &["too short"]);
    let value = |row: usize, column: usize| ((row * 7 + column) % 50) as f32;
    let wide = table(npy(Array::from_shape_fn((1000, 150), |(row, column)| value(row, column))));
    assert_column(&wide, "150", &Vec::from_iter((0..1000).map(|row| value(row, 149).into())));
}

#[cfg(feature = "xlsx")]
#[test]
fn workbooks_may_count_from_1904_and_hold_numbers_as_text() {
    let book = include_bytes!("../fixtures/mac.xlsx");
    let table = table_with(book, json!({"columns": ["flow", "typed"]}));
    assert_eq!(labels(&table), ["1850", "1900", "1950"]);
    assert_column(&table, "flow", &[1.234, GAP, 3.456]);
    assert_column(&table, "typed", &[1.5, 2.25, 3.5]);
    assert_refused(book, json!({}), &["line 3", "#DIV/0!"]);
}

#[cfg(feature = "xlsx")]
#[test]
fn workbooks_are_read_like_text() {
    let table = table_with(WORKBOOK, json!({"columns": ["flow"]}));
    assert_column(&table, "flow", &[1.5, GAP, GAP, 2.5, 4.0]);
    assert_eq!(table.time.label(0), "2020-01-01");
    assert!(has_notice(&table, "sheet 'Data'"));
    assert_refused(WORKBOOK, json!({"sheet": "2"}), &["line 6", "'high'"]);
    assert_refused(WORKBOOK, json!({"sheet": "Plots"}), &["'About', 'Data'"]);
}

#[cfg(feature = "netcdf")]
mod netcdf {
    use super::*;

    #[test]
    fn times_follow_their_calendar() {
        let options = json!({"boxes": ["A=air:0:0:0:0"]});
        assert_eq!(
            labels(&table_with(CLASSIC, options.clone())),
            ["1948-01", "1948-02", "1948-03", "1948-04"]
        );
        assert_eq!(
            labels(&table_with(MODERN, options)),
            ["2001-02-28", "2001-02-29", "2001-02-30", "2001-03-01"]
        );
    }

    #[test]
    fn boxes_are_weighted_by_area() {
        let boxes = [
            "tall=air:0:0:0:60N",
            "wrapped=air:90W:0:0:0",
            "holed=air:90:180:-5:5",
            "W=wind:0:360:-90:90",
        ];
        // On an evenly spaced grid, a cell's area is proportional to the cosine of its latitude.
        let cosine = 0.75f64.sqrt();
        let tall = 100.0 + (30.0 * cosine + 60.0 * 0.5) / (1.5 + cosine);
        for file in [CLASSIC, MODERN] {
            let table = table_with(file, json!({"boxes": boxes, "level": 500}));
            assert_eq!(table.data.names(), ["tall", "wrapped", "holed", "W"]);
            assert_column(&table, "tall", &[tall, tall + 1.0, tall + 2.0, tall + 3.0]);
            assert_column(&table, "wrapped", &[101.5, 102.5, 103.5, 104.5]);
            assert_column(&table, "holed", &[101.5, 102.0, 103.5, 104.5]);
            assert_column(&table, "W", &[10.0, 11.0, 12.0, 13.0]);
        }
    }

    #[test]
    fn grid_points_come_with_their_places() {
        let all = table_with(CLASSIC, json!({"variable": "air", "grid": true}));
        assert_column(&all, "0N_180E", &[102.0, GAP, 104.0, 105.0]);
        let places = all.locations.unwrap();
        assert_eq!((places.len(), places[5].latitude, places[5].longitude), (12, 30.0, 90.0));
        let some = table_with(MODERN, json!({"grid": true, "boxes": ["A=air:80:190:20:40"]}));
        assert_eq!(some.data.names(), ["30N_90E", "30N_180E"]);
        assert_column(&some, "30N_180E", &[132.0, 133.0, 134.0, 135.0]);
    }

    #[test]
    fn open_choices_are_asked_for() {
        assert_refused(CLASSIC, json!({}), &["--variable", "'air'", "'wind'"]);
        assert_refused(CLASSIC, json!({"variable": "air"}), &["12 points", "--grid"]);
        assert_refused(
            CLASSIC,
            json!({"variable": "wind", "grid": true}),
            &["--level", "'850', '500'"],
        );
        assert_refused(CLASSIC, json!({"boxes": ["A=air:10:20:0:5"]}), &["no grid point"]);
        assert_refused(CLASSIC, json!({"boxes": ["A=air:0:90:0:5", "B=ice:0:90:0:5"]}), &["B=ice"]);
        assert_refused(
            CLASSIC,
            json!({"boxes": ["A=air:0:5:130:150"]}),
            &["WEST:EAST:SOUTH:NORTH"],
        );
        assert_refused("1\n2\n", json!({"grid": true}), &["NetCDF"]);
    }
}
