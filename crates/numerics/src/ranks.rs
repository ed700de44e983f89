use std::ops::Range;

/// The indices that sort finite `values` ascending. Of equal values the earlier comes first.
pub fn sort_order(values: &[f64]) -> Vec<u32> {
    // Sorting plain integers is several times faster than sorting indices by value, so the
    // index replaces each key's lowest bits, and only keys that then collide are compared in full.
    let index_bits = usize::BITS - values.len().leading_zeros();
    let index_mask = (1u64 << index_bits) - 1;
    let pack = |(index, &value): (usize, &f64)| ordered_bits(value) & !index_mask | index as u64;
    let mut keys: Vec<u64> = values.iter().enumerate().map(pack).collect();
    sort_keys(&mut keys);
    for alike in keys.chunk_by_mut(|a, b| (a ^ b) <= index_mask).filter(|alike| alike.len() > 1) {
        alike.sort_by_key(|key| ordered_bits(values[(key & index_mask) as usize]));
    }
    keys.into_iter().map(|key| (key & index_mask) as u32).collect()
}

/// Finite `values` in ascending order, with either zero as +0.
pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut keys: Vec<u64> = values.iter().map(|&value| ordered_bits(value)).collect();
    sort_keys(&mut keys);
    keys.into_iter()
        .map(|key| f64::from_bits(key ^ ((!key as i64 >> 63) as u64 | 1 << 63)))
        .collect()
}

/// Splits long inputs at the median and sorts the halves side by side. That beats rayon's own
/// sort, whose sequential part is slower than the standard library's.
fn sort_keys(keys: &mut [u64]) {
    const LEAST_PARALLEL_KEYS: usize = 1 << 16;
    fn sort_on(threads: usize, keys: &mut [u64]) {
        if threads < 2 || keys.len() < LEAST_PARALLEL_KEYS {
            return keys.sort_unstable();
        }
        let (lower, _, upper) = keys.select_nth_unstable(keys.len() / 2);
        rayon::join(|| sort_on(threads / 2, lower), || sort_on(threads / 2, upper));
    }
    // A caller on the pool is one of several tasks already, and splitting would only add work.
    let alone = keys.len() >= LEAST_PARALLEL_KEYS && rayon::current_thread_index().is_none();
    sort_on(if alone { rayon::current_num_threads() } else { 1 }, keys);
}

/// The inverse of a [`sort_order`]: each value's position in it, from 0.
pub fn ranks_from_order(order: &[u32]) -> Vec<u32> {
    let mut ranks = vec![0; order.len()];
    for (rank, &index) in order.iter().enumerate() {
        ranks[index as usize] = rank as u32;
    }
    ranks
}

/// The stretches of a [`sort_order`] that hold equal values, ascending.
pub fn tie_groups<'a>(
    values: &'a [f64],
    order: &'a [u32],
) -> impl Iterator<Item = Range<usize>> + 'a {
    let groups = order.chunk_by(|&a, &b| values[a as usize] == values[b as usize]);
    groups.scan(0, |end, group| {
        *end += group.len();
        Some(*end - group.len()..*end)
    })
}

/// Each value's position in its [`sort_order`]. Equal values share their middle one, rounded down.
pub fn middle_ranks(values: &[f64], order: &[u32]) -> Vec<u32> {
    let mut ranks = vec![0; values.len()];
    for group in tie_groups(values, order) {
        for &index in &order[group.clone()] {
            ranks[index as usize] = ((group.start + group.end - 1) / 2) as u32;
        }
    }
    ranks
}

/// An integer that orders as the number does, with both zeros equal.
fn ordered_bits(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    bits ^ (((bits as i64 >> 63) as u64) | 1 << 63)
}
