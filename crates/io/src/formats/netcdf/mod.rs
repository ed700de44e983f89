//! NetCDF files, classic and version 4.

mod area;
mod field;
mod origin;
mod series;
mod time;
mod values;

use std::io::Read;

use entrograph_core::Result;
use netcdf_reader::{NcFile, NcType, NcVariable};

use self::field::Field;
use super::region::Region;
use super::{Reading, read_all};
use crate::message::{listed, refuse, unreadable};
use crate::record::{Column, Record, check_size};
use crate::time::is_time_name;

pub(super) fn read(input: impl Read, reading: &mut Reading<'_>) -> Result<Record> {
    let file = match reading.source.path().filter(|path| path.is_file()) {
        Some(path) => NcFile::open(path),
        None => NcFile::from_vec(read_all(input)?),
    };
    let file = file.map_err(unreadable)?;
    let variables = file.variables().map_err(unreadable)?;
    let time = time_dimension(variables, reading.params.time.as_deref())?;
    let candidates = measured_variables(variables, &time);
    let regions = reading.params.boxes.iter().map(|text| Region::parse(text));
    let regions = regions.collect::<Result<Vec<_>>>()?;
    let mut record = Record::default();
    for (variable, regions) in choose(&candidates, &regions, &time, reading)? {
        let field = Field::new(&file, variable, &time, reading.params.level)?;
        if field.steps() == 0 || field.points() == 0 {
            refuse!("'{}' holds no values", variable.name());
        }
        check_size(field.steps().max(field.points()) as f64, 10, "cut the file down first")?;
        record.rows = field.steps();
        reading.boxes.extend(regions.iter().map(|region| region.name.clone()));
        record.columns.extend(columns(field, &regions, reading)?);
    }
    // Boxes keep the order in which they were given.
    record
        .columns
        .sort_by_key(|column| regions.iter().position(|region| region.name == column.name));
    let is_coordinate = |v: &&NcVariable| matches!(v.dimensions(), [only] if only.name == time);
    let coordinates =
        variables.iter().filter(is_coordinate).filter(|v| v.name() == time || tells_time(v));
    let coordinate = coordinates.max_by_key(|v| (has_time_units(v), v.name() == time));
    if let Some(coordinate) = coordinate.filter(|_| !reading.params.no_time) {
        let (clock, stamps) = time::decode(&file, coordinate, reading)?;
        if stamps.len() != record.rows {
            refuse!(
                "'{}' has another length than the data; ignore the times with --no-time",
                coordinate.name()
            );
        }
        (record.clock, record.stamps) = (Some(clock), stamps);
    }
    Ok(record)
}

fn columns(
    field: Field<'_>,
    regions: &[&Region],
    reading: &mut Reading<'_>,
) -> Result<Vec<Column>> {
    match (regions.is_empty(), reading.params.grid) {
        (false, false) => series::box_means(field, regions, reading),
        (true, false) if field.points() > 1 => refuse!(
            "'{}' has {} points; take area means with --boxes NAME=WEST:EAST:SOUTH:NORTH, or \
             every point with --grid",
            field.variable.name(),
            field.points()
        ),
        _ => series::points(field, regions, reading),
    }
}

