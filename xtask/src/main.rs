//! Project tasks: `cargo xtask --help` lists them.

mod walker;

use std::process::ExitCode;

use clap::Parser;

/// Tasks of the entrograph project.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Find the graph of the Walker circulation, and check the paper's claims against it.
    Walker(walker::Options),
}

fn run(task: Task) -> anyhow::Result<()> {
    match task {
        Task::Walker(options) => walker::run(&options),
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
