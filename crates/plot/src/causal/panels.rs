//! Lag functions of every ordered pair, as in Figure 4 of Balasis et al. (2013).

use entrograph_causal::{Dependence, DiscoverParams, Graph, LagFunction, Link};
use entrograph_core::{Error, Result, Unit};

use crate::charts::trace;
use crate::draw::canvas::{Canvas, Marker, Pen};
use crate::draw::color::{FAINT, GREY, VERMILION};
use crate::draw::frame::Frame;
use crate::draw::legend::{Look, legend};
use crate::draw::scale::Scale;
use crate::draw::text::{Align, Label, NORMAL};
use crate::draw::{Xy, at_most, nothing_to_draw};
use crate::{Axis, Figure};

const MAX_VARIABLES: usize = 30;
/// The room between panels, which holds their tick labels.
const GUTTER: Xy = [48.0, 30.0];
const MI_PEN: Pen<'static> = Pen::new(GREY, 1.2);

/// One panel per source (row) and target (column): the lagged mutual information of `functions`
/// in grey, and the significant MIT of `graph` in red. Either may be absent.
///
/// Panels between different variables share one vertical scale, and those on the diagonal another.
/// Mutual information that was tested and is not significant at the graph's level is hollow.
/// `step` is as for [`Axis::in_steps`].
///
/// # Errors
/// If both are absent, their units differ, or there are more than 30 variables.
pub fn lag_panels(
    functions: &[LagFunction],
    graph: Option<&Graph>,
    step: Option<&str>,
) -> Result<Figure> {
    let panels = Panels::new(functions, graph)?;
    let count = panels.names.len();
    let size = if count <= 4 { [170.0, 115.0] } else { [110.0, 75.0] };
    let lags = panels.rows().map(|row| row.lag).chain(graph.map(|graph| graph.params.max_lag));
    let x = Scale::over(lags.chain([0, 1]).map(|lag| lag as f64)).padded(0.06);
    let scales = [false, true].map(|diagonal| panels.heights(diagonal));
    let corner = |row: usize, column: usize| {
        [column as f64 * (size[0] + GUTTER[0]), row as f64 * (size[1] + GUTTER[1])]
    };
    let (mut canvas, lag_axis) = (Canvas::default(), Axis::in_steps("lag", step));
    for (row, source) in panels.names.iter().enumerate() {
        for (column, target) in panels.names.iter().enumerate() {
            let y = scales[usize::from(row == column)];
            let frame = Frame { origin: corner(row, column), size, x, y };
            panels.draw(&mut canvas, &frame, source, target);
            frame.axes(&mut canvas, if row + 1 == count { &lag_axis.title } else { "" }, "");
        }
    }
    let middle = (corner(count, 0)[1] - GUTTER[1]) / 2.0;
    let title = Label::new(&format!("information ({})", panels.unit), NORMAL, Align::Middle);
    canvas.text([canvas.low[0] - 14.0, middle], &title.turned(-90.0));
    let right = corner(0, count)[0] - GUTTER[0] + 10.0;
    for (index, name) in panels.names.iter().enumerate() {
        let [x, y] = corner(index, index);
        let heading = Label::wrapped(&format!("to {name}"), NORMAL, Align::Middle, size[0] + 36.0);
        canvas.text([x + size[0] / 2.0, -6.0 - heading.extent()[1] / 2.0], &heading);
        let heading = Label::wrapped(&format!("from {name}"), NORMAL, Align::Start, 170.0);
        canvas.text([right, y + size[1] / 2.0], &heading);
    }
    panels.legend(&mut canvas);
    Ok(canvas.finish("Lag functions"))
}

struct Panels<'a> {
    names: Vec<&'a str>,
    functions: &'a [LagFunction],
    links: &'a [Link],
    has_graph: bool,
    unit: Unit,
    alpha: f64,
}

