//! Help, pipes, and names that stay text.

use std::fs::File;
use std::process::Stdio;

use crate::Desk;

/// The commands that a page of help lists.
fn commands_in(help: &str) -> Vec<&str> {
    let list = help.lines().skip_while(|line| !["Commands:", "Measures:"].contains(line)).skip(1);
    let entries = list.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    entries
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect()
}

#[test]
fn every_command_has_an_example_and_explains_each_option() {
    let desk = Desk::new();
    let mut waiting = vec![String::new()];
    let mut seen = 0;
    while let Some(command) = waiting.pop() {
        let help = desk.text(&format!("{command} --help"));
        assert!(help.contains("Examples:\n  entrograph "), "{help}");
        assert!(!help.contains("<VALUE>"), "an option is not in the glossary:\n{help}");
        waiting.extend(commands_in(&help).iter().map(|name| format!("{command} {name}")));
        seen += 1;
    }
    assert!(seen > 40);
    assert!(desk.text("completions bash").contains("--max-lag"));
}

#[test]
fn a_closed_pipe_is_no_error_and_the_figure_is_still_drawn() {
    let desk = Desk::new();
    let mut command = desk.command("simulate ar1 --length 20000 --plot f.svg");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    assert!(desk.read("f.svg").contains("<svg"));
}

#[test]
fn a_dash_reads_standard_input() {
    let desk = Desk::new();
    let input = File::open(desk.0.path().join("pair.csv")).unwrap();
    let piped = desk.command("entropy permutation -").stdin(input).output().unwrap();
    assert_eq!(piped.stdout, desk.text("entropy permutation pair.csv").as_bytes());
}

#[test]
fn a_constant_shares_nothing() {
    let desk = Desk::new();
    desk.derive("flat.csv", "a,b", |_, x, _| format!("{x},3"));
    let result = desk.json("mi flat.csv --source a --target b --test");
    assert_eq!([&result["value"], &result["p_value"]], [0.0, 1.0]);
}

#[test]
fn names_stay_text() {
    let desk = Desk::new();
    desk.derive("odd.csv", "=A1,<b>y</b>", |_, x, y| format!("{x},{y}"));
    let csv = desk.text("discover odd.csv --estimator gaussian --csv --plot g.svg --report r.html");
    assert!(csv.contains("\n'=A1,<b>y</b>,1,"), "{csv}");
    desk.text("network odd.csv -o n.graphml");
    for file in ["g.svg", "r.html", "n.graphml"] {
        assert!(desk.read(file).contains("&lt;b&gt;y") && !desk.read(file).contains("<b>y"));
    }
}
