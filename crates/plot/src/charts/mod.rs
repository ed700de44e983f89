//! Figures of plain numbers, which need no other layer.

mod dots;
mod lines;
mod map;
mod network;
mod null;
pub(crate) mod trace;

pub use dots::DotChart;
pub use lines::{Curve, LineChart, Point};
pub use map::{Map, MapCell};
pub use network::{Edge, Network};
pub use null::NullDistribution;
