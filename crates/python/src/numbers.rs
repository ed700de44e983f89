//! NumPy arrays of any real type and layout, as columns of `f64`.

use entrograph::numerics::simd::vectorized;
use numpy::ndarray::{ArrayView2, ArrayViewMut2, Axis, Ix1, Ix2, ShapeBuilder, Zip};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;

/// A tile of this many rows stays in the cache while its columns are copied one by one.
const TILE_ROWS: usize = 256;
/// The values that are worth handing to another thread.
const TASK_SIZE: usize = 1 << 16;

/// An array, or a copy of it if it starts at an odd address, as one that Dask has sent may.
pub(crate) struct Aligned<'py, T: Element>(pub(crate) PyReadonlyArrayDyn<'py, T>);

impl<'py, T: Element> Aligned<'py, T> {
    fn new(array: &Bound<'py, PyArrayDyn<T>>) -> PyResult<Self> {
        Ok(Self(if array.is_aligned() {
            array.try_readonly()?
        } else {
            array.call_method1("copy", ("F",))?.extract()?
        }))
    }

    fn table(&self) -> PyResult<ArrayView2<'_, T>> {
        let view = self.0.as_array();
        let table = match view.ndim() {
            1 => view.into_dimensionality::<Ix1>().map(|series| series.insert_axis(Axis(1))),
            _ => view.into_dimensionality::<Ix2>(),
        };
        table.map_err(|_| PyValueError::new_err("the data must have one or two dimensions"))
    }
}

impl<'py, T: Element> FromPyObject<'_, 'py> for Aligned<'py, T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Self::new(&*object.cast()?)
    }
}

/// One series, or columns side by side. NumPy converts the rarer number types.
pub(crate) enum Block<'py> {
    Real(Aligned<'py, f64>),
    Whole(Aligned<'py, i64>),
}

impl<'py> FromPyObject<'_, 'py> for Block<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(real) = object.cast() {
            Aligned::new(&real).map(Self::Real)
        } else if let Ok(whole) = object.cast() {
            Aligned::new(&whole).map(Self::Whole)
        } else {
            object.call_method1("astype", ("float64", "F"))?.extract().map(Self::Real)
        }
    }
}

impl Block<'_> {
    pub(crate) fn numbers(&self) -> PyResult<Numbers<'_>> {
        match self {
            Self::Real(array) => array.table().map(Numbers::Real),
            Self::Whole(array) => array.table().map(Numbers::Whole),
        }
    }

    pub(crate) fn is_series(&self) -> bool {
        match self {
            Self::Real(Aligned(array)) => array.ndim() == 1,
            Self::Whole(Aligned(array)) => array.ndim() == 1,
        }
    }
}

/// A view of a block that needs no interpreter, with one row per time step.
pub(crate) enum Numbers<'a> {
    Real(ArrayView2<'a, f64>),
    Whole(ArrayView2<'a, i64>),
}

impl<'a> Numbers<'a> {
    /// The numbers of rows and of columns.
    pub(crate) fn shape(&self) -> (usize, usize) {
        match self {
            Self::Real(view) => view.dim(),
            Self::Whole(view) => view.dim(),
        }
    }

    /// One column after the other, if that is how they are stored.
    pub(crate) fn borrowed(&self) -> Option<&'a [f64]> {
        match self {
            Self::Real(view) => view.reversed_axes().to_slice(),
            Self::Whole(_) => None,
        }
    }

    /// A copy with one column after the other. A large one is shared out if `may_use_threads`.
    pub(crate) fn converted(&self, may_use_threads: bool) -> Vec<f64> {
        match *self {
            Self::Real(view) => convert(view, may_use_threads, |value| value),
            Self::Whole(view) => convert(view, may_use_threads, |value| value as f64),
        }
    }
}

fn convert<T: Copy + Sync>(
    source: ArrayView2<'_, T>,
    may_use_threads: bool,
    to_real: impl Fn(T) -> f64 + Sync,
) -> Vec<f64> {
    let is_shared = may_use_threads && source.len() >= 2 * TASK_SIZE;
    if let Some(values) = source.reversed_axes().to_slice() {
        if is_shared {
            return values.par_iter().with_min_len(TASK_SIZE).map(|&v| to_real(v)).collect();
        }
        let mut real = vec![0.0; values.len()];
        vectorized(|| real.iter_mut().zip(values).for_each(|(to, &from)| *to = to_real(from)));
        return real;
    }
    let mut values = vec![0.0; source.len()];
    let mut target = ArrayViewMut2::from_shape(source.dim().f(), &mut values).expect("one shape");
    let tiles = target
        .axis_chunks_iter_mut(Axis(0), TILE_ROWS)
        .zip(source.axis_chunks_iter(Axis(0), TILE_ROWS));
    let copy = |(mut to, from): (ArrayViewMut2<'_, f64>, ArrayView2<'_, T>)| {
        for (to, from) in to.columns_mut().into_iter().zip(from.columns()) {
            Zip::from(to).and(from).for_each(|to, &from| *to = to_real(from));
        }
    };
    if is_shared {
        let tiles_per_task = TASK_SIZE.div_ceil(TILE_ROWS * source.ncols());
        Vec::from_iter(tiles).into_par_iter().with_min_len(tiles_per_task).for_each(copy);
    } else {
        tiles.for_each(copy);
    }
    values
}
