//! From the numbers that a variable stores to its values: signs, missing values and packing.

use std::ops::Range;

use entrograph_core::Result;
use ndarray::ArrayD;
use netcdf_reader::masked::MaskParams;
use netcdf_reader::unpack::{SignParams, UnpackParams};
use netcdf_reader::{NcAttrValue, NcFile, NcReadable, NcSliceInfo, NcType, NcVariable};

use crate::message::unreadable;

/// What the NetCDF library leaves in floating-point values that were never written.
const FLOAT_FILL: f64 = 9.969_209_968_386_869e36;

/// The attributes of a variable that say what its numbers mean.
pub(super) struct Encoding {
    sign: Option<SignParams>,
    /// The stored numbers that mean missing.
    marks: Vec<f64>,
    valid: [f64; 2],
    /// Whether the valid range may be one of values rather than of stored numbers.
    is_range_open: bool,
    scale: f64,
    offset: f64,
}

impl Encoding {
    pub(super) fn of(variable: &NcVariable) -> Self {
        let (sign, mask) =
            (SignParams::from_variable(variable), MaskParams::from_variable(variable));
        let packing = UnpackParams::from_variable(variable);
        let mask = mask.as_ref();
        // With the other sign, the default lies in the middle of the numbers.
        let default = default_fill(variable.dtype()).filter(|_| sign.is_none());
        let fill = mask.and_then(|mask| mask.fill_value).or(default);
        let missing = mask.into_iter().flat_map(|mask| mask.missing_values.iter().copied());
        // NCEP reanalyses state the valid range of packed integers in unpacked units. Applied to
        // the integers, as CF prescribes, it would reject nearly all of them.
        let has_real_limit = ["valid_range", "valid_min", "valid_max"].iter().any(|&limit| {
            let value = variable.attribute(limit).map(|attribute| &attribute.value);
            matches!(value, Some(NcAttrValue::Floats(_) | NcAttrValue::Doubles(_)))
        });
        let is_integer = !matches!(variable.dtype(), NcType::Float | NcType::Double);
        Self {
            sign,
            marks: fill.into_iter().chain(missing).filter(|mark| !mark.is_nan()).collect(),
            valid: [
                mask.and_then(|mask| mask.valid_min).unwrap_or(f64::NEG_INFINITY),
                mask.and_then(|mask| mask.valid_max).unwrap_or(f64::INFINITY),
            ],
            is_range_open: packing.is_some() && has_real_limit && is_integer,
            scale: packing.map_or(1.0, |packing| packing.scale_factor),
            offset: packing.map_or(0.0, |packing| packing.add_offset),
        }
    }

    /// Turns stored numbers into values, and missing ones into NaN.
    pub(super) fn decode(&self, numbers: &mut [f64]) {
        if let Some(sign) = self.sign {
            numbers.iter_mut().for_each(|number| *number = sign.reinterpret(*number));
        }
        for &mark in &self.marks {
            numbers.iter_mut().for_each(|n| *n = if *n == mark { f64::NAN } else { *n });
        }
        let Self { valid: [low, high], is_range_open, scale, offset, .. } = *self;
        if (low, high, scale, offset) == (f64::NEG_INFINITY, f64::INFINITY, 1.0, 0.0) {
            return;
        }
        let is_valid = |number: f64| (low <= number) & (number <= high);
        // Packing rounds a value by up to a step, and so perhaps past an unpacked limit.
        let is_near = |value: f64| is_valid(value - scale) | is_valid(value + scale);
        for number in numbers {
            let value = *number * scale + offset;
            let is_kept = is_valid(*number) | (is_range_open & is_near(value));
            *number = if is_kept { value } else { f64::NAN };
        }
    }
}

/// What stands where nothing was written, if the variable names no fill value. Bytes have none.
fn default_fill(dtype: &NcType) -> Option<f64> {
    Some(match dtype {
        NcType::Short => f64::from(i16::MIN + 1),
        NcType::UShort => f64::from(u16::MAX),
        NcType::Int => f64::from(i32::MIN + 1),
        NcType::UInt => f64::from(u32::MAX),
        NcType::Int64 => (i64::MIN + 2) as f64,
        NcType::UInt64 => (u64::MAX - 1) as f64,
        NcType::Float | NcType::Double => FLOAT_FILL,
        _ => return None,
    })
}

/// Stored numbers, in their own type if it is one of those that large files use.
pub(super) enum Stored {
    Short(ArrayD<i16>),
    Float(ArrayD<f32>),
    Double(ArrayD<f64>),
}

impl Stored {
    pub(super) fn read(
        file: &NcFile,
        variable: &NcVariable,
        part: &NcSliceInfo,
        is_large: bool,
    ) -> Result<Self> {
        fn typed<T: NcReadable>(
            (file, name, part, is_large): (&NcFile, &str, &NcSliceInfo, bool),
        ) -> netcdf_reader::Result<ArrayD<T>> {
            match is_large {
                true => file.read_variable_slice_parallel(name, part),
                false => file.read_variable_slice(name, part),
            }
        }
        let request = (file, variable.name(), part, is_large);
        let stored = match variable.dtype() {
            NcType::Short => typed(request).map(Self::Short),
            NcType::Float => typed(request).map(Self::Float),
            NcType::Double => typed(request).map(Self::Double),
            _ => file.read_variable_slice_as_f64(variable.name(), part).map(Self::Double),
        };
        stored.map_err(unreadable)
    }

    /// Appends the `part` of the numbers, with their axes in the given `order`.
    pub(super) fn append_to(&self, numbers: &mut Vec<f64>, part: &[Range<usize>], order: &[usize]) {
        match self {
            Self::Short(array) => append(array, numbers, part, order),
            Self::Float(array) => append(array, numbers, part, order),
            Self::Double(array) => append(array, numbers, part, order),
        }
    }
}

fn append<T: Copy + Into<f64>>(
    array: &ArrayD<T>,
    numbers: &mut Vec<f64>,
    part: &[Range<usize>],
    order: &[usize],
) {
    let view = array.slice_each_axis(|axis| part[axis.axis.index()].clone().into());
    let view = view.permuted_axes(order);
    numbers.reserve(view.len());
    let mut extend = |run: &[T]| numbers.extend(run.iter().map(|&number| number.into()));
    if let Some(all) = view.as_slice() {
        return extend(all);
    }
    for row in view.rows() {
        match row.as_slice() {
            Some(run) => extend(run),
            None => row.iter().for_each(|&number| extend(&[number])),
        }
    }
}
