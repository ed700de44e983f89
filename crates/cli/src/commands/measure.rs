//! `entropy`, `recurrence` and `phase-space`: the table of measures, on each column.

use anyhow::{Result, ensure};
use clap::Command;
use entrograph::Data;
use entrograph::analysis::{Configured, Family, Measure, Record, from_record, title_of};
use entrograph::io::{CsvWriter, Table};
use entrograph::plot::recurrence_plot;
use entrograph::recurrence::{DEFAULT_DENSITY_CELLS, RecurrencePlot};
use entrograph::surrogate::{SurrogateParams, Tail};

use super::{Entry, examples};
use crate::figures;
use crate::job::{Job, with_input, with_output};
use crate::options::{Options, get, option, typed_option};
use crate::progress::watch;
use crate::show::View;
use crate::study::{Study, records, with_windows};

pub(super) const ENTROPY: Entry = Entry {
    name: "entropy",
    about: "Entropies, complexities and divergences of each column",
    examples: &[
        "sample data.csv -m 2 -r 0.2",
        "permutation data.csv --order 4 --window 500 --step 50 --plot entropy.svg",
        "gaussian-entropy-rate sst.nc --grid --anomalies --plot map.png",
    ],
    define: |command| define_family(command, Family::Entropy),
    run,
};

pub(super) const PHASE_SPACE: Entry = Entry {
    name: "phase-space",
    about: "Embedding choice, correlation dimension, entropy rates and cross recurrence",
    examples: &[
        "choose-delay data.csv",
        "correlation-dimension data.csv --columns x --plot sums.svg",
    ],
    define: |command| define_family(command, Family::PhaseSpace),
    run,
};

pub(super) const RECURRENCE: Entry = Entry {
    name: "recurrence",
    about: "Recurrence rate, determinism, laminarity and the recurrence plot of each column",
    examples: &["data.csv --columns x --dimension 3 --delay 2 --rate 0.03 --plot recurrences.png"],
    define: define_measure,
    run,
};

/// The name of a measure's command. Under `entropy`, that word is not said twice.
fn command_name(measure: &Measure) -> String {
    measure.name.strip_suffix("_entropy").unwrap_or(measure.name).replace('_', "-")
}

fn find(command: &str) -> &'static Measure {
    let command = if command == RECURRENCE.name { "rqa" } else { command };
    let found = Measure::all().iter().find(|measure| command_name(measure) == command);
    found.expect("the commands are made from the measures")
}

/// Whether the measure is read off a recurrence plot.
fn has_recurrence_plot(measure: &Measure) -> bool {
    measure.name.ends_with("rqa")
}

fn define_family(parent: Command, family: Family) -> Command {
    let command = |measure: &Measure| {
        let name = command_name(measure);
        let reference = if measure.needs_reference { " --reference A" } else { "" };
        let example = examples(parent.get_name(), &[&format!("{name} data.csv{reference}")]);
        let command =
            Command::new(&name).about(measure.help).after_help(example).defer(define_measure);
        if name == measure.name { command } else { command.alias(measure.name) }
    };
    let commands: Vec<_> =
        Measure::all().iter().filter(|m| m.family == family).map(command).collect();
    let parent = parent
        .subcommands(commands)
        .subcommand_value_name("MEASURE")
        .subcommand_help_heading("Measures");
    parent.subcommand_required(true).arg_required_else_help(true)
}

fn surrogate_options() -> Options {
    let of_rarer_methods = ["independent", "order", "dimension", "delay", "r", "threshold"];
    Options::of::<SurrogateParams>().without(&of_rarer_methods).prefixed("surrogate_")
}

fn define_measure(command: Command) -> Command {
    let name = &command.get_name().to_owned();
    let measure = find(name);
    let reference = measure.needs_reference.then(|| option(name, "reference").required(true));
    let mut command = command.args(reference).args(Options::of_measure(measure).args(name));
    if measure.defaults().contains_key("tolerance") {
        command = command.mut_arg("tolerance", |arg| arg.conflicts_with("r"));
    }
    let matrix =
        has_recurrence_plot(measure).then(|| option(name, "matrix").conflicts_with("window"));
    let output = [option(name, "field"), option(name, "summary")].into_iter().chain(matrix);
    let settings =
        surrogate_options().args(name).into_iter().chain([typed_option::<Tail>(name, "tail")]);
    let test = [option(name, "surrogate_test")]
        .into_iter()
        .chain(settings.map(|arg| arg.requires("surrogate_test")));
    let command = with_output(command).args(output.map(|arg| arg.help_heading("Output")));
    with_input(with_windows(command).args(test.map(|arg| arg.help_heading("Surrogate test"))))
}

