//! Installs the peers and our own release builds, then runs `benches/peers/compare.py`.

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
        let build = ["build", "--quiet", "--release", "--package", "entrograph-cli"];
        run(command(env!("CARGO")).args(build).args(["--target-dir", "target"]))?;
        let mut compare = command(&python);
        compare.env("ENTROGRAPH_BINARY", root().join("target/release/entrograph"));
        compare.arg("benches/peers/compare.py").args(self.slow.then_some("--slow"));
        if let Some(folder) = &self.data {
            compare.arg("--data").arg(absolute(folder)?);
        }
        compare.args(self.only.iter().map(|text| format!("--only={text}")));
        run(&mut compare).map(drop)
    }
}
