use entrograph_analysis::NetworkMeasure::{MutualInformation, TransferEntropy};
use entrograph_analysis::{NetworkParams, network};
use entrograph_causal::{Draws, EstimatorKind, EstimatorParams};
use entrograph_core::{Control, Data, Lagged, Query, Seed, Unit};
use entrograph_models::ar1;

/// More columns than one block holds, some of them degenerate or of extreme size.
fn columns(len: usize) -> Vec<(String, Vec<f64>)> {
    let mut all: Vec<_> = (0..34).map(|n| ar1(len, 0.5, Seed(0).nth(n))).collect();
    all[1] = all[0].iter().map(|value| value * 1e300).collect();
    all[2] = all[3].iter().map(|value| value * 1e-300).collect();
    all[2].rotate_right(1);
    all[4] = vec![7.0; len];
    all[5] = (0..len).map(|step| step as f64).collect();
    all.into_iter().enumerate().map(|(n, values)| (format!("c{n:02}"), values)).collect()
}

fn compare_with_single_pairs(data: &Data<'_>, params: &NetworkParams) {
    let found = network(data, params, Control::NONE).unwrap();
    let test = EstimatorParams::of(EstimatorKind::Gaussian).bind(data, 0).unwrap();
    let single = |(source, target, lag)| {
        let past = (1..=params.history).filter(|_| found.directed);
        let query = Query::pair(Lagged::new(source, lag), Lagged::new(target, 0))
            .given(past.map(|back| Lagged::new(target, back)));
        test.test(&query, Draws::deciding(0.05, None), Control::NONE).ok()
    };
    let mut expected = 0;
    for (a, b) in (0..34).flat_map(|a| (0..34).map(move |b| (a, b))) {
        if a == b || (a > b && !found.directed) {
            continue;
        }
        let mut tries = vec![(a, b, 1), (a, b, 2)];
        if !found.directed {
            tries.extend([(a, b, 0), (b, a, 1), (b, a, 2)]);
        }
        let outcomes = tries.iter().copied().filter_map(single);
        let Some(best) = outcomes.max_by(|x, y| x.statistic.total_cmp(&y.statistic)) else {
            continue;
        };
        let p_value = best.p_value * tries.len() as f64;
        if p_value <= 0.05 {
            let link = found.links.iter().find(|link| {
                let [source, target] = [&link.source, &link.target].map(|n| data.find(n).unwrap());
                tries.contains(&(source, target, link.lag))
            });
            let link = link.unwrap();
            assert!((link.value - params.unit.convert(best.statistic)).abs() < 1e-10, "{link:?}");
            assert!((link.p_value.unwrap() / p_value - 1.0).abs() < 1e-8, "{link:?}");
            expected += 1;
        }
    }
    assert!(expected > 10 && found.links.len() == expected);
}

#[test]
fn links_and_p_values_match_those_of_single_pairs() {
    let mut with_gap = columns(60);
    with_gap[9].1[20] = f64::NAN;
    for data in [columns(60), with_gap].map(|columns| Data::new(columns).unwrap()) {
        for (measure, history) in
            [(MutualInformation, 1), (TransferEntropy, 1), (TransferEntropy, 3)]
        {
            let (estimator, max_lag, unit) = (EstimatorKind::Gaussian, Some(2), Unit::Bits);
            let params =
                NetworkParams { measure, history, estimator, max_lag, unit, ..Default::default() };
            compare_with_single_pairs(&data, &params);
        }
    }
}

#[test]
fn a_density_keeps_the_strongest_links_of_the_whole_network() {
    let data =
        Data::new((0..150).map(|n| (format!("c{n}"), ar1(80, 0.5, Seed(1).nth(n))))).unwrap();
    let links = |density| {
        let (estimator, max_lag, unit) = (EstimatorKind::Gaussian, Some(1), Unit::Bits);
        let params = NetworkParams { density, estimator, max_lag, unit, ..Default::default() };
        network(&data, &params, Control::NONE).unwrap().links
    };
    assert_eq!(links(Some(0.02)), links(Some(1.0))[..224]);
}
