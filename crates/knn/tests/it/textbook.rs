use entrograph_core::{Control, Data, Estimator, Lagged, Query, Seed};
use entrograph_knn::{Ksg, Transform};
use entrograph_models::{ar1, lehmer, white_noise};
use entrograph_numerics::digamma_table;

use crate::{assert_near, estimate, mix};

fn ksg(k: usize) -> Ksg {
    Ksg { k, ..Ksg::default() }
}

#[test]
fn values_match_an_independent_brute_force_computation() {
    let [u, v, w] = [1, 7777, 4242].map(|start| lehmer(1000, start));
    assert_near(estimate(&ksg(4), &[&u, &v]).unwrap(), -0.038731994506299605, 1e-12);
    let noisy = mix(&[(1.0, &u[..300]), (0.3, &v)]);
    assert_near(estimate(&ksg(4), &[&u[..300], &noisy]).unwrap(), 1.240410916513818, 1e-12);
    let (x, y) =
        (mix(&[(1.0, &u[..500]), (1.0, &w)]), mix(&[(1.0, &v[..500]), (1.0, &w), (0.5, &u)]));
    assert_near(estimate(&ksg(10), &[&x, &y, &w[..500]]).unwrap(), 0.1598127104922593, 1e-12);
}

#[test]
fn vectors_and_a_theiler_window_match_the_plain_loop() {
    let (len, k, theiler) = (150, 3, 4);
    let columns: Vec<Vec<f64>> = (0..5).map(|i| ar1(len, 0.8, Seed(1).nth(i))).collect();
    let data =
        Data::new(columns.iter().enumerate().map(|(i, column)| (i.to_string(), column))).unwrap();
    let at = |indices: &[usize]| indices.iter().map(|&i| Lagged::new(i, 0)).collect();
    let sample = data.sample(&Query { x: at(&[0, 1]), y: at(&[2, 3]), z: at(&[4]) }, 0).unwrap();
    let estimator = Ksg { k, theiler, ..Ksg::default() };
    let local = estimator.local_values(&sample, Control::NONE).unwrap();
    let psi = digamma_table(len);
    for (i, &found) in local.iter().enumerate() {
        let distances = |space: &[usize]| -> Vec<f64> {
            let to = |j: usize| {
                space.iter().map(|&c| (columns[c][i] - columns[c][j]).abs()).fold(0.0, f64::max)
            };
            (0..len).filter(|j| j.abs_diff(i) > theiler).map(to).collect()
        };
        let mut joint = distances(&[0, 1, 2, 3, 4]);
        joint.sort_by(f64::total_cmp);
        let term = |space: &[usize]| {
            psi[1 + distances(space).iter().filter(|&&d| d < joint[k - 1]).count()]
        };
        assert_near(found, psi[k] + term(&[4]) - term(&[0, 1, 4]) - term(&[2, 3, 4]), 1e-12);
    }
    let points = estimator.untied_points(&sample, Control::NONE).unwrap();
    let shuffled = points.shuffled(k).unwrap();
    let unshuffled = shuffled.estimates(&[shuffled.ranks().to_vec()], Control::NONE).unwrap();
    assert_near(unshuffled[0], local.iter().sum::<f64>() / len as f64, 1e-12);
}

#[test]
fn the_shuffle_kernel_gives_the_plain_estimate_for_every_transform() {
    let data = entrograph_models::Scenario::LINKS[0].sample(300, Seed(2));
    let query = Query::pair(Lagged::new(0, 0), Lagged::new(1, 0));
    for query in [query.clone(), query.given([Lagged::new(2, 0), Lagged::new(3, 0)])] {
        let sample = data.sample(&query, 0).unwrap();
        for transform in [Transform::None, Transform::Standardize, Transform::Ranks] {
            let estimator = Ksg { k: 7, transform, theiler: 2 };
            let points = estimator.untied_points(&sample, Control::NONE).unwrap();
            let shuffled = points.shuffled(7).unwrap();
            let unshuffled =
                shuffled.estimates(&[shuffled.ranks().to_vec()], Control::NONE).unwrap();
            assert_near(unshuffled[0], estimator.estimate(&sample, Control::NONE).unwrap(), 1e-12);
        }
    }
}

#[test]
fn it_converges_to_the_gaussian_closed_form_and_is_symmetric() {
    let [a, b, z] = [1, 2, 3].map(|seed| white_noise(20_000, Seed(seed)));
    let (x, y) = (mix(&[(1.0, &a), (0.5, &z)]), mix(&[(0.6, &a), (0.8, &b), (0.5, &z)]));
    let value = estimate(&ksg(4), &[&x, &y, &z]).unwrap();
    assert_near(value, -0.5 * 0.64f64.ln(), 0.02);
    assert_near(estimate(&ksg(4), &[&y, &x, &z]).unwrap(), value, 1e-12);
}

#[test]
fn ranks_ignore_monotone_maps() {
    let (x, noise) = (white_noise(400, Seed(1)), white_noise(400, Seed(2)));
    let y = mix(&[(1.0, &x), (1.0, &noise)]);
    let warped: Vec<f64> = y.iter().map(|y| y.exp()).collect();
    let ranked = Ksg { transform: Transform::Ranks, ..Ksg::default() };
    assert_eq!(estimate(&ranked, &[&x, &y]), estimate(&ranked, &[&x, &warped]));
}

#[test]
fn ties_are_refused_with_a_pointer_to_knn() {
    let [x, y] = [1, 7777]
        .map(|start| lehmer(300, start).iter().map(|u| (3.0 * u).floor()).collect::<Vec<_>>());
    assert!(
        estimate(&ksg(4), &[&x, &y]).unwrap_err().to_string().contains("use the knn estimator")
    );
}
