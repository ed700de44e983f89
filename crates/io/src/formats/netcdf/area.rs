//! The areas of a grid's cells, in any one unit.

use entrograph_core::Result;
use netcdf_reader::NcVariable;

use super::field::Field;
use super::text_attribute;
use crate::Location;
use crate::formats::Reading;

/// A neighbour this many times further away than the one opposite lies across a gap in the grid.
const GAP: f64 = 4.0;

/// A direction from the centre of the globe.
type Vector = [f64; 3];

/// The area of each of the `points`: as the file states it, within the bounds that it gives, or
/// reaching halfway to the neighbours.
pub(super) fn areas(
    field: &Field<'_>,
    [latitude, longitude]: [&NcVariable; 2],
    points: &[usize],
    reading: &mut Reading<'_>,
) -> Result<Vec<f64>> {
    let measures = text_attribute(field.variable, "cell_measures").unwrap_or_default();
    let measure = measures.split("area:").nth(1).and_then(|rest| rest.split_whitespace().next());
    if let Some(stated) = field.sibling(measure, 0)? {
        let areas: Vec<_> = points.iter().map(|&point| stated.at(point)[0]).collect();
        // Cells on land may have none.
        if areas.iter().any(|&area| area > 0.0) {
            return Ok(areas.iter().map(|area| area.max(0.0)).collect());
        }
    }
    let bounds = |of| field.sibling(text_attribute(of, "bounds").as_deref(), 1);
    if let Some((latitudes, longitudes)) = bounds(latitude)?.zip(bounds(longitude)?) {
        let area = |&point: &usize| within(latitudes.at(point), longitudes.at(point));
        let areas: Vec<_> = points.iter().map(area).collect();
        if areas.iter().all(|&area| area > 0.0) {
            return Ok(areas);
        }
    }
    let (latitudes, longitudes) = (field.at_points(latitude)?, field.at_points(longitude)?);
    let place =
        |point| Location { latitude: latitudes.at(point)[0], longitude: longitudes.at(point)[0] };
    if let (&[rows, columns], 2) = (&field.shape()[..], latitude.ndim().max(longitude.ndim()))
        && rows.min(columns) > 1
    {
        return Ok(points
            .iter()
            .map(|&point| curvilinear(point, [rows, columns], place))
            .collect());
    }
    let (parallels, meridians) =
        (Lines::new(latitudes.all()), Lines::new(longitudes.all()).across_seam());
    // Land or sea points that were gathered from a regular grid fill much of it.
    let (counts, all) = ([parallels.0.len(), meridians.0.len()], field.points());
    if field.shape().len() == 1 && (counts.contains(&all) || counts[0] * counts[1] > 10 * all) {
        reading.notice(
            "the file gives no areas or bounds of its points, so they count equally".to_owned(),
        );
        return Ok(vec![1.0; points.len()]);
    }
    Ok(points.iter().map(|&point| rectilinear(place(point), &parallels, &meridians)).collect())
}

/// The area between two parallels and two meridians, or within the corners of a polygon.
fn within(latitudes: &[f64], longitudes: &[f64]) -> f64 {
    if let (&[south, north], &[west, east]) = (latitudes, longitudes) {
        let width = (east - west).abs();
        // A cell may straddle the meridian at which the longitudes start again.
        return band(south, north)
            * if (180.1..359.999).contains(&width) { 360.0 - width } else { width };
    }
    let corners = latitudes.iter().zip(longitudes).filter(|&(a, b)| (a + b).is_finite());
    let corners: Vec<_> = corners
        .map(|(&latitude, &longitude)| direction(Location { latitude, longitude }))
        .collect();
    let Some((&a, rest)) = corners.split_first() else { return 0.0 };
    // The solid angle of each triangle of a fan.
    let triangle = |pair: &[Vector]| {
        let (b, c) = (pair[0], pair[1]);
        2.0 * dot(a, cross(b, c)).atan2(1.0 + dot(a, b) + dot(b, c) + dot(c, a))
    };
    rest.windows(2).map(triangle).sum::<f64>().abs()
}

