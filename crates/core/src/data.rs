use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use ndarray::ArrayView2;

use crate::{Error, MaskScope, Result, Series};

/// Named time series on one even time axis, owned or borrowed. NaN is a gap.
///
/// A mask leaves time steps out; trial labels keep vectors from spanning two recordings.
#[derive(Debug, Clone, PartialEq)]
pub struct Data<'a> {
    names: Vec<String>,
    columns: Vec<Cow<'a, [f64]>>,
    mask: Option<Cow<'a, [bool]>>,
    mask_scope: MaskScope,
    trials: Option<Cow<'a, [u32]>>,
}

impl<'a> Data<'a> {
    /// A table of `(name, values)` pairs.
    ///
    /// # Errors
    /// If there are no columns, their lengths differ or a name is used twice.
    pub fn new<N, V>(columns: impl IntoIterator<Item = (N, V)>) -> Result<Self>
    where
        N: Into<String>,
        V: Into<Cow<'a, [f64]>>,
    {
        let (names, columns): (Vec<String>, Vec<_>) =
            columns.into_iter().map(|(name, values)| (name.into(), values.into())).unzip();
        if columns.is_empty() {
            return Err(Error::InvalidData("the data have no columns; give at least one".into()));
        }
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|name| !seen.insert(*name)) {
            return Err(Error::InvalidData(format!(
                "the column '{name}' appears twice; give each column once, under its own name"
            )));
        }
        let data = Self { names, columns, mask: None, mask_scope: MaskScope::Vector, trials: None };
        for (name, column) in data.names.iter().zip(&data.columns) {
            data.require_length(format_args!("'{name}'"), column.len())?;
        }
        Ok(data)
    }

    /// A table from an array with one row per time step. The columns are named `1`, `2`, ...
    /// and are borrowed where they are contiguous.
    pub fn from_array(array: ArrayView2<'a, f64>) -> Result<Self> {
        Self::new((0..array.ncols()).map(|index| {
            let column = array.index_axis_move(ndarray::Axis(1), index);
            let values = column.to_slice().map_or_else(|| column.to_vec().into(), Cow::Borrowed);
            ((index + 1).to_string(), values)
        }))
    }

    /// Leaves out the steps at which `mask` is true.
    pub fn with_mask(mut self, mask: impl Into<Cow<'a, [bool]>>, scope: MaskScope) -> Result<Self> {
        let mask = mask.into();
        self.require_length("the mask", mask.len())?;
        (self.mask, self.mask_scope) = (Some(mask), scope);
        Ok(self)
    }

    /// Starts a new trial wherever the label changes.
    pub fn with_trials(mut self, labels: impl Into<Cow<'a, [u32]>>) -> Result<Self> {
        let labels = labels.into();
        self.require_length("the trial column", labels.len())?;
        self.trials = Some(labels);
        Ok(self)
    }

    /// Other columns on the same time steps, under the same mask and trials.
    pub fn with_columns<'b, N, V>(
        &'b self,
        columns: impl IntoIterator<Item = (N, V)>,
    ) -> Result<Data<'b>>
    where
        N: Into<String>,
        V: Into<Cow<'b, [f64]>>,
    {
        let data = Data::new(columns)?;
        self.require_length("the new columns", data.len())?;
        let (mask, trials) = (self.mask().map(Cow::from), self.trials().map(Cow::from));
        Ok(Data { mask, mask_scope: self.mask_scope, trials, ..data })
    }

    /// The number of time steps.
    pub fn len(&self) -> usize {
        self.columns[0].len()
    }

    /// Whether there are no time steps.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The names of the columns.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The columns in the order of their names. Ties that are broken in this order make a result
    /// independent of the order of the columns.
    pub fn columns_by_name(&self) -> Vec<usize> {
        let mut columns = Vec::from_iter(0..self.names.len());
        columns.sort_by_key(|&column| &self.names[column]);
        columns
    }

    /// The mask: true where a step is left out.
    pub fn mask(&self) -> Option<&[bool]> {
        self.mask.as_deref()
    }

    /// What the mask applies to.
    pub fn mask_scope(&self) -> MaskScope {
        self.mask_scope
    }

    /// The trial label of each step.
    pub fn trials(&self) -> Option<&[u32]> {
        self.trials.as_deref()
    }

    /// The column at `index`, counted from 0.
    ///
    /// # Panics
    /// If there is no such column.
    pub fn series(&self, index: usize) -> Series<'_> {
        Series {
            name: &self.names[index],
            values: &self.columns[index],
            mask: self.mask(),
            mask_scope: self.mask_scope,
            trials: self.trials(),
            finite: false,
        }
    }

    /// Every column, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Series<'_>> {
        (0..self.names.len()).map(|index| self.series(index))
    }

    /// The index of the column that a user calls `name`; see [`find_column`](crate::find_column).
    pub fn find(&self, name: &str) -> Result<usize> {
        crate::find_column(&self.names, name)
    }

    /// A view of the columns at `indices`.
    pub fn select(&self, indices: &[usize]) -> Result<Data<'_>> {
        self.with_columns(indices.iter().map(|&i| (self.names[i].as_str(), &*self.columns[i])))
    }

    /// A view of the time steps in `range`.
    ///
    /// # Panics
    /// If the range reaches past the end.
    pub fn window(&self, range: Range<usize>) -> Data<'_> {
        Data {
            names: self.names.clone(),
            columns: self.columns.iter().map(|column| column[range.clone()].into()).collect(),
            mask: self.mask().map(|mask| mask[range.clone()].into()),
            mask_scope: self.mask_scope,
            trials: self.trials().map(|labels| labels[range.clone()].into()),
        }
    }

    /// A table that borrows nothing.
    pub fn into_owned(self) -> Data<'static> {
        Data {
            names: self.names,
            columns: self.columns.into_iter().map(|column| column.into_owned().into()).collect(),
            mask: self.mask.map(|mask| mask.into_owned().into()),
            mask_scope: self.mask_scope,
            trials: self.trials.map(|labels| labels.into_owned().into()),
        }
    }

    /// The values of each column, without names, mask and trials.
    pub fn into_columns(self) -> Vec<Cow<'a, [f64]>> {
        self.columns
    }

    fn require_length(&self, what: impl std::fmt::Display, len: usize) -> Result<()> {
        if len == self.len() {
            return Ok(());
        }
        Err(Error::InvalidData(format!(
            "{what} has {len} time steps, but '{}' has {}; give them equal lengths",
            self.names[0],
            self.len()
        )))
    }
}

/// A one-column table under the series' name, mask and trials.
impl<'a> From<Series<'a>> for Data<'a> {
    fn from(series: Series<'a>) -> Self {
        Self {
            names: vec![series.name.to_owned()],
            columns: vec![series.values.into()],
            mask: series.mask.map(Cow::from),
            mask_scope: series.mask_scope,
            trials: series.trials.map(Cow::from),
        }
    }
}
