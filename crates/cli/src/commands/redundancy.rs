//! `redundancy` and `nonlinearity`: what all columns and their lagged copies share.

use anyhow::{Result, bail};
use clap::Command;
use entrograph::Data;
use entrograph::analysis::{
    NonlinearityParams, each_column, each_lag, from_record, nonlinearity, title_of, to_record,
};
use entrograph::information::{
    LinearRedundancyParams, RedundancyParams, linear_redundancy, redundancy,
};

use super::Entry;
use crate::figures;
use crate::job::{Job, with_input, with_output};
use crate::options::{Options, get, option, params, typed_option};
use crate::show::View;
use crate::study::{Study, records, with_windows};

pub(super) const REDUNDANCY: Entry = Entry {
    name: "redundancy",
    about: "The information that several columns, or lagged copies of one, hold in common",
    examples: &[
        "data.csv --columns A,B,C",
        "data.csv --columns A --dimension 3 --max-lag 20 --linear",
    ],
    define: define_redundancy,
    run: run_redundancy,
};

pub(super) const NONLINEARITY: Entry = Entry {
    name: "nonlinearity",
    about: "Test whether each column is more than linear Gaussian noise",
    examples: &["data.csv --columns A --plot null.svg"],
    define: |command| {
        let command = command.args(Options::of::<NonlinearityParams>().args("nonlinearity"));
        with_input(with_windows(with_output(command)))
    },
    run: run_nonlinearity,
};

fn redundancy_options() -> Options {
    Options::of::<RedundancyParams>().without(&["word_length", "reading"])
}

fn define_redundancy(command: Command) -> Command {
    let name = REDUNDANCY.name;
    let own = [typed_option::<usize>(name, "max_lag"), option(name, "linear")];
    with_input(with_windows(with_output(command.args(own).args(redundancy_options().args(name)))))
}

fn run_redundancy(job: &Job<'_>, _: &str) -> Result<()> {
    let options = redundancy_options();
    let mut given = options.given(job.matches)?;
    let counted: RedundancyParams = from_record(&given)?;
    given.remove("seed");
    let takes = to_record(&LinearRedundancyParams::default());
    let linear: Option<LinearRedundancyParams> =
        match given.keys().find(|name| !takes.contains_key(*name)) {
            _ if !job.flag("linear") => None,
            Some(name) => bail!("--linear counts no symbols, so it takes no --{name}"),
            None => Some(from_record(&given)?),
        };
    let at = |data: &Data<'_>, lag| match &linear {
        Some(params) => linear_redundancy(data, &LinearRedundancyParams { lag, ..params.clone() })
            .map(|r| to_record(&r)),
        None => {
            redundancy(data, &RedundancyParams { lag, ..counted.clone() }).map(|r| to_record(&r))
        }
    };
    let max_lag: Option<usize> = get(job.matches, "max_lag")?;
    let table = job.read()?;
    let study = Study::run(job, &table, &|data, control| match max_lag {
        Some(last) => each_lag(data, counted.lag..=last, control, |lag| at(data, lag)).map(records),
        None => Ok(vec![at(data, counted.lag)?]),
    })?;
    options.confirm(job.matches, &study)?;
    let title = if linear.is_some() { "Linear redundancy" } else { "Redundancy" };

    study.show(job, max_lag.is_none(), || View::of(title, &study, &options, false))?;
    job.plot(|| figures::of_study(&study, &table, ["redundancy", title], None))
}

fn run_nonlinearity(job: &Job<'_>, _: &str) -> Result<()> {
    let params: NonlinearityParams = params(job.matches)?;
    let table = job.read()?;
    let study = Study::run(job, &table, &|data, control| {
        Ok(records(each_column(data, control, |series, control| {
            nonlinearity(series, &params, control)
        })?))
    })?;
    study.show(job, false, || {
        View::of(
            "Excess of redundancy, in standard deviations",
            &study,
            &Options::of::<NonlinearityParams>(),
            !study.is_windowed(),
        )
    })?;
    job.plot(|| {
        figures::of_study(&study, &table, ["nonlinearity", &title_of("nonlinearity")], None)
    })
}
