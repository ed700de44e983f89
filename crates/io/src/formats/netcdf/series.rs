//! Series from a field: one for each point, or the mean of each box.

use entrograph_core::Result;

use super::area::areas;
use super::field::{AtPoints, Field};
use crate::Location;
use crate::formats::Reading;
use crate::formats::region::Region;
use crate::message::{counted, refuse, rounded};
use crate::record::{Column, append_rows, check_size};

/// A series for each point, or for those within `regions` if there are any.
pub(super) fn points(
    mut field: Field<'_>,
    regions: &[&Region],
    reading: &mut Reading<'_>,
) -> Result<Vec<Column>> {
    let places = Places::of(&field)?;
    let mut points: Vec<_> = (0..field.points()).collect();
    if !regions.is_empty() {
        points.clear();
        for region in regions {
            points.extend(points_in(region, &field, places.as_ref())?);
        }
        points.sort_unstable();
        points.dedup();
    }
    check_size(field.steps() as f64, points.len(), "keep fewer grid points with a box")?;
    let name = field.variable.name();
    let column = |&point: &usize| {
        let location = places.as_ref().map(|places| places.at(point));
        let location = location.filter(|at| (at.latitude + at.longitude).is_finite());
        let name = match location {
            _ if field.points() == 1 => name.to_owned(),
            Some(location) => place_name(location),
            None => format!("{name}.{}", point + 1),
        };
        Column { location, ..Column::new(name, Vec::with_capacity(field.steps())) }
    };
    let mut columns: Vec<_> = points.iter().map(column).collect();
    field.crop(&mut points);
    field.for_each_slab(reading, |values| {
        append_rows(&mut columns, values, field.points(), |column, row| row[points[column]]);
    })?;
    if columns.len() > 1 {
        let empty = columns.extract_if(.., |column| column.is_empty()).count();
        if empty > 0 {
            reading.notice(format!("left out {} without values", counted(empty, "grid point")));
        }
    }
    Ok(columns)
}

/// The mean of each region, weighted by area, over the points that have a value at each step.
pub(super) fn box_means(
    mut field: Field<'_>,
    regions: &[&Region],
    reading: &mut Reading<'_>,
) -> Result<Vec<Column>> {
    let places = Places::of(&field)?;
    // The points of all boxes, one box after another.
    let (mut points, mut ends) = (Vec::new(), vec![0]);
    for region in regions {
        points.extend(points_in(region, &field, places.as_ref())?);
        ends.push(points.len());
    }
    let weights = match field.coordinates {
        Some(coordinates) => areas(&field, coordinates, &points, reading)?,
        None => Vec::new(),
    };
    let column = |region: &&Region| Column {
        location: Some(region.centre()),
        ..Column::new(&region.name, Vec::new())
    };
    let mut columns: Vec<_> = regions.iter().map(column).collect();
    field.crop(&mut points);
    field.for_each_slab(reading, |values| {
        append_rows(&mut columns, values, field.points(), |column, row| {
            let members = ends[column]..ends[column + 1];
            mean(row, &points[members.clone()], &weights[members])
        });
    })?;
    if let Some(column) = columns.iter().find(|column| column.is_empty()) {
        refuse!("every value in the box '{}' is missing; check its edges", column.name);
    }
    Ok(columns)
}

/// The weighted mean over the points that have a value.
fn mean(values: &[f64], points: &[usize], weights: &[f64]) -> f64 {
    let present =
        points.iter().map(|&point| values[point]).zip(weights).filter(|(v, _)| !v.is_nan());
    let (sum, area) = present.fold((0.0, 0.0), |(sum, area), (v, w)| (sum + v * w, area + w));
    sum / area
}

/// The latitudes and the longitudes of a field.
struct Places(AtPoints, AtPoints);

impl Places {
    fn of(field: &Field<'_>) -> Result<Option<Self>> {
        let Some([latitude, longitude]) = field.coordinates else { return Ok(None) };
        Ok(Some(Self(field.at_points(latitude)?, field.at_points(longitude)?)))
    }

    fn at(&self, point: usize) -> Location {
        Location { latitude: self.0.at(point)[0], longitude: self.1.at(point)[0] }
    }
}

fn points_in(region: &Region, field: &Field<'_>, places: Option<&Places>) -> Result<Vec<usize>> {
    let Some(Places(latitudes, longitudes)) = places else {
        refuse!("'{}' has no latitude and longitude to cut a box from", field.variable.name())
    };
    let row_len =
        field.shape().last().copied().filter(|_| latitudes.is_even_in_rows()).unwrap_or(1);
    let rows = (0..field.points()).step_by(row_len);
    let rows = rows.filter(|&first| region.spans_latitude(latitudes.at(first)[0]));
    let points = rows.flat_map(|first| first..first + row_len);
    let points: Vec<_> =
        points.filter(|&point| region.spans_longitude(longitudes.at(point)[0])).collect();
    if points.is_empty() {
        refuse!(
            "no grid point lies in the box '{}'; give it as WEST:EAST:SOUTH:NORTH, or widen it",
            region.name
        );
    }
    Ok(points)
}

/// Such as `2.5S_120E`.
fn place_name(Location { latitude, longitude }: Location) -> String {
    let part = |degrees: f64, [positive, negative]: [char; 2]| {
        format!("{}{}", rounded(degrees.abs(), 6), if degrees < 0.0 { negative } else { positive })
    };
    format!("{}_{}", part(latitude, ['N', 'S']), part(longitude, ['E', 'W']))
}
