//! Figures of one field of any results.

use std::collections::HashMap;

use anyhow::Result;
use entrograph::analysis::{Record, number_in};
use entrograph::causal::{Dependence, LagFunction};
use entrograph::io::{Location, Table};
use entrograph::plot::{
    self, Axis, Curve, DotChart, Figure, LineChart, Map, MapCell, NullDistribution, Point,
};
use serde_json::Value as Json;

use super::{is_grid, side_by_side, time_axis, typed};
use crate::show::View;
use crate::study::Study;

/// A field against time or lag, on a map, among its null, or else by column.
pub(crate) fn of_study(study: &Study, table: &Table, title: &str, field: &str) -> Result<Figure> {
    if study.is_windowed() {
        return against_time(study, table, title, field);
    }
    let results: Vec<_> = study.results().collect();
    let measure = quantity(study, title, field);
    if let Some(places) = table.locations.as_ref().filter(|_| is_grid(table)) {
        let index: HashMap<_, _> =
            table.data.names().iter().map(String::as_str).zip(places).collect();
        let placed =
            results.iter().filter_map(|result| Some((result, index.get(&*name_of(result))?)));
        let cell = |(result, place): (_, &&Location)| {
            Ok(MapCell {
                latitude: place.latitude,
                longitude: place.longitude,
                value: value(result, field)?,
            })
        };
        let cells: Vec<_> = placed.map(cell).collect::<Result<_>>()?;
        if !cells.is_empty() {
            return Ok(Map { title: title.to_owned(), measure, cells }.draw()?);
        }
    }
    let lag = |result: &Record| result.get("lag").and_then(Json::as_f64);
    if results.iter().any(|result| lag(result) != lag(&results[0])) {
        return against_lag(study, title, measure, table.time.step().as_deref());
    }
    let nulls: Vec<_> = results.iter().filter_map(|result| null(result, &measure)).collect();
    if !nulls.is_empty() {
        return side_by_side(nulls.iter().map(NullDistribution::draw).collect::<Result<_, _>>()?);
    }
    let rows = results.iter().map(|result| Ok((name_of(result), value(result, field)?)));
    Ok(DotChart { title: title.to_owned(), measure, rows: rows.collect::<Result<_>>()? }.draw()?)
}

/// The rows of the results' scans against their first field, if there are scans.
pub(super) fn against_scan(
    study: &Study,
    title: &str,
    step: Option<&str>,
) -> Option<Result<Figure>> {
    let results: Vec<_> = study.results().collect();
    let first = results.iter().find_map(|result| View::scan_of(result).next())?;
    let by_radius = first.contains_key("radius");
    let x = if by_radius { "radius" } else { first.keys().next()? };
    let y = ["value", "sum", "share"].into_iter().find(|name| first.contains_key(*name))?;
    let mut curves = Curves::default();
    for result in &results {
        for row in View::scan_of(result) {
            let name = if by_radius {
                format!("{}, {}", name_of(result), key_of(row))
            } else {
                name_of(result)
            };
            curves.add(name, row.get(x)?.as_f64()?, number_in(row, y).ok(), row);
        }
    }
    let (x, y) = match (x, y) {
        ("radius", _) => (Axis::log(x), Axis::log("correlation sum")),
        (_, "share") => (Axis::in_steps("line length", step), Axis::log("share of lines")),
        ("dimension", _) => (Axis::new(x), Axis::new("share of false neighbours")),
        ("lag", _) => {
            (Axis::in_steps("lag", step), Axis::new(quantity(study, "mutual information", y)))
        }
        _ => (Axis::in_steps(x, step), Axis::new(quantity(study, title, y))),
    };
    Some(curves.draw(title, x, y))
}

fn against_time(study: &Study, table: &Table, title: &str, field: &str) -> Result<Figure> {
    let mut curves = Curves::default();
    for (time, result) in
        study.windows().flat_map(|(time, results)| results.map(move |result| (time, result)))
    {
        let result = &result;
        let name = match result.get("lag") {
            Some(lag) => format!("{} lag {lag}", name_of(result)).trim().to_owned(),
            None => name_of(result),
        };
        let mut scan = View::scan_of(result).peekable();
        if !result.contains_key(field) && scan.peek().is_some_and(|row| row.contains_key(field)) {
            scan.for_each(|row| {
                curves.add(
                    format!("{name}, {}", key_of(row)),
                    time,
                    number_in(row, field).ok(),
                    row,
                )
            });
        } else if let Some(value) = value(result, field)? {
            curves.add(name, time, Some(value), result);
        }
    }
    curves.break_at_absent(&study.windows().map(|(time, _)| time).collect::<Vec<_>>());
    curves.draw(title, time_axis(&table.time), Axis::new(quantity(study, title, field)))
}

