use entrograph_core::{Control, Result};
use entrograph_numerics::{map_tasks, ranks_from_order, simd};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::lists::checked_len;
use super::tree::{LEAF, PACKET, Tree};
use super::walk::{Keeper, Walk};
use super::{Exclusion, Neighbor, PARALLEL_POINTS};

/// Queries walk the tree together only within a stretch of this many positions. Those far apart
/// would each drag the others through their own part of the tree.
const STRETCH: usize = 256;
const PACKETS_PER_TASK: usize = 8;

/// The nearest neighbour of each of the listed `points`, among all points. Which of several
/// equally distant ones it is, is unspecified but repeatable. A wide exclusion costs little.
///
/// # Errors
/// If a point has no other outside the exclusion.
///
/// # Panics
/// If a listed point does not exist.
pub fn closest_neighbors(
    points: &[u32],
    columns: &[&[f64]],
    exclusion: &Exclusion,
    control: &Control,
) -> Result<Vec<Neighbor>> {
    closest_neighbors_at(simd::level(), points, columns, exclusion, control)
}

pub(super) fn closest_neighbors_at(
    level: Level,
    points: &[u32],
    columns: &[&[f64]],
    exclusion: &Exclusion,
    control: &Control,
) -> Result<Vec<Neighbor>> {
    let len = checked_len(columns, 1, exclusion)?;
    let tree = Tree::new(columns);
    let positions = ranks_from_order(&tree.order);
    let mut queries: Vec<Query> =
        points.iter().map(|&point| positions[point as usize] as usize).zip(0..).collect();
    queries.sort_unstable();
    let stretches = queries.chunk_by(|a, b| a.0 / STRETCH == b.0 / STRETCH);
    let packets: Vec<&[Query]> = stretches.flat_map(|stretch| stretch.chunks(PACKET)).collect();
    let tasks: Vec<_> = packets.chunks(PACKETS_PER_TASK).collect();
    let found = map_tasks(
        tasks.len(),
        len >= PARALLEL_POINTS,
        |task| dispatch!(level, simd => search_packets(simd, &tree, exclusion, tasks[task], control)),
    )?;
    let mut neighbors = vec![Neighbor::default(); points.len()];
    for (&(_, place), neighbor) in queries.iter().zip(found.into_iter().flatten()) {
        neighbors[place] = neighbor;
    }
    Ok(neighbors)
}

/// A point's position in the tree, and its place in the list.
type Query = (usize, usize);

#[simd]
fn search_packets<S: Simd>(
    simd: S,
    tree: &Tree,
    exclusion: &Exclusion,
    packets: &[&[Query]],
    control: &Control,
) -> Result<Vec<Neighbor>> {
    let (mut walk, mut found) = (Walk::new(simd, tree, exclusion), Vec::new());
    for packet in packets {
        control.check()?;
        let positions: [usize; PACKET] =
            std::array::from_fn(|lane| packet[lane.min(packet.len() - 1)].0);
        // If every distance overflows, any point outside the exclusion will do.
        let stand_in = |lane: usize| {
            let window = exclusion.around(tree.order[positions[lane]] as usize);
            if window.start > 0 { 0.0 } else { window.end as f64 }
        };
        let distances = f64x8::splat(simd, f64::INFINITY);
        let mut closest = Closest { simd, distances, points: f64x8::from_fn(simd, stand_in) };
        walk.run(positions, &mut closest);
        let lanes = closest.points.to_array().into_iter().zip(closest.distances.to_array());
        let neighbors = lanes.map(|(point, distance)| Neighbor { index: point as u32, distance });
        found.extend(neighbors.take(packet.len()));
    }
    Ok(found)
}

struct Closest<S: Simd> {
    simd: S,
    distances: f64x8<S>,
    points: f64x8<S>,
}

impl<S: Simd> Keeper<S> for Closest<S> {
    #[inline(always)]
    fn bound(&self) -> f64x8<S> {
        self.distances
    }

    #[inline(always)]
    fn meet(&mut self, points: &[u32], distances: &[f64x8<S>; LEAF]) {
        for (&point, &distance) in points.iter().zip(distances) {
            let point = f64x8::splat(self.simd, f64::from(point));
            self.points = distance.simd_lt(self.distances).select(point, self.points);
            self.distances = self.distances.min(distance);
        }
    }
}