/// The variables to read, each with its boxes.
fn choose<'v, 'r>(
    candidates: &[&'v NcVariable],
    regions: &'r [Region],
    time: &str,
    reading: &mut Reading<'_>,
) -> Result<Vec<(&'v NcVariable, Vec<&'r Region>)>> {
    let names = || listed(candidates.iter().map(|variable| variable.name()));
    let is_series = |v: &&NcVariable| v.dimensions().iter().all(|d| d.name == time || d.size == 1);
    let (series, gridded): (Vec<_>, Vec<_>) = candidates.iter().copied().partition(is_series);
    let named = reading
        .params
        .variable
        .as_ref()
        .map(|name| (name, candidates.iter().find(|v| v.name() == name)));
    let default = match (named, &gridded[..]) {
        (Some((_, Some(&variable))), _) | (None, &[variable]) => Some(variable),
        (Some((name, None)), _) => {
            refuse!("no variable '{name}' varies in time; there are {}", names())
        }
        (None, []) if regions.is_empty() && !series.is_empty() => {
            return Ok(series.into_iter().map(|variable| (variable, Vec::new())).collect());
        }
        (None, _) => None,
    };
    if candidates.is_empty() {
        refuse!("no variable varies along '{time}'; name another dimension with --time");
    }
    if default.is_none() && (regions.is_empty() || regions.iter().any(|r| r.variable.is_none())) {
        refuse!("choose a gridded variable with --variable; the variables are {}", names());
    }
    if regions.is_empty() {
        return Ok(default.map(|variable| (variable, Vec::new())).into_iter().collect());
    }
    let with_regions = |&variable: &&'v NcVariable| {
        let wanted = |region: &&Region| {
            region.variable.as_deref().or(default.map(NcVariable::name)) == Some(variable.name())
        };
        Some((variable, regions.iter().filter(wanted).collect::<Vec<_>>()))
            .filter(|(_, r)| !r.is_empty())
    };
    let chosen: Vec<_> = candidates.iter().filter_map(with_regions).collect();
    if chosen.is_empty() {
        refuse!("no box names a variable of this file; there are {}", names());
    }
    Ok(chosen)
}

fn has_time_units(variable: &NcVariable) -> bool {
    text_attribute(variable, "units").is_some_and(|units| units.contains(" since "))
}

fn tells_time(variable: &NcVariable) -> bool {
    has_time_units(variable) || variable.name().eq_ignore_ascii_case("time")
}

/// The name of the dimension along which time runs.
fn time_dimension(variables: &[NcVariable], chosen: Option<&str>) -> Result<String> {
    let dimensions = || variables.iter().flat_map(|variable| variable.dimensions());
    let of_series = |test: &dyn Fn(&NcVariable) -> bool| {
        let series = variables.iter().filter(|v| v.ndim() == 1 && test(v));
        series.map(|variable| &variable.dimensions()[0]).max_by_key(|dimension| dimension.size)
    };
    let found = match chosen {
        Some(name) => {
            dimensions().find(|d| d.name == name).or_else(|| of_series(&|v| v.name() == name))
        }
        None => of_series(&tells_time)
            .or_else(|| dimensions().find(|d| is_time_name(&d.name) || d.name.starts_with("time")))
            .or_else(|| dimensions().find(|dimension| dimension.is_unlimited)),
    };
    let Some(dimension) = found else {
        let names: std::collections::BTreeSet<_> = dimensions().map(|d| &d.name).collect();
        refuse!("no time dimension was found; name one with --time: {}", listed(names))
    };
    Ok(dimension.name.clone())
}

/// The numeric variables that vary in time, other than times and their bounds.
fn measured_variables<'v>(variables: &'v [NcVariable], time: &str) -> Vec<&'v NcVariable> {
    let attributes =
        variables.iter().flat_map(|v| ["bounds", "climatology"].map(|a| text_attribute(v, a)));
    let bounds: Vec<_> = attributes.flatten().collect();
    let is_measured = |variable: &&NcVariable| {
        let name = variable.name();
        let is_bound = bounds.iter().any(|b| b == name)
            || name.ends_with("_bnds")
            || name.ends_with("_bounds");
        let is_numeric = variable.dtype().is_primitive()
            && !matches!(variable.dtype(), NcType::Char | NcType::String);
        let is_time = name == time || tells_time(variable) || ["date", "datesec"].contains(&name);
        is_numeric && !is_bound && !is_time && variable.dimensions().iter().any(|d| d.name == time)
    };
    variables.iter().filter(is_measured).collect()
}

fn text_attribute(variable: &NcVariable, name: &str) -> Option<String> {
    let text = variable.attribute(name)?.value.as_string()?;
    Some(text.trim_matches(['\0', ' ']).to_owned())
}

/// All values of a coordinate. Its valid range is ignored, as files often state it wrongly.
fn values_of(file: &NcFile, variable: &NcVariable) -> Result<Vec<f64>> {
    let count = variable.num_elements().map_err(unreadable)?;
    check_size(count as f64, 10, "cut the file down first")?;
    Ok(file.read_variable_unpacked(variable.name()).map_err(unreadable)?.iter().copied().collect())
}
