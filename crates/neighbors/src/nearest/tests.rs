use entrograph_core::{Control, Seed, Steps};
use entrograph_numerics::simd::available_levels;
use rand::RngExt;

use super::count::count_closer_at;
use super::radii::kth_distances_at;
use super::*;

/// Columns of values on a grid of `levels` tenths: few levels give many ties.
pub(crate) fn grid_points(len: usize, dimensions: usize, levels: u32, seed: Seed) -> Vec<Vec<f64>> {
    let mut rng = seed.rng();
    let mut column = || (0..len).map(|_| f64::from(rng.random_range(0..levels)) * 0.1).collect();
    (0..dimensions).map(|_| column()).collect()
}

/// A Theiler window on steps with a gap after every sixth.
pub(crate) fn gappy_exclusion(len: usize, window: usize) -> Exclusion {
    let values: Vec<f64> =
        (0..len + len / 6).map(|t| if t % 7 == 6 { f64::NAN } else { 0.0 }).collect();
    Exclusion::theiler(&Steps::present((&values).into()).unwrap(), window)
}

pub(crate) fn sorted_distances(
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
            }
            let lists = nearest_neighbors(&columns, k, &exclusion, Control::NONE).unwrap();
            for (point, list) in lists.chunks(k).enumerate() {
                for (neighbor, expected) in list.iter().zip(&joint[point]) {
                    assert_eq!(neighbor.distance, *expected);
                    assert_eq!(distance(&columns, point, neighbor.index as usize), *expected);
                    assert!(!exclusion.around(point).contains(&(neighbor.index as usize)));
                }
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
