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
        ("surrogates pair.csv --method fourier --iterations 5", "iaaft"),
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
