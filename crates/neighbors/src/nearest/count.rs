use entrograph_core::{Control, Result};
use entrograph_numerics::{simd, sort_order};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::tree::{PACKET, Tree};
use super::{Exclusion, distance, fill_in_parts};

/// For each point, how many others outside the exclusion are strictly closer than its radius.
/// With no coordinates, every distance is 0.
pub fn count_closer(
    columns: &[&[f64]],
    radii: &[f64],
    exclusion: &Exclusion,
    control: &Control,
) -> Result<Vec<u32>> {
    count_closer_at(simd::level(), columns, radii, exclusion, control)
}

pub(super) fn count_closer_at(
    level: Level,
    columns: &[&[f64]],
    radii: &[f64],
    exclusion: &Exclusion,
    control: &Control,
) -> Result<Vec<u32>> {
    let mut counts = match columns {
        _ if radii.is_empty() => Vec::new(),
        [] => {
            radii.iter().map(|&radius| if radius > 0.0 { radii.len() as u32 } else { 0 }).collect()
        }
        [column] => count_on_line(column, radii, control)?,
        _ => {
            let tree = Tree::new(columns);
            let mut counts = vec![0; radii.len()];
            fill_in_parts(&mut counts, 1, control, |start, part| {
                dispatch!(level, simd => count_packets(simd, &tree, radii, start, part));
            })?;
            tree.restore_order(&counts)
        }
    };
    fill_in_parts(&mut counts, 1, control, |start, part| {
        for (point, count) in (start..).zip(part) {
            let is_close = |&other: &usize| distance(columns, point, other) < radii[point];
            *count -= exclusion.around(point).filter(is_close).count() as u32;
        }
    })?;
    Ok(counts)
}

fn count_on_line(column: &[f64], radii: &[f64], control: &Control) -> Result<Vec<u32>> {
    let order = sort_order(column);
    let sorted: Vec<f64> = order.iter().map(|&point| column[point as usize]).collect();
    let mut by_rank = vec![0; column.len()];
    fill_in_parts(&mut by_rank, 1, control, |start, part| {
        // Many searches step together, so that they wait for memory at the same time.
        const TOGETHER: usize = 8;
        for (first, part) in (start..).step_by(TOGETHER).zip(part.chunks_mut(TOGETHER)) {
            let ranks: [usize; TOGETHER] =
                std::array::from_fn(|lane| (first + lane).min(sorted.len() - 1));
            let (centres, radii) =
                (ranks.map(|rank| sorted[rank]), ranks.map(|rank| radii[order[rank] as usize]));
            let starts = partition_points::<TOGETHER>(&sorted, |lane, value| {
                centres[lane] - value >= radii[lane]
            });
            let ends = partition_points::<TOGETHER>(&sorted, |lane, value| {
                value - centres[lane] < radii[lane]
            });
            for (lane, count) in part.iter_mut().enumerate() {
                *count = ends[lane].saturating_sub(starts[lane]) as u32;
            }
        }
    })?;
    let mut counts = vec![0; column.len()];
    order.iter().zip(by_rank).for_each(|(&point, count)| counts[point as usize] = count);
    Ok(counts)
}

/// For each of `N` predicates that hold on a prefix of `sorted`, the length of that prefix.
fn partition_points<const N: usize>(
    sorted: &[f64],
    holds: impl Fn(usize, f64) -> bool,
) -> [usize; N] {
    let (mut bases, mut size) = ([0; N], sorted.len());
    while size > 1 {
        let half = size / 2;
        for (lane, base) in bases.iter_mut().enumerate() {
            *base = std::hint::select_unpredictable(
                holds(lane, sorted[*base + half]),
                *base + half,
                *base,
            );
        }
        size -= half;
    }
    std::array::from_fn(|lane| bases[lane] + usize::from(holds(lane, sorted[bases[lane]])))
}

#[simd]
fn count_packets<S: Simd>(simd: S, tree: &Tree, radii: &[f64], first: usize, output: &mut [u32]) {
    let zero = f64x8::splat(simd, 0.0);
    let (mut packet, mut pending) = (Vec::new(), Vec::new());
    for (start, output) in (first..).step_by(PACKET).zip(output.chunks_mut(PACKET)) {
        let positions = tree.packet_positions(start);
        tree.load_packet(simd, positions, &mut packet);
        let own_radii = positions.map(|position| radii[tree.order[position] as usize]);
        pending.push((tree.root(), f64x8::load_array(simd, own_radii)));
        let mut counts = zero;
        while let Some((node, radii)) = pending.pop() {
            let [least, greatest] = tree.distance_bounds(simd, &packet, node);
            let holds_all = greatest.simd_lt(radii);
            counts = holds_all.select(counts + tree.positions(node).len() as f64, counts);
            // A query that has counted the whole node goes on below it with radius 0.
            let radii = holds_all.select(zero, radii);
            if !least.simd_lt(radii).any_true() {
                continue;
            }
            match node.children() {
                Some([left, right]) => pending.extend([(left, radii), (right, radii)]),
                None => {
                    for distance in tree.leaf_distances(simd, &packet, node.first_leaf) {
                        counts = distance.simd_lt(radii).select(counts + 1.0, counts);
                    }
                }
            }
        }
        output.iter_mut().zip(counts.as_slice()).for_each(|(slot, &count)| *slot = count as u32);
    }
}
