use entrograph_causal::*;
use entrograph_core::{Control, Data, Error, MaskScope, Seed};
use entrograph_models::{PairLink, RandomGraph, ar1, logistic_map, white_noise};

use crate::{graph_params, pair};

fn run(data: &Data<'_>, params: &DiscoverParams) -> Graph {
    discover(data, params, Control::NONE).unwrap()
}

fn listed(graph: &Graph) -> Vec<String> {
    graph.links.iter().map(|link| format!("{}:{}:{}", link.source, link.target, link.lag)).collect()
}

fn strict(estimator: EstimatorKind, max_lag: usize) -> DiscoverParams {
    DiscoverParams { alpha: 0.005, ..graph_params(estimator, max_lag) }
}

#[test]
fn a_nonlinear_graph_is_recovered() {
    let truth = RandomGraph::new(1200, 4, 4, 2, Seed(1));
    let graph =
        run(&truth.data, &DiscoverParams { alpha: 0.01, ..graph_params(EstimatorKind::Knn, 2) });
    let names = truth.data.names();
    for link in &truth.links {
        assert!(
            graph.link(&names[link.source], &names[link.target], link.lag).unwrap().significant,
            "{link:?}"
        );
    }
    // Four links, four auto-links, and room for two by chance.
    assert!(graph.links.len() <= 10, "{:?}", listed(&graph));
    assert_eq!(graph.tested.len(), 4 * 4 * 2 + 6);
}

#[test]
fn only_the_nonlinear_estimator_sees_a_quadratic_link() {
    let data = pair(600, 0.0, 0.5, PairLink::Quadratic, 1);
    assert!(
        run(&data, &strict(EstimatorKind::Knn, 1)).link("x", "y", 1).unwrap().mit.unwrap() > 0.03
    );
    assert!(
        run(&data, &strict(EstimatorKind::Gaussian, 1)).link("x", "y", 1).unwrap().mit.unwrap()
            < 0.02
    );
}

#[test]
fn a_contemporaneous_chain_does_not_link_its_ends() {
    let [first, second, third] = [1, 2, 3].map(|seed| white_noise(3000, Seed(seed)));
    let mut columns = [vec![0.0; 3000], vec![0.0; 3000], vec![0.0; 3000]];
    for t in 1..3000 {
        let shocks = [first[t] + second[t], second[t], third[t] + second[t]];
        columns
            .iter_mut()
            .zip(shocks)
            .for_each(|(column, shock)| column[t] = 0.8 * column[t - 1] + shock);
    }
    let data = Data::new(["a", "b", "c"].into_iter().zip(columns)).unwrap();
    let graph =
        run(&data, &DiscoverParams { alpha: 0.001, ..graph_params(EstimatorKind::Gaussian, 1) });
    assert_eq!(listed(&graph), ["a:a:1", "a:b:0", "b:b:1", "b:c:0", "c:c:1"]);
}

#[test]
fn bits_do_not_depend_on_threads_or_column_order() {
    let data = RandomGraph::new(200, 3, 2, 2, Seed(2)).data;
    for estimator in
        [EstimatorKind::Knn, EstimatorKind::Ksg, EstimatorKind::Gaussian, EstimatorKind::Binned]
    {
        let on = |threads, order: &[usize]| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| run(&data.select(order).unwrap(), &graph_params(estimator, 2)).tested)
        };
        assert_eq!(on(1, &[0, 1, 2]), on(3, &[2, 0, 1]), "{estimator}");
    }
}

#[test]
fn determined_variables_say_so_and_get_no_links() {
    let maps = [4.0, 3.9].map(|r| logistic_map(400, r, Seed(1)));
    let graph = run(
        &Data::new(["a", "b"].into_iter().zip(maps)).unwrap(),
        &graph_params(EstimatorKind::Knn, 2),
    );
    assert!(graph.links.is_empty());
    assert!(
        graph.tested.iter().all(|link| link
            .reason
            .as_ref()
            .unwrap()
            .contains("function of the conditions"))
    );
}

#[test]
fn links_can_be_ruled_out_or_taken_as_given() {
    let data = pair(500, 0.5, 0.6, PairLink::Linear, 1);
    let params = DiscoverParams {
        forbid: vec!["x:y".into()],
        assume: vec!["y:x:2".into()],
        ..strict(EstimatorKind::Gaussian, 2)
    };
    let graph = run(&data, &params);
    assert!(graph.link("x", "y", 1).is_none() && graph.link("x", "y", 0).is_some());
    assert!(graph.link("y", "x", 2).is_some_and(|link| link.assumed && link.significant));
    assert!(
        graph
            .link("x", "x", 1)
            .unwrap()
            .conditions
            .contains(&Condition { variable: "y".into(), lag: 2 })
    );
}

