//! The report of a graph: one HTML page that needs nothing else.

mod html;

use entrograph_causal::{Graph, LagFunction, Link};
use entrograph_core::{Data, Result};
use serde_json::Value;

use self::html::Page;
use super::{lag_panels, process_graph, selection, time_series_graph};
use crate::charts::trace;
use crate::draw::at_most;
use crate::draw::canvas::{Canvas, Pen};
use crate::draw::color::BLUE;
use crate::draw::frame::Frame;
use crate::draw::legend::Look;
use crate::draw::scale::Scale;
use crate::draw::text::{Align, Label, NORMAL, number};
use crate::{Axis, Figure};

const MAX_SERIES: usize = 100;
const MAX_LISTED_LINKS: usize = 5_000;

/// A page with the graph, its links, the data, the settings and the command that repeats it.
/// It has no scripts and loads nothing. A figure beyond its size limit gives way to a note.
///
/// Start from [`Report::new`] and fill in what is at hand.
#[derive(Debug, Clone)]
pub struct Report<'a> {
    /// The result.
    pub graph: &'a Graph,
    /// The heading, such as the names of the files.
    pub title: String,
    /// The series as they were analysed.
    pub data: Option<&'a Data<'a>>,
    /// The time axis of the data.
    pub time: Axis,
    /// The position of each step on it; empty to count from 1.
    pub times: Vec<f64>,
    /// The length of a step, as for [`Axis::in_steps`].
    pub step: Option<String>,
    /// The lagged mutual information to show beside the MIT.
    pub lag_functions: &'a [LagFunction],
    /// What was assumed, skipped or changed in reading the data.
    pub notices: Vec<String>,
    /// Names and values to list before the graph's own parameters, such as how files were read.
    pub settings: Vec<(String, String)>,
    /// The command or code that repeats the analysis, quoted as it must be typed.
    pub command: String,
}

