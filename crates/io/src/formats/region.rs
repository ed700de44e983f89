//! Boxes of longitude and latitude.

use entrograph_core::{Error, Result};

use crate::ReadParams;
use crate::message::{refuse, rounded};

/// A point this near to an edge, in degrees, is on it in single precision.
#[cfg(feature = "netcdf")]
const SLACK: f64 = 1e-4;

#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "netcdf"), allow(dead_code))]
pub(super) struct Region {
    pub name: String,
    pub variable: Option<String>,
    west: f64,
    /// Degrees from the western edge eastwards, 0 to 360.
    width: f64,
    south: f64,
    north: f64,
}

impl Region {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let allowed = "NAME=WEST:EAST:SOUTH:NORTH in degrees, such as EPAC=100W:80W:5S:5N";
        let (region, east) =
            Self::try_parse(text).ok_or_else(|| Error::parameter("the box", text, allowed))?;
        let Self { west, width, .. } = region;
        if east < west && width > 180.0 {
            let (from, to) = if east > 0.0 { (west - 360.0, east) } else { (west, east + 360.0) };
            let [width, from, to] = [width, from, to].map(|degrees| rounded(degrees, 9));
            let allowed = format!(
                "given with its western edge first: it runs {width} degrees eastwards. Swap the \
                 longitudes or, if that is meant, write them as {from}:{to}"
            );
            return Err(Error::parameter("the box", text, allowed));
        }
        Ok(region)
    }

    /// The box, and its eastern edge as it was written.
    fn try_parse(text: &str) -> Option<(Self, f64)> {
        let (name, edges) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty())?;
        let fields: Vec<_> = edges.split([':', ',']).map(str::trim).collect();
        let (variable, [west, east, south, north]) = fields.split_last_chunk()?;
        let (west, east) = (degrees(west, 'E', 'W')?, degrees(east, 'E', 'W')?);
        let (south, north) = (degrees(south, 'N', 'S')?, degrees(north, 'N', 'S')?);
        let width = if east - west >= 360.0 { 360.0 } else { (east - west).rem_euclid(360.0) };
        let is_valid = variable.len() <= 1 && -90.0 <= south && south <= north && north <= 90.0;
        let variable = variable.first().map(|&variable| variable.to_owned());
        let name = name.trim().to_owned();
        is_valid.then_some((Self { name, variable, west, width, south, north }, east))
    }

    #[cfg(feature = "netcdf")]
    pub(super) fn spans_latitude(&self, latitude: f64) -> bool {
        (self.south - SLACK..=self.north + SLACK).contains(&latitude)
    }

    #[cfg(feature = "netcdf")]
    pub(super) fn spans_longitude(&self, longitude: f64) -> bool {
        (longitude - self.west + SLACK).rem_euclid(360.0) <= self.width + 2.0 * SLACK
    }

    #[cfg(feature = "netcdf")]
    pub(super) fn centre(&self) -> crate::Location {
        crate::Location {
            latitude: self.south.midpoint(self.north),
            longitude: self.west + self.width / 2.0,
        }
    }
}

fn degrees(text: &str, positive: char, negative: char) -> Option<f64> {
    let text = text.to_uppercase();
    let (number, sign) = match text.strip_suffix(negative) {
        Some(number) => (number, -1.0),
        None => (text.strip_suffix(positive).unwrap_or(&text), 1.0),
    };
    number.parse().ok().map(|value: f64| sign * value).filter(|value| value.abs() <= 360.0)
}

/// Each file serves the boxes whose variable it has; in the end every box must have been served.
pub(crate) fn check_boxes_found(served: &[String], params: &ReadParams) -> Result<()> {
    for text in &params.boxes {
        let name = Region::parse(text)?.name;
        if !served.contains(&name) {
            refuse!("no file has a gridded variable for the box {text}; check the variable's name");
        }
    }
    Ok(())
}
