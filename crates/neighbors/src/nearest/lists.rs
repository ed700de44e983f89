use std::num::NonZero;

use entrograph_core::{Control, Result, check};
use kiddo::{Chebyshev, ImmutableKdTree};

use super::{Exclusion, fill_in_parts};

/// A point near another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Neighbor {
    /// Its index.
    pub index: u32,
    /// Its distance.
    pub distance: f64,
}

/// The k nearest neighbours of the first point, nearest first, then those of the second, and so
/// on. Which of several equally distant points are listed is unspecified, but repeatable.
///
/// # Errors
/// If k is 0, or a point has fewer than k others outside the exclusion.
pub fn nearest_neighbors(
    columns: &[&[f64]],
    k: usize,
    exclusion: &Exclusion,
    control: &Control,
) -> Result<Vec<Neighbor>> {
    let mut neighbors = vec![Neighbor::default(); checked_len(columns, k, exclusion)? * k];
    let finder = Finder::new(columns, k, exclusion);
    fill_in_parts(&mut neighbors, k, control, |start, part| {
        let mut found = Vec::new();
        for (point, list) in (start..).zip(part.chunks_mut(k)) {
            finder.find(point, &mut found);
            list.copy_from_slice(&found[..k]);
            list.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        }
    })?;
    Ok(neighbors)
}

/// The number of points, if each has k possible neighbours.
pub(crate) fn checked_len(columns: &[&[f64]], k: usize, exclusion: &Exclusion) -> Result<usize> {
    check::within("k", k, 1..=u32::MAX as usize)?;
    let len = columns.first().map_or(0, |column| column.len());
    let beyond = if exclusion.has_window() { " outside the Theiler window" } else { "" };
    check::enough_samples(
        len,
        k + exclusion.widest(),
        format_args!("a search for k = {k} neighbours{beyond}"),
    )?;
    Ok(len)
}

/// Appends candidates that include a point's nearest neighbours.
type Candidates<'a> = Box<dyn Fn(usize, &mut Vec<Neighbor>) + Sync + 'a>;

pub(super) struct Finder<'a> {
    candidates: Candidates<'a>,
    k: usize,
    exclusion: &'a Exclusion,
}

impl<'a> Finder<'a> {
    pub(super) fn new(columns: &'a [&'a [f64]], k: usize, exclusion: &'a Exclusion) -> Self {
        let wanted = k + exclusion.widest();
        // A tree pays only where it can rule out most of the points.
        let tree = match columns.len() {
            dimensions if columns[0].len() < wanted << (dimensions.min(8) + 2) => None,
            1 => from_tree::<1>(columns, wanted),
            2 => from_tree::<2>(columns, wanted),
            3 => from_tree::<3>(columns, wanted),
            4 => from_tree::<4>(columns, wanted),
            5 => from_tree::<5>(columns, wanted),
            6 => from_tree::<6>(columns, wanted),
            _ => None,
        };
        let scan = move |point, found: &mut Vec<Neighbor>| from_scan(columns, wanted, point, found);
        Self { candidates: tree.unwrap_or_else(|| Box::new(scan)), k, exclusion }
    }

    /// Leaves the k nearest neighbours at the front of `found`, with the k-th in its place.
    pub(super) fn find(&self, point: usize, found: &mut Vec<Neighbor>) {
        found.clear();
        (self.candidates)(point, found);
        let excluded = self.exclusion.around(point);
        found.retain(|neighbor| !excluded.contains(&(neighbor.index as usize)));
        keep_nearest(found, self.k);
    }
}

/// Cuts the list to its `count` nearest, and returns the greatest distance left.
fn keep_nearest(found: &mut Vec<Neighbor>, count: usize) -> f64 {
    let farthest = found
        .select_nth_unstable_by_key(count - 1, |neighbor| neighbor.distance.to_bits())
        .1
        .distance;
    found.truncate(count);
    farthest
}

fn from_tree<const D: usize>(columns: &[&[f64]], wanted: usize) -> Option<Candidates<'static>> {
    let points: Vec<[f64; D]> =
        (0..columns[0].len()).map(|p| std::array::from_fn(|axis| columns[axis][p])).collect();
    let tree = ImmutableKdTree::<f64, D>::new_from_slice(&points).ok()?;
    let wanted = NonZero::new(wanted)?;
    Some(Box::new(move |point, found| {
        let nearest = tree.query(&points[point]).nearest_n::<Chebyshev<f64>>(wanted).execute();
        found
            .extend(nearest.iter().map(|hit| Neighbor { index: hit.item, distance: hit.distance }));
    }))
}

fn from_scan(columns: &[&[f64]], wanted: usize, point: usize, found: &mut Vec<Neighbor>) {
    const BLOCK: usize = 64;
    let len = columns[0].len();
    let mut cutoff = None;
    for start in (0..len).step_by(BLOCK) {
        let mut distances = [0f64; BLOCK];
        for column in columns {
            let centre = column[point];
            for (distance, value) in distances.iter_mut().zip(&column[start..]) {
                let along = (value - centre).abs();
                *distance = if along > *distance { along } else { *distance };
            }
        }
        let block = (start as u32..len as u32)
            .zip(distances)
            .map(|(index, distance)| Neighbor { index, distance });
        found.extend(
            block.filter(|neighbor| cutoff.is_none_or(|cutoff| neighbor.distance < cutoff)),
        );
        if found.len() >= 4 * wanted {
            cutoff = Some(keep_nearest(found, wanted));
        }
    }
}
