//! The time-resolved analysis that the paper leaves open: the graph in sliding windows.

use entrograph_analysis::{Window, WindowParams, sliding_windows};
use entrograph_causal::{DiscoverParams, Graph, Link, discover};
use entrograph_core::{Control, Result, Unit};
use entrograph_io::{Table, TimeAxis};
use entrograph_plot::{Axis, Curve, Figure, LineChart};
use serde_json::json;

use super::claims::arrow;
use super::study::{PAIRS, Pair};

pub(super) struct Windows<'a> {
    graphs: Vec<Window<Graph>>,
    time: &'a TimeAxis,
    months: usize,
    unit: Unit,
}

impl<'a> Windows<'a> {
    pub(super) fn new(
        table: &'a Table,
        placement: &WindowParams,
        params: &DiscoverParams,
    ) -> Result<Self> {
        let graphs = sliding_windows(&table.data, placement, Control::NONE, |part, control| {
            discover(part, params, control)
        })?;
        Ok(Self {
            graphs,
            time: &table.time,
            months: placement.window,
            unit: params.estimator.unit,
        })
    }

    fn period(&self, window: &Window<Graph>) -> [String; 2] {
        [window.start, window.end - 1].map(|step| self.time.label(step))
    }

    /// Every window with its whole graph.
    pub(super) fn json(&self) -> String {
        let entry = |window: &Window<Graph>| {
            let [from, to] = self.period(window);
            json!({ "from": from, "to": to, "graph": window.result })
        };
        format!("{:#}", json!({ "windows": self.graphs.iter().map(entry).collect::<Vec<_>>() }))
    }

    pub(super) fn table(&self) -> String {
        let cell = |link: Option<&Link>| match link
            .and_then(|link| link.mit.zip(Some(link.significant)))
        {
            Some((mit, significant)) => {
                format!("{mit:>13.3}{}", if significant { '*' } else { ' ' })
            }
            None => format!("{:>13} ", "undefined"),
        };
        let row = |window: &Window<Graph>| {
            let cells = PAIRS.map(|pair| cell(at_lag_one(window, pair))).concat();
            format!("  {}{}\n", self.period(window).join(" to "), cells.trim_end())
        };
        format!(
            "MIT at lag 1 in windows of {} months (* significant). Windows that overlap are not independent.\n\n  {:<18}{}\n{}",
            self.months,
            "window",
            PAIRS.map(|pair| format!("{:>14}", arrow(pair))).concat(),
            self.graphs.iter().map(row).collect::<String>(),
        )
    }

    pub(super) fn figure(&self) -> Result<Figure> {
        let curve = |pair: Pair| {
            let point = |window: &Window<Graph>| {
                (
                    self.time.position(window.center()),
                    at_lag_one(window, pair).and_then(|link| link.mit),
                )
            };
            Curve::new(format!("{} → {}", pair.0, pair.1), self.graphs.iter().map(point))
        };
        let chart = LineChart {
            title: format!(
                "MIT at lag 1, significant or not, in windows of {} months",
                self.months
            ),
            x: Axis::new("centre of the window (year)"),
            y: Axis::new(format!("MIT ({})", self.unit)),
            curves: PAIRS.map(curve).into(),
        };
        chart.draw()
    }
}

fn at_lag_one(window: &Window<Graph>, (source, target): Pair) -> Option<&Link> {
    window.result.get()?.link(source, target, 1)
}
