use entrograph_causal::{
    DiscoverParams, EstimatorKind, EstimatorParams, Extras, Graph, LagFunction, MiParams,
    Variables, discover, lag_functions, mutual_information, mutual_information_scan,
};
use entrograph_core::{Control, Data, Seed};
use entrograph_models::{PairLink, RandomGraph, ar1_pair, white_noise};
use entrograph_plot::{Report, lag_panels, lag_scan, process_graph, test_null, time_series_graph};

use crate::{MARKUP, keep, shows, texts};

fn analysed(data: &Data<'_>, alpha: f64) -> (Graph, Vec<LagFunction>) {
    let estimator = EstimatorParams::of(EstimatorKind::Gaussian);
    let extras = Extras { test: true, ..Default::default() };
    let mi = MiParams { estimator: estimator.clone(), extras, lag: 0 };
    let params = DiscoverParams {
        max_lag: 4,
        alpha,
        confidence: Some(0.9),
        estimator,
        ..Default::default()
    };
    let graph = discover(data, &params, Control::NONE).unwrap();
    (graph, lag_functions(data, 4, &mi, Control::NONE).unwrap())
}

fn ten_long_names() -> Data<'static> {
    let data = RandomGraph::new(600, 10, 18, 3, Seed(1)).data;
    let name = |index: usize| match index {
        0 => MARKUP.to_owned(),
        1..5 => format!("Sea surface temperature anomaly, region {index} (deg C)"),
        _ => format!("mean_sea_level_pressure_station_{index}"),
    };
    let columns =
        data.iter().enumerate().map(|(index, series)| (name(index), series.values().to_vec()));
    Data::new(columns).unwrap()
}

#[test]
fn an_arrow_lists_its_lags_strongest_first() {
    let [rain, mut river, mut lake] = [1, 2, 3].map(|seed| white_noise(3000, Seed(seed)));
    for t in 3..3000 {
        lake[t] += 0.5 * river[t] + 0.5 * lake[t - 1];
        river[t] += 0.3 * rain[t - 1] + 0.8 * rain[t - 3];
    }
    let data = Data::new([("rain", rain), ("river", river), ("lake", lake)]).unwrap();
    let (graph, functions) = analysed(&data, 1e-5);
    let auto = format!("{:.3}", graph.link("lake", "lake", 1).unwrap().mit.unwrap());
    shows("process", &process_graph(&graph, None).unwrap(), &["3, 1", &auto, "link MIT (nats)"]);
    shows("unrolled", &time_series_graph(&graph).unwrap(), &["t−3", "t", "rain"]);
    let panels = lag_panels(&functions, Some(&graph), Some("1 month")).unwrap();
    shows("panels", &panels, &["from rain", "to river", "lagged MI", "information (nats)"]);
    // One diamond for each link and for the legend, and a second for the contemporaneous link.
    assert_eq!(panels.svg().matches("fill=\"#d55e00\"").count(), graph.links.len() + 2);
}

#[test]
fn ten_long_names_stay_text() {
    let data = ten_long_names();
    let (graph, functions) = analysed(&data, 0.05);
    shows("process-10", &process_graph(&graph, None).unwrap(), &[MARKUP]);
    shows("unrolled-10", &time_series_graph(&graph).unwrap(), &[MARKUP]);
    shows(
        "panels-10",
        &lag_panels(&functions, Some(&graph), None).unwrap(),
        &[&format!("from {MARKUP}")],
    );
    let report = Report {
        title: MARKUP.into(),
        data: Some(&data),
        lag_functions: &functions,
        notices: vec![MARKUP.into()],
        settings: vec![(MARKUP.into(), MARKUP.into())],
        command: format!("entrograph discover '{MARKUP}'"),
        ..Report::new(&graph)
    };
    let html = report.html();
    keep("report.html", &html);
    let page = roxmltree::Document::parse(html.trim_start_matches("<!doctype html>")).unwrap();
    let all = |tag| page.descendants().filter(move |node| node.tag_name().name() == tag);
    assert_eq!((all("b").count(), all("script").count(), all("svg").count()), (0, 0, 4));
    assert_eq!(all("pre").next().unwrap().text(), Some(report.command.as_str()));
    assert_eq!(
        all("table").next().unwrap().children().filter(|row| row.is_element()).count(),
        graph.links.len() + 1
    );
}

#[test]
fn a_graph_without_links_is_drawn_and_a_large_one_is_reported() {
    let noise =
        |count| Data::new((0..count).map(|i| (format!("x{i}"), white_noise(60, Seed(i))))).unwrap();
    let estimator = EstimatorParams::of(EstimatorKind::Gaussian);
    let params = DiscoverParams { max_lag: 1, alpha: 1e-9, estimator, ..Default::default() };
    let [lone, large] =
        [1, 31].map(|count| discover(&noise(count), &params, Control::NONE).unwrap());
    for figure in
        [process_graph(&lone, None), time_series_graph(&lone), lag_panels(&[], Some(&lone), None)]
    {
        assert!(texts(&figure.unwrap()).iter().any(|text| text.ends_with("x0")));
    }
    assert!(Report::new(&large).html().contains("at most 30 variables"));
    assert!(lag_panels(&[], None, None).is_err());
}

#[test]
fn a_dependence_is_drawn_against_lags_and_shuffles() {
    let [x, y] = ar1_pair(300, 0.5, 0.6, PairLink::Linear, Seed(1));
    let (data, pair) = (Data::new([("x", x), ("y", y)]).unwrap(), Variables::new("x", "y"));
    let extras = Extras { test: true, confidence: Some(0.9), ..Default::default() };
    let mut params = MiParams { lag: 1, extras, ..Default::default() };
    let scan = mutual_information_scan(&data, &pair, 0..=5, &params, Control::NONE).unwrap();
    for (step, axis) in [
        (None, "lag (steps)"),
        (Some("1 row"), "lag (steps)"),
        (Some("1 month"), "lag (months)"),
        (Some("6 hours"), "lag (steps of 6 hours)"),
    ] {
        shows("scan", &lag_scan("MI", &scan, step).unwrap(), &["x → y", "MI (nats)", axis]);
    }
    shows(
        "shuffles",
        &test_null("MI", &scan[1]).unwrap(),
        &["x → y at lag 1", "number of shuffles"],
    );
    params.estimator.estimator = EstimatorKind::Gaussian;
    let analytic = mutual_information(&data, &pair, &params, Control::NONE).unwrap();
    assert!(test_null("MI", &analytic).unwrap_err().to_string().contains("with shuffles"));
}
