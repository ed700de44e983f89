use entrograph_analysis::NetworkMeasure::{MutualInformation, TransferEntropy};
use entrograph_analysis::{Network, NetworkBlock, NetworkParams, NetworkPlan, network};
use entrograph_causal::{EstimatorKind, EstimatorParams};
use entrograph_core::{Control, Data, Error, Lagged, MaskScope, Query, Seed};
use entrograph_models::{ar1, white_noise};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn independent(columns: usize, len: usize, a: f64) -> Vec<(String, Vec<f64>)> {
    (0..columns).map(|n| (format!("c{n}"), ar1(len, a, Seed(0).nth(n)))).collect()
}

fn run(data: &Data<'_>, params: &NetworkParams) -> Network {
    network(data, params, Control::NONE).unwrap()
}

fn densest(density: f64) -> NetworkParams {
    NetworkParams { density: Some(density), ..Default::default() }
}

#[test]
fn links_match_single_estimates_across_gaps_masks_and_trials() {
    let mut columns = independent(9, 700, 0.5);
    for (n, (_, values)) in columns.iter_mut().enumerate() {
        values.iter_mut().step_by(11 + n).for_each(|value| *value = f64::NAN);
    }
    let mask: Vec<bool> = (0..700).map(|step| step % 50 == 7).collect();
    let data = Data::new(columns).unwrap().with_mask(mask, MaskScope::Vector).unwrap();
    let data = data.with_trials((0..700).map(|step| step / 240).collect::<Vec<_>>()).unwrap();
    let kinds = [Some(3), Some(9), Some(70)].map(|bins| (EstimatorKind::Binned, bins));
    for (estimator, bins) in
        kinds.into_iter().chain([(EstimatorKind::Ordinal, None), (EstimatorKind::Gaussian, None)])
    {
        for measure in [MutualInformation, TransferEntropy] {
            let params = NetworkParams {
                measure,
                estimator,
                bins,
                max_lag: Some(2),
                min_samples: Some(2),
                ..densest(1.0)
            };
            let found = run(&data, &params);
            assert_eq!(found.links.len(), if found.directed { 72 } else { 36 });
            let single = EstimatorParams { bins, ..EstimatorParams::of(estimator) };
            let test = single.for_lags(2).bind(&data, 0).unwrap();
            let estimate = |source: &str, target: &str, lag| {
                let [source, target] = [source, target].map(|name| data.find(name).unwrap());
                let query = Query::pair(Lagged::new(source, lag), Lagged::new(target, 0));
                test.measure(
                    &query.given(found.directed.then_some(Lagged::new(target, 1))),
                    Control::NONE,
                )
                .unwrap()
            };
            for link in &found.links {
                let own = estimate(&link.source, &link.target, link.lag);
                assert!((own.value - link.value).abs() < 1e-12 && own.samples == link.samples);
                for lag in usize::from(found.directed)..=2 {
                    assert!(estimate(&link.source, &link.target, lag).value < link.value + 1e-12);
                    assert!(
                        found.directed
                            || estimate(&link.target, &link.source, lag).value < link.value + 1e-12
                    );
                }
            }
        }
    }
}

#[test]
fn a_density_keeps_the_strongest_whatever_the_blocks_and_the_order_of_columns() {
    let mut columns = independent(60, 100, 0.0);
    let data = Data::new(columns.clone()).unwrap();
    let (all, some) = (run(&data, &densest(1.0)), run(&data, &densest(0.1)));
    assert_eq!((&some.links[..], some.density), (&all.links[..177], 0.1));
    assert_eq!(some.nodes.iter().map(|node| node.degree).sum::<usize>(), 2 * 177);
    let touching = some.links.iter().filter(|link| &*link.source == "c7" || &*link.target == "c7");
    assert!((touching.map(|link| link.value).sum::<f64>() - some.nodes[7].strength).abs() < 1e-12);

    let plan = NetworkPlan::new(&data, &densest(0.1)).unwrap();
    let sent = |index| {
        let text = serde_json::to_string(&plan.block(index, Control::NONE)?).unwrap();
        Ok(serde_json::from_str::<NetworkBlock>(&text).unwrap())
    };
    assert_eq!(plan.merge((0..plan.blocks()).rev().map(sent)).unwrap(), some);
    assert!(plan.merge([0].map(sent)).unwrap_err().to_string().contains("block 1 is missing"));
    assert!(plan.merge([0, 0].map(sent)).unwrap_err().to_string().contains("repeated"));

    columns.reverse();
    assert_eq!(run(&Data::new(columns).unwrap(), &densest(0.1)).links, some.links);
}

