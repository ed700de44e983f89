//! Which figure shows the results of an analysis that was chosen by name.

mod curves;
mod fields;
mod lines;
mod network;

use std::collections::HashMap;

use entrograph_analysis::{Measure, Record, from_record};
use entrograph_core::Result;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::{Axis, DotChart, Figure, Map, MapCell, NullDistribution};
use fields::{name_of, value};
pub use lines::series_panels;
pub use network::network_figure;

/// With more places than this, values go on a map.
const FEW_PLACES: usize = 12;

/// What a figure needs to know about the data.
#[derive(Debug, Clone)]
pub struct Setting {
    /// The time axis.
    pub time: Axis,
    /// Where each time step lies on it. Steps beyond these lie at their own number.
    pub times: Vec<f64>,
    /// The length of a step in words, such as "1 month".
    pub step: Option<String>,
    /// The latitude and longitude of the columns that have a place, by name.
    pub places: HashMap<String, [f64; 2]>,
}

impl Default for Setting {
    fn default() -> Self {
        Self {
            time: Axis::new("time (steps)"),
            times: Vec::new(),
            step: None,
            places: HashMap::new(),
        }
    }
}

impl Setting {
    /// Whether the columns are so many places that they make a map.
    pub fn is_grid(&self) -> bool {
        self.places.len() > FEW_PLACES
    }

    fn position(&self, step: usize) -> f64 {
        self.times.get(step).copied().unwrap_or(step as f64)
    }
}

/// The results of an analysis, as records: one for each column, pair or lag.
///
/// ```
/// use entrograph_analysis::Record;
/// use entrograph_plot::{Results, Setting};
///
/// let record = |value: f64| Record::from_iter([("value".into(), value.into())]);
/// let results = Results {
///     name: "sample_entropy",
///     title: "Sample entropy",
///     windows: &[50, 100, 150],
///     records: &|window| vec![record([1.9, 1.7, 1.2][window])],
///     setting: &Setting::default(),
/// };
/// assert!(results.draw(None)?.svg().contains("time (steps)"));
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Results<'a> {
    /// The name of the analysis, such as `sample_entropy`.
    pub name: &'a str,
    /// The title of the figure, and the name of its main value.
    pub title: &'a str,
    /// The middle step of each sliding window; none for an analysis of the whole series.
    pub windows: &'a [usize],
    /// The records of a window, or for 0 those of the whole series.
    pub records: &'a (dyn Fn(usize) -> Vec<Record> + Sync),
    /// The data's time axis and places.
    pub setting: &'a Setting,
}

impl Results<'_> {
    /// Draws `field`, or else the analysis' main field: against time, on a map, in a figure of the
    /// analysis' own, against the lag, among its null, or else by column.
    ///
    /// # Errors
    /// If the field is no number, there is nothing to draw, or a figure's limit is exceeded.
    pub fn draw(&self, field: Option<&str>) -> Result<Figure> {
        let main = Measure::named(self.name).map_or("value", |measure| measure.main_field);
        let (field, records) = (field.unwrap_or(main), (self.records)(0));
        let title = &format!("{}{}", self.title, fields::conditions(&records));
        let titled = Results { title, ..*self };
        if self.windows.is_empty() {
            titled.draw_whole(&records, field, main)
        } else {
            titled.against_time(field)
        }
    }

    fn draw_whole(&self, records: &[Record], field: &str, main: &str) -> Result<Figure> {
        let (title, measure) =
            (self.title.to_owned(), fields::quantity(records, self.title, field));
        let cells = self.cells(records, field)?;
        if !cells.is_empty() {
            return Map { title, measure, cells }.draw();
        }
        if let Some(figure) = (field == main).then(|| self.own(records, &measure)).flatten() {
            return figure;
        }
        let lag = |record: &Record| record.get("lag").and_then(Json::as_f64);
        if records.iter().any(|record| lag(record) != lag(&records[0])) {
            return self.against_lag(records, field, measure);
        }
        let nulls: Vec<_> = records.iter().filter_map(|record| null(record, &measure)).collect();
        if !nulls.is_empty() {
            return side_by_side(nulls.iter().map(NullDistribution::draw));
        }
        let rows = records.iter().map(|record| Ok((name_of(record), value(record, field)?)));
        DotChart { title, measure, rows: rows.collect::<Result<_>>()? }.draw()
    }

    /// Whether a figure would show no more than one number.
    pub fn is_one_number(&self) -> bool {
        let is_plain = |record: &Record| {
            let has =
                |name| record.get(name).and_then(Json::as_array).is_some_and(|l| !l.is_empty());
            !has("null") && !has("local") && entrograph_analysis::scan_of(record).next().is_none()
        };
        self.windows.is_empty()
            && self.name != "complexity_entropy"
            && matches!(&(self.records)(0)[..], [record] if is_plain(record))
    }

    fn cells(&self, records: &[Record], field: &str) -> Result<Vec<MapCell>> {
        let placed = (records.iter().filter(|_| self.setting.is_grid()))
            .filter_map(|record| Some((record, *self.setting.places.get(&name_of(record))?)));
        let cell = |(record, [latitude, longitude]): (_, [f64; 2])| {
            Ok(MapCell { latitude, longitude, value: value(record, field)? })
        };
        placed.map(cell).collect()
    }

    fn own(&self, records: &[Record], measure: &str) -> Option<Result<Figure>> {
        let any_has = |name| records.iter().any(|record| record.contains_key(name));
        match self.name {
            _ if any_has("local") => Some(self.local_values(records, measure)),
            _ if any_has("null") => None,
            "complexity_entropy" => Some(crate::complexity_plane(&typed(records))),
            "correlation_dimension" => Some(side_by_side(
                typed(records).iter().map(|(name, result)| crate::correlation_plot(name, result)),
            )),
            _ => self.against_scan(records),
        }
    }
}

/// The results that have values, as their own type, each with its name.
fn typed<T: DeserializeOwned>(records: &[Record]) -> Vec<(String, T)> {
    records.iter().filter_map(|record| Some((name_of(record), from_record(record).ok()?))).collect()
}

fn side_by_side(panels: impl Iterator<Item = Result<Figure>>) -> Result<Figure> {
    let panels = panels.collect::<Result<Vec<_>>>()?;
    let columns = panels.len().isqrt().max(1);
    Figure::grid(panels, columns)
}

fn null(result: &Record, measure: &str) -> Option<NullDistribution> {
    let null: Vec<_> = result.get("null")?.as_array()?.iter().filter_map(Json::as_f64).collect();
    (!null.is_empty()).then_some(NullDistribution {
        title: name_of(result),
        measure: measure.to_owned(),
        observed: result.get("statistic").or(result.get("value"))?.as_f64()?,
        null,
        draws: if result.contains_key("shuffles") { "shuffles" } else { "surrogates" }.to_owned(),
        p_value: result.get("p_value")?.as_f64()?,
        at_floor: result.get("at_floor").is_some_and(|floor| floor == true),
    })
}
