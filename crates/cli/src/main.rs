//! The `entrograph` command: parse, call, show.
//!
//! `options` makes options from the libraries' parameter structs, `commands` calls the libraries,
//! `job` holds what all commands share, and `show` and `figures` present the results.

mod commands;
mod figures;
mod job;
mod options;
mod progress;
mod show;
mod study;

use std::process::ExitCode;

use clap::Command;
use entrograph::Error;

/// The exit code of bad usage or input, which is also clap's.
const REFUSED: u8 = 2;

/// Much of a short analysis is allocation, and much of a long one the first use of fresh pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let mut root = commands::root();
    let matches = root.get_matches_mut();
    let Err(error) = commands::run(&matches) else { return ExitCode::SUCCESS };
    let (mut command, mut matches) = (&root, &matches);
    while let Some((name, inner)) = matches.subcommand() {
        (command, matches) = (command.find_subcommand(name).unwrap_or(command), inner);
    }
    show::tell("error", &message(&error, command));
    ExitCode::from(REFUSED)
}

/// The error, with a parameter called by the name of its option.
fn message(error: &anyhow::Error, command: &Command) -> String {
    if let Some(Error::InvalidParameter { name, value, allowed }) = error.downcast_ref()
        && let Some(option) = command.get_arguments().find(|option| option.get_id() == name)
        && let Some(long) = option.get_long()
    {
        let dashes = if option.get_short().is_some() { "-" } else { "--" };
        return Error::parameter(&format!("{dashes}{long}"), value, allowed).to_string();
    }
    format!("{error:#}")
}
