use entrograph_core::Seed;
use entrograph_models::{ar1, white_noise};
use entrograph_plot::{
    Axis, Curve, DotChart, Edge, Figure, Format, LineChart, Map, MapCell, Network, NullDistribution,
};

use crate::{MARKUP, shows, texts};

fn chart(curves: Vec<Curve>) -> LineChart {
    let (x, y) = (Axis::new("time (year)"), Axis::new("sample entropy (nats)"));
    LineChart { title: "Entropy".into(), x, y, curves }
}

fn curve(name: &str, values: &[f64]) -> Curve {
    Curve::new(name, values.iter().enumerate().map(|(step, &y)| (1950.0 + step as f64, y)))
}

/// The data of the paths that have `color` as their `role` and more than two points.
fn paths(figure: &Figure, role: &str, color: &str) -> Vec<String> {
    let svg = figure.svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let matching = document.descendants().filter(|node| node.attribute(role) == Some(color));
    let data = matching.filter_map(|node| node.attribute("d")).map(str::to_owned);
    data.filter(|data| data.matches('L').count() > 1).collect()
}

#[test]
fn a_line_breaks_at_a_gap() {
    let mut gappy = curve(MARKUP, &ar1(40, 0.9, Seed(1)));
    gappy.points[20].y = None;
    for point in &mut gappy.points {
        point.interval = point.y.map(|y| [y - 0.5, y + 0.8]);
    }
    let other =
        curve("Sea surface temperature of the eastern equatorial Pacific", &ar1(70, 0.9, Seed(2)));
    let figure = chart(vec![gappy, other]).draw().unwrap();
    shows("lines", &figure, &[MARKUP, "time (year)", "sample entropy (nats)", "1980"]);
    assert_eq!(paths(&figure, "stroke", "#0072b2")[0].matches('M').count(), 2);
    assert_eq!(paths(&figure, "fill", "#0072b2").len(), 2);
}

#[test]
fn a_long_line_is_thinned_but_keeps_its_peak() {
    let mut values = vec![0.0; 20_000];
    values[12_347] = 1.0;
    let figure = chart(vec![curve("", &values)]).draw().unwrap();
    assert!(figure.svg().len() < 30_000);
    // The frame is 300 pixels high, with 5% of the range free at each end.
    assert!(paths(&figure, "stroke", "#0072b2")[0].contains(" 13.64"));
}

#[test]
fn extreme_values_give_a_sound_figure_or_an_error() {
    let extremes =
        [0.0, 1.0, 1.0 + 1e-15, -1e308, f64::MAX, 5e-324, 1e-300, f64::INFINITY, f64::NAN];
    for (a, b) in extremes.into_iter().flat_map(|a| extremes.map(|b| (a, b))) {
        let points = || vec![Curve::new("x", [(a, b), (b, a)])];
        let cell = |longitude, value| MapCell { latitude: 90.0, longitude, value: Some(value) };
        let edge = |source, weight| Edge { source, target: 2, weight, ..Edge::default() };
        let nodes = ["a", "", "\u{0}"].map(String::from).into();
        let figures = [
            chart(points()).draw(),
            LineChart { x: Axis::log(""), y: Axis::log(""), ..chart(points()) }.draw(),
            DotChart {
                rows: vec![("a".into(), Some(a)), ("b".into(), Some(b))],
                ..Default::default()
            }
            .draw(),
            NullDistribution { observed: a, null: vec![b, b, a], ..Default::default() }.draw(),
            Map { cells: vec![cell(0.0, a), cell(1.0, b)], ..Default::default() }.draw(),
            Map { cells: vec![cell(a, 1.0), cell(b, 2.0)], ..Default::default() }.draw(),
            Network { nodes, edges: vec![edge(0, a), edge(1, b)], ..Default::default() }.draw(),
        ];
        assert!(figures[0].is_ok() == (a.is_finite() && b.is_finite()), "{a} {b}");
        figures.iter().flatten().for_each(|figure| assert!(texts(figure).len() < 100));
    }
}

