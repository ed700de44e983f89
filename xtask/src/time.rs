//! Times one call of the Rust libraries, for `compare` to set beside the other interfaces.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use entrograph_analysis::{self as analysis, Measure, Record};
use entrograph_causal::{self as causal, Variables};
use entrograph_core::{Control, Data};
use {
    entrograph_information as information, entrograph_io as io, entrograph_surrogate as surrogate,
};

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The function, which runs with its defaults.
    name: String,
    /// A table. A function of one or two series takes its first columns.
    file: PathBuf,
}

impl Options {
    /// Prints the shortest time of several calls, in seconds.
    pub(crate) fn run(&self) -> Result<()> {
        let sources = [self.file.as_path().into()];
        let data = io::read(&sources, &Default::default(), Control::NONE)?.data;
        let (started, mut times) = (Instant::now(), Vec::new());
        while times.len() < 3 || started.elapsed() < Duration::from_millis(100) {
            let start = Instant::now();
            call(&self.name, black_box(&data))?;
            times.push(start.elapsed().as_secs_f64());
        }
        println!("{}", times.into_iter().fold(f64::INFINITY, f64::min));
        Ok(())
    }
}

fn call(name: &str, data: &Data<'_>) -> entrograph_core::Result<()> {
    fn keep<T>(result: T) {
        black_box(result);
    }
    let (first, control) = (data.series(0), Control::NONE);
    let pair = || Variables::new("1", "2");
    match name {
        "discover" => causal::discover(data, &Default::default(), control).map(keep),
        "network" => analysis::network(data, &Default::default(), control).map(keep),
        "mutual_information" => {
            causal::mutual_information(data, &pair(), &Default::default(), control).map(keep)
        }
        "transfer_entropy" => {
            causal::transfer_entropy(data, &pair(), &Default::default(), control).map(keep)
        }
        "information_storage" => {
            causal::information_storage(data, "1", &Default::default(), control).map(keep)
        }
        "redundancy" => information::redundancy(data, &Default::default()).map(keep),
        "nonlinearity" => analysis::nonlinearity(first, &Default::default(), control).map(keep),
        "surrogates" => surrogate::surrogates(first, &Default::default(), control).map(keep),
        _ => {
            let measure = Measure::named(name)?;
            let reference = measure.needs_reference.then(|| data.series(1));
            measure.with(&Record::new())?.run(first, reference, control).map(keep)
        }
    }
}
