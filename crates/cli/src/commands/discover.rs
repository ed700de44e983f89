//! `discover`, which finds a graph, and `plot`, which draws a saved one.

use std::io;

use anyhow::{Context, Result};
use clap::{Arg, Command};
use entrograph::analysis::{Record, from_record, title_of, to_record};
use entrograph::causal::{
    DiscoverParams, Graph, LagFunction, Link, MiParams, discover, lag_functions,
};
use entrograph::io::{ReadParams, Table};

use super::Entry;
use crate::figures::{self, GraphFigure};
use crate::job::{Format, Job, with_input, with_output};
use crate::options::{Options, get, option, params, typed_option, value_text};
use crate::progress::watch;
use crate::show::{Sheet, View};
use crate::study::{Study, records, with_windows};

pub(super) const DISCOVER: Entry = Entry {
    name: "discover",
    about: "Find who drives whom, at what lag and how strongly",
    examples: &[
        "data.csv --max-lag 6 --anomalies --plot graph.svg",
        "data.csv --fdr --confidence 0.9 -o graph.json --report graph.html",
        "data.csv --anomalies --months 12,1,2 --window 360 --step 60",
    ],
    define,
    run,
};

pub(super) const PLOT: Entry = Entry {
    name: "plot",
    about: "Draw a graph that discover has saved as JSON",
    examples: &["graph.json --plot graph.png --figure time-series"],
    define: |command| {
        let graph = Arg::new("files").value_name("GRAPH.json").required(true);
        let graph = graph.help("The saved graph; - is standard input");
        command.args([
            graph,
            option("", "plot").short('o').alias("output").required(true),
            figure_option(),
        ])
    },
    run: redraw,
};

/// The columns of a table of links, as far as they exist.
const COLUMNS: [&str; 18] = [
    "time",
    "start",
    "end",
    "source",
    "link",
    "target",
    "lag",
    "mit",
    "interval.low",
    "interval.high",
    "p_value",
    "at_floor",
    "adjusted_p_value",
    "shuffles",
    "samples",
    "significant",
    "assumed",
    "reason",
];

fn figure_option() -> Arg {
    typed_option::<GraphFigure>("", "figure").requires("plot")
}

fn define(command: Command) -> Command {
    let whole = [figure_option(), option("", "report")].map(|arg| arg.conflicts_with("window"));
    let output = whole.into_iter().chain([option("", "all")]).map(|arg| arg.help_heading("Output"));
    let command = command.args(Options::of::<DiscoverParams>().args(DISCOVER.name));
    with_input(with_windows(with_output(command).args(output)))
}

fn run(job: &Job<'_>, _: &str) -> Result<()> {
    let params: DiscoverParams = params(job.matches)?;
    let table = job.read()?;
    if job.is_windowed() {
        return run_windows(job, &table, &params);
    }
    let graph = watch("Testing links", |control| discover(&table.data, &params, control))?;
    match job.format {
        Format::Json => job.write(|out| writeln!(out, "{}", graph.to_json().trim_end()))?,
        _ => job.show(&(), || view(job, &graph))?,
    }
    let kind: GraphFigure = get(job.matches, "figure")?.unwrap_or_default();
    let needs_lags = kind == GraphFigure::Lags || job.file("report").is_some();
    let lags = if needs_lags { lagged_information(&table, &params)? } else { Vec::new() };
    job.plot(|| figures::graph(&graph, kind, &lags, table.time.step().as_deref()))?;
    if let Some(file) = job.file("report") {
        let reading = Options::of::<ReadParams>().given(job.matches)?;
        let settings =
            reading.iter().map(|(name, value)| (name.clone(), value_text(value))).collect();
        file.write(figures::report(&graph, &lags, &table, settings, command_line()?))?;
    }
    Ok(())
}

