//! Tables that cross between NumPy and the libraries.

use entrograph::{Data, MaskScope};
use numpy::{
    Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::raise;

/// A table as `Data.packed` gives it: blocks of contiguous columns, the names of all columns,
/// the mask, whether that applies to targets only, and the trial labels.
#[derive(FromPyObject)]
pub(crate) struct Input<'py>(
    Vec<Aligned<'py, f64>>,
    Vec<String>,
    Option<Aligned<'py, bool>>,
    bool,
    Option<Aligned<'py, u32>>,
);

/// An array, or a copy of it if it starts at an odd address, as one that Dask has sent may.
struct Aligned<'py, T: Element>(PyReadonlyArrayDyn<'py, T>);

impl<'py, T: Element> FromPyObject<'_, 'py> for Aligned<'py, T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let array: PyReadonlyArrayDyn<'py, T> = object.extract()?;
        Ok(Self(if array.is_aligned() {
            array
        } else {
            array.call_method1("copy", ("F",))?.extract()?
        }))
    }
}

impl Input<'_> {
    /// The table, which borrows the arrays.
    pub(crate) fn data(&self) -> PyResult<Data<'_>> {
        let Self(blocks, names, mask, masks_targets, trials) = self;
        let mut columns = Vec::with_capacity(names.len());
        for Aligned(block) in blocks {
            let (rows, count) = match *block.shape() {
                [rows] => (rows, 1),
                [rows, count] if block.is_fortran_contiguous() => (rows, count),
                _ => return Err(PyValueError::new_err("the columns must be contiguous")),
            };
            let values = block.as_slice()?;
            columns.extend((0..count).map(|column| &values[column * rows..][..rows]));
        }
        let mut data = Data::new(names.iter().zip(columns)).map_err(raise)?;
        if let Some(Aligned(mask)) = mask {
            let scope = if *masks_targets { MaskScope::Target } else { MaskScope::Vector };
            data = data.with_mask(mask.as_slice()?, scope).map_err(raise)?;
        }
        if let Some(Aligned(trials)) = trials {
            data = data.with_trials(trials.as_slice()?).map_err(raise)?;
        }
        Ok(data)
    }

    /// Whether it is one plain series, and no table of one or more channels.
    pub(crate) fn is_series(&self) -> bool {
        matches!(&self.0[..], [Aligned(block)] if block.ndim() == 1)
    }
}

/// The number of values in a table.
pub(crate) fn size(data: &Data<'_>) -> usize {
    data.len() * data.names().len()
}

/// The values of a table, with one row per time step and contiguous columns.
pub(crate) fn values<'py>(py: Python<'py>, data: &Data<'_>) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let columns: Vec<_> = data.iter().map(|series| series.values()).collect();
    PyArray1::from_vec(py, columns.concat()).reshape([columns.len(), data.len()])?.transpose()
}

/// The index of the column that a user calls `wanted`.
#[pyfunction]
pub(crate) fn find_column(names: Vec<String>, wanted: &str) -> PyResult<usize> {
    entrograph::find_column(&names, wanted).map_err(raise)
}