#[test]
fn false_discovery_control_draws_enough_shuffles_to_reach_its_level() {
    let mut columns: Vec<Vec<f64>> = (0..4).map(|seed| white_noise(120, Seed(seed))).collect();
    columns[1] = (0..120).map(|t| columns[1][t] + 2.0 * columns[0][t.max(1) - 1]).collect();
    let data = Data::new(["a", "b", "c", "d"].into_iter().zip(columns)).unwrap();
    let graph = run(&data, &DiscoverParams { fdr: true, ..graph_params(EstimatorKind::Knn, 2) });
    let link = graph.link("a", "b", 1).unwrap();
    assert!(link.significant && link.p_value < 0.05 / 38.0 && link.shuffles > 760, "{link:?}");
    assert!(graph.links.len() <= 2, "{:?}", listed(&graph));
    let estimator = EstimatorParams { shuffles: Some(99), ..Default::default() };
    let too_few = discover(&data, &DiscoverParams { estimator, ..graph.params }, Control::NONE);
    assert!(too_few.unwrap_err().to_string().contains("at least 759"));
}

#[test]
fn short_trials_and_seasons_give_graphs() {
    let data = pair(1500, 0.5, 0.6, PairLink::Linear, 1);
    let trials = data.clone().with_trials((0..1500).map(|t| t / 5).collect::<Vec<u32>>()).unwrap();
    let winter = data
        .with_mask((0..1500).map(|t| t % 12 >= 3).collect::<Vec<_>>(), MaskScope::Target)
        .unwrap();
    for (data, most_samples) in [(trials, 900), (winter, 375)] {
        let graph = run(&data, &graph_params(EstimatorKind::Gaussian, 2));
        assert!(
            graph
                .link("x", "y", 1)
                .is_some_and(|link| link.significant && link.samples <= most_samples)
        );
    }
}

#[test]
fn progress_adds_up_and_cancellation_stops_the_work() {
    let (data, control) = (pair(200, 0.5, 0.6, PairLink::Linear, 1), Control::watched());
    discover(&data, &graph_params(EstimatorKind::Knn, 2), &control).unwrap();
    assert_eq!(control.progress(), (18, 18));
    control.cancel();
    assert_eq!(
        discover(&data, &graph_params(EstimatorKind::Knn, 2), &control),
        Err(Error::Cancelled)
    );
}

#[test]
fn a_saved_graph_reads_back_exactly() {
    let params = DiscoverParams {
        confidence: Some(0.9),
        fdr: true,
        ..graph_params(EstimatorKind::Gaussian, 2)
    };
    let graph = run(&pair(200, 0.5, 0.6, PairLink::Linear, 1), &params);
    assert_eq!(Graph::from_json(&graph.to_json()).unwrap(), graph);
    let later = graph.to_json().replace("\"version\": 1", "\"version\": 2");
    assert!(Graph::from_json(&later).unwrap_err().to_string().contains("upgrade"));
}

/// Written by release 0.1.0. Never regenerate it: every later release must read it.
#[test]
fn format_version_1_stays_readable() {
    let graph = Graph::from_json(include_str!("graph-v1.json")).unwrap();
    assert_eq!((graph.variables.len(), graph.tested.len()), (2, 5));
    assert!(
        graph.link("x", "y", 1).is_some_and(|link| link.significant && link.interval.is_some())
    );
}

#[test]
fn bad_tables_are_refused_with_their_cause() {
    let x = ar1(100, 0.5, Seed(1));
    let message = |y: Vec<f64>, max_lag| {
        let data = Data::new([("x", x.clone()), ("y", y)]).unwrap();
        discover(&data, &graph_params(EstimatorKind::Knn, max_lag), Control::NONE)
            .unwrap_err()
            .to_string()
    };
    assert!(message(x.clone(), 2).contains("'x' and 'y' hold identical values"));
    assert!(message(x.iter().map(|x| 273.15 - 2.0 * x).collect(), 2).contains("identical values"));
    assert!(message(vec![f64::INFINITY; 100], 2).contains("'y' is infinite at row 1"));
    assert!(message(ar1(100, 0.5, Seed(2)), 50).contains("too few samples"));
}
