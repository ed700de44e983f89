use entrograph_core::{Control, Seed, Steps};
use entrograph_numerics::{simd::available_levels, sorted};
use proptest::prelude::{ProptestConfig, prop, prop_assert, prop_assert_eq, proptest};
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::closest::closest_neighbors_at;
use super::count::count_closer_at;
use super::radii::kth_distances_at;
use super::*;

/// Columns of values on a grid of `levels` tenths: few levels give many ties.
fn grid_points(len: usize, dimensions: usize, levels: u32, seed: Seed) -> Vec<Vec<f64>> {
    let mut rng = seed.rng();
    let mut column = || (0..len).map(|_| f64::from(rng.random_range(0..levels)) * 0.1).collect();
    (0..dimensions).map(|_| column()).collect()
}

/// A Theiler window on steps with a gap after every sixth.
fn gappy_exclusion(len: usize, window: usize) -> Exclusion {
    let values: Vec<f64> =
        (0..len + len / 6).map(|t| if t % 7 == 6 { f64::NAN } else { 0.0 }).collect();
    Exclusion::theiler(&Steps::present((&values).into()).unwrap(), window)
}

fn sorted_distances(
    columns: &[&[f64]],
    len: usize,
    exclusion: &Exclusion,
    point: usize,
) -> Vec<f64> {
    let others = (0..len).filter(|other| !exclusion.around(point).contains(other));
    let mut distances: Vec<f64> = others.map(|other| distance(columns, point, other)).collect();
    distances.sort_by(f64::total_cmp);
    distances
}

#[test]
fn a_theiler_window_counts_time_steps_not_points() {
    assert_eq!(gappy_exclusion(12, 2).around(5), 3..7);
    assert_eq!(gappy_exclusion(12, 2).among(&[0, 3, 5, 6, 7]).around(2), 1..4);
}

#[test]
fn every_path_matches_the_double_loop() {
    let shapes = [
        (9, 1, 1),
        (17, 2, 3),
        (130, 3, 4),
        (300, 9, 20),
        (400, 2, 170),
        (1100, 1, 5),
        (1100, 4, 2),
    ];
    for (case, (len, dimensions, k)) in shapes.into_iter().enumerate() {
        for (levels, window) in [(3, 0), (40, 2), (1_000_000, 0)] {
            let points = grid_points(len, dimensions, levels, Seed(1).nth(case));
            let columns: Vec<&[f64]> = points.iter().map(Vec::as_slice).collect();
            let exclusion = gappy_exclusion(len, window);
            let plain = |columns: &[&[f64]]| -> Vec<_> {
                (0..len).map(|point| sorted_distances(columns, len, &exclusion, point)).collect()
            };
            let (joint, marginal) = (plain(&columns), plain(&columns[1..]));
            let radii: Vec<f64> = joint.iter().map(|row| row[k - 1]).collect();
            let counts: Vec<u32> = marginal
                .iter()
                .zip(&radii)
                .map(|(row, r)| row.partition_point(|d| d < r) as u32)
                .collect();
            for (name, level) in available_levels() {
                let found =
                    kth_distances_at(level, &columns, k, &exclusion, Control::NONE).unwrap();
                assert_eq!(found, radii, "radii, case {case}, {name}");
                let found =
                    count_closer_at(level, &columns[1..], &radii, &exclusion, Control::NONE)
                        .unwrap();
                assert_eq!(found, counts, "counts, case {case}, {name}");
                let listed: Vec<u32> =
                    (0..len as u32).rev().step_by(1 + 11 * window).chain([0]).collect();
                let found =
                    closest_neighbors_at(level, &listed, &columns, &exclusion, Control::NONE);
                for (&point, neighbor) in listed.iter().zip(found.unwrap()) {
                    assert_lists(
                        &[neighbor],
                        point as usize,
                        &joint[point as usize],
                        &columns,
                        &exclusion,
                    );
                }
            }
            let lists = nearest_neighbors(&columns, k, &exclusion, Control::NONE).unwrap();
            for (point, list) in lists.chunks(k).enumerate() {
                assert_lists(list, point, &joint[point], &columns, &exclusion);
            }
        }
    }
}

#[track_caller]
fn assert_lists(
    list: &[Neighbor],
    point: usize,
    expected: &[f64],
    columns: &[&[f64]],
    exclusion: &Exclusion,
) {
    for (place, (neighbor, expected)) in list.iter().zip(expected).enumerate() {
        assert_eq!(neighbor.distance, *expected);
        assert_eq!(distance(columns, point, neighbor.index as usize), *expected);
        assert!(!exclusion.around(point).contains(&(neighbor.index as usize)));
        assert!(!list[..place].contains(neighbor));
    }
}

/// The lengths are such that lists come from kiddo, whose leaves hold 32 points unless they tie.
#[test]
fn lists_survive_overfull_leaves_and_extreme_values_in_every_dimension() {
    let palettes: [&[f64]; 5] =
        [&[1.0], &[0.0, -0.0, 1.0], &[0.0, 5e-324, 1e-310], &[-8e307, 0.0, 8e307], &[-f64::MAX]];
    for dimensions in 1..=6 {
        for (case, palette) in palettes.into_iter().enumerate() {
            let (len, mut rng) = ((3 << (dimensions + 2)) + 77, Seed(4).nth(case).rng());
            let mut column = || (0..len).map(|_| *palette.choose(&mut rng).unwrap()).collect();
            let mut points: Vec<Vec<f64>> = (0..dimensions).map(|_| column()).collect();
            points[0][5] = palette[palette.len() - 1].abs();
            let columns: Vec<&[f64]> = points.iter().map(Vec::as_slice).collect();
            let exclusion = Exclusion::default();
            let lists = nearest_neighbors(&columns, 2, &exclusion, Control::NONE).unwrap();
            for point in (5..len).step_by(7) {
                let expected = sorted_distances(&columns, len, &exclusion, point);
                assert_lists(&lists[2 * point..][..2], point, &expected, &columns, &exclusion);
            }
        }
    }
}

