//! Results against time, lag or scale.

use entrograph_analysis::{Record, number_in, scan_of};
use entrograph_causal::{Dependence, LagFunction};
use entrograph_core::{Data, Error, Result};
use serde_json::Value as Json;

use super::curves::Curves;
use super::fields::{key_of, name_of, quantity, value};
use super::{Results, Setting, side_by_side, typed};
use crate::{Axis, Curve, Figure, LineChart, lag_panels, lag_scan};

/// Up to this many series get a panel each, since their units may differ.
const MOST_PANELS: usize = 12;

/// The series against time.
///
/// # Errors
/// If there is no value, or a figure's limit is exceeded.
pub fn series_panels(data: &Data<'_>, setting: &Setting) -> Result<Figure> {
    let curves = data.iter().map(|series| {
        let values = series.values().iter().map(|&value| value.is_finite().then_some(value));
        Curve::new(series.name(), (0..).map(|step| setting.position(step)).zip(values))
    });
    let chart = |y: &str, curves| {
        LineChart { title: String::new(), x: setting.time.clone(), y: Axis::new(y), curves }.draw()
    };
    if curves.len() > MOST_PANELS {
        return chart("value", curves.collect());
    }
    let alone = |Curve { name, points }| chart(&name, vec![Curve { name: String::new(), points }]);
    side_by_side(curves.map(alone))
}

impl Results<'_> {
    pub(super) fn against_time(&self, field: &str) -> Result<Figure> {
        let times = Vec::from_iter(self.windows.iter().map(|&step| self.setting.position(step)));
        let field = if self.name == "discover" && field == "value" { "mit" } else { field };
        let (mut curves, mut example) = (Curves::default(), None);
        for (window, &time) in times.iter().enumerate() {
            for record in (self.records)(window).into_iter().flat_map(links_or_itself) {
                add_point(&mut curves, time, &record, field)?;
                example = example.or(record.contains_key("unit").then_some(record));
            }
        }
        if example.is_none() && ["discover", "network"].contains(&self.name) {
            return Err(Error::Undefined(
                "no window has a link, so there is nothing to draw".into(),
            ));
        }
        curves.break_at_absent(&times);
        let measure = quantity(example.as_slice(), self.title, field);
        curves.draw(self.title, self.setting.time.clone(), Axis::new(measure))
    }

    pub(super) fn local_values(&self, records: &[Record], measure: &str) -> Result<Figure> {
        let curve = |record: &Record| {
            let values = record.get("local")?.as_array()?.iter().map(Json::as_f64);
            let times = (0..).map(|step| self.setting.position(step));
            Some(Curve::new(name_of(record), times.zip(values)))
        };
        let (x, y) = (self.setting.time.clone(), Axis::new(measure));
        let curves = records.iter().filter_map(curve).collect();
        LineChart { title: "Local values".into(), x, y, curves }.draw()
    }

    pub(super) fn against_lag(
        &self,
        records: &[Record],
        field: &str,
        measure: String,
    ) -> Result<Figure> {
        let step = self.setting.step.as_deref();
        let scan: Vec<Dependence> = typed(records).into_iter().map(|(_, result)| result).collect();
        if scan.is_empty() || field != "value" {
            let mut curves = Curves::default();
            for record in records {
                curves.add(
                    name_of(record),
                    number_in(record, "lag")?,
                    value(record, field)?,
                    record,
                );
            }
            return curves.draw(self.title, Axis::in_steps("lag", step), Axis::new(measure));
        }
        let pairs = scan.chunk_by(|a, b| (&a.source, &a.target) == (&b.source, &b.target));
        let function = |lags: &[Dependence]| LagFunction {
            source: lags[0].source.clone(),
            target: lags[0].target.clone(),
            lags: lags.to_vec(),
        };
        match &pairs.map(function).collect::<Vec<_>>()[..] {
            [_] => lag_scan(self.title, &scan, step),
            functions => lag_panels(functions, None, step),
        }
    }

    /// The rows of the results' scans against their first field, if there are scans.
    pub(super) fn against_scan(&self, records: &[Record]) -> Option<Result<Figure>> {
        let (title, step) = (self.title, self.setting.step.as_deref());
        let first = records.iter().find_map(|result| scan_of(result).next())?;
        let by_radius = first.contains_key("radius");
        let x = if by_radius { "radius" } else { first.keys().next()? };
        let y = ["value", "sum", "share"].into_iter().find(|name| first.contains_key(*name))?;
        let mut curves = Curves::default();
        for result in records {
            for row in scan_of(result) {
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
                (Axis::in_steps("lag", step), Axis::new(quantity(records, "mutual information", y)))
            }
            _ => (Axis::in_steps(x, step), Axis::new(quantity(records, title, y))),
        };
        Some(curves.draw(title, x, y))
    }
}

fn add_point(curves: &mut Curves, time: f64, record: &Record, field: &str) -> Result<()> {
    let name = match record.get("lag") {
        Some(lag) => format!("{} lag {lag}", name_of(record)).trim().to_owned(),
        None => name_of(record),
    };
    let mut scan = scan_of(record).peekable();
    if !record.contains_key(field) && scan.peek().is_some_and(|row| row.contains_key(field)) {
        for row in scan {
            curves.add(format!("{name}, {}", key_of(row)), time, number_in(row, field).ok(), row);
        }
    } else if let Some(value) = value(record, field)? {
        curves.add(name, time, Some(value), record);
    }
    Ok(())
}

/// A graph or a network stands for its links, which take its unit.
fn links_or_itself(record: Record) -> Vec<Record> {
    let Some(links) = record.get("links").and_then(Json::as_array) else { return vec![record] };
    let row = |link: &Record| {
        let has_lag = || link.get("lag").is_some_and(|lag| lag != 0).into();
        let mut row = link.clone();
        row.insert("directed".into(), record.get("directed").cloned().unwrap_or_else(has_lag));
        row.insert("unit".into(), record.get("unit").cloned().unwrap_or_default());
        row
    };
    links.iter().filter_map(Json::as_object).map(row).collect()
}
