//! Bit tables that answer "which of these 512 templates lie in this interval?" in two look-ups.

use fearless_simd::{prelude::*, u64x8};

use super::rank_set::{Counter, RankSet};

/// The number of templates that one row of bits stands for.
pub(super) const BLOCK: usize = 512;

/// One bit for each template of a block, on one cache line.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
struct Row([u64; BLOCK / 64]);

impl Row {
    const EMPTY: Self = Self([0; BLOCK / 64]);

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }
}

/// Row `n` flags the first `n` templates.
static LEADING: [Row; BLOCK + 1] = {
    let mut rows = [Row::EMPTY; BLOCK + 1];
    let mut bit = 0;
    while bit < BLOCK {
        rows[bit + 1] = rows[bit];
        rows[bit + 1].0[bit / 64] |= 1 << (bit % 64);
        bit += 1;
    }
    rows
};

/// The templates before position `end`, in the block that begins at position `base`.
#[inline(always)]
pub(super) fn before<S: Simd>(simd: S, base: usize, end: u16) -> u64x8<S> {
    LEADING[usize::from(end).saturating_sub(base).min(BLOCK)].load(simd)
}

/// The templates of one block, along one axis.
pub(super) struct AxisTable {
    members: RankSet,
    /// Row `n` flags the `n` templates of lowest rank.
    lowest: Vec<Row>,
}

impl AxisTable {
    /// A table for the blocks of a slab of `slab_len` templates.
    pub(super) fn new(slab_len: usize) -> Self {
        Self {
            members: RankSet::new(slab_len),
            lowest: Vec::with_capacity(slab_len.min(BLOCK) + 1),
        }
    }

    /// Loads a block, given the rank of each of its templates within the slab.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&mut self, simd: S, ranks: &[u32]) {
        self.members.assign(ranks);
        let mut order = [0u16; BLOCK];
        let members = self.members.counter();
        for (position, &rank) in ranks.iter().enumerate() {
            order[members.below(rank) as usize % BLOCK] = position as u16;
        }
        self.lowest.resize(ranks.len() + 1, Row::EMPTY);
        let mut flags = Row::EMPTY.load(simd);
        for (row, &position) in self.lowest[1..].iter_mut().zip(&order) {
            let position = usize::from(position) % BLOCK;
            flags |= LEADING[position].load(simd) ^ LEADING[position + 1].load(simd);
            flags.store_array(&mut row.0);
        }
    }

    /// A borrowed form, which inner loops can keep in registers.
    #[inline(always)]
    pub(super) fn lookup(&self) -> Lookup<'_> {
        Lookup { members: self.members.counter(), lowest: &self.lowest }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lookup<'a> {
    members: Counter<'a>,
    lowest: &'a [Row],
}

impl Lookup<'_> {
    /// The templates whose rank within the slab is below `bound`.
    #[inline(always)]
    pub(super) fn below<S: Simd>(self, simd: S, bound: u16) -> u64x8<S> {
        self.lowest[self.members.below(bound.into()) as usize].load(simd)
    }

    /// The templates whose rank within the slab is at least `low` and below `high`.
    #[inline(always)]
    pub(super) fn within<S: Simd>(self, simd: S, [low, high]: [u16; 2]) -> u64x8<S> {
        self.below(simd, low) ^ self.below(simd, high)
    }
}
