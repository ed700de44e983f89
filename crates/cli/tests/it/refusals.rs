//! Bad usage and bad input exit with 2, and name the cause.

use crate::Desk;

#[test]
fn bad_input() {
    let desk = Desk::new();
    desk.derive("twins.csv", "a,b", |_, x, _| format!("{x},{x}"));
    desk.derive("inf.csv", "a,b", |row, x, y| format!("{x},{}", if row == 7 { "inf" } else { y }));
    desk.derive("word.csv", "a,b", |row, x, y| {
        format!("{x},{}", if row == 7 { "oops" } else { y })
    });
    desk.derive("named.csv", "rain,river", |_, x, y| format!("{x},{y}"));
    desk.write("short.csv", "a,b\n1,5\n4,2\n2,3\n");
    desk.write("uneven.csv", "time,a\n0,1\n1,3\n2.4,2\n3.1,5\n4.75,4\n");
    for command in ["discover", "mi --source a --target b"] {
        desk.refuses(&format!("{command} twins.csv"), "identical values");
        desk.refuses(&format!("{command} inf.csv"), "not a finite number");
        desk.refuses(&format!("{command} word.csv"), "line 9");
        desk.refuses(&format!("{command} short.csv"), "too few samples");
        desk.refuses(&format!("{command} absent.csv"), "absent.csv");
    }
    desk.refuses("mi named.csv --source rian --target river", "Did you mean 'rain'?");
    desk.refuses("entropy sample uneven.csv", "--resample");
    desk.refuses("entropy permutation short.csv --order 5", "too few samples");
    desk.refuses("plot pair.csv --plot g.svg", "pair.csv");
}

#[test]
fn bad_options() {
    let desk = Desk::new();
    for (arguments, words) in [
        ("entropy sample pair.csv --order 3", "--order"),
        ("entropy sample pair.csv -r nan", "finite number"),
        ("entropy sample pair.csv -r 0.2 --tolerance 1", "cannot be used with"),
        ("entropy sample pair.csv --step 5", "--window"),
        ("entropy sample pair.csv --window 601", "a window of 601"),
        ("entropy sample pair.csv --window 100 --step 0", "--step is 0"),
        ("entropy shannon pair.csv --order 4", "ordinal"),
        ("entropy permutation pair.csv --order 30", "--order is 30"),
        ("entropy sample pair.csv -o table.svg", "--plot"),
        ("discover pair.csv --alpha 2", "--alpha is 2"),
        ("discover pair.csv --estimator knm", "knn"),
        ("discover pair.csv --estimator gaussian --theiler 4", "knn or ksg"),
        ("discover pair.csv --threads 0", "--threads is 0"),
        ("te pair.csv --source x --target y -q 2", "binned"),
        ("redundancy pair.csv --linear --bins 3", "--bins"),
        ("simulate henon --coupling 0.1", "ar1-pair"),
        ("surrogates pair.csv --method fourier --block 5", "method block"),
        ("recurrence pair.csv --plot r.svg", "--columns"),
    ] {
        desk.refuses(arguments, words);
    }
}

#[test]
fn outputs_are_refused_before_the_input_is_read() {
    let desk = Desk::new();
    let pair = desk.read("pair.csv");
    for option in ["--output", "--plot", "--report"] {
        desk.refuses(&format!("discover absent.csv {option} nowhere/f.svg"), "cannot be written");
        desk.refuses(&format!("discover pair.csv {option} ./pair.csv"), "is an input");
    }
    desk.refuses("discover absent.csv --plot f.gif", "f.gif");
    desk.refuses("discover pair.csv --plot f.svg -o ./f.svg", "two outputs");
    desk.refuses("discover pair.csv --max-lag 1000 -o g.json", "too few samples");
    assert_eq!(desk.read("pair.csv"), pair);
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 1);
}

/// Each of these would take many gigabytes. With one, the program would abort instead of refusing.
#[cfg(target_os = "linux")]
#[test]
fn requests_past_a_limit_are_refused_under_a_memory_cap() {
    let desk = Desk::new();
    desk.text("simulate white-noise --length 200000 -o long.csv");
    desk.write("far.csv", "time,a\n0,1\n1,3\n2,2\n3,7\n900000000000,5\n");
    let row = |row: usize| Vec::from_iter((0..12_000).map(|n| (n * row % 7).to_string())).join(",");
    let names = Vec::from_iter((0..12_000).map(|n| format!("c{n}"))).join(",");
    desk.write("wide.csv", &format!("{names}\n{}", Vec::from_iter((1..20).map(row)).join("\n")));
    for (arguments, words) in [
        ("simulate ar1 --length 10000000000", "--length"),
        ("surrogates long.csv --count 1000000", "--count"),
        ("recurrence long.csv --matrix matrix.csv --dimension 1000000", "--dimension"),
        ("entropy permutation long.csv --order 21", "--order"),
        ("entropy shannon long.csv --encoding equal-width --bins 10000000000", "--bins"),
        ("entropy permutation far.csv", "step"),
        ("mi pair.csv --source x --target y --shuffles 10000000000", "--shuffles"),
        ("mi pair.csv --source x --target y --max-lag 10000000000", "--max-lag"),
        ("discover wide.csv", "links"),
        ("network wide.csv", "--density"),
        ("entropy permutation wide.csv -o values.csv --plot dots.png", "figure"),
    ] {
        let output = std::process::Command::new("sh")
            .args([
                "-c",
                "ulimit -v 1000000 && exec \"$@\"",
                "sh",
                env!("CARGO_BIN_EXE_entrograph"),
            ])
            .args(arguments.split(' ').chain(["--threads", "2"]))
            .current_dir(&desk.0)
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(words),
            "{arguments}: {message}"
        );
    }
}
