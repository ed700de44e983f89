//! An analysis of the whole table or of each window, as a list of records.

use anyhow::Result;
use clap::Command;
use entrograph::analysis::{Outcome, Record, WindowParams, sliding_windows, to_record};
use entrograph::io::{Table, TimeAxis};
use entrograph::{Control, Data};
use serde::Serialize;

use crate::job::Job;
use crate::options::{Options, get, typed_option};
use crate::progress::watch;
use crate::show::{self, View};

/// The fields that say where a window lies: the times of its middle, first and last steps.
pub(crate) const PLACE: [&str; 3] = ["time", "start", "end"];

/// Adds the options for sliding windows.
pub(crate) fn with_windows(command: Command) -> Command {
    let step = Options::of::<WindowParams>().without(&["window"]).args("");
    let step = step.into_iter().map(|arg| arg.requires("window"));
    let args = [typed_option::<usize>("", "window")].into_iter().chain(step);
    command.args(args.map(|arg| arg.help_heading("Windows")))
}

/// The results of an analysis. Those of windows start with `time`, `start` and `end`.
#[derive(Default, Serialize)]
pub(crate) struct Study {
    pub(crate) results: Vec<Record>,
    /// The step in the middle of each result's window; empty without windows.
    #[serde(skip)]
    pub(crate) centers: Vec<usize>,
}

type Analysis<'a> = dyn Fn(&Data<'_>, &Control) -> entrograph::Result<Vec<Record>> + Sync + 'a;

impl Study {
    pub(crate) fn run(job: &Job<'_>, table: &Table, analysis: &Analysis<'_>) -> Result<Self> {
        let Some(window) = get(job.matches, "window")? else {
            let results = watch("Computing", |control| analysis(&table.data, control))?;
            return Ok(Self { results, centers: Vec::new() });
        };
        let params = WindowParams { window, step: get(job.matches, "step")? };
        let windows =
            watch("Windows", |control| sliding_windows(&table.data, &params, control, analysis))?;
        let mut study = Self::default();
        for window in windows {
            let center = window.center();
            let place = place(&table.time, [center, window.start, window.end - 1]);
            let records = match window.result {
                Outcome::Computed(records) => records,
                undefined => vec![to_record(&undefined)],
            };
            study.add(&place, center, records);
        }
        Ok(study)
    }

    pub(crate) fn is_windowed(&self) -> bool {
        !self.centers.is_empty()
    }

    /// Replaces each window's result by several records, which keep the window's place.
    pub(crate) fn expanded(&self, expand: impl Fn(&Record) -> Vec<Record>) -> Self {
        let mut study = Self::default();
        for (result, &center) in self.results.iter().zip(&self.centers) {
            let place =
                result.iter().take(PLACE.len()).map(|(name, at)| (name.clone(), at.clone()));
            study.add(&place.collect(), center, expand(result));
        }
        study
    }

    fn add(&mut self, place: &Record, center: usize, records: Vec<Record>) {
        for record in records {
            self.results.push(place.clone().into_iter().chain(record).collect());
            self.centers.push(center);
        }
    }

    /// The result, if there are no windows and it is the only one.
    pub(crate) fn only(&self) -> Option<&Record> {
        self.results.first().filter(|_| self.results.len() == 1 && !self.is_windowed())
    }

    /// Shows the results. In JSON, one that is `bare` and alone is not wrapped in a list.
    pub(crate) fn show(
        &self,
        job: &Job<'_>,
        bare: bool,
        view: impl FnOnce() -> View,
    ) -> Result<()> {
        match self.only().filter(|_| bare) {
            Some(result) => job.show(result, view),
            None => job.show(self, view),
        }
    }
}

/// The records of several results.
pub(crate) fn records<T: Serialize>(results: impl IntoIterator<Item = T>) -> Vec<Record> {
    results.into_iter().map(|result| to_record(&result)).collect()
}

fn place(time: &TimeAxis, steps: [usize; 3]) -> Record {
    let field = |(name, step): (&str, usize)| (name.to_owned(), show::time_cell(time, step));
    PLACE.into_iter().zip(steps).map(field).collect()
}