impl<'a> Report<'a> {
    /// A report of the graph alone.
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            title: "Time series graph".into(),
            data: None,
            time: Axis::new("time (steps)"),
            times: Vec::new(),
            step: None,
            lag_functions: &[],
            notices: Vec::new(),
            settings: Vec::new(),
            command: String::new(),
        }
    }

    /// The page.
    pub fn html(&self) -> String {
        let graph = self.graph;
        let mut page = Page::new(&self.title);
        page.text("p", &self.summary());
        page.text("h2", "Graph");
        page.figure("the process graph", process_graph(graph, self.step.as_deref()));
        page.figure("the time series graph", time_series_graph(graph));
        page.figure(
            "the lag functions",
            lag_panels(self.lag_functions, Some(graph), self.step.as_deref()),
        );
        self.links(&mut page);
        if self.data.is_some() || !self.notices.is_empty() {
            page.text("h2", "Data");
        }
        self.notices.iter().for_each(|notice| page.text("p", notice));
        self.data.inspect(|data| page.figure("the series", self.series(data)));
        page.text("h2", "Settings");
        page.table(["Setting", "Value"], &self.all_settings());
        if !self.command.is_empty() {
            page.text("h2", "To repeat it");
            page.code(&self.command);
        }
        page.text("p", concat!("Made by entrograph ", env!("CARGO_PKG_VERSION"), "."));
        page.finish()
    }

    fn summary(&self) -> String {
        let graph = self.graph;
        format!(
            "Variables: {}. Time steps: {}. Links found: {} of {} tested; chance alone would give about {:.1}. {}",
            graph.variables.len(),
            graph.rows,
            graph.links.len(),
            graph.tested.len(),
            graph.expected_false_links,
            selection(graph),
        )
    }

    fn links(&self, page: &mut Page) {
        let graph = self.graph;
        page.text("h2", "Links");
        let mut links: Vec<_> = graph.links.iter().collect();
        links.sort_by(|a, b| b.mit.unwrap_or(0.0).total_cmp(&a.mit.unwrap_or(0.0)));
        if links.is_empty() {
            page.text("p", "No link is significant.");
        } else {
            page.text("p", "Strongest first. A link runs from source(t − lag) to target(t); at lag 0 it has no direction. Its strength is the momentary information transfer (MIT). A p-value with ≤ is the least that its shuffles can give.");
            let mit = format!("MIT ({})", graph.unit);
            let header = [
                "Source",
                "Target",
                "Lag",
                &mit,
                "Interval",
                "p",
                "Adjusted p",
                "Shuffles",
                "Samples",
                "Note",
            ];
            page.table(
                header,
                &links.iter().take(MAX_LISTED_LINKS).map(|link| cells(link)).collect::<Vec<_>>(),
            );
        }
        if links.len() > MAX_LISTED_LINKS {
            page.text(
                "p",
                &format!("These are the {MAX_LISTED_LINKS} strongest; the JSON holds all."),
            );
        }
        let mut reasons = graph.tested.iter().filter_map(|link| link.reason.as_ref());
        if let Some(first) = reasons.next() {
            let count = 1 + reasons.count();
            page.text(
                "p",
                &format!("Tested links without an MIT: {count}. The first reason: {first}."),
            );
        }
    }

    /// Every series in its own strip, over a common time axis.
    fn series(&self, data: &Data<'_>) -> Result<Figure> {
        at_most(data.names().len(), MAX_SERIES, "series")?;
        let time = |step: usize| self.times.get(step).copied().unwrap_or(step as f64 + 1.0);
        let x = Scale::of(&self.time, (0..data.len()).map(time));
        let mut canvas = Canvas::default();
        for (index, series) in data.iter().enumerate() {
            let y = Scale::over(series.values().iter().copied()).padded(0.08);
            let frame = Frame { origin: [0.0, index as f64 * 84.0], size: [680.0, 72.0], x, y };
            let points =
                series.values().iter().enumerate().map(|(step, &value)| (time(step), Some(value)));
            trace::curve(&mut canvas, &frame, points, Look::line(Pen::new(BLUE, 0.8)));
            frame.border(&mut canvas);
            frame.y_axis(&mut canvas, "");
            let [right, middle] = frame.at_shares(1.0, 0.5);
            canvas.text(
                [right + 10.0, middle],
                &Label::wrapped(series.name(), NORMAL, Align::Start, 190.0),
            );
            if index + 1 == data.names().len() {
                frame.x_axis(&mut canvas, &self.time.title);
            }
        }
        let masked = data.mask().into_iter().flatten().filter(|&&masked| masked).count();
        if masked > 0 {
            canvas.caption(&format!("A mask leaves out {masked} of these {} steps.", data.len()));
        }
        Ok(canvas.finish("The series as analysed"))
    }

    fn all_settings(&self) -> Vec<[String; 2]> {
        let params = serde_json::to_value(&self.graph.params).expect("parameters are plain data");
        let shown = |value: &Value| match value {
            Value::Null => "not set".to_owned(),
            Value::Array(items) if items.is_empty() => "none".to_owned(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let own = params
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| [name.clone(), shown(value)]);
        self.settings.iter().cloned().map(<[String; 2]>::from).chain(own).collect()
    }
}

fn cells(link: &Link) -> [String; 10] {
    let interval = link
        .interval
        .map(|interval| format!("{}\u{a0}to\u{a0}{}", number(interval.low), number(interval.high)));
    let note = link.reason.as_deref().or(link.assumed.then_some("taken as given"));
    [
        link.source.clone(),
        link.target.clone(),
        link.lag.to_string(),
        link.mit.map_or("undefined".to_owned(), number),
        interval.unwrap_or_default(),
        format!("{}{}", if link.at_floor { "≤\u{a0}" } else { "" }, number(link.p_value)),
        link.adjusted_p_value.map(number).unwrap_or_default(),
        if link.shuffles > 0 { link.shuffles.to_string() } else { String::new() },
        link.samples.to_string(),
        note.unwrap_or_default().to_owned(),
    ]
}
