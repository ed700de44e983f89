//! `mi`, `te` and `storage`: the information that lagged variables share.

use anyhow::{Result, ensure};
use clap::Command;
use entrograph::analysis::{Record, each_column, from_record, title_of, to_record};
use entrograph::causal::{
    EstimatorParams, MiParams, StorageParams, TeParams, Variables, information_storage,
    lag_functions, mutual_information, mutual_information_scan, transfer_entropy,
    transfer_entropy_scan,
};
use entrograph::io::Table;

use super::Entry;
use crate::figures;
use crate::job::{Format, Job, with_input, with_output};
use crate::options::{Options, get, params, typed_option};
use crate::show::{SeriesTable, View};
use crate::study::{Study, records, with_windows};

pub(super) const MI: Entry = Entry {
    name: "mi",
    about: "Mutual information, also lagged and conditional; of every pair if no columns are named",
    examples: &[
        "data.csv --source rain --target river --given snow --lag 2 --test",
        "data.csv --max-lag 12 --plot lags.svg",
    ],
    define: |command| {
        define_pair(command, &Options::of::<MiParams>())
            .mut_arg("source", |arg| arg.requires("target"))
            .mut_arg("target", |arg| arg.requires("source"))
            .mut_arg("given", |arg| arg.requires("source"))
            .mut_arg("lag", |arg| arg.requires("source"))
            .mut_arg("local", |arg| arg.requires("source"))
    },
    run: run_mi,
};

pub(super) const TE: Entry = Entry {
    name: "te",
    about: "Transfer entropy: what a source's past adds to a target's own",
    examples: &[
        "data.csv --source breath --target heart --history 2 --test",
        "data.csv --source breath --target heart --max-lag 10 --effective",
    ],
    define: |command| {
        define_pair(command, &Options::of::<TeParams>())
            .mut_arg("source", |arg| arg.required(true))
            .mut_arg("target", |arg| arg.required(true))
    },
    run: run_te,
};

pub(super) const STORAGE: Entry = Entry {
    name: "storage",
    about: "Active information storage: what each column's past says about its next value",
    examples: &["data.csv --history 3 --test"],
    define: |command| define(command, &Options::of::<StorageParams>()),
    run: run_storage,
};

fn define(command: Command, options: &Options) -> Command {
    let args = options.args(command.get_name());
    with_input(with_windows(with_output(command.args(args))))
        .mut_arg("local", |arg| arg.conflicts_with("window"))
}

fn define_pair(command: Command, options: &Options) -> Command {
    let max_lag = typed_option::<usize>(command.get_name(), "max_lag").conflicts_with("local");
    define(command.args(variable_options().args("")).arg(max_lag), options)
}

/// [`Variables`] has no defaults of its own for serde.
fn variable_options() -> Options {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    #[serde(default)]
    struct Names {
        source: Vec<String>,
        target: Vec<String>,
        given: Vec<String>,
    }
    Options::of::<Names>()
}

/// What is asked about a source and a target, besides the measure's parameters.
struct Question {
    variables: Variables,
    max_lag: Option<usize>,
}

impl Question {
    fn new(job: &Job<'_>) -> Result<Self> {
        let mut names = to_record(&Variables::default());
        names.extend(variable_options().given(job.matches)?);
        Ok(Self { variables: from_record(&names)?, max_lag: get(job.matches, "max_lag")? })
    }
}

fn run_mi(job: &Job<'_>, _: &str) -> Result<()> {
    let params: MiParams = params(job.matches)?;
    let question = Question::new(job)?;
    let (variables, table) = (&question.variables, job.read()?);
    let every_pair = variables.source.is_empty();
    let study = Study::run(job, &table, &|data, control| {
        let results = match question.max_lag {
            last if every_pair => {
                let functions = lag_functions(data, last.unwrap_or(params.lag), &params, control)?;
                functions.into_iter().flat_map(|function| function.lags).collect()
            }
            Some(last) => {
                mutual_information_scan(data, variables, params.lag..=last, &params, control)?
            }
            None => vec![mutual_information(data, variables, &params, control)?],
        };
        Ok(records(results))
    })?;
    ensure!(study.len() > 0, "one column makes no pair; give --max-lag for its own lags");
    present(job, &table, &study, "mutual_information", !every_pair && question.max_lag.is_none())
}

fn run_te(job: &Job<'_>, _: &str) -> Result<()> {
    let params: TeParams = params(job.matches)?;
    let question = Question::new(job)?;
    let (variables, table) = (&question.variables, job.read()?);
    let study = Study::run(job, &table, &|data, control| {
        let results = match question.max_lag {
            Some(last) => {
                transfer_entropy_scan(data, variables, params.lag..=last, &params, control)?
            }
            None => vec![transfer_entropy(data, variables, &params, control)?],
        };
        Ok(records(results))
    })?;
    present(job, &table, &study, "transfer_entropy", question.max_lag.is_none())
}

fn run_storage(job: &Job<'_>, _: &str) -> Result<()> {
    let params: StorageParams = params(job.matches)?;
    let table = job.read()?;
    let study = Study::run(job, &table, &|data, control| {
        let stored = each_column(data, control, |series, control| {
            let mut result =
                to_record(&information_storage(data, series.name(), &params, control)?);
            result.retain(|field, _| !["source", "target", "lag"].contains(&field.as_str()));
            Ok(result)
        })?;
        Ok(records(stored))
    })?;
    present(job, &table, &study, "information_storage", false)
}

fn present(job: &Job<'_>, table: &Table, study: &Study, name: &str, single: bool) -> Result<()> {
    let title = title_of(name);
    if job.flag("local") && job.format != Format::Json {
        let local = local_values(study);
        let columns = local.iter().map(|(name, values)| (name.clone(), &values[..])).collect();
        SeriesTable { time: &table.time, columns }.show(job)?;
    } else {
        study.show(job, single, || view(study, &title))?;
    }
    job.plot(|| figures::of_study(study, table, [name, &title], None))
}

fn view(study: &Study, title: &str) -> View {
    let given = study.results().find_map(|result| result.get("given")?.as_array().cloned());
    let given: Vec<_> = given.iter().flatten().filter_map(|label| label.as_str()).collect();
    let title = if given.is_empty() {
        title.to_owned()
    } else {
        format!("{title} given {}", given.join(", "))
    };
    let settings = Options::of::<EstimatorParams>().without(&["shuffles"]);
    View::of(title, study, &settings, false).beside("p_value", "shuffles")
}

/// The local values of each result that has them, with gaps where a step has none.
fn local_values(study: &Study) -> Vec<(String, Vec<f64>)> {
    let series = |result: Record| {
        let values =
            result.get("local")?.as_array()?.iter().map(|value| value.as_f64().unwrap_or(f64::NAN));
        let column = result.get("column").and_then(|name| name.as_str());
        Some((column.unwrap_or("local").to_owned(), values.collect()))
    };
    study.results().filter_map(series).collect()
}
