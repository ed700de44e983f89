//! Project tasks: `cargo xtask --help` lists them.

use std::process::ExitCode;

use clap::Parser;

/// Tasks of the entrograph project.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {}

fn run(task: Task) -> anyhow::Result<()> {
    match task {}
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