#[test]
fn significance_holds_its_level_on_persistent_series_and_finds_a_driver() {
    let mut columns = independent(25, 400, 0.9);
    let params = NetworkParams { max_lag: Some(1), ..Default::default() };
    let chance = run(&Data::new(columns.clone()).unwrap(), &params);
    assert!(chance.density < 0.08, "{}", chance.density);

    columns.truncate(3);
    let driver = white_noise(402, Seed(5));
    (columns[0].1, columns[1].1) = (driver[2..].to_vec(), driver[..400].to_vec());
    let params =
        NetworkParams { measure: TransferEntropy, max_lag: Some(3), alpha: Some(0.01), ..params };
    let found = run(&Data::new(columns).unwrap(), &params);
    let links: Vec<_> =
        found.links.iter().map(|link| (&*link.source, &*link.target, link.lag)).collect();
    assert_eq!(links, [("c0", "c1", 2)]);
    assert_eq!((found.nodes[0].out_degree, found.nodes[1].in_degree), (Some(1), Some(1)));
}

#[test]
fn empty_constant_and_sparse_columns_get_no_links() {
    let mut columns = independent(6, 400, 0.0);
    columns[0].1.fill(f64::NAN);
    columns[1].1.fill(3.0);
    columns[2].1[12..].fill(f64::NAN);
    let found = run(&Data::new(columns).unwrap(), &densest(1.0));
    let degrees: Vec<_> = found.nodes.iter().map(|node| node.degree).collect();
    assert_eq!((degrees, found.skipped), (vec![0, 0, 0, 2, 2, 2], 4));
}

#[test]
fn names_stay_text() {
    let names = ["=SUM(A1,\"x\")", "<b>&\u{1}"];
    let data = Data::new(names.map(|name| (name, vec![1.0, 2.0]))).unwrap();
    let found = run(&data, &densest(1.0));
    let (mut csv, mut xml) = (Vec::new(), Vec::new());
    found.write_edge_list(&mut csv).unwrap();
    found.write_graphml(&mut xml).unwrap();
    let [csv, xml] = [csv, xml].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(csv.contains("\"<b>&\u{1}\",\"'=SUM(A1,\"\"x\"\")\",0,0.693"), "{csv}");
    let edge = r#"<edge source="&lt;b&gt;&amp;\u{1}" target="=SUM(A1,&quot;x&quot;)">"#;
    assert!(xml.contains(edge), "{xml}");
}

#[test]
fn it_can_be_cancelled() {
    let control = Control::watched();
    control.cancel();
    let data = Data::new(independent(3, 50, 0.0)).unwrap();
    assert_eq!(network(&data, &densest(1.0), &control), Err(Error::Cancelled));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_input_gives_finite_numbers_or_an_error(
        rows in prop::collection::vec(prop::array::uniform3(select(&[0.0, 1.0, 1e308, -1e308, 5e-324, f64::NAN][..])), 0..40),
        measure in select(&[MutualInformation, TransferEntropy][..]),
        estimator in select(&[EstimatorKind::Binned, EstimatorKind::Ordinal, EstimatorKind::Discrete, EstimatorKind::Gaussian][..]),
        [lag, history] in prop::array::uniform2(select(&[0, 1, 1, 1, 2, 50, usize::MAX][..])),
        density in select(&[None, None, Some(0.01), Some(1.0), Some(f64::NAN)][..]),
    ) {
        let column = |n: usize| (format!("c{n}"), rows.iter().map(|row| row[n]).collect::<Vec<_>>());
        let params = NetworkParams { measure, estimator, max_lag: Some(lag), history, density, ..Default::default() };
        if let Ok(found) = network(&Data::new((0..3).map(column)).unwrap(), &params, Control::NONE) {
            prop_assert!(found.nodes.iter().all(|node| node.strength.is_finite()));
        }
    }
}
