//! What all commands share: their input, and where their results go.

use std::io::{self, BufWriter, Write};
use std::path::{self, Path};

use anyhow::{Context, Result, bail, ensure};
use clap::{Arg, ArgMatches, Command};
use entrograph::io::{OutputFile, ReadParams, Source, Table};
use entrograph::plot::{Figure, Format as ImageFormat};
use serde::Serialize;

use crate::options::{Options, option, params};
use crate::progress::watch;
use crate::show::{self, View};

/// The options that name a file to write.
const FILE_OPTIONS: [&str; 4] = ["output", "plot", "report", "matrix"];

/// The forms of a result, each with the flag and file ending that ask for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Json,
    Csv,
    GraphMl,
}

const FORMATS: [(&str, Format); 3] =
    [("json", Format::Json), ("csv", Format::Csv), ("graphml", Format::GraphMl)];

/// Adds the input files, and the options for reading them.
pub(crate) fn with_input(command: Command) -> Command {
    let help = "Text, xlsx, npy or NetCDF files, each as PATH or NAME=PATH; - is standard input";
    let files = Arg::new("files").value_name("FILE").num_args(1..).required(true).help(help);
    let options = Options::of::<ReadParams>().args("");
    command.arg(files).args(options.into_iter().map(|arg| arg.help_heading("Input")))
}

/// Adds the options that say where results go, and in what form.
pub(crate) fn with_output(command: Command) -> Command {
    let arg = |id| option(command.get_name(), id).help_heading("Output");
    let args =
        [arg("json").conflicts_with("csv"), arg("csv"), arg("output").short('o'), arg("plot")];
    command.args(args)
}

/// One run of a command. Its output files are known to be writable.
pub(crate) struct Job<'a> {
    pub(crate) matches: &'a ArgMatches,
    pub(crate) sources: Vec<Source>,
    pub(crate) format: Format,
    files: Vec<(&'static str, OutputFile)>,
}

impl<'a> Job<'a> {
    pub(crate) fn new(matches: &'a ArgMatches) -> Result<Self> {
        let paths = matches.try_get_many::<String>("files").ok().flatten().unwrap_or_default();
        let sources = paths.map(|path| path.as_str().into()).collect();
        let mut job = Self { matches, sources, format: Format::Text, files: Vec::new() };
        for id in FILE_OPTIONS {
            let Some(path) = job.text(id) else { continue };
            let place = path::absolute(path).ok();
            let is_taken =
                job.files.iter().any(|(_, file)| path::absolute(file.path()).ok() == place);
            ensure!(!is_taken, "{path} is named for two outputs; give each its own file");
            job.files.push((id, OutputFile::new(path, &job.sources)?));
        }
        job.text("plot").map(ImageFormat::of).transpose()?;
        let ending = job.text("output").and_then(|path| Path::new(path).extension());
        let other = ["svg", "png", "html", "xlsx"]
            .into_iter()
            .find(|other| ending.is_some_and(|e| e.eq_ignore_ascii_case(other)));
        if let Some(other) = other {
            bail!(
                "--output cannot write .{other}; use .csv, .json or .txt, --plot for a figure, or --report for a page"
            );
        }
        let offered = || FORMATS.iter().filter(|(id, _)| job.offers(id));
        let asked = offered().find(|(id, _)| job.flag(id));
        let implied = offered().find(|(id, _)| ending.is_some_and(|e| e.eq_ignore_ascii_case(id)));
        job.format = asked.or(implied).map_or(Format::Text, |(_, format)| *format);
        Ok(job)
    }

    /// Whether the command has this flag, and it is set.
    pub(crate) fn flag(&self, id: &str) -> bool {
        self.offers(id) && self.matches.get_flag(id)
    }

    pub(crate) fn is_windowed(&self) -> bool {
        self.matches.contains_id("window")
    }

    /// The value of an option, if the command has it and it is given.
    pub(crate) fn text(&self, id: &str) -> Option<&'a str> {
        self.matches.try_get_one::<String>(id).ok().flatten().map(String::as_str)
    }

    /// The file that one of the [`FILE_OPTIONS`] names.
    pub(crate) fn file(&self, id: &str) -> Option<&OutputFile> {
        self.files.iter().find(|(option, _)| *option == id).map(|(_, file)| file)
    }

    /// Reads the input, and passes on what the reader has to say about it.
    pub(crate) fn read(&self) -> Result<Table> {
        let params = params(self.matches)?;
        let table =
            watch("Reading", |control| entrograph::io::read(&self.sources, &params, control))?;
        table.notices.iter().for_each(|notice| show::tell("note", notice));
        Ok(table)
    }

    /// Writes a result in the chosen format.
    pub(crate) fn show(&self, result: &impl Serialize, view: impl FnOnce() -> View) -> Result<()> {
        self.write(|out| match self.format {
            Format::Json => show::write_json(out, result),
            Format::Csv => view().write_csv(out),
            _ => view().write_text(out),
        })
    }

    /// Writes to the output file, or else to standard output.
    pub(crate) fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if let Some(file) = self.file("output") {
            return Ok(file.write_with(fill)?);
        }
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match fill(&mut out).and_then(|()| out.flush()) {
            // The reader has seen enough. Figures are still wanted.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("standard output cannot be written"),
        }
    }

    /// Draws the figure, if one was asked for.
    pub(crate) fn plot(&self, draw: impl FnOnce() -> Result<Figure>) -> Result<()> {
        let Some(file) = self.file("plot") else { return Ok(()) };
        Ok(file.write(draw()?.encode(ImageFormat::of(file.path())?)?)?)
    }

    fn offers(&self, flag: &str) -> bool {
        matches!(self.matches.try_get_one::<bool>(flag), Ok(Some(_)))
    }
}
