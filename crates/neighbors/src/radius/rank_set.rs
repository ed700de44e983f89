/// A set of ranks that tells in constant time how many members lie below a rank. That renumbers
/// the members, and any interval with them, without a sort.
#[derive(Debug, Clone)]
pub(super) struct RankSet {
    /// The low half of a word flags 32 ranks; the high half counts the members of earlier words.
    words: Vec<u64>,
}

impl RankSet {
    /// An empty set for ranks up to and including `highest`.
    pub(super) fn new(highest: usize) -> Self {
        Self { words: vec![0; highest / 32 + 1] }
    }

    /// Makes `ranks` the only members.
    #[inline(always)]
    pub(super) fn assign(&mut self, ranks: &[u32]) {
        self.words.fill(0);
        self.extend(ranks);
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, ranks: &[u32]) {
        for &rank in ranks {
            self.words[rank as usize / 32] |= 1 << (rank % 32);
        }
        let mut members = 0;
        for word in &mut self.words {
            let flags = *word as u32;
            *word = members << 32 | u64::from(flags);
            members += u64::from(flags.count_ones());
        }
    }

    #[inline(always)]
    pub(super) fn below(&self, rank: u32) -> u32 {
        let word = self.words[rank as usize / 32];
        (word >> 32) as u32 + (word as u32 & ((1 << (rank % 32)) - 1)).count_ones()
    }
}
