//! Installs the peers and our own release builds, then runs `benches/peers/compare.py`.

use std::env::{consts::EXE_SUFFIX, current_exe};
use std::path::{PathBuf, absolute};

use anyhow::Result;

use crate::shell::{command, root, run};

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Also compare on the real series in this folder.
    #[arg(long)]
    data: Option<PathBuf>,
    /// Run only the rows whose names contain this text.
    #[arg(long)]
    only: Option<String>,
    /// Also run the peers that take minutes to hours.
    #[arg(long)]
    slow: bool,
}

impl Options {
    pub(crate) fn run(&self) -> Result<()> {
        let environment = root().join("target/peers");
        let python =
            environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
        if !python.exists() {
            run(command(if cfg!(windows) { "python" } else { "python3" })
                .args(["-m", "venv"])
                .arg(&environment))?;
        }
        let install = ["-m", "pip", "install", "--quiet"];
        run(command(&python).args(install).args(["-r", "benches/peers/requirements.txt"]))?;
        run(command(&python).args(install).args([
            "--force-reinstall",
            "--no-deps",
            "./crates/python",
        ]))?;
        run(command(env!("CARGO")).args(["build", "--release", "--package", "entrograph-cli"]))?;
        // Cargo builds the command line into the folder of this program.
        let binary = current_exe()?.with_file_name(format!("entrograph{EXE_SUFFIX}"));
        let mut compare = command(&python);
        compare.env("ENTROGRAPH_BINARY", binary).env("ENTROGRAPH_XTASK", current_exe()?);
        compare.arg("benches/peers/compare.py").args(self.slow.then_some("--slow"));
        if let Some(folder) = &self.data {
            compare.arg("--data").arg(absolute(folder)?);
        }
        compare.args(self.only.iter().map(|text| format!("--only={text}")));
        run(&mut compare).map(drop)
    }
}