#[test]
fn too_few_points_are_refused() {
    let error =
        kth_distances(&[&[1.0, 2.0, 3.0]], 3, &Exclusion::default(), Control::NONE).unwrap_err();
    assert!(error.to_string().contains("at least 4"), "{error}");
}

#[test]
fn shuffled_counts_match_the_double_loop_at_every_width_and_level() {
    // Length, coordinates of X, coordinates of Z, k.
    let shapes = [(7, 1, 1, 6), (90, 1, 0, 4), (150, 2, 0, 15), (200, 1, 3, 20), (300, 2, 1, 1)];
    // Levels of the grid, its step (short whole, long whole or real), Theiler window.
    let grids =
        [(2, 1.0, 0), (150, 1.0, 0), (150, 1.0, 3), (900, 70.0, 0), (5, 0.1, 2), (99_999, 0.1, 0)];
    for (case, (len, in_x, in_z, k)) in shapes.into_iter().enumerate() {
        for (levels, step, window) in grids {
            let mut rng = Seed(2).nth(case).rng();
            let mut points = grid_points(len, in_x + 1 + in_z, levels, Seed(3).nth(case));
            points.iter_mut().flatten().for_each(|value| *value = (*value * 10.0).round() * step);
            let mut sorted_y = points.remove(in_x);
            sorted_y.sort_by(f64::total_cmp);
            if levels == 150 {
                sorted_y = (0..len).map(|rank| rank as f64).collect();
            }
            let columns: Vec<&[f64]> = points.iter().map(Vec::as_slice).collect();
            let (x, z) = columns.split_at(in_x);
            let exclusion = gappy_exclusion(len, if len > 10 { window } else { 0 });
            // Whole scores add up exactly in any order.
            let score: Vec<f64> = (0..len).map(|_| f64::from(rng.random::<u32>())).collect();
            let mut shuffles = vec![(0..len as u32).collect::<Vec<_>>(); 5];
            shuffles[1..].iter_mut().for_each(|shuffle| shuffle.shuffle(&mut rng));
            let plain = |shuffle: &Vec<u32>| {
                let y: Vec<f64> = shuffle.iter().map(|&rank| sorted_y[rank as usize]).collect();
                let (yz, all) = ([&[&y[..]], z].concat(), [&columns[..], &[&y[..]]].concat());
                let term = |point| {
                    let radius = sorted_distances(&all, len, &exclusion, point)[k - 1];
                    let count = |space| {
                        sorted_distances(space, len, &exclusion, point)
                            .partition_point(|&d| d < radius)
                    };
                    score[count(z)] - score[count(&columns)] - score[count(&yz)]
                };
                (0..len).map(term).sum::<f64>()
            };
            let expected: Vec<f64> = shuffles.iter().map(plain).collect();
            let counts = ShuffledCounts::new(x, &sorted_y, z, k, &exclusion).unwrap();
            for (name, level) in available_levels() {
                let found = counts.sums_at(level, &shuffles, &score, Control::NONE).unwrap();
                assert_eq!(found, expected, "case {case}, {levels} levels, {name}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_finite_points_give_an_answer_or_an_error(
        palette in prop::collection::vec(select(vec![0.0, -0.0, 1.0, 0.3, 5e-324, 1e-310, 1e308, -f64::MAX]), 1..4),
        (len, dimensions, seed) in (select(vec![0, 1, 2, 3, 17, 70]), 1..4usize, 0..1000u64),
        k in select(vec![0, 1, 1, 2, 16, usize::MAX]),
        window in select(vec![0, 0, 1, 8, usize::MAX]),
    ) {
        let mut rng = Seed(seed).rng();
        let mut column = || (0..len).map(|_| *palette.choose(&mut rng).unwrap()).collect();
        let points: Vec<Vec<f64>> = (0..dimensions).map(|_| column()).collect();
        let columns: Vec<&[f64]> = points.iter().map(Vec::as_slice).collect();
        let (exclusion, control) = (gappy_exclusion(len, window), Control::NONE);
        let plain: Vec<_> = (0..len).map(|point| sorted_distances(&columns, len, &exclusion, point)).collect();
        let listed: Vec<u32> = (0..len as u32).collect();
        let closest = closest_neighbors(&listed, &columns, &exclusion, control);
        for (point, neighbor) in closest.into_iter().flatten().enumerate() {
            assert_lists(&[neighbor], point, &plain[point], &columns, &exclusion);
        }
        let Ok(radii) = kth_distances(&columns, k, &exclusion, control) else {
            prop_assert!(nearest_neighbors(&columns, k, &exclusion, control).is_err());
            return Ok(());
        };
        let lists = nearest_neighbors(&columns, k, &exclusion, control).unwrap();
        let counts = count_closer(&columns, &radii, &exclusion, control).unwrap();
        for (point, plain) in plain.iter().enumerate() {
            assert_lists(&lists[k * point..][..k], point, plain, &columns, &exclusion);
            prop_assert_eq!(radii[point], plain[k - 1]);
            prop_assert_eq!(counts[point] as usize, plain.partition_point(|&d| d < radii[point]));
        }
        if let Ok(counts) = ShuffledCounts::new(&columns[..1], &sorted(columns[0]), &columns[1..], k, &exclusion) {
            let sums = counts.sums(&[(0..len as u32).collect()], &vec![1.0; len], control);
            prop_assert_eq!(sums, Ok(vec![-(len as f64)]));
        }
    }
}
