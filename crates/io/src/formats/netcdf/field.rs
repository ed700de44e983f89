//! One variable of a NetCDF file: its axes, its places and its values.

use std::ops::Range;

use entrograph_core::Result;
use netcdf_reader::{NcFile, NcSliceInfo, NcSliceInfoElem, NcVariable};

use super::values::{Encoding, Stored};
use super::{text_attribute, values_of};
use crate::formats::Reading;
use crate::marks;
use crate::message::{listed, refuse, rounded};

/// How many values are decoded at a time.
const SLAB_VALUES: usize = 1 << 22;

/// The most values that are read at once for the sake of chunks that span many time steps.
const BLOCK_VALUES: usize = 1 << 27;

/// Fewer are not worth the threads.
const PARALLEL_VALUES: usize = 1 << 18;

/// Passing over this many values costs less than starting to read anew.
const SKIPPED_VALUES: usize = 512;

/// A variable at one level, seen as time steps by points.
pub(super) struct Field<'a> {
    file: &'a NcFile,
    pub variable: &'a NcVariable,
    time_axis: usize,
    /// The axes that run over points, ascending, and the part of each that is read.
    space: Vec<(usize, Range<usize>)>,
    /// The index on each of the other axes.
    fixed: Vec<(usize, usize)>,
    /// The latitude and the longitude variable.
    pub coordinates: Option<[&'a NcVariable; 2]>,
}

impl<'a> Field<'a> {
    pub(super) fn new(
        file: &'a NcFile,
        variable: &'a NcVariable,
        time: &str,
        level: Option<f64>,
    ) -> Result<Self> {
        let dimensions = variable.dimensions();
        let Some(time_axis) = dimensions.iter().position(|dimension| dimension.name == time) else {
            refuse!("'{}' does not vary along '{time}'; choose another --variable", variable.name())
        };
        let latitude =
            coordinate(file, variable, time, "north", &["lat", "latitude", "nav_lat", "xlat"]);
        let longitude =
            coordinate(file, variable, time, "east", &["lon", "longitude", "nav_lon", "xlong"]);
        let coordinates = latitude.zip(longitude).map(<[_; 2]>::from);
        let mut field =
            Self { file, variable, time_axis, space: Vec::new(), fixed: Vec::new(), coordinates };
        for (axis, dimension) in
            dimensions.iter().enumerate().filter(|&(axis, _)| axis != time_axis)
        {
            let is_spatial = match coordinates {
                Some(pair) => {
                    pair.iter().any(|c| c.dimensions().iter().any(|d| d.name == dimension.name))
                }
                None => level.is_none(),
            };
            match is_spatial {
                true => field.space.push((axis, 0..dimension.size as usize)),
                false => field.fixed.push((axis, field.level_index(axis, level)?)),
            }
        }
        Ok(field)
    }

    fn level_index(&self, axis: usize, level: Option<f64>) -> Result<usize> {
        let dimension = &self.variable.dimensions()[axis];
        if dimension.size == 1 {
            return Ok(0);
        }
        let levels = match self.file.variable(&dimension.name) {
            Ok(coordinate) if coordinate.ndim() == 1 => values_of(self.file, coordinate)?,
            _ => (1..=dimension.size.min(1 << 16)).map(|position| position as f64).collect(),
        };
        let is_wanted =
            |value: &f64| level.is_some_and(|level| (value - level).abs() <= 1e-5 * level.abs());
        match levels.iter().position(is_wanted) {
            Some(index) => Ok(index),
            None => refuse!(
                "'{}' has several values of '{}'; choose one with --level: {}",
                self.variable.name(),
                dimension.name,
                listed(levels.iter().map(|&value| rounded(value, 6)))
            ),
        }
    }

    pub(super) fn steps(&self) -> usize {
        self.variable.dimensions()[self.time_axis].size as usize
    }

    pub(super) fn points(&self) -> usize {
        self.space.iter().fold(1, |points, (_, range)| range.len().saturating_mul(points))
    }

    /// The length of each spatial axis.
    pub(super) fn shape(&self) -> Vec<usize> {
        self.space.iter().map(|(_, range)| range.len()).collect()
    }

