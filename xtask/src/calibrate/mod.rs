//! A seeded study of the default test and estimator beside the usual ones. It prints Markdown.

mod graphs;
mod level;
mod strength;

use std::path::PathBuf;

use anyhow::Result;
use entrograph_causal::{EstimatorKind, EstimatorParams, Transform};
use entrograph_core::Seed;
use entrograph_io::OutputFile;
use entrograph_plot::Figure;
use rayon::prelude::*;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Repeats of each test. The studies of graphs and strengths use a tenth as many.
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(10..=100_000))]
    repeats: u32,
    /// The seed of the whole study.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Study only the strengths and their intervals, and draw no figure.
    #[arg(long)]
    strengths: bool,
    /// The folder for the figure.
    #[arg(long, default_value = "target/calibration")]
    out: PathBuf,
}

impl Options {
    pub(crate) fn run(&self) -> Result<()> {
        let tests = Study { repeats: self.repeats as usize, seed: Seed(self.seed) };
        let slower = Study { repeats: tests.repeats / 10, ..tests };
        if self.strengths {
            return strength::bias_and_coverage(slower).map(drop);
        }
        std::fs::create_dir_all(&self.out)?;
        let figure = OutputFile::new(self.out.join("calibration.svg"), &[])?;
        let levels = level::false_alarms(tests)?;
        level::power(tests)?;
        graphs::recovery(slower)?;
        let strengths = strength::bias_and_coverage(slower)?;
        figure.write(Figure::grid(vec![levels.draw()?, strengths.draw()?], 1)?.svg())?;
        eprintln!("wrote {}", figure.path().display());
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Study {
    repeats: usize,
    seed: Seed,
}

impl Study {
    /// The outcome of `trial` on the seed of each repeat.
    fn repeat<T: Send>(
        self,
        trial: impl Fn(Seed) -> entrograph_core::Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let outcomes = (0..self.repeats).into_par_iter().map(|index| trial(self.seed.nth(index)));
        Ok(outcomes.collect::<entrograph_core::Result<_>>()?)
    }
}

#[derive(Clone, Copy)]
enum Method {
    Default,
    /// The textbook estimator on ranks, with the shuffle among neighbours.
    Usual,
}

impl Method {
    fn params(self, seed: Seed) -> EstimatorParams {
        let default = EstimatorParams { seed, ..Default::default() };
        match self {
            Self::Default => default,
            Self::Usual => EstimatorParams {
                estimator: EstimatorKind::Ksg,
                transform: Some(Transform::Ranks),
                ..default
            },
        }
    }
}

fn print_header(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
