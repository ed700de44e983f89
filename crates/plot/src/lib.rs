//! Figures and reports of entrograph results, as SVG, PNG and HTML. It computes nothing and writes
//! no files.
//!
//! | To draw | Use | Feature |
//! |---|---|---|
//! | Measures against time, scale or lag | [`LineChart`] | |
//! | One value per column | [`DotChart`] | |
//! | A statistic among its shuffles or surrogates | [`NullDistribution`] | |
//! | A measure over latitude and longitude | [`Map`] | |
//! | Weighted links between nodes | [`Network`] | |
//! | A graph | `process_graph`, `time_series_graph`, `lag_panels`, `Report` | `causal` |
//! | One dependence | `lag_scan`, `test_null` | `causal` |
//! | The complexity-entropy plane | `complexity_plane` | `information` |
//! | Phase space results | `correlation_plot`, `recurrence_plot` | `recurrence` |
//! | The results of any analysis, in the figure that suits them | `Results`, `network_figure` | `analysis` |
//!
//! Each gives a [`Figure`], which grows to fit its labels. PNG output needs the feature `png`.
//!
//! ```
//! use entrograph_plot::{Axis, Curve, LineChart};
//!
//! let chart = LineChart {
//!     title: "Multiscale entropy".into(),
//!     x: Axis::new("scale (steps)"),
//!     y: Axis::new("sample entropy (nats)"),
//!     curves: vec![Curve::new("heart", [(1.0, Some(1.9)), (2.0, None), (3.0, Some(1.4))])],
//! };
//! assert!(chart.draw()?.svg().contains("sample entropy (nats)"));
//! # Ok::<(), entrograph_core::Error>(())
//! ```

#[cfg(feature = "causal")]
mod causal;
mod charts;
mod draw;
mod figure;
#[cfg(feature = "information")]
mod plane;
#[cfg(feature = "png")]
mod raster;
#[cfg(feature = "recurrence")]
mod recurrence;
#[cfg(feature = "analysis")]
mod results;

#[cfg(feature = "causal")]
pub use causal::{Report, lag_panels, lag_scan, process_graph, test_null, time_series_graph};
pub use charts::{
    Curve, DotChart, Edge, LineChart, Map, MapCell, Network, NullDistribution, Point,
};
pub use draw::scale::Axis;
pub use figure::{Figure, Format};
#[cfg(feature = "information")]
pub use plane::complexity_plane;
#[cfg(feature = "recurrence")]
pub use recurrence::{correlation_plot, recurrence_plot};
#[cfg(feature = "analysis")]
pub use results::{Results, Setting, network_figure, series_panels};
