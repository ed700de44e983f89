//! One variable of a NetCDF file: its axes, its places and its values.

use std::ops::Range;

use entrograph_core::Result;
use netcdf_reader::{NcAttrValue, NcFile, NcSliceInfo, NcSliceInfoElem, NcType, NcVariable};

use super::{text_attribute, values_of};
use crate::Location;
use crate::formats::Reading;
use crate::marks;
use crate::message::{listed, refuse, rounded, unreadable};

/// How many values are read at a time.
const SLAB_VALUES: usize = 1 << 22;

/// What the NetCDF library leaves in floating-point values that were never written.
const DEFAULT_FILL: f64 = 9.969_209_968_386_869e36;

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
    coordinates: Option<[&'a NcVariable; 2]>,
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

    /// The index of a point on each spatial axis.
    fn indices(&self, point: usize) -> impl Iterator<Item = (usize, usize)> {
        let mut stride = self.points();
        self.space.iter().map(move |(axis, range)| {
            stride /= range.len();
            (*axis, range.start + point / stride % range.len())
        })
    }

    /// The place of each point, if the file gives it.
    pub(super) fn locations(&self) -> Result<Option<Vec<Location>>> {
        let Some([latitude, longitude]) = self.coordinates else { return Ok(None) };
        let at_points = |coordinate: &NcVariable| -> Result<Vec<f64>> {
            let values = values_of(self.file, coordinate)?;
            let value = |point| {
                let offset = coordinate.dimensions().iter().fold(0, |offset, dimension| {
                    let is_this = |(axis, _): &(usize, usize)| {
                        self.variable.dimensions()[*axis].name == dimension.name
                    };
                    offset * dimension.size as usize
                        + self.indices(point).find(is_this).map_or(0, |(_, i)| i)
                });
                values.get(offset).copied().unwrap_or(f64::NAN)
            };
            Ok((0..self.points()).map(value).collect())
        };
        let pairs = at_points(latitude)?.into_iter().zip(at_points(longitude)?);
        Ok(Some(pairs.map(|(latitude, longitude)| Location { latitude, longitude }).collect()))
    }

    /// Whether the points form rows of latitude and columns of longitude.
    pub(super) fn is_rectilinear(&self) -> bool {
        self.coordinates.is_some_and(|pair| pair.iter().all(|c| c.ndim() == 1))
            && self.space.len() == 2
    }

    /// Shrinks the field to the smallest block that holds the given points, and numbers them anew.
    pub(super) fn crop<'p>(&mut self, points: impl Iterator<Item = &'p mut usize>) {
        let points: Vec<_> =
            points.map(|p| (self.indices(*p).map(|(_, i)| i).collect::<Vec<_>>(), p)).collect();
        for (position, (_, range)) in self.space.iter_mut().enumerate() {
            let indices = points.iter().map(|(indices, _)| indices[position]);
            *range = indices.clone().min().unwrap_or(0)..indices.max().unwrap_or(0) + 1;
        }
        for (indices, point) in points {
            let offsets = self.space.iter().zip(indices);
            *point =
                offsets.fold(0, |sum, ((_, range), index)| sum * range.len() + index - range.start);
        }
    }

    /// Calls `visit` with the values at all points, for each time step in turn.
    pub(super) fn for_each_step(
        &self,
        reading: &mut Reading<'_>,
        mut visit: impl FnMut(&[f64]),
    ) -> Result<()> {
        let slice = |range: &Range<usize>| NcSliceInfoElem::Slice {
            start: range.start as u64,
            end: range.end as u64,
            step: 1,
        };
        let mut selection = NcSliceInfo::all(self.variable.ndim());
        self.space.iter().for_each(|(axis, range)| selection.selections[*axis] = slice(range));
        self.fixed.iter().for_each(|&(axis, i)| selection.selections[axis] = slice(&(i..i + 1)));
        let mut order: Vec<_> = (0..self.variable.ndim()).collect();
        order[..=self.time_axis].rotate_right(1);
        let slab_steps = (SLAB_VALUES / self.points()).max(1);
        for first in (0..self.steps()).step_by(slab_steps) {
            reading.control.check()?;
            selection.selections[self.time_axis] =
                slice(&(first..self.steps().min(first + slab_steps)));
            let slab = self.slab(&selection)?.permuted_axes(order.clone());
            let mut values: Vec<_> =
                slab.as_slice().map_or_else(|| slab.iter().copied().collect(), <[f64]>::to_vec);
            remove_marks(&mut values, reading);
            values.chunks_exact(self.points()).for_each(&mut visit);
        }
        Ok(())
    }

    fn slab(&self, selection: &NcSliceInfo) -> Result<ndarray::ArrayD<f64>> {
        let name = self.variable.name();
        let has = |attribute| self.variable.attribute(attribute).is_some();
        let is_packed = has("scale_factor") || has("add_offset");
        let in_real_units = ["valid_range", "valid_min", "valid_max"].iter().any(|&limit| {
            let value = self.variable.attribute(limit).map(|attribute| &attribute.value);
            matches!(value, Some(NcAttrValue::Floats(_) | NcAttrValue::Doubles(_)))
        });
        if !(is_packed && in_real_units)
            || matches!(self.variable.dtype(), NcType::Float | NcType::Double)
        {
            return self
                .file
                .read_variable_slice_unpacked_masked(name, selection)
                .map_err(unreadable);
        }
        // NCEP reanalyses state the valid range of packed integers in unpacked units. Applied to
        // the integers, as CF prescribes, it would reject nearly all of them.
        let numbers =
            |attribute| self.variable.attribute(attribute).and_then(|a| a.value.as_f64_vec());
        let number = |attribute| numbers(attribute).and_then(|values| values.first().copied());
        let fills: Vec<_> =
            ["_FillValue", "missing_value"].into_iter().filter_map(numbers).flatten().collect();
        let (scale, offset) =
            (number("scale_factor").unwrap_or(1.0), number("add_offset").unwrap_or(0.0));
        let packed = self.file.read_variable_slice_as_f64(name, selection).map_err(unreadable)?;
        Ok(packed.mapv_into(
            |value| if fills.contains(&value) { f64::NAN } else { value * scale + offset },
        ))
    }
}

/// Marks must go before values are averaged.
fn remove_marks(values: &mut [f64], reading: &mut Reading<'_>) {
    for mark in marks::given(reading.params).chain([DEFAULT_FILL]) {
        marks::remove(values, mark);
    }
    for mark in if reading.params.keep_marks {
        Vec::new()
    } else {
        marks::undeclared(values, marks::column_extremes(values))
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