#[test]
fn empty_and_oversized_figures_are_refused() {
    assert!(LineChart::default().draw().is_err() && DotChart::default().draw().is_err());
    assert!(Map::default().draw().is_err() && Network::default().draw().is_err());
    assert!(NullDistribution::default().draw().is_err() && Figure::grid(Vec::new(), 0).is_err());
    let crowd = Network { nodes: vec![String::new(); 501], ..Default::default() };
    assert!(crowd.draw().unwrap_err().to_string().contains("at most 500 nodes"));
    assert_eq!(Format::of("a.SVG"), Ok(Format::Svg));
    assert!(Format::of("a.pdf").unwrap_err().to_string().contains(".svg"));
}

#[test]
fn very_long_names_keep_the_ends_that_tell_them_apart() {
    let long = |end: &str| format!("{}{end}", "temperature_".repeat(40));
    let rows = vec![(long("A"), Some(1.234)), (long("B"), None), (MARKUP.into(), Some(-0.2))];
    let figure = DotChart { title: "Entropy".into(), measure: "entropy (bits)".into(), rows }
        .draw()
        .unwrap();
    shows("dots", &figure, &["1.23", "undefined", "−0.200", MARKUP]);
    assert!(["_A", "_B"].iter().all(|end| texts(&figure).iter().any(|text| text.ends_with(end))));
}

#[test]
fn a_histogram_names_its_test() {
    let histogram = NullDistribution {
        title: "Time asymmetry".into(),
        measure: "skewness".into(),
        observed: 4.5,
        null: white_noise(499, Seed(1)),
        draws: "surrogates".into(),
        p_value: 0.002,
        at_floor: true,
    };
    shows(
        "null",
        &histogram.draw().unwrap(),
        &["499 surrogates", "observed: 4.50, p ≤ 0.00200", "number of surrogates"],
    );
}

#[test]
fn a_region_across_the_date_line_stays_in_one_piece() {
    let cell = |index: i32| {
        let (east, latitude) =
            (120.0 + 2.5 * f64::from(index % 60), 2.5 * f64::from(index / 60 - 12));
        let value = (index % 97 != 0).then(|| (east / 20.0).sin() + latitude / 30.0);
        MapCell { latitude, longitude: if east > 180.0 { east - 360.0 } else { east }, value }
    };
    let map = Map {
        title: "Pacific".into(),
        measure: "H2 (nats)".into(),
        cells: (0..1500).map(cell).collect(),
    };
    shows("map", &map.draw().unwrap(), &["140", "180", "240", "H2 (nats)"]);
}

#[test]
fn a_network_names_every_node() {
    for count in [6, 64] {
        let edge = |source: usize| Edge {
            source,
            target: (source * source + 1) % count,
            weight: source as f64 / 100.0,
            ..Edge::default()
        };
        let network = Network {
            title: "Network".into(),
            measure: "MI (nats)".into(),
            nodes: (0..count).map(|node| format!("channel {node}")).collect(),
            edges: (0..count).map(edge).collect(),
        };
        let names: Vec<_> = network.nodes.iter().map(String::as_str).collect();
        shows(&format!("network-{count}"), &network.draw().unwrap(), &names);
    }
}

#[cfg(feature = "png")]
#[test]
fn a_png_has_its_text_or_is_refused() {
    let png = |name: &str| {
        DotChart { rows: vec![(name.into(), None)], ..Default::default() }.draw()?.png()
    };
    assert!(png("Niño α").unwrap().starts_with(b"\x89PNG"));
    // These two labels are equally wide, so only their glyphs can tell the files apart.
    assert_ne!(png("b"), png("d"));
    // Unicode leaves this code point unassigned.
    assert!(png("a\u{378}").unwrap_err().to_string().contains("no font"));
}
