//! `network`: mutual information or transfer entropy between all pairs of columns.

use anyhow::{Result, ensure};
use clap::Command;
use entrograph::analysis::{Network, NetworkParams, network, title_of};
use entrograph::io::Table;
use entrograph::plot::network_figure;

use super::Entry;
use crate::figures;
use crate::job::{Format, Job, with_input, with_output};
use crate::options::{Options, option, params};
use crate::progress::watch;
use crate::show::View;
use crate::study::{Study, records, with_windows};

/// The links in a table for people. The other formats hold all.
const LISTED: usize = 100;

pub(super) const NETWORK: Entry = Entry {
    name: "network",
    about: "A climate or process network from all pairs of columns",
    examples: &[
        "data.csv --measure transfer-entropy --max-lag 3 -o links.csv",
        "sst.nc --grid --anomalies --density 0.01 -o network.graphml --plot degrees.png",
    ],
    define,
    run,
};

fn define(command: Command) -> Command {
    let name = NETWORK.name;
    let graphml = option(name, "graphml").conflicts_with_all(["json", "csv", "nodes", "window"]);
    let output = [graphml, option(name, "nodes")].map(|arg| arg.help_heading("Output"));
    let command = command.args(Options::of::<NetworkParams>().args(name));
    with_input(with_windows(with_output(command).args(output)))
}

fn run(job: &Job<'_>, _: &str) -> Result<()> {
    let params: NetworkParams = params(job.matches)?;
    let table = job.read()?;
    if job.is_windowed() {
        return run_windows(job, &table, &params);
    }
    let found = watch("Pairs", |control| network(&table.data, &params, control))?;
    match job.format {
        Format::GraphMl => job.write(|out| found.write_graphml(out))?,
        Format::Csv if !job.flag("nodes") => job.write(|out| found.write_edge_list(out))?,
        _ => job.show(&found, || view(&found, job.flag("nodes")))?,
    }
    job.plot(|| Ok(network_figure(&found, None, &figures::setting(&table))?))
}

fn run_windows(job: &Job<'_>, table: &Table, params: &NetworkParams) -> Result<()> {
    ensure!(
        job.format != Format::GraphMl,
        "GraphML holds one network; write windows as CSV or JSON"
    );
    let study = Study::run(job, table, &|data, control| {
        let found = network(data, params, control)?;
        let mut rows =
            if job.flag("nodes") { records(&found.nodes) } else { records(&found.links) };
        for row in &mut rows {
            row.extend([
                ("directed".to_owned(), found.directed.into()),
                ("unit".to_owned(), found.unit.to_string().into()),
            ]);
        }
        Ok(rows)
    })?;
    study.show(job, false, || View::new("Networks", study.results().collect()))?;
    let field = if job.flag("nodes") { "strength" } else { "value" };
    job.plot(|| figures::of_study(&study, table, ["network", &title_of("network")], Some(field)))
}

fn view(network: &Network, nodes: bool) -> View {
    let title = format!(
        "Network of {} nodes (links {}, density {:.3}, estimator {}, unit {})",
        network.nodes.len(),
        network.links.len(),
        network.density,
        network.params.estimator,
        network.unit
    );
    let mut strongest: Vec<_> = network.links.iter().collect();
    strongest.sort_by(|a, b| b.value.total_cmp(&a.value));
    let rows = if nodes { records(&network.nodes) } else { records(strongest.iter().take(LISTED)) };
    let remarks = [
        (!nodes && strongest.len() > LISTED)
            .then(|| format!("These are the {LISTED} strongest; --csv lists all.")),
        network
            .expected_by_chance
            .map(|links| format!("Chance alone would give about {links:.1} links.")),
        (network.skipped > 0).then(|| format!("{} pairs could not be measured.", network.skipped)),
    ];
    remarks.into_iter().flatten().fold(View::new(title, rows.into_iter().collect()), View::remark)
}
