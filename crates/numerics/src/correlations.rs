use std::ops::Range;

use fearless_simd::dispatch;

use crate::moments::Scores;
use crate::{dot, map_items, simd};

/// Rows are standardised this many at a time, so that they stay in the cache for all products.
const BLOCK: usize = 512;
/// The rows of one task. It is fixed, so that sums do not depend on the number of threads.
const PART: usize = 32 * BLOCK;
const WORTH_THREADS: usize = 1 << 18;

/// Pearson's correlations of equally long columns of finite values, as a lower triangle with its
/// diagonal. Those of a constant column are all 0, on the diagonal too.
pub fn correlations(columns: &[&[f64]]) -> Vec<Vec<f64>> {
    let len = columns.first().map_or(0, |column| column.len());
    let is_large = len * columns.len() >= WORTH_THREADS;
    let scores = map_items(columns, is_large, |column| Scores::of(column));
    let part = |&start: &usize| sums_of_products(columns, &scores, start..len.min(start + PART));
    let starts = Vec::from_iter((0..len.max(1)).step_by(PART));
    // A few parts at a time, since each has a triangle of its own.
    let mut parts = starts.chunks(16).flat_map(|starts| map_items(starts, is_large, part));
    let mut lower = parts.next().unwrap_or_default();
    for part in parts {
        lower.iter_mut().flatten().zip(part.iter().flatten()).for_each(|(sum, more)| *sum += more);
    }
    lower.iter_mut().flatten().for_each(|sum| *sum /= len.max(1) as f64);
    lower
}

fn sums_of_products(columns: &[&[f64]], scores: &[Scores], steps: Range<usize>) -> Vec<Vec<f64>> {
    let mut lower: Vec<_> = (1..=columns.len()).map(|width| vec![0.0; width]).collect();
    let mut buffer = vec![0.0; columns.len() * BLOCK.min(steps.len())];
    for start in steps.clone().step_by(BLOCK) {
        let rows = BLOCK.min(steps.end - start);
        for ((block, column), scores) in buffer.chunks_mut(rows).zip(columns).zip(scores) {
            let pairs = block.iter_mut().zip(&column[start..]);
            dispatch!(simd::level(), _ => for (score, &value) in pairs { *score = scores.at(value) });
        }
        for (sums, a) in lower.iter_mut().zip(buffer.chunks(rows)) {
            sums.iter_mut().zip(buffer.chunks(rows)).for_each(|(sum, b)| *sum += dot(a, b));
        }
    }
    lower
}

/// Pearson's correlation of two equally long slices; 0 if either is constant.
pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    correlations(&[a, b])[1][0].clamp(-1.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::standardized;

    #[test]
    fn blocks_give_the_products_of_whole_columns() {
        for len in [3, BLOCK, 2 * BLOCK + 37, 5 * PART + 1] {
            let wave =
                |rate: f64, size: f64| (0..len).map(|t| size * (rate * t as f64).sin()).collect();
            let columns: [Vec<f64>; 4] =
                [wave(0.1, 1.0), wave(0.101, 1e308), vec![5.0; len], wave(2.0, 1e-300)];
            let lower = correlations(&columns.each_ref().map(Vec::as_slice));
            for (row, a) in lower.iter().zip(&columns) {
                for (found, b) in row.iter().zip(&columns) {
                    let plain = dot(&standardized(a), &standardized(b)) / len as f64;
                    assert!((found - plain).abs() < 1e-13, "{found} against {plain}");
                }
            }
            assert_eq!(lower[2], [0.0; 3]);
        }
    }
}
