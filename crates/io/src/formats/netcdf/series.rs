//! Series from a field: one for each point, or the mean of each box.

use entrograph_core::Result;

use super::field::Field;
use crate::Location;
use crate::formats::Reading;
use crate::formats::region::Region;
use crate::message::{counted, refuse, rounded};
use crate::record::{Column, check_size};

/// A series for each point, or for those within `regions` if there are any.
pub(super) fn points(
    mut field: Field<'_>,
    regions: &[&Region],
    reading: &mut Reading<'_>,
) -> Result<Vec<Column>> {
    let locations = field.locations()?;
    let mut points: Vec<_> = (0..field.points()).collect();
    if !regions.is_empty() {
        points.clear();
        for region in regions {
            points.extend(points_in(region, &field, locations.as_deref())?);
        }
        points.sort_unstable();
        points.dedup();
    }
    check_size(field.steps() as f64, points.len(), "keep fewer grid points with a box")?;
    let name = field.variable.name();
    let column = |&point: &usize| {
        let location = locations
            .as_ref()
            .map(|all| all[point])
            .filter(|l| (l.latitude + l.longitude).is_finite());
        let name = match location {
            _ if field.points() == 1 => name.to_owned(),
            Some(location) => place_name(location),
            None => format!("{name}.{}", point + 1),
        };
        Column { location, ..Column::new(name, Vec::with_capacity(field.steps())) }
    };
    let mut columns: Vec<_> = points.iter().map(column).collect();
    field.crop(points.iter_mut());
    field.for_each_step(reading, |values| {
        columns
            .iter_mut()
            .zip(&points)
            .for_each(|(column, &point)| column.values.push(values[point]));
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
    let locations = field.locations()?;
    let members = regions.iter().map(|region| points_in(region, &field, locations.as_deref()));
    let mut members = members.collect::<Result<Vec<_>>>()?;
    let locations = locations.unwrap_or_default();
    let areas = areas(&locations, field.is_rectilinear());
    if !field.is_rectilinear() {
        let notice = "the grid is irregular: points are weighted by the cosine of latitude only";
        reading.notice(notice.to_owned());
    }
    let weights: Vec<Vec<f64>> =
        members.iter().map(|points| points.iter().map(|&p| areas[p]).collect()).collect();
    let column = |region: &&Region| Column {
        location: Some(region.centre()),
        ..Column::new(&region.name, Vec::new())
    };
    let mut columns: Vec<_> = regions.iter().map(column).collect();
    field.crop(members.iter_mut().flatten());
    field.for_each_step(reading, |values| {
        for ((column, points), weights) in columns.iter_mut().zip(&members).zip(&weights) {
            let present =
                points.iter().map(|&p| values[p]).zip(weights).filter(|(value, _)| !value.is_nan());
            let (sum, area) =
                present.fold((0.0, 0.0), |(sum, area), (v, w)| (sum + v * w, area + w));
            column.values.push(sum / area);
        }
    })?;
    if let Some(column) = columns.iter().find(|column| column.is_empty()) {
        refuse!("every value in the box '{}' is missing; check its edges", column.name);
    }
    Ok(columns)
}

fn points_in(
    region: &Region,
    field: &Field<'_>,
    locations: Option<&[Location]>,
) -> Result<Vec<usize>> {
    let Some(locations) = locations else {
        refuse!("'{}' has no latitude and longitude to cut a box from", field.variable.name())
    };
    let points: Vec<_> =
        (0..locations.len()).filter(|&point| region.contains(locations[point])).collect();
    if points.is_empty() {
        refuse!(
            "no grid point lies in the box '{}'; give it as WEST:EAST:SOUTH:NORTH, or widen it",
            region.name
        );
    }
    Ok(points)
}

/// The relative area of each point's cell, whose edges lie halfway to its neighbours.
fn areas(locations: &[Location], is_rectilinear: bool) -> Vec<f64> {
    if !is_rectilinear {
        return locations.iter().map(|point| point.latitude.to_radians().cos()).collect();
    }
    let latitudes = Edges::new(locations.iter().map(|point| point.latitude));
    let longitudes = Edges::new(locations.iter().map(|point| point.longitude));
    let sine = |latitude: f64| latitude.clamp(-90.0, 90.0).to_radians().sin();
    let area = |point: &Location| {
        let ((south, north), (west, east)) =
            (latitudes.around(point.latitude), longitudes.around(point.longitude));
        // Some grids repeat their first meridian at the end.
        let is_repeated = [-360.0, 360.0].iter().any(|turn| longitudes.has(point.longitude + turn));
        (sine(north) - sine(south)) * (east - west) / if is_repeated { 2.0 } else { 1.0 }
    };
    locations.iter().map(area).collect()
}

/// The distinct values of a coordinate, ascending.
struct Edges(Vec<f64>);

impl Edges {
    fn new(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.filter(|value| value.is_finite()).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        Self(values)
    }

    fn has(&self, value: f64) -> bool {
        self.0.binary_search_by(|other| other.total_cmp(&value)).is_ok()
    }

    fn around(&self, value: f64) -> (f64, f64) {
        let index = self.0.partition_point(|&other| other < value);
        let below = index.checked_sub(1).map(|index| value - self.0[index]);
        let above = self.0.get(index + 1).map(|next| next - value);
        let (below, above) = (below.or(above).unwrap_or(1.0), above.or(below).unwrap_or(1.0));
        // A far larger distance is where a regional grid wraps around the globe.
        let limit = |own: f64, other: f64| if own > 4.0 * other { other } else { own };
        (value - limit(below, above) / 2.0, value + limit(above, below) / 2.0)
    }
}

/// Such as `2.5S_120E`.
fn place_name(Location { latitude, longitude }: Location) -> String {
    let part = |degrees: f64, [positive, negative]: [char; 2]| {
        format!("{}{}", rounded(degrees.abs(), 6), if degrees < 0.0 { negative } else { positive })
    };
    format!("{}_{}", part(latitude, ['N', 'S']), part(longitude, ['E', 'W']))
}
