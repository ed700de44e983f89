//! `simulate` and `surrogates`: commands that give series.

use anyhow::Result;
use clap::Command;
use entrograph::io::TimeAxis;
use entrograph::models::{SimulateParams, simulate};
use entrograph::surrogate::{SurrogateParams, multivariate_surrogates};

use super::Entry;
use crate::figures;
use crate::job::{Job, with_input, with_output};
use crate::options::{Options, params};
use crate::progress::watch;
use crate::show::SeriesTable;

/// The surrogates that a figure shows below the data.
const DRAWN: usize = 3;

pub(super) const SIMULATE: Entry = Entry {
    name: "simulate",
    about: "Run a process with known answers, and print it as CSV",
    examples: &["ar1-pair --length 2000 --coupling 0.4 -o pair.csv", "logistic -r 3.8 --seed 7"],
    define: define_simulate,
    run: run_simulate,
};

pub(super) const SURROGATES: Entry = Entry {
    name: "surrogates",
    about: "Make random series that keep chosen properties of the data, and print them as CSV",
    examples: &["data.csv --columns flow --method iaaft --count 20 -o surrogates.csv"],
    define: |command| {
        with_input(with_output(command.args(Options::of::<SurrogateParams>().args("surrogates"))))
    },
    run: run_surrogates,
};

fn define_simulate(command: Command) -> Command {
    let args = Options::of::<SimulateParams>().args("simulate").into_iter();
    with_output(command.args(args.map(|arg| match arg.get_id() == "process" {
        true => arg.long(None),
        false => arg,
    })))
}

fn run_simulate(job: &Job<'_>, _: &str) -> Result<()> {
    let data = simulate(&params(job.matches)?)?;
    let time = &TimeAxis::counted(data.len());
    let columns = data.iter().map(|series| (series.name().to_owned(), series.values())).collect();
    SeriesTable { time, columns }.show(job)?;
    job.plot(|| figures::series(&data, time))
}

fn run_surrogates(job: &Job<'_>, _: &str) -> Result<()> {
    let params = params(job.matches)?;
    let table = job.read()?;
    let drawn =
        watch("Surrogates", |control| multivariate_surrogates(&table.data, &params, control))?;
    let drawn = drawn.as_standard_layout();
    let names = (1..)
        .flat_map(|number| table.data.names().iter().map(move |name| format!("{name}_{number}")));
    let values = drawn.rows().into_iter().filter_map(|row| row.to_slice());
    let surrogates = SeriesTable { time: &table.time, columns: names.zip(values).collect() };
    surrogates.show(job)?;
    job.plot(|| {
        let first = table.data.series(0);
        let of_first = surrogates.columns.iter().step_by(table.data.names().len()).take(DRAWN);
        let columns =
            [(first.name().to_owned(), first.values())].into_iter().chain(of_first.cloned());
        figures::series(&table.data.with_columns(columns)?, &table.time)
    })
}
