//! Project tasks: `cargo xtask --help` lists them.

mod calibrate;
mod compare;
mod shell;
mod tidy;
mod time;
mod walker;

use std::process::ExitCode;

use clap::Parser;

/// Tasks of the entrograph project.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Find the graph of the Walker circulation, and check the paper's claims against it.
    Walker(walker::Options),
    /// Measure false alarms, power, graph recovery, bias and coverage on simulated processes.
    Calibrate(calibrate::Options),
    /// Time entrograph beside its peers, and check that both give the same numbers. Needs Python.
    Compare(compare::Options),
    /// Times one call of the libraries, for `compare`.
    #[command(hide = true)]
    Time(time::Options),
    /// Check that the crates keep to the layers of docs/architecture.md.
    Tidy,
}

fn run(task: Task) -> anyhow::Result<()> {
    match task {
        Task::Walker(options) => walker::run(&options),
        Task::Calibrate(options) => options.run(),
        Task::Compare(options) => options.run(),
        Task::Time(options) => options.run(),
        Task::Tidy => tidy::run(),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