fn run_windows(job: &Job<'_>, table: &Table, params: &DiscoverParams) -> Result<()> {
    let graphs =
        Study::run(job, table, &|data, control| Ok(records([discover(data, params, control)?])))?;
    let links = graphs.expanded(|result| match from_record::<Graph>(&result) {
        Ok(graph) => link_rows(job, &graph),
        // The window has no graph, and its record says why.
        Err(_) => vec![result],
    });
    let chance: f64 =
        graphs.results().filter_map(|graph| graph.get("expected_false_links")?.as_f64()).sum();
    graphs.show(job, false, || {
        View::new(
            format!("Links in {} windows (unit {})", graphs.len(), params.estimator.unit),
            sheet(links.results()),
        )
        .remark(format!("Chance alone would give about {chance:.1} links in all windows together."))
    })?;
    job.plot(|| figures::of_study(&graphs, table, ["discover", &title_of("discover")], None))
}

fn redraw(job: &Job<'_>, _: &str) -> Result<()> {
    let path = job.text("files").context("name a saved graph")?;
    let text =
        if path == "-" { io::read_to_string(io::stdin()) } else { std::fs::read_to_string(path) };
    let graph = Graph::from_json(&text.context(path.to_owned())?).context(path.to_owned())?;
    let kind = get(job.matches, "figure")?.unwrap_or_default();
    job.plot(|| figures::graph(&graph, kind, &[], None))
}

fn lagged_information(table: &Table, params: &DiscoverParams) -> Result<Vec<LagFunction>> {
    let mi = MiParams { estimator: params.estimator.clone(), ..MiParams::default() };
    Ok(watch("Lag functions", |control| lag_functions(&table.data, params.max_lag, &mi, control))?)
}

/// The command that repeats this run.
fn command_line() -> Result<String> {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|a| a.to_string_lossy().into_owned()).collect();
    Ok(format!("entrograph {}", shlex::try_join(arguments.iter().map(String::as_str))?))
}

/// The links of the graph and those without an MIT, or with `--all` every tested link.
fn link_rows(job: &Job<'_>, graph: &Graph) -> Vec<Record> {
    let all = job.flag("all");
    let is_text = job.format == Format::Text;
    let row = |link: &Link| {
        let mut row = to_record(link);
        if is_text {
            let line = if link.lag == 0 { "--" } else { "->" };
            let status = if link.assumed { " (assumed)" } else { "" };
            row.insert("link".to_owned(), format!("{line}{status}").into());
            row.retain(|name, _| match name.as_str() {
                "significant" => all,
                "assumed" => false,
                "shuffles" => link.shuffles > 0,
                _ => true,
            });
        }
        row
    };
    let unmeasured =
        graph.tested.iter().filter(|link| link.reason.is_some() && !graph.links.contains(link));
    if all {
        graph.tested.iter().map(row).collect()
    } else {
        graph.links.iter().chain(unmeasured).map(row).collect()
    }
}

fn sheet(rows: impl IntoIterator<Item = Record>) -> Sheet {
    let mut rows = rows.into_iter().peekable();
    if rows.peek().is_none() {
        return Sheet::headed(&["source", "target", "lag", "mit", "p_value"]);
    }
    rows.collect::<Sheet>().select(&COLUMNS)
}

fn view(job: &Job<'_>, graph: &Graph) -> View {
    let DiscoverParams { max_lag, alpha, fdr, estimator, .. } = &graph.params;
    let level = if *fdr { "false discovery rate" } else { "alpha" };
    let title = format!(
        "Links among {} variables over {} steps (max_lag {max_lag}, {level} {alpha}, estimator {}, unit {})",
        graph.variables.len(),
        graph.rows,
        estimator.estimator,
        graph.unit
    );
    View::new(title, sheet(link_rows(job, graph))).remark(format!(
        "The graph holds {} of {} tested links. Chance alone would give about {:.1}.",
        graph.links.len(),
        graph.tested.len(),
        graph.expected_false_links
    ))
}
