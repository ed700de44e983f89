//! The commands give the libraries' numbers, under the promised names.

use entrograph::analysis::{Family, Measure};
use entrograph::causal::{DiscoverParams, Graph, TeParams, Variables, discover, transfer_entropy};
use entrograph::models::{Process, SimulateParams, simulate};
use entrograph::regularity::{RegularityParams, sample_entropy};
use entrograph::{Control, Data, Seed};
use serde_json::json;

use crate::Desk;

fn pair() -> Data<'static> {
    let (process, seed) = (Process::Ar1Pair, Seed(1));
    simulate(&SimulateParams { process, length: 600, seed, ..Default::default() }).unwrap()
}

#[test]
fn discover_prints_the_graph_of_the_library_on_any_number_of_threads() {
    let desk = Desk::new();
    let params = DiscoverParams { max_lag: 2, ..Default::default() };
    let expected = discover(&pair(), &params, Control::NONE).unwrap();
    assert!(expected.link("x", "y", 1).unwrap().significant);
    for threads in [1, 3] {
        let text = desk.text(&format!("discover pair.csv --max-lag 2 --json --threads {threads}"));
        assert_eq!(Graph::from_json(&text).unwrap(), expected);
    }
}

#[test]
fn transfer_entropy_alone_in_a_scan_and_by_time_step() {
    let desk = Desk::new();
    let expected =
        transfer_entropy(&pair(), &Variables::new("x", "y"), &TeParams::default(), Control::NONE);
    let expected = expected.unwrap().value.require().unwrap();
    let te = "te pair.csv --source x --target 2";
    let tested = desk.json(&format!("{te} --test --shuffles 99"));
    assert_eq!(
        [&tested["value"], &tested["unit"], &tested["samples"]],
        [&json!(expected), &json!("nats"), &json!(599)]
    );
    assert!(tested["p_value"].as_f64().unwrap() < 0.03);
    assert_eq!(desk.json(&format!("{te} --max-lag 3"))["results"][0]["value"], expected);
    let local = desk.text(&format!("{te} --local"));
    let sum: f64 = local.lines().filter_map(|line| line.parse::<f64>().ok()).sum();
    assert!((sum / 599.0 - expected).abs() < 1e-9);
}

#[test]
fn the_renyi_form_of_order_one_is_shannons() {
    let desk = Desk::new();
    let value = |q: &str| {
        let mi = "mi pair.csv --source x --target y --lag 1 --given y:1 --estimator binned";
        desk.json(&format!("{mi} {q}"))["value"].as_f64().unwrap()
    };
    assert!((value("") - value("-q 1")).abs() < 1e-12);
    assert!((value("") - value("-q 2")).abs() > 1e-4);
}

#[test]
fn a_window_gives_the_value_of_its_steps_and_an_empty_one_says_why() {
    let desk = Desk::new();
    desk.derive("gap.csv", "time,x", |row, x, _| {
        format!("{},{}", 1001 + row, if (200..400).contains(&row) { "NA" } else { x })
    });
    let rows = &desk.json("entropy sample gap.csv -m 1 -r 0.3 --window 200 --step 200")["results"];
    let params = RegularityParams { m: 1, r: 0.3, ..Default::default() };
    let last = sample_entropy(&pair().series(0).values()[400..], &params, Control::NONE).unwrap();
    assert_eq!(rows[2]["value"], last.value.require().unwrap());
    assert_eq!([&rows[2]["start"], &rows[2]["time"], &rows[2]["end"]], [1401, 1500, 1600]);
    assert!(rows[1]["value"].is_null() && rows[1]["reason"].is_string());
}

#[test]
fn every_measure_runs_draws_and_takes_windows() {
    let desk = Desk::new();
    for measure in Measure::all() {
        let family = if measure.family == Family::Entropy { "entropy" } else { "phase-space" };
        let columns = if measure.needs_reference { "--reference y" } else { "--columns x" };
        let command = format!("{family} {} pair.csv {columns}", measure.name);
        assert_eq!(desk.json(&format!("{command} --plot f.svg"))["results"][0]["column"], "x");
        assert!(desk.read("f.svg").contains("<svg"));
        let csv = desk.text(&format!("{command} --window 500 --step 100 --csv --summary"));
        assert!(csv.starts_with("time,start,end,column") && csv.lines().count() == 3, "{csv}");
    }
}

#[test]
fn chaos_is_more_regular_than_its_surrogates_and_is_nonlinear() {
    let desk = Desk::new();
    desk.text("simulate logistic --length 400 -o chaos.csv");
    let test = desk
        .json("entropy permutation chaos.csv --surrogate-test --surrogate-count 19 --tail lower");
    assert_eq!(test["results"][0]["p_value"], 0.05);
    assert_eq!(desk.json("nonlinearity chaos.csv --count 19")["results"][0]["p_value"], 0.05);
    let surrogates = desk.json("surrogates chaos.csv --count 2 --method shuffle");
    assert_eq!(surrogates["x_2"].as_array().unwrap().len(), 400);
}

#[test]
fn describe_and_recurrence_hold_their_fields() {
    let desk = Desk::new();
    desk.write("few.csv", "date,a\n2020-01-01,1\n2020-01-02,3\n2020-01-04,8\n");
    let description = desk.json("describe few.csv");
    assert_eq!(description["rows"], 4);
    assert_eq!(
        [&description["columns"][0]["missing"], &description["columns"][0]["mean"]],
        [1.0, 4.0]
    );
    desk.write("cycle.csv", &"0\n1\n".repeat(3));
    let rqa = desk.json("recurrence cycle.csv --dimension 1 --threshold 0.5 --matrix m.csv");
    assert_eq!(
        [&rqa["results"][0]["recurrence_rate"], &rqa["results"][0]["determinism"]],
        [0.4, 1.0]
    );
    assert!(desk.read("m.csv").starts_with("1,0,1,0,1,0\n0,1,0,1,0,1\n"));
}

#[test]
fn a_saved_graph_is_redrawn_as_it_was() {
    let desk = Desk::new();
    desk.text("discover pair.csv --estimator gaussian -o g.json --plot first.svg --report r.html");
    desk.text("plot g.json --plot second.svg");
    assert_eq!(desk.read("first.svg"), desk.read("second.svg"));
    assert!(desk.read("r.html").contains("entrograph discover pair.csv --estimator gaussian"));
}
