//! An analysis of the whole table or of each window, as a list of records.

use anyhow::Result;
use clap::Command;
use entrograph::analysis::{Outcome, Record, WindowParams, sliding_windows, to_record};
use entrograph::io::Table;
use entrograph::{Control, Data};
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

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

/// The results of an analysis. Those of windows start with the [`PLACE`].
pub(crate) struct Study {
    parts: Vec<Part>,
}

/// The results of one window, or of the whole table.
struct Part {
    place: Option<Place>,
    /// As JSON text, which takes a tenth of the memory of records.
    results: Vec<Box<str>>,
}

#[derive(Clone)]
struct Place {
    center: usize,
    times: [Json; 3],
}

type Analysis<'a> = dyn Fn(&Data<'_>, &Control) -> entrograph::Result<Vec<Record>> + Sync + 'a;

impl Study {
    pub(crate) fn of(results: &[Record]) -> Self {
        Self { parts: vec![Part { place: None, results: pack(results) }] }
    }

    pub(crate) fn run(job: &Job<'_>, table: &Table, analysis: &Analysis<'_>) -> Result<Self> {
        let Some(window) = get(job.matches, "window")? else {
            return Ok(Self::of(&watch("Computing", |control| analysis(&table.data, control))?));
        };
        let params = WindowParams { window, step: get(job.matches, "step")? };
        let packed = |data: &Data<'_>, control: &Control| Ok(pack(&analysis(data, control)?));
        let windows =
            watch("Windows", |control| sliding_windows(&table.data, &params, control, packed))?;
        let parts = windows.into_iter().map(|window| {
            let steps = [window.center(), window.start, window.end - 1];
            let times = steps.map(|step| show::time_cell(&table.time, step));
            let results = match window.result {
                Outcome::Computed(results) => results,
                undefined => pack(&[to_record(&undefined)]),
            };
            Part { place: Some(Place { center: steps[0], times }), results }
        });
        Ok(Self { parts: parts.collect() })
    }

    pub(crate) fn len(&self) -> usize {
        self.parts.iter().map(|part| part.results.len()).sum()
    }

    pub(crate) fn is_windowed(&self) -> bool {
        self.parts.iter().any(|part| part.place.is_some())
    }

    pub(crate) fn results(&self) -> impl Iterator<Item = Record> {
        self.parts.iter().flat_map(Part::results)
    }

    /// The middle step of each window.
    pub(crate) fn centers(&self) -> Vec<usize> {
        self.parts.iter().filter_map(|part| Some(part.place.as_ref()?.center)).collect()
    }

    /// The results of one window or, for 0, of the whole table.
    pub(crate) fn part(&self, index: usize) -> Vec<Record> {
        self.parts[index].results().collect()
    }

    /// Replaces each result by any number of records in the same window.
    pub(crate) fn expanded(&self, expand: impl Fn(Record) -> Vec<Record>) -> Self {
        let part = |part: &Part| {
            let results = part.results().flat_map(|result| pack(&expand(result))).collect();
            Part { place: part.place.clone(), results }
        };
        Self { parts: self.parts.iter().map(part).collect() }
    }

    /// Shows the results. In JSON they are a list under `results`, unless there are no windows
    /// and the analysis has a `single` result.
    pub(crate) fn show(
        &self,
        job: &Job<'_>,
        single: bool,
        view: impl FnOnce() -> View,
    ) -> Result<()> {
        #[derive(Serialize)]
        struct Document<'a> {
            results: &'a Study,
        }
        if single && !self.is_windowed() {
            return job.show(&self.results().next(), view);
        }
        job.show(&Document { results: self }, view)
    }
}

impl Serialize for Study {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.results())
    }
}

impl Part {
    fn results(&self) -> impl Iterator<Item = Record> {
        self.results.iter().map(|text| {
            let result: Record = serde_json::from_str(text).expect("pack wrote a record");
            let Some(place) = &self.place else { return result };
            PLACE.map(str::to_owned).into_iter().zip(place.times.clone()).chain(result).collect()
        })
    }
}

fn pack(results: &[Record]) -> Vec<Box<str>> {
    let text = |result| serde_json::to_string(result).expect("a record is JSON").into();
    results.iter().map(text).collect()
}

/// The records of several results.
pub(crate) fn records<T: Serialize>(results: impl IntoIterator<Item = T>) -> Vec<Record> {
    results.into_iter().map(|result| to_record(&result)).collect()
}
