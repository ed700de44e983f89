use entrograph_core::Seed;

/// All indices below `len`, or one from each of `most` equal stretches. Their places vary, so that
/// a periodic series is seen at every phase.
pub fn spread_indices(len: usize, most: usize) -> Vec<u32> {
    let count = len.min(most);
    let pick = |index: usize| {
        let (start, end) = (index * len / count, (index + 1) * len / count);
        start + Seed(0).nth(index).0 as u32 as usize % (end - start)
    };
    (0..count).map(|index| pick(index) as u32).collect()
}