fn band(south: f64, north: f64) -> f64 {
    let sine = |latitude: f64| latitude.clamp(-90.0, 90.0).to_radians().sin();
    (sine(north) - sine(south)).abs()
}

/// The parallelogram of the mean steps to the neighbours along both axes.
fn curvilinear(point: usize, shape: [usize; 2], place: impl Fn(usize) -> Location) -> f64 {
    let here = direction(place(point));
    let step = |index: usize, len: usize, stride: usize| {
        let towards = |neighbour: usize, sign: f64| {
            let there = direction(place(neighbour));
            let step: Vector = std::array::from_fn(|i| sign * (there[i] - here[i]));
            Some(step).filter(|&step| dot(step, step) > 0.0)
        };
        let back = (index > 0).then(|| towards(point - stride, -1.0)).flatten();
        let ahead = (index + 1 < len).then(|| towards(point + stride, 1.0)).flatten();
        match (back, ahead) {
            (Some(a), Some(b)) if dot(a, a) > GAP * GAP * dot(b, b) => b,
            (Some(a), Some(b)) if dot(b, b) > GAP * GAP * dot(a, a) => a,
            (Some(a), Some(b)) => std::array::from_fn(|i| a[i].midpoint(b[i])),
            _ => back.or(ahead).unwrap_or_default(),
        }
    };
    let [rows, columns] = shape;
    dot(here, cross(step(point / columns, rows, columns), step(point % columns, columns, 1))).abs()
}

fn rectilinear(point: Location, parallels: &Lines, meridians: &Lines) -> f64 {
    let (south, north) = parallels.around(point.latitude);
    let is_turned = meridians.0.last().is_some_and(|&last| point.longitude > last);
    let (west, east) = meridians.around(point.longitude - if is_turned { 360.0 } else { 0.0 });
    // Some grids repeat their first meridian at the end.
    let is_repeated =
        !is_turned && [-360.0, 360.0].iter().any(|turn| meridians.has(point.longitude + turn));
    band(south, north) * (east - west) / if is_repeated { 2.0 } else { 1.0 }
}

/// The distinct values of a coordinate, ascending.
struct Lines(Vec<f64>);

impl Lines {
    fn new(values: &[f64]) -> Self {
        let mut values: Vec<_> = values.iter().copied().filter(|value| value.is_finite()).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        Self(values)
    }

    /// Makes the meridians 0, 10 and 350 into -10, 0 and 10.
    fn across_seam(mut self) -> Self {
        let gap = |index: usize| self.0[index] - self.0[index - 1];
        if let Some(widest) = (1..self.0.len()).max_by(|&a, &b| gap(a).total_cmp(&gap(b)))
            && (1e-3..gap(widest) / 1.5).contains(&(self.0[0] + 360.0 - self.0[self.0.len() - 1]))
        {
            self.0[widest..].iter_mut().for_each(|meridian| *meridian -= 360.0);
            self.0.rotate_left(widest);
        }
        self
    }

    fn has(&self, value: f64) -> bool {
        self.0.binary_search_by(|other| other.total_cmp(&value)).is_ok()
    }

    fn around(&self, value: f64) -> (f64, f64) {
        let index = self.0.partition_point(|&other| other < value);
        let below = index.checked_sub(1).map(|index| value - self.0[index]);
        let above = self.0.get(index + 1).map(|next| next - value);
        let (below, above) = (below.or(above).unwrap_or(1.0), above.or(below).unwrap_or(1.0));
        let limit = |own: f64, other: f64| if own > GAP * other { other } else { own };
        (value - limit(below, above) / 2.0, value + limit(above, below) / 2.0)
    }
}

fn direction(place: Location) -> Vector {
    let (up, across) = place.latitude.to_radians().sin_cos();
    let (sine, cosine) = place.longitude.to_radians().sin_cos();
    [across * cosine, across * sine, up]
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
