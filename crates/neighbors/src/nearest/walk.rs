//! The search of a tree for what is nearest to eight queries at once.

use fearless_simd::{f64x8, prelude::*};

use super::Exclusion;
use super::tree::{LEAF, Node, PACKET, Tree};

/// What a search keeps of the points that it meets, for each of its queries.
pub(super) trait Keeper<S: Simd> {
    /// Points at this distance or more are of no interest.
    fn bound(&self) -> f64x8<S>;

    /// Meets the `points` of a leaf. Those that are excluded or absent are infinitely far.
    fn meet(&mut self, points: &[u32], distances: &[f64x8<S>; LEAF]);
}

/// A search, with the buffers that one packet of queries leaves to the next.
pub(super) struct Walk<'a, S: Simd> {
    simd: S,
    tree: &'a Tree,
    exclusion: &'a Exclusion,
    packet: Vec<f64x8<S>>,
    pending: Vec<Node>,
}

impl<'a, S: Simd> Walk<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, tree: &'a Tree, exclusion: &'a Exclusion) -> Self {
        Self { simd, tree, exclusion, packet: Vec::new(), pending: Vec::new() }
    }

    /// Searches around the points at the ascending `positions`, which should lie close together.
    #[inline(always)]
    pub(super) fn run(&mut self, positions: [usize; PACKET], keeper: &mut impl Keeper<S>) {
        let Self { simd, tree, exclusion, ref mut packet, ref mut pending } = *self;
        tree.load_packet(simd, positions, packet);
        let windows = positions.map(|position| exclusion.around(tree.order[position] as usize));
        let excluded_from = f64x8::from_fn(simd, |lane| windows[lane].start as f64);
        let excluded_to = f64x8::from_fn(simd, |lane| windows[lane].end as f64);
        let own_leaves = positions[0] / LEAF..positions[PACKET - 1] / LEAF + 1;
        let infinity = f64x8::splat(simd, f64::INFINITY);
        pending.push(tree.root());
        while let Some(node) = pending.pop() {
            if !tree.distance_bounds(simd, packet, node)[0].simd_lt(keeper.bound()).any_true() {
                continue;
            }
            if let Some([left, right]) = node.children() {
                // The side nearer in the tree's order comes first, to shrink the radii early.
                let is_left = own_leaves.start < right.first_leaf;
                pending.extend(if is_left { [right, left] } else { [left, right] });
                continue;
            }
            let points = &tree.order[tree.positions(node)];
            let mut distances = tree.leaf_distances(simd, packet, node.first_leaf);
            if exclusion.has_window() || own_leaves.contains(&node.first_leaf) {
                for (distance, &point) in distances.iter_mut().zip(points) {
                    let point = f64::from(point);
                    let is_excluded = excluded_from.simd_le(point) & excluded_to.simd_gt(point);
                    *distance = is_excluded.select(infinity, *distance);
                }
            }
            keeper.meet(points, &distances);
        }
    }
}
