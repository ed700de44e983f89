//! NumPy arrays, with one row per time step.

use std::io::{ErrorKind, Read};

use entrograph_core::{Error, Result};
use ndarray_npy::npy::header::Header;

use super::{Reading, read_all};
use crate::message::{refuse, unreadable};
use crate::record::{Column, Record, append_rows};

/// How much is read at a time, unless that holds too few rows.
const BLOCK_BYTES: usize = 1 << 18;

pub(super) fn read(input: impl Read, reading: &mut Reading<'_>) -> Result<Record> {
    // The shape is believed only as far as the size bears it out.
    match reading.source.size() {
        Some(size) => read_sized(&mut { input }, size, reading),
        None => {
            let bytes = read_all(input)?;
            read_sized(&mut &bytes[..], bytes.len() as u64, reading)
        }
    }
}

fn read_sized(mut input: &mut dyn Read, size: u64, reading: &mut Reading<'_>) -> Result<Record> {
    let Header { type_descriptor, shape, layout } =
        Header::from_reader(&mut input).map_err(unreadable)?;
    let (rows, width) = match shape[..] {
        [0, ..] | [_, 0] => refuse!("the array is empty"),
        [rows] | [1, rows] => (rows, 1),
        [rows, width] => (rows, width),
        _ => refuse!(
            "the array has the shape {shape:?}; save one row per time step and one column \
             per variable"
        ),
    };
    let (order, code) = type_descriptor.as_string().and_then(|t| t.split_at_checked(1)).unzip();
    let (is_big_endian, is_by_column) = (order == Some(">"), layout.is_fortran() || width == 1);
    let array = Array { input, size, rows, width, is_big_endian, is_by_column, reading };
    let columns = match code.unwrap_or_default() {
        "f8" => array.columns(f64::from_le_bytes),
        "f4" => array.columns(|bytes| f32::from_le_bytes(bytes).into()),
        "i8" => array.columns(|bytes| i64::from_le_bytes(bytes) as f64),
        "i4" => array.columns(|bytes| i32::from_le_bytes(bytes).into()),
        "i2" => array.columns(|bytes| i16::from_le_bytes(bytes).into()),
        "i1" => array.columns(|bytes| i8::from_le_bytes(bytes).into()),
        "u8" => array.columns(|bytes| u64::from_le_bytes(bytes) as f64),
        "u4" => array.columns(|bytes| u32::from_le_bytes(bytes).into()),
        "u2" => array.columns(|bytes| u16::from_le_bytes(bytes).into()),
        "u1" | "b1" => array.columns(|[byte]| byte.into()),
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

/// The items that follow the header.
struct Array<'a> {
    input: &'a mut dyn Read,
    /// The bytes of the whole file.
    size: u64,
    rows: usize,
    width: usize,
    is_big_endian: bool,
    is_by_column: bool,
    reading: &'a Reading<'a>,
}

impl Array<'_> {
    /// `number` takes an item's bytes, the least significant first.
    fn columns<const N: usize>(
        self,
        number: impl Fn([u8; N]) -> f64 + Sync,
    ) -> Result<Vec<Column>> {
        let Self { input, rows, width, .. } = self;
        let too_short = || {
            let problem = "the file is too short for its shape; save or download it again";
            Error::InvalidData(problem.to_owned())
        };
        if rows.saturating_mul(width).saturating_mul(N) as u64 > self.size {
            return Err(too_short());
        }
        let mut columns: Vec<_> =
            (0..width).map(|_| Column::new("", Vec::with_capacity(rows))).collect();
        let together = if self.is_by_column { 1 } else { width };
        let block_rows = (BLOCK_BYTES / (N * together)).max(256).min(rows);
        let mut buffer = vec![[0; N]; block_rows * together];
        for columns in columns.chunks_mut(together) {
            for first in (0..rows).step_by(block_rows) {
                self.reading.control.check()?;
                let items = &mut buffer[..block_rows.min(rows - first) * together];
                input.read_exact(items.as_flattened_mut()).map_err(|error| match error.kind() {
                    ErrorKind::UnexpectedEof => too_short(),
                    _ => unreadable(error),
                })?;
                if self.is_big_endian {
                    items.iter_mut().for_each(|item| item.reverse());
                }
                match columns {
                    [only] => only.values.extend(items.iter().map(|&item| number(item))),
                    _ => append_rows(columns, items, together, |column, row| number(row[column])),
                }
            }
        }
        Ok(columns)
    }
}
