//! The Walker circulation example of Balasis et al. (2013), Figure 4.

mod claims;
mod study;
#[cfg(test)]
mod tests;
mod text;
mod windows;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use entrograph_analysis::WindowParams;
use entrograph_core::{Control, Seed};
use entrograph_io::{OutputFile, ReadParams, Source, Table};
use entrograph_plot::{lag_panels, process_graph};
use serde_json::json;

use self::study::{REGIONS, Study};
use self::windows::Windows;

const STAND_INS: &[u8] = include_bytes!("../../data/walker-indices.csv");

/// The options of `cargo xtask walker`.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct Options {
    /// Monthly series in text files: one with the columns EPAC, CPAC and WPAC, or several named as
    /// in EPAC=east.dat. By default, built-in indices that stand in for the three regions.
    #[arg(long, value_name = "FILE", num_args = 1..)]
    data: Vec<String>,
    /// The folder for the JSON and SVG files [default: target/walker]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The first year or month to use, such as 1950.
    #[arg(long, value_name = "DATE")]
    from: Option<String>,
    /// The last year or month to use, such as 2012-12.
    #[arg(long, value_name = "DATE")]
    to: Option<String>,
    /// Also find the graph in sliding windows of this many months, such as 360.
    #[arg(long, value_name = "MONTHS")]
    window: Option<usize>,
    /// Months from one window to the next [default: half a window]
    #[arg(long, value_name = "MONTHS", requires = "window")]
    step: Option<usize>,
    /// The seed of the shuffles.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    match std::io::stdout().write_all(analyse(options)?.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Writes the files, and gives the text to print.
fn analyse(options: &Options) -> Result<String> {
    let sources = options.sources();
    let table = options.read(&sources)?;
    table.notices.iter().for_each(|notice| eprintln!("note: {notice}"));
    let folder = options.folder()?;
    let output = |name: &str| OutputFile::new(folder.join(name), &sources);
    let mut files = ["graph.json", "claims.json", "lag-functions.svg", "graph.svg"].to_vec();
    files.extend(options.window.map(|_| ["windows.json", "windows.svg"]).into_iter().flatten());
    let outputs = files.iter().map(|name| output(name)).collect::<Result<Vec<_>, _>>()?;

    let params = study::params(options.seed.map_or_else(Seed::default, Seed));
    let placement = options.window.map(|window| WindowParams { window, step: options.step });
    let windows =
        placement.map(|placement| Windows::new(&table, &placement, &params)).transpose()?;
    let study = Study::new(&table.data, &params)?;
    let claims = claims::judge(&study);
    let origin = options.origin();
    let evidence = json!({ "data": origin, "claims": claims, "lagged_mi": study.lagged_mi() });
    let mut contents = vec![
        study.graph.to_json(),
        format!("{evidence:#}"),
        lag_panels(&study.functions, Some(&study.graph), Some("1 month"))?.svg(),
        process_graph(&study.graph, Some("1 month"))?.svg(),
    ];
    let mut sections = vec![
        text::heading(&origin, &table, &params),
        text::links(&study.graph),
        text::claims(&claims),
    ];
    if let Some(windows) = windows {
        contents.extend([windows.json(), windows.figure()?.svg()]);
        sections.push(windows.table());
    }
    for (output, content) in outputs.iter().zip(contents) {
        output.write(content)?;
    }
    sections.push(format!("Wrote {} in {}\n", files.join(", "), folder.display()));
    Ok(sections.join("\n"))
}

impl Options {
    fn sources(&self) -> Vec<Source> {
        if self.data.is_empty() {
            return vec![Source::from_bytes("walker-indices.csv", STAND_INS)];
        }
        self.data.iter().map(|argument| argument.as_str().into()).collect()
    }

    fn origin(&self) -> String {
        if !self.data.is_empty() {
            return self.data.join(", ");
        }
        "built-in stand-ins, not the paper's regions: Nino 1+2 (EPAC) and Nino 3.4 (CPAC) sea \
         surface temperature from NOAA, and the Southern Oscillation Index of the Climatic Research \
         Unit with its sign reversed (WPAC). Give the real regions with --data"
            .to_owned()
    }

    /// The three regions, less the mean of each calendar month.
    fn read(&self, sources: &[Source]) -> Result<Table> {
        let params = ReadParams {
            columns: REGIONS.map(String::from).to_vec(),
            from: self.from.clone(),
            to: self.to.clone(),
            anomalies: true,
            ..ReadParams::default()
        };
        let table = entrograph_io::read(sources, &params, Control::NONE)
            .context("cannot read the monthly series EPAC, CPAC and WPAC")?;
        let step = table.time.step().unwrap_or_default();
        ensure!(step == "1 month", "the data have a step of {step}; give monthly means");
        Ok(table)
    }

    fn folder(&self) -> Result<PathBuf> {
        let in_target =
            || Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target").join("walker");
        let folder = self.out.clone().unwrap_or_else(in_target);
        std::fs::create_dir_all(&folder).with_context(|| {
            format!("cannot make the folder {}; choose another with --out", folder.display())
        })?;
        Ok(folder)
    }
}
