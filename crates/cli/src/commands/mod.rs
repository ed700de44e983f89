//! The commands. Each module defines its options and runs them.

mod coupling;
mod describe;
mod discover;
mod generate;
mod measure;
mod network;
mod redundancy;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use entrograph::check;

use crate::job::Job;
use crate::options::{get, typed_option};

const MAX_THREADS: usize = 1024;

/// A command. Its options are built only when it is used, which keeps the start instant.
struct Entry {
    name: &'static str,
    about: &'static str,
    /// Arguments after `entrograph NAME`.
    examples: &'static [&'static str],
    define: fn(Command) -> Command,
    run: fn(&Job<'_>, &str) -> Result<()>,
}

const COMMANDS: [Entry; 15] = [
    discover::DISCOVER,
    coupling::MI,
    coupling::TE,
    coupling::STORAGE,
    redundancy::REDUNDANCY,
    network::NETWORK,
    measure::ENTROPY,
    measure::RECURRENCE,
    measure::PHASE_SPACE,
    redundancy::NONLINEARITY,
    generate::SURROGATES,
    generate::SIMULATE,
    describe::DESCRIBE,
    discover::PLOT,
    COMPLETIONS,
];

const COMPLETIONS: Entry = Entry {
    name: "completions",
    about: "Print the script that completes commands in a shell",
    examples: &["bash > ~/.local/share/bash-completion/completions/entrograph"],
    define: |command| {
        command.arg(
            Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell)),
        )
    },
    run: |job, _| {
        let shell = *job.matches.get_one::<Shell>("shell").context("name a shell")?;
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut root(), "entrograph", &mut script);
        job.write(|out| out.write_all(&script))
    },
};

pub(crate) fn root() -> Command {
    let global = [typed_option::<u64>("", "seed"), typed_option::<usize>("", "threads")];
    let command = |entry: &Entry| {
        let command = Command::new(entry.name).about(entry.about);
        command.after_help(examples(entry.name, entry.examples)).defer(entry.define)
    };
    let first_steps = ["describe data.csv", "discover data.csv --plot graph.svg", "help discover"];
    Command::new("entrograph")
        .bin_name("entrograph")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(examples("", &first_steps))
        .max_term_width(110)
        .arg_required_else_help(true)
        .subcommand_required(true)
        .args(global.map(|arg| arg.global(true).help_heading("Every command")))
        .subcommands(COMMANDS.iter().map(command))
}

/// Runs the command that was given.
pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let (name, outer) = matches.subcommand().context("name a command")?;
    let entry = COMMANDS.iter().find(|entry| entry.name == name).context("no such command")?;
    let (name, matches) = outer.subcommand().unwrap_or((name, outer));
    if let Some(threads) = get(matches, "threads")? {
        check::within("threads", threads, 1..=MAX_THREADS)?;
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    }
    (entry.run)(&Job::new(matches)?, name)
}

fn examples(command: &str, examples: &[&str]) -> String {
    let start = format!("\n  entrograph {command}");
    examples.iter().fold("Examples:".to_owned(), |text, example| {
        format!("{text}{} {example}", start.trim_end())
    })
}