fn against_lag(study: &Study, title: &str, measure: String, step: Option<&str>) -> Result<Figure> {
    let scan: Vec<Dependence> = typed(study).into_iter().map(|(_, result)| result).collect();
    let pairs = scan.chunk_by(|a, b| (&a.source, &a.target) == (&b.source, &b.target));
    let function = |lags: &[Dependence]| LagFunction {
        source: lags[0].source.clone(),
        target: lags[0].target.clone(),
        lags: lags.to_vec(),
    };
    match &pairs.map(function).collect::<Vec<_>>()[..] {
        [] => {
            let point =
                |result| Some((number_in(&result, "lag").ok()?, number_in(&result, "value").ok()));
            let curves = vec![Curve::new("", study.results().filter_map(point))];
            Ok(LineChart {
                title: title.to_owned(),
                x: Axis::in_steps("lag", step),
                y: Axis::new(measure),
                curves,
            }
            .draw()?)
        }
        [_] => Ok(plot::lag_scan(title, &scan, step)?),
        functions => Ok(plot::lag_panels(functions, None, step)?),
    }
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
    })
}

/// Whose result it is.
pub(super) fn name_of(result: &Record) -> String {
    let text = |field| result.get(field).and_then(Json::as_str);
    match (text("source"), text("target")) {
        (Some(source), Some(target)) if result.get("directed") == Some(&Json::Bool(false)) => {
            format!("{source} \u{2013} {target}")
        }
        (Some(source), Some(target)) => format!("{source} \u{2192} {target}"),
        _ => text("column").or(text("name")).unwrap_or_default().to_owned(),
    }
}

/// The first field of a scan's row, such as `scale 3`.
fn key_of(row: &Record) -> String {
    row.iter().next().map(|(name, value)| format!("{name} {value}")).unwrap_or_default()
}

/// The number in a field; none if the result says why it has none.
fn value(result: &Record, field: &str) -> Result<Option<f64>> {
    match number_in(result, field) {
        Err(error) if error.is_local() || result.contains_key("reason") => Ok(None),
        found => Ok(Some(found?)),
    }
}

/// The title of an axis, with the unit if the field is an amount of information.
fn quantity(study: &Study, title: &str, field: &str) -> String {
    let name = match field {
        "value" => title.to_owned(),
        "mit" => "MIT".to_owned(),
        _ => field.replace(['_', '.'], " "),
    };
    let is_information = match field {
        "value" => !title.ends_with(')') && title != "Correlation dimension",
        _ => field.contains("entropy") || ["mit", "strength", "complexity_index"].contains(&field),
    };
    let unit = study.results().find_map(|result| Some(result.get("unit")?.as_str()?.to_owned()));
    unit.filter(|_| is_information).map_or(name.clone(), |unit| format!("{name} ({unit})"))
}

/// Points, gathered into curves by name.
#[derive(Default)]
struct Curves {
    curves: Vec<Curve>,
    by_name: HashMap<String, usize>,
}

impl Curves {
    fn add(&mut self, name: String, x: f64, y: Option<f64>, result: &Record) {
        let index = *self.by_name.entry(name).or_insert_with_key(|name| {
            self.curves.push(Curve { name: name.clone(), points: Vec::new() });
            self.curves.len() - 1
        });
        let end = |name| result.get("interval")?.get(name)?.as_f64();
        let interval = end("low").zip(end("high")).map(Into::into);
        self.curves[index].points.push(Point { x, y, interval });
    }

    /// Gives each curve a gap at those of the `times` where it has no point.
    fn break_at_absent(&mut self, times: &[f64]) {
        for curve in &mut self.curves {
            let mut points = std::mem::take(&mut curve.points).into_iter().peekable();
            let point = |&x| {
                points.next_if(|point| point.x == x).unwrap_or(Point { x, y: None, interval: None })
            };
            curve.points = times.iter().map(point).collect();
        }
    }

    fn draw(self, title: &str, x: Axis, y: Axis) -> Result<Figure> {
        Ok(LineChart { title: title.to_owned(), x, y, curves: self.curves }.draw()?)
    }
}