impl<'a> Panels<'a> {
    fn new(functions: &'a [LagFunction], graph: Option<&'a Graph>) -> Result<Self> {
        let mut seen = std::collections::HashSet::new();
        let mentioned = functions.iter().flat_map(|function| [&function.source, &function.target]);
        let all = graph.iter().flat_map(|graph| &graph.variables).chain(mentioned);
        let names: Vec<_> = all.map(String::as_str).filter(|name| seen.insert(*name)).collect();
        at_most(names.len(), MAX_VARIABLES, "variables")?;
        let rows = functions.iter().flat_map(|function| &function.lags);
        let mut units = rows.map(|row| row.params.unit).chain(graph.map(|graph| graph.unit));
        let unit = units.next().ok_or_else(nothing_to_draw)?;
        if units.any(|other| other != unit) {
            return Err(Error::InvalidData("the results mix bits and nats; use one unit".into()));
        }
        let links = graph.map_or(&[][..], |graph| &graph.links);
        let alpha = graph.map_or(DiscoverParams::default().alpha, |graph| graph.params.alpha);
        Ok(Self { names, functions, links, has_graph: graph.is_some(), unit, alpha })
    }

    fn rows(&self) -> impl Iterator<Item = &'a Dependence> {
        self.functions.iter().flat_map(|function| &function.lags)
    }

    fn is_insignificant(&self, row: &Dependence) -> bool {
        row.test.as_ref().is_some_and(|test| test.p_value > self.alpha)
    }

    /// The vertical scale on the diagonal, or off it.
    fn heights(&self, diagonal: bool) -> Scale {
        let rows = self.rows().filter(|row| (row.source == row.target) == diagonal);
        let links = self.links.iter().filter(|link| (link.source == link.target) == diagonal);
        let ends =
            |link: &Link| link.interval.into_iter().flat_map(|i| [i.low, i.high]).chain(link.mit);
        let values = rows.filter_map(|row| row.value.get()).chain(links.flat_map(ends));
        Scale::over(values.chain([0.0, 0.01])).padded(0.07)
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame, source: &str, target: &str) {
        let zero = frame.y.share(0.0);
        canvas.line(frame.at_shares(0.0, zero), frame.at_shares(1.0, zero), Pen::new(FAINT, 1.0));
        let function = self.functions.iter().find(|f| f.source == source && f.target == target);
        let rows = function.map_or(&[][..], |function| &function.lags);
        let points = rows.iter().map(|row| (row.lag as f64, row.value.get()));
        trace::curve(canvas, frame, points, Look::line(MI_PEN));
        let dot = Marker::dot(GREY, (frame.size[0] / rows.len() as f64 / 3.0).min(2.4));
        for row in rows {
            let marker = if self.is_insignificant(row) { dot.hollow() } else { dot };
            row.value
                .get()
                .inspect(|&value| canvas.marker(frame.at(row.lag as f64, value), marker));
        }
        for link in self.links {
            let is_reverse = link.lag == 0 && link.source == target && link.target == source;
            let is_here = is_reverse || link.source == source && link.target == target;
            let Some(mit) = link.mit.filter(|_| is_here) else { continue };
            let at = |value| frame.at(link.lag as f64, value);
            if let Some(interval) = link.interval {
                canvas.line(at(interval.low), at(interval.high), Pen::new(VERMILION, 1.2));
            }
            canvas.marker(at(mit), mit_marker());
        }
    }

    fn legend(&self, canvas: &mut Canvas) {
        let dot = Marker::dot(GREY, 2.4);
        let on_line = |marker| Look { pen: Some(MI_PEN), marker: Some(marker) };
        let significant = format!("significant MIT (level {})", self.alpha);
        let entries = [
            (!self.functions.is_empty(), "lagged MI", on_line(dot)),
            (self.has_graph, &significant, Look::points(mit_marker())),
            (
                self.rows().any(|row| self.is_insignificant(row)),
                "MI not significant",
                on_line(dot.hollow()),
            ),
        ];
        let (mut left, top) = (0.0, canvas.high[1] + 8.0);
        for (_, name, look) in entries.into_iter().filter(|entry| entry.0) {
            legend(canvas, [left, top], [(name, look)]);
            left += 30.0 + Label::new(name, NORMAL, Align::Start).extent()[0];
        }
    }
}

fn mit_marker() -> Marker<'static> {
    Marker { corners: 4, ..Marker::dot(VERMILION, 3.2) }
}
