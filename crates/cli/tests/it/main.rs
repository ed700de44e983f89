//! Runs the binary as a user would.

mod levels;
mod manners;
mod refusals;
mod results;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value as Json;
use tempfile::TempDir;

/// A folder to run in. It holds `pair.csv`, in which x drives y at lag 1.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.text("simulate ar1-pair --length 600 --seed 1 -o pair.csv");
        desk
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_entrograph"));
        command.current_dir(&self.0).args(shlex::split(arguments).unwrap());
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a command that succeeds.
    fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &str) -> Json {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks that a command exits with 2, prints nothing, and says `words`.
    fn refuses(&self, arguments: &str, words: &str) {
        let output = self.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{arguments}: {message}");
        assert!(message.contains(words) && output.stdout.is_empty(), "{arguments}: {message}");
    }

    fn write(&self, name: &str, content: &str) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).unwrap()).into_owned()
    }

    /// Writes `pair.csv` anew under another header, with each row of values changed by `row`.
    fn derive(&self, name: &str, header: &str, row: impl Fn(usize, &str, &str) -> String) {
        let pair = self.read("pair.csv");
        let values = pair.lines().skip(1).map(|line| line.split_once(',').unwrap());
        let rows: Vec<_> = values.enumerate().map(|(index, (x, y))| row(index, x, y)).collect();
        self.write(name, &format!("{header}\n{}\n", rows.join("\n")));
    }
}

/// The commands on a page run in turn, in a folder that holds the files that they read.
#[test]
fn the_manual_shows_what_the_commands_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let desk = Desk::new();
    for file in ["xtask/data/walker-indices.csv", "crates/io/tests/fixtures/monthly.nc"] {
        let copy = desk.0.path().join(file);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(root.join(file), copy).unwrap();
    }
    // No other test depends on the current folder.
    std::env::set_current_dir(&desk.0).unwrap();
    // One page at a time, since they write files of the same names.
    for page in ["docs/tutorial.md", "docs/command-line.md", "docs/files.md", "docs/figures.md"] {
        trycmd::TestCases::new()
            .register_bin("entrograph", Path::new(env!("CARGO_BIN_EXE_entrograph")))
            .case(root.join(page))
            .run();
    }
    std::env::set_current_dir(root).unwrap();
}

#[test]
fn the_commands_of_the_readme_run() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let desk = Desk::new();
    fs::copy(root.join("xtask/data/walker-indices.csv"), desk.0.path().join("data.csv")).unwrap();
    desk.text("simulate ar1 --length 2000 -o eeg.txt");
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    let commands = readme.lines().filter_map(|line| line.strip_prefix("entrograph "));
    let outputs: Vec<_> = commands.map(|arguments| desk.text(arguments)).collect();
    assert!(outputs.len() > 1 && outputs.iter().all(|output| !output.is_empty()));
}
