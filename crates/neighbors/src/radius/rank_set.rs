/// The ranks that a [`Word`] stands for.
const WIDTH: u32 = 32;

#[derive(Debug, Clone, Copy, Default)]
struct Word {
    flags: u32,
    /// The members of all earlier words.
    earlier: u32,
}

/// A set of ranks that tells in constant time how many members lie below a rank. That renumbers
/// the members, and any interval with them, without a sort.
#[derive(Debug, Clone)]
pub(super) struct RankSet {
    words: Vec<Word>,
}

impl RankSet {
    /// An empty set for ranks up to and including `highest`.
    pub(super) fn new(highest: usize) -> Self {
        Self { words: vec![Word::default(); highest / WIDTH as usize + 1] }
    }

    /// Makes `ranks` the only members.
    #[inline(always)]
    pub(super) fn assign(&mut self, ranks: &[u32]) {
        self.words.fill(Word::default());
        self.extend(ranks);
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, ranks: &[u32]) {
        for &rank in ranks {
            self.words[(rank / WIDTH) as usize].flags |= 1 << (rank % WIDTH);
        }
        let mut members = 0;
        for word in &mut self.words {
            word.earlier = members;
            members += word.flags.count_ones();
        }
    }

    /// A borrowed form, which inner loops can keep in registers.
    #[inline(always)]
    pub(super) fn counter(&self) -> Counter<'_> {
        Counter(&self.words)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Counter<'a>(&'a [Word]);

impl Counter<'_> {
    /// The number of members below `rank`.
    #[inline(always)]
    pub(super) fn below(self, rank: u32) -> u32 {
        let word = &self.0[(rank / WIDTH) as usize];
        word.earlier + (word.flags & ((1 << (rank % WIDTH)) - 1)).count_ones()
    }
}