    /// The values of a variable that spans some of the spatial axes, such as a coordinate.
    pub(super) fn at_points(&self, variable: &NcVariable) -> Result<AtPoints> {
        let (mut axes, mut stride) = (Vec::new(), 1);
        let mut width = 1;
        for dimension in variable.dimensions().iter().rev() {
            let size = dimension.size as usize;
            match self.position_of(&dimension.name) {
                Some(position) => {
                    axes.push([self.shape()[position + 1..].iter().product(), size, stride])
                }
                None if stride == 1 => width = size,
                None => {}
            }
            stride = size.saturating_mul(stride);
        }
        Ok(AtPoints { values: values_of(self.file, variable)?, axes, width })
    }

    /// [`at_points`](Self::at_points) of the variable with this name, if there is one with spatial
    /// axes and then `further` others.
    pub(super) fn sibling(&self, name: Option<&str>, further: usize) -> Result<Option<AtPoints>> {
        let fits = |variable: &&NcVariable| {
            let is_spatial =
                variable.dimensions().iter().map(|d| self.position_of(&d.name).is_some());
            variable.ndim() > further
                && is_spatial.rev().enumerate().all(|(i, is)| is == (i >= further))
        };
        let Some(variable) = name.and_then(|name| self.file.variable(name).ok()).filter(fits)
        else {
            return Ok(None);
        };
        let mut sibling = self.at_points(variable)?;
        let is_fill = |value: f64| value.abs() >= 1e19;
        sibling
            .values
            .iter_mut()
            .filter(|value| is_fill(**value))
            .for_each(|value| *value = f64::NAN);
        Ok(Some(sibling))
    }

    fn position_of(&self, dimension: &str) -> Option<usize> {
        self.space.iter().position(|(axis, _)| self.variable.dimensions()[*axis].name == dimension)
    }

    /// Shrinks the field to the smallest block that holds the given points, and numbers them anew.
    pub(super) fn crop(&mut self, points: &mut [usize]) {
        let (old, mut strides) = (points.to_vec(), (1, 1));
        points.fill(0);
        for (_, range) in self.space.iter_mut().rev() {
            let indices: Vec<_> = old.iter().map(|point| point / strides.0 % range.len()).collect();
            let (first, last) =
                (indices.iter().min().unwrap_or(&0), indices.iter().max().unwrap_or(&0));
            points
                .iter_mut()
                .zip(&indices)
                .for_each(|(point, index)| *point += (index - first) * strides.1);
            strides = (strides.0 * range.len(), strides.1 * (last + 1 - first));
            *range = range.start + first..range.start + last + 1;
        }
    }

    /// Calls `visit` with the values at all points, for some time steps after another.
    pub(super) fn for_each_slab(
        &self,
        reading: &mut Reading<'_>,
        mut visit: impl FnMut(&[f64]),
    ) -> Result<()> {
        let dimensions = self.variable.dimensions();
        let mut ranges: Vec<_> =
            dimensions.iter().map(|dimension| 0..dimension.size as usize).collect();
        self.space.iter().for_each(|(axis, range)| ranges[*axis] = range.clone());
        self.fixed.iter().for_each(|&(axis, index)| ranges[axis] = index..index + 1);
        let last = ranges.len() - 1;
        let (wanted, size) = (ranges[last].clone(), dimensions[last].size as usize);
        let mut part: Vec<_> = ranges.iter().map(|range| 0..range.len()).collect();
        if last != self.time_axis && size - wanted.len() <= SKIPPED_VALUES.min(8 * wanted.len()) {
            (ranges[last], part[last]) = (0..size, wanted);
        }
        let mut order: Vec<_> = (0..=last).collect();
        order[..=self.time_axis].rotate_right(1);
        let (encoding, mut values) = (Encoding::of(self.variable), Vec::new());
        let is_large = self.variable.num_elements().is_ok_and(|all| all > PARALLEL_VALUES as u64);
        let slab_steps = (SLAB_VALUES / self.points()).max(1);
        for block in pieces(self.steps(), self.block_steps(&ranges, slab_steps)) {
            reading.control.check()?;
            ranges[self.time_axis] = block.clone();
            let stored = Stored::read(self.file, self.variable, &selection(&ranges), is_large)?;
            for slab in pieces(block.len(), slab_steps) {
                reading.control.check()?;
                part[self.time_axis] = slab;
                values.clear();
                stored.append_to(&mut values, &part, &order);
                encoding.decode(&mut values);
                remove_marks(&mut values, reading);
                visit(&values);
            }
        }
        Ok(())
    }

