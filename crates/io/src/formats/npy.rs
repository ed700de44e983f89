//! NumPy arrays, with one row per time step.

use std::io::Read;

use entrograph_core::Result;
use ndarray::{ArrayD, Axis};
use ndarray_npy::npy::header::Header;
use ndarray_npy::{ReadNpyExt, ReadableElement};

use super::{Reading, read_all};
use crate::message::{refuse, unreadable};
use crate::record::{Column, Record};

pub(super) fn read(input: impl Read, reading: &mut Reading<'_>) -> Result<Record> {
    let bytes = read_all(input)?;
    let Header { type_descriptor, shape, .. } =
        Header::from_reader(&mut &bytes[..]).map_err(unreadable)?;
    let (rows, width) = match shape[..] {
        [0, ..] | [_, 0] => refuse!("the array is empty"),
        [rows] | [1, rows] => (rows, 1),
        [rows, width] => (rows, width),
        _ => refuse!(
            "the array has the shape {shape:?}; save one row per time step and one column \
             per variable"
        ),
    };
    if rows.saturating_mul(width) > bytes.len() {
        refuse!("the file is too short for its shape {shape:?}; save or download it again");
    }
    let code = type_descriptor.as_string().and_then(|code| code.get(1..));
    let columns = match code.unwrap_or_default() {
        "f8" => columns(bytes, width, |value: f64| value),
        "f4" => columns::<f32>(bytes, width, f64::from),
        "i8" => columns(bytes, width, |value: i64| value as f64),
        "i4" => columns::<i32>(bytes, width, f64::from),
        "i2" => columns::<i16>(bytes, width, f64::from),
        "i1" => columns::<i8>(bytes, width, f64::from),
        "u8" => columns(bytes, width, |value: u64| value as f64),
        "u4" => columns::<u32>(bytes, width, f64::from),
        "u2" => columns::<u16>(bytes, width, f64::from),
        "u1" => columns::<u8>(bytes, width, f64::from),
        "b1" => columns::<bool>(bytes, width, f64::from),
        _ => refuse!("the array's type is {type_descriptor}; save it with .astype(float)"),
    }?;
    if width > rows {
        reading.notice(format!(
            "read as {rows} time steps of {width} variables; if it is the other way round, save \
             the transpose"
        ));
    }
    Ok(Record { columns, rows, ..Record::default() })
}

fn columns<T: ReadableElement + Copy>(
    bytes: Vec<u8>,
    width: usize,
    to_number: impl Fn(T) -> f64,
) -> Result<Vec<Column>> {
    let array = ArrayD::<T>::read_npy(&bytes[..]).map_err(unreadable)?;
    drop(bytes);
    let views = if width == 1 { vec![array.view()] } else { array.axis_iter(Axis(1)).collect() };
    Ok(views
        .iter()
        .map(|view| Column::new("", view.iter().map(|&v| to_number(v)).collect()))
        .collect())
}
