//! What the `plot` library needs to know to draw a result.

mod graph;

use anyhow::Result;
use entrograph::Data;
use entrograph::io::{Table, TimeAxis};
use entrograph::plot::{Axis, Figure, Results, Setting, series_panels};

use crate::study::Study;
pub(crate) use graph::{GraphFigure, graph, report};

/// The series against time.
pub(crate) fn series(data: &Data<'_>, time: &TimeAxis) -> Result<Figure> {
    Ok(series_panels(data, &timed(time))?)
}

/// The figure of the analysis `name`; see [`Results::draw`].
pub(crate) fn of_study(
    study: &Study,
    table: &Table,
    [name, title]: [&str; 2],
    field: Option<&str>,
) -> Result<Figure> {
    let (windows, records) = (&study.centers(), &|part| study.part(part));
    Ok(Results { name, title, windows, records, setting: &setting(table) }.draw(field)?)
}

pub(crate) fn setting(table: &Table) -> Setting {
    let places = table.locations.iter().flatten().map(|place| [place.latitude, place.longitude]);
    Setting {
        places: table.data.names().iter().cloned().zip(places).collect(),
        ..timed(&table.time)
    }
}

fn timed(axis: &TimeAxis) -> Setting {
    let time = Axis { reversed: axis.is_backwards(), ..Axis::new(axis.title()) };
    Setting { time, times: axis.positions(), step: axis.step(), ..Setting::default() }
}
