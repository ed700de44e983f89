//! Tables that cross between NumPy and the libraries.

use std::borrow::Cow;

use entrograph::{Data, MaskScope, Result};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::convert::raise;
use crate::numbers::{Aligned, Block, Numbers};

/// A table as `Data.packed` gives it: blocks of columns, the names of all columns if they have
/// any, the mask, whether that applies to targets only, and the trial labels.
#[derive(FromPyObject)]
pub(crate) struct Input<'py>(
    Vec<Block<'py>>,
    Option<Vec<String>>,
    Option<Aligned<'py, bool>>,
    bool,
    Option<Aligned<'py, u32>>,
);

impl Input<'_> {
    pub(crate) fn table(&self) -> PyResult<Table<'_>> {
        let Self(blocks, names, mask, masks_targets, trials) = self;
        Ok(Table {
            blocks: blocks.iter().map(Block::numbers).collect::<PyResult<_>>()?,
            is_series: matches!(&blocks[..], [block] if block.is_series()),
            names: names.as_deref(),
            mask: mask.as_ref().map(|mask| mask.0.as_slice()).transpose()?,
            scope: if *masks_targets { MaskScope::Target } else { MaskScope::Vector },
            trials: trials.as_ref().map(|labels| labels.0.as_slice()).transpose()?,
        })
    }

    /// The data, converted on this thread if they need it.
    pub(crate) fn data(&self) -> PyResult<Data<'_>> {
        let table = self.table()?;
        let columns = table.blocks.iter().flat_map(|block| {
            let (rows, count) = block.shape();
            let values = block.borrowed().ok_or_else(|| block.converted(false));
            (0..count).map(move |column| match &values {
                Ok(values) => Cow::Borrowed(&values[column * rows..][..rows]),
                Err(values) => Cow::Owned(values[column * rows..][..rows].to_vec()),
            })
        });
        table.labelled(columns).map_err(raise)
    }
}

/// A view of an [`Input`] that needs no interpreter.
pub(crate) struct Table<'a> {
    blocks: Vec<Numbers<'a>>,
    /// Whether it is one plain series, and no table of one or more channels.
    pub(crate) is_series: bool,
    names: Option<&'a [String]>,
    mask: Option<&'a [bool]>,
    scope: MaskScope,
    trials: Option<&'a [u32]>,
}

impl<'a> Table<'a> {
    /// The numbers of rows and of columns.
    pub(crate) fn shape(&self) -> (usize, usize) {
        let shapes = self.blocks.iter().map(Numbers::shape);
        shapes.fold((0, 0), |all, block| (all.0.max(block.0), all.1 + block.1))
    }

    /// The values of each block, column after column. Call it only as the work of a `Runner`.
    pub(crate) fn values(&self) -> Vec<Cow<'a, [f64]>> {
        let values = |block: &Numbers<'a>| {
            block.borrowed().map_or_else(|| block.converted(true).into(), Cow::Borrowed)
        };
        self.blocks.iter().map(values).collect()
    }

    /// The data with these [`values`](Self::values).
    pub(crate) fn data<'v>(&'v self, values: &'v [impl AsRef<[f64]>]) -> Result<Data<'v>> {
        self.labelled(self.blocks.iter().zip(values).flat_map(|(block, values)| {
            let (rows, count) = block.shape();
            (0..count).map(move |column| values.as_ref()[column * rows..][..rows].into())
        }))
    }

    fn labelled<'v>(&self, columns: impl Iterator<Item = Cow<'v, [f64]>>) -> Result<Data<'v>>
    where
        'a: 'v,
    {
        let name = |index: usize| match self.names.and_then(|names| names.get(index)) {
            Some(name) => name.clone(),
            None if self.is_series => "x".to_owned(),
            None => (index + 1).to_string(),
        };
        let mut data = Data::new((0..).map(name).zip(columns))?;
        if let Some(mask) = self.mask {
            data = data.with_mask(mask, self.scope)?;
        }
        match self.trials {
            Some(labels) => data.with_trials(labels),
            None => Ok(data),
        }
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
