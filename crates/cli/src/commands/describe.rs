//! `describe`: what was understood of some files.

use anyhow::Result;
use entrograph::io::{Description, describe};

use super::Entry;
use crate::figures;
use crate::job::{Job, with_input, with_output};
use crate::options::params;
use crate::progress::watch;
use crate::show::{self, View};
use crate::study::records;

pub(super) const DESCRIBE: Entry = Entry {
    name: "describe",
    about: "Show what is understood of a file: time axis, columns, gaps and ties",
    examples: &["data.csv", "EPAC=east.dat CPAC=central.dat --from 1979 --plot series.png"],
    define: |command| with_input(with_output(command)),
    run,
};

fn run(job: &Job<'_>, _: &str) -> Result<()> {
    let params = params(job.matches)?;
    let description = watch("Reading", |control| describe(&job.sources, &params, control))?;
    description.notices.iter().for_each(|notice| show::tell("note", notice));
    job.show(&description, || {
        View::new(title(&description), records(&description.columns).into_iter().collect())
    })?;
    job.plot(|| {
        let table =
            watch("Reading", |control| entrograph::io::read(&job.sources, &params, control))?;
        figures::series(&table.data, &table.time)
    })
}

fn title(description: &Description) -> String {
    let mut parts = vec![format!("{} rows", description.rows)];
    match &description.time {
        None => parts.push("no time column".to_owned()),
        Some(time) => {
            parts.push(format!("{} from {} to {}", time.name, time.start, time.end));
            parts.extend(time.step.as_ref().map(|step| format!("step {step}")));
            parts.extend((!time.even).then(|| "uneven steps".to_owned()));
            parts.extend((time.absent > 0).then(|| format!("{} absent", time.absent)));
        }
    }
    parts.extend((description.masked > 0).then(|| format!("{} masked", description.masked)));
    parts.extend((description.trials > 1).then(|| format!("{} trials", description.trials)));
    parts.join(", ")
}
