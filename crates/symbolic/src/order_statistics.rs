//! The values of a few ranks, without sorting all the others.

/// About as many counters as the fastest cache holds.
const MOST_BUCKETS: usize = 4096;
const VALUES_PER_BUCKET: usize = 4;
/// The buckets span the range of about this many values, so that outliers hardly stretch them.
const PROBES: usize = 64;

/// Some of the finite `values` in ascending order, and where each of the ascending `ranks` is
/// among them. They include the least value, all that equal the value of a rank, and the next
/// greater one.
pub(crate) fn sorted_around(values: &[f64], ranks: &[usize]) -> (Vec<f64>, Vec<usize>) {
    let probes = values.iter().copied().step_by(values.len().div_ceil(PROBES));
    let (low, high) = probes.fold((f64::MAX, f64::MIN), |(low, high), v| (low.min(v), high.max(v)));
    let last = (values.len() / VALUES_PER_BUCKET).min(MOST_BUCKETS - 1) as f64;
    let scale = last / (high - low);
    // Never falls as the value rises, even where the scale is 0 or infinite: `max` drops a NaN.
    let bucket = |value: f64| ((value - low) * scale).max(0.0).min(last) as u16;
    let buckets: Vec<u16> = values.iter().map(|&value| bucket(value)).collect();
    let mut counts = vec![0; last as usize + 1];
    buckets.iter().for_each(|&bucket| counts[usize::from(bucket)] += 1);

    let (is_kept, places) = choose(&counts, ranks);
    let kept = values.iter().zip(buckets).filter(|&(_, bucket)| is_kept[usize::from(bucket)]);
    let mut sorted: Vec<f64> = kept.map(|(&value, _)| value).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    (sorted, places)
}

/// Which buckets to keep, and the place of each rank once the others are dropped.
fn choose(counts: &[usize], ranks: &[usize]) -> (Vec<bool>, Vec<usize>) {
    let (mut is_kept, mut places) = (vec![false; counts.len()], Vec::with_capacity(ranks.len()));
    let (mut passed, mut dropped, mut keep_next) = (0, 0, true);
    for (is_kept, &count) in is_kept.iter_mut().zip(counts).filter(|(_, count)| **count > 0) {
        passed += count;
        let before = places.len();
        let within = ranks[before..].iter().take_while(|&&rank| rank < passed);
        places.extend(within.map(|rank| rank - dropped));
        let holds_a_rank = places.len() > before;
        (*is_kept, keep_next) = (keep_next || holds_a_rank, holds_a_rank);
        dropped += if *is_kept { 0 } else { count };
    }
    (is_kept, places)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_have_the_values_and_neighbours_of_a_full_sort() {
        let shapes: [fn(f64) -> f64; 6] = [
            |u| u,
            |u| (9.0 * u).floor(),
            |u| u.powi(-40),
            |u| (2.0 * u - 1.0) * f64::MAX,
            |u| u * 1e-320,
            |u| if u < 0.99 { 0.0 } else { u - 0.995 },
        ];
        for (shape, len) in shapes.iter().flat_map(|f| [1, 2, 7, 300, 20_000].map(|n| (f, n))) {
            let values: Vec<f64> =
                entrograph_models::lehmer(len, 1).into_iter().map(shape).collect();
            let mut all = values.clone();
            all.sort_by(f64::total_cmp);
            let ranks = [len / 7, len / 2, len / 2, len - 1];
            let (kept, places) = sorted_around(&values, &ranks);
            assert_eq!(places.len(), 4);
            for (&rank, place) in ranks.iter().zip(places) {
                let around = |sorted: &[f64], at: usize| {
                    let start = sorted.partition_point(|&value| value < sorted[at]);
                    let end = sorted.partition_point(|&value| value <= sorted[at]);
                    (sorted[0], sorted[at], at - start, end - at, sorted.get(end).copied())
                };
                assert_eq!(around(&kept, place), around(&all, rank));
            }
        }
    }
}
