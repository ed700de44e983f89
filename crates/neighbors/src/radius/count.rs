use std::sync::{Mutex, PoisonError};

use entrograph_core::{Control, Result};
use entrograph_numerics::{map_tasks, simd};
use fearless_simd::{Level, dispatch};

use super::batch::{Batch, Packed};
use super::layout::{SLAB_AXIS, Slab, Space, arrange_slab};
use super::repeats::Repeats;
use super::sweep::sweep_slab;
use super::templates::Templates;

/// Below this many time steps, waking other threads costs more than it saves.
const LEAST_PARALLEL_STEPS: usize = 8_000;

/// How many templates, or pairs of templates, match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Matches<T> {
    /// Those within the radius on every coordinate.
    pub plain: T,
    /// Those of them that stay within it when both templates are extended.
    pub extended: T,
}

impl Matches<u32> {
    fn unpack(counts: Packed) -> Self {
        Self { plain: counts as u32, extended: (counts >> 32) as u32 }
    }
}

impl Matches<u64> {
    fn add(&mut self, counts: Packed, times: u64) {
        let counts = Matches::unpack(counts);
        self.plain += times * u64::from(counts.plain);
        self.extended += times * u64::from(counts.extended);
    }
}

/// The pairs of templates at distance `radius` (0 or more) or less, in the maximum norm.
///
/// A pair is two different templates of `first`, counted once, or else one of `first` and one of
/// `second`. The counts equal those of the plain double loop on every input.
///
/// # Panics
/// If the two sets differ in dimension or delay.
///
/// ```
/// use entrograph_core::{Control, Embedding};
/// use entrograph_neighbors::{Matches, Templates, count_matching_pairs};
///
/// let values = [0.0, 1.0, 0.0, 1.0, 0.0, 5.0];
/// let templates = Templates::extendable((&values).into(), Embedding::new(2, 1)?)?;
/// let pairs = count_matching_pairs(&templates, None, 0.5, Control::NONE)?;
/// assert_eq!(pairs, Matches { plain: 2, extended: 1 });
/// # Ok::<(), entrograph_core::Error>(())
/// ```
pub fn count_matching_pairs(
    first: &Templates<'_>,
    second: Option<&Templates<'_>>,
    radius: f64,
    control: &Control,
) -> Result<Matches<u64>> {
    Search::new(simd::level(), first, second, radius, control)?.pairs(first, second.is_some())
}

/// For each template of `first`, the templates at distance `radius` or less among those of
/// `second`, or else among those of `first`, itself included.
///
/// The counts come in no particular order, though in the same one on every call.
///
/// # Panics
/// If the two sets differ in dimension or delay.
pub fn count_template_matches(
    first: &Templates<'_>,
    second: Option<&Templates<'_>>,
    radius: f64,
    control: &Control,
) -> Result<Vec<Matches<u32>>> {
    Search::new(simd::level(), first, second, radius, control)?.per_template()
}

pub(super) struct Search<'a> {
    level: Level,
    control: &'a Control,
    space: Space,
    queries: Vec<Slab>,
    /// The templates to count, unless they are the queries themselves.
    targets: Option<Vec<Slab>>,
    /// See [`Repeats::copies`].
    copies: Option<Vec<u32>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        level: Level,
        first: &Templates<'_>,
        second: Option<&Templates<'_>>,
        radius: f64,
        control: &'a Control,
    ) -> Result<Self> {
        control.check()?;
        let space = Space::new(first, second, radius);
        let arrange = |starts: &[u32]| {
            let slabs: Vec<&[u32]> = starts.chunks(space.slab_len(starts.len())).collect();
            map_tasks(slabs.len(), space.steps() >= LEAST_PARALLEL_STEPS, |index| {
                control.check()?;
                Ok(dispatch!(level, simd => arrange_slab(simd, &space, slabs[index])))
            })
        };
        let boundary = first.values().len();
        let starts = space.sorted_starts(0..boundary);
        let repeats = Repeats::find(&space, &starts);
        let queries = arrange(repeats.as_ref().map_or(&starts, |repeats| &repeats.starts))?;
        let targets = match (second, &repeats) {
            (Some(_), _) => Some(arrange(&space.sorted_starts(boundary..space.steps()))?),
            (None, Some(_)) => Some(arrange(&starts)?),
            (None, None) => None,
        };
        let copies = repeats.map(|repeats| repeats.copies);
        Ok(Self { level, control, space, queries, targets, copies })
    }

    pub(super) fn pairs(&self, first: &Templates<'_>, cross: bool) -> Result<Matches<u64>> {
        let mut total = Matches::default();
        if self.copies.is_some() {
            self.each_query(|counts, copies| total.add(counts, copies.into()))?;
        } else {
            total = self.ordered_pairs()?;
        }
        if !cross {
            total.plain = (total.plain - first.len() as u64) / 2;
            total.extended = (total.extended - first.extended_len() as u64) / 2;
        }
        Ok(total)
    }

    pub(super) fn per_template(&self) -> Result<Vec<Matches<u32>>> {
        let mut all = Vec::with_capacity(self.queries.iter().map(Slab::len).sum());
        self.each_query(|counts, copies| {
            all.extend(std::iter::repeat_n(Matches::unpack(counts), copies as usize));
        })?;
        Ok(all)
    }

    fn ordered_pairs(&self) -> Result<Matches<u64>> {
        let symmetric = self.targets.is_none();
        let total = Mutex::new(Matches::default());
        self.sweep::<false>(symmetric, |target, batch| {
            let times = if symmetric && batch.slab != target { 2 } else { 1 };
            total.lock().unwrap_or_else(PoisonError::into_inner).add(batch.counts[0], times);
        })?;
        Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Visits the counts of each query, with the number of templates that it stands for.
    fn each_query(&self, mut visit: impl FnMut(Packed, u32)) -> Result<()> {
        let totals: Vec<_> = self.queries.iter().map(|s| Mutex::new(vec![0; s.len()])).collect();
        self.sweep::<true>(false, |_, batch| {
            let mut totals = totals[batch.slab].lock().unwrap_or_else(PoisonError::into_inner);
            for (&position, counts) in batch.positions.iter().zip(&batch.counts) {
                totals[usize::from(position)] += counts;
            }
        })?;
        for (slab, totals) in self.queries.iter().zip(totals) {
            let totals = totals.into_inner().unwrap_or_else(PoisonError::into_inner);
            for (&rank, counts) in slab.ranks[SLAB_AXIS].iter().zip(totals) {
                let start = || self.space.near.order()[rank as usize] as usize;
                visit(counts, self.copies.as_ref().map_or(1, |copies| copies[start()]));
            }
        }
        Ok(())
    }

    /// Hands each batch to `collect`, with the index of the slab that it was matched with. With
    /// `earlier_only`, a slab meets only the queries of earlier slabs and its own.
    fn sweep<const EACH: bool>(
        &self,
        earlier_only: bool,
        collect: impl Fn(usize, &Batch) + Sync,
    ) -> Result<()> {
        let Self { level, control, space, queries, .. } = self;
        let targets = self.targets.as_ref().unwrap_or(queries);
        control.add_work(targets.len());
        map_tasks(targets.len(), space.steps() >= LEAST_PARALLEL_STEPS, |index| {
            let (slab, met) =
                (&targets[index], if earlier_only { index + 1 } else { queries.len() });
            let queries = &queries[..met];
            let batches = dispatch!(*level, simd => sweep_slab::<_, EACH>(simd, space, slab, queries, control))?;
            batches.iter().for_each(|batch| collect(index, batch));
            control.advance(1)
        })?;
        Ok(())
    }
}
