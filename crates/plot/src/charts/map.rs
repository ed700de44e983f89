//! A measure over latitude and longitude.

use std::collections::BTreeMap;

use entrograph_core::{Result, check};

use crate::Figure;
use crate::draw::canvas::{Canvas, Outline};
use crate::draw::color::{FAINT, Ramp};
use crate::draw::frame::Frame;
use crate::draw::legend::ColorScale;
use crate::draw::scale::Scale;
use crate::draw::{at_most, nothing_to_draw};

/// Cells of one colour share a path, which keeps the file small.
const SHADES: f64 = 127.0;

/// A grid point of a [`Map`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MapCell {
    /// Degrees north.
    pub latitude: f64,
    /// Degrees east.
    pub longitude: f64,
    /// The value, if there is one.
    pub value: Option<f64>,
}

/// Coloured cells on a plain latitude-longitude grid, without coastlines. Places without a value
/// are grey. A region that crosses the date line or the prime meridian stays in one piece.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Map {
    /// The heading; empty for none.
    pub title: String,
    /// The quantity with its unit.
    pub measure: String,
    /// The grid points, in any order.
    pub cells: Vec<MapCell>,
}

impl Map {
    /// The most cells in one map: more than a global grid of a quarter degree has.
    pub const MAX_CELLS: usize = 2_000_000;

    /// Draws the map.
    ///
    /// # Errors
    /// If no cell has a value, a place is not on the globe, or there are more than
    /// [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn draw(&self) -> Result<Figure> {
        at_most(self.cells.len(), Self::MAX_CELLS, "grid points")?;
        for cell in &self.cells {
            check::within("latitude", cell.latitude, -90.0..=90.0)?;
            check::within("longitude", cell.longitude, -720.0..=720.0)?;
        }
        let values = || self.cells.iter().map(|cell| cell.value.filter(|value| value.is_finite()));
        values().flatten().next().ok_or_else(nothing_to_draw)?;
        let west = western_edge(&Lines::new(self.cells.iter().map(|cell| cell.longitude)).0);
        let east_of =
            |cell: &MapCell| cell.longitude + if cell.longitude < west { 360.0 } else { 0.0 };
        let meridians = Lines::new(self.cells.iter().map(east_of));
        let parallels = Lines::new(self.cells.iter().map(|cell| cell.latitude));
        let frame = frame(meridians.extent(), parallels.extent().map(|end| end.clamp(-90.0, 90.0)));
        let colors = ColorScale::new(Ramp::VIRIDIS, values().flatten());
        let mut shades = BTreeMap::<u8, Outline>::new();
        for (cell, value) in self.cells.iter().zip(values()) {
            let Some(value) = value else { continue };
            let [left, right] = meridians.cell(east_of(cell));
            let [south, north] = parallels.cell(cell.latitude).map(|end| end.clamp(-90.0, 90.0));
            let shade =
                shades.entry((colors.scale.share(value) * SHADES).round() as u8).or_default();
            shade.add_box(frame.at(left, north), frame.at(right, south));
        }
        let mut canvas = Canvas::default();
        canvas.rectangle(frame.origin, frame.size, FAINT, None);
        for (shade, outline) in shades {
            canvas.tiles(outline, &colors.ramp.at(f64::from(shade) / SHADES));
        }
        frame.axes(&mut canvas, "longitude (degrees east)", "latitude (degrees north)");
        colors.bar(&mut canvas, frame.beside(), frame.size[1], &self.measure);
        Ok(canvas.finish(&self.title))
    }
}

/// Degrees are as long on both axes, unless that would make the map a sliver.
fn frame(longitudes: [f64; 2], latitudes: [f64; 2]) -> Frame {
    let aspect = (latitudes[1] - latitudes[0]) / (longitudes[1] - longitudes[0]);
    let size = [(440.0 / aspect).clamp(220.0, 640.0), (640.0 * aspect).clamp(130.0, 440.0)];
    Frame::new(size, Scale::over(longitudes), Scale::over(latitudes))
}

/// The longitude that follows the widest empty stretch around the globe.
fn western_edge(longitudes: &[f64]) -> f64 {
    let around = longitudes[0] + 360.0 - longitudes[longitudes.len() - 1];
    let gaps = longitudes.windows(2).map(|pair| (pair[1] - pair[0], pair[1]));
    let widest = gaps.max_by(|a, b| a.0.total_cmp(&b.0));
    let splits_a_region = |&(gap, _): &(f64, f64)| around > 0.0 && gap > 1.5 * around;
    widest.filter(splits_a_region).map_or(longitudes[0], |(_, longitude)| longitude)
}

/// The distinct coordinates along one axis, ascending.
struct Lines(Vec<f64>);

impl Lines {
    fn new(coordinates: impl Iterator<Item = f64>) -> Self {
        let mut lines: Vec<_> = coordinates.collect();
        lines.sort_unstable_by(f64::total_cmp);
        lines.dedup();
        Self(lines)
    }

    /// A cell reaches halfway to its neighbours, but not across a hole in the grid.
    fn cell(&self, centre: f64) -> [f64; 2] {
        let index = self.0.partition_point(|&line| line < centre);
        let before = index.checked_sub(1).map(|previous| centre - self.0[previous]);
        let after = self.0.get(index + 1).map(|next| next - centre);
        let step = before.into_iter().chain(after).reduce(f64::min).unwrap_or(1.0);
        let reach = |gap: Option<f64>| gap.filter(|&gap| gap < 1.9 * step).unwrap_or(step) / 2.0;
        [centre - reach(before), centre + reach(after)]
    }

    fn extent(&self) -> [f64; 2] {
        [self.cell(self.0[0])[0], self.cell(self.0[self.0.len() - 1])[1]]
    }
}