fn run(job: &Job<'_>, command: &str) -> Result<()> {
    let measure = find(command);
    let options = Options::of_measure(measure);
    let params = options.given(job.matches)?;
    let field = job.text("field").unwrap_or(measure.main_field);
    let configured = configure(job, measure.with(&params)?, field)?;
    let table = job.read()?;
    let columns = Columns::new(&table.data, job.text("reference"))?;
    let draws_plot = has_recurrence_plot(measure)
        && !job.is_windowed()
        && !figures::setting(&table).is_grid()
        && job.text("field").is_none()
        && !job.flag("surrogate_test");
    let needs_plot = job.file("matrix").is_some() || (draws_plot && job.file("plot").is_some());
    ensure!(
        !needs_plot || columns.measured.len() == 1,
        "a recurrence plot shows one column; choose it with --columns"
    );

    let study = Study::run(job, &table, &|data, control| {
        let reference = columns.reference.map(|index| data.series(index));
        let mut results =
            records(configured.channels(&data.select(&columns.measured)?, reference, control)?);
        results
            .iter_mut()
            .zip(&columns.measured)
            .for_each(|(result, &column)| locate(result, &table, column));
        Ok(results)
    })?;
    options.confirm(job.matches, &study)?;
    let title = title(measure, columns.reference.map(|index| &table.data.names()[index]));
    study.show(job, false, || View::of(&title, &study, &options, !job.flag("summary")))?;
    if needs_plot {
        let plot = columns.recurrence_plot(&table.data, measure, &params)?;
        show_recurrences(job, &plot, &table.data.names()[columns.measured[0]], draws_plot)?;
    }
    if draws_plot {
        Ok(())
    } else {
        job.plot(|| figures::of_study(&study, &table, [measure.name, &title], Some(field)))
    }
}

fn configure(job: &Job<'_>, measure: Configured, field: &str) -> Result<Configured> {
    if !job.flag("surrogate_test") {
        let is_used = job.text("field").is_none() || job.file("plot").is_some();
        ensure!(
            is_used,
            "--field chooses what --plot draws or --surrogate-test tests; give one of them"
        );
        return Ok(measure);
    }
    let tail = get(job.matches, "tail")?.unwrap_or_default();
    Ok(measure.tested(field, tail, &surrogate_options().parse(job.matches)?))
}

fn title(measure: &Measure, reference: Option<&String>) -> String {
    let against = reference.map(|name| format!(" against {name}")).unwrap_or_default();
    format!("{}{against}", title_of(measure.name))
}

/// Puts the place of a grid point after the name of its column.
fn locate(result: &mut Record, table: &Table, column: usize) {
    if let Some(place) = table.locations.as_ref().map(|places| places[column]) {
        result.shift_insert(1, "latitude".to_owned(), place.latitude.into());
        result.shift_insert(2, "longitude".to_owned(), place.longitude.into());
    }
}

/// The columns that are measured, and the one with which they are compared.
struct Columns {
    measured: Vec<usize>,
    reference: Option<usize>,
}

impl Columns {
    fn new(data: &Data<'_>, reference: Option<&str>) -> Result<Self> {
        let reference = reference.map(|name| data.find(name)).transpose()?;
        let measured: Vec<_> =
            (0..data.names().len()).filter(|&index| Some(index) != reference).collect();
        ensure!(
            !measured.is_empty(),
            "the reference is the only column; add one to compare with it"
        );
        Ok(Self { measured, reference })
    }

    fn recurrence_plot(
        &self,
        data: &Data<'_>,
        measure: &Measure,
        params: &Record,
    ) -> Result<RecurrencePlot> {
        let series = data.series(self.measured[0]);
        let params = &from_record(params)?;
        Ok(watch("Recurrences", |control| match self.reference.map(|index| data.series(index)) {
            None => RecurrencePlot::new(series, params, control),
            Some(other) if measure.name == "joint_rqa" => {
                RecurrencePlot::joint(&[series, other], params, control)
            }
            Some(other) => RecurrencePlot::cross(series, other, params, control),
        })?)
    }
}

fn show_recurrences(job: &Job<'_>, plot: &RecurrencePlot, name: &str, draws: bool) -> Result<()> {
    if let Some(file) = job.file("matrix") {
        let matrix = watch("Matrix", |control| plot.matrix(control))?.matrix;
        file.write_with(|out| {
            let mut csv = CsvWriter::new(out);
            for row in matrix.rows() {
                csv.row(row.iter().map(|&recurs| if recurs { "1" } else { "0" }))?;
            }
            csv.finish()
        })?;
    }
    if !draws {
        return Ok(());
    }
    job.plot(|| {
        let density = watch("Drawing", |control| plot.density(DEFAULT_DENSITY_CELLS, control))?;
        Ok(recurrence_plot(name, &density)?)
    })
}