    /// How many steps of the `ranges` to read at once: whole chunks if possible, or each would be
    /// unpacked again for every slab that it reaches into.
    fn block_steps(&self, ranges: &[Range<usize>], slab_steps: usize) -> usize {
        let chunk_steps = || {
            let chunk = self.file.iter_variable_chunks(self.variable.name()).ok()?.next()?.ok()?;
            chunk.shape().get(self.time_axis).map(|&steps| (steps as usize).max(1))
        };
        let Some(chunk_steps) = (slab_steps < self.steps()).then(chunk_steps).flatten() else {
            return slab_steps;
        };
        let others = ranges.iter().enumerate().filter(|&(axis, _)| axis != self.time_axis);
        let per_step: usize = others.map(|(_, range)| range.len()).product();
        slab_steps.next_multiple_of(chunk_steps).min(slab_steps.max(BLOCK_VALUES / per_step))
    }
}

/// The values of a variable, by the number of a point in the whole field.
pub(super) struct AtPoints {
    values: Vec<f64>,
    /// For each spatial axis, its stride among the points, its length and its stride in `values`.
    axes: Vec<[usize; 3]>,
    /// How many values a point has, such as the corners of its cell.
    width: usize,
}

impl AtPoints {
    pub(super) fn at(&self, point: usize) -> &[f64] {
        let offset: usize = self.axes.iter().map(|[from, len, to]| point / from % len * to).sum();
        self.values.get(offset..offset + self.width.max(1)).unwrap_or(&[f64::NAN])
    }

    /// Whether neighbours along the last spatial axis have the same values.
    pub(super) fn is_even_in_rows(&self) -> bool {
        self.axes.iter().all(|&[stride, ..]| stride > 1)
    }

    pub(super) fn all(&self) -> &[f64] {
        &self.values
    }
}

/// `0..len` in pieces of `size`.
fn pieces(len: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len).step_by(size).map(move |first| first..len.min(first + size))
}

fn selection(ranges: &[Range<usize>]) -> NcSliceInfo {
    let slice = |range: &Range<usize>| NcSliceInfoElem::Slice {
        start: range.start as u64,
        end: range.end as u64,
        step: 1,
    };
    NcSliceInfo { selections: ranges.iter().map(slice).collect() }
}

/// Marks must go before values are averaged.
fn remove_marks(values: &mut [f64], reading: &mut Reading<'_>) {
    for mark in marks::given(reading.params) {
        marks::remove(values, mark);
    }
    for mark in if reading.params.keep_marks {
        Vec::new()
    } else {
        marks::undeclared(values, entrograph_numerics::extremes(values))
    } {
        marks::remove(values, mark);
        reading.notice(format!(
            "{} is taken to mean missing; --keep-marks keeps it",
            rounded(mark, 7)
        ));
    }
}

/// The latitude or longitude that goes with a variable, known by its unit or its name.
fn coordinate<'a>(
    file: &'a NcFile,
    of: &NcVariable,
    time: &str,
    direction: &str,
    names: &[&str],
) -> Option<&'a NcVariable> {
    let listed = text_attribute(of, "coordinates").unwrap_or_default();
    let candidates = file.variables().ok()?.iter().filter(|candidate| {
        let units = text_attribute(candidate, "units").unwrap_or_default().to_lowercase();
        let is_shared = |name: &str| name != time && of.dimensions().iter().any(|d| d.name == name);
        ((units.starts_with("degree") && units.ends_with(direction))
            || names.contains(&candidate.name().to_lowercase().as_str()))
            && candidate.dimensions().iter().all(|dimension| is_shared(&dimension.name))
    });
    candidates.max_by_key(|c| {
        (listed.split(' ').any(|name| name == c.name()), c.is_coordinate_variable(), c.ndim())
    })
}
