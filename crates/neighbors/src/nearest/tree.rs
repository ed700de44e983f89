//! A k-d tree in any number of dimensions that answers eight nearby queries at once, one per
//! SIMD lane.

use std::ops::Range;

use fearless_simd::{f64x8, prelude::*};

use super::PARALLEL_POINTS;

/// Queries that walk the tree together.
pub(crate) const PACKET: usize = 8;
/// Points per leaf.
pub(crate) const LEAF: usize = 16;

pub(crate) struct Tree {
    /// The original index of the point at each position.
    pub(crate) order: Vec<u32>,
    dimensions: usize,
    /// For each leaf and coordinate, its points' values. The last leaf is padded with infinity.
    leaves: Vec<[f64; LEAF]>,
    /// For each node, in pre-order, and each coordinate: the least and the greatest value.
    bounds: Vec<[f64; 2]>,
}

/// A subtree: a run of leaves.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    index: usize,
    pub(crate) first_leaf: usize,
    leaves: usize,
}

impl Node {
    #[inline(always)]
    pub(crate) fn children(self) -> Option<[Self; 2]> {
        let left = self.leaves / 2;
        (left > 0).then_some([
            Self { index: self.index + 1, leaves: left, ..self },
            Self {
                index: self.index + 2 * left,
                first_leaf: self.first_leaf + left,
                leaves: self.leaves - left,
            },
        ])
    }
}

impl Tree {
    /// A tree on at least one coordinate of at least one point.
    pub(crate) fn new(columns: &[&[f64]]) -> Self {
        let (len, dimensions) = (columns[0].len(), columns.len());
        let mut keys: Vec<u64> = (0..len as u64).collect();
        let mut cell: Vec<_> = columns.iter().map(|column| extent(column)).collect();
        split(columns, &mut keys, &mut cell);
        let order: Vec<u32> = keys.into_iter().map(|key| key as u32).collect();
        let mut leaves = Vec::with_capacity(len.div_ceil(LEAF) * dimensions);
        for points in order.chunks(LEAF) {
            let value = |column: &[f64], slot| {
                points.get(slot).map_or(f64::INFINITY, |&p: &u32| column[p as usize])
            };
            leaves.extend(
                columns.iter().map(|column| std::array::from_fn(|slot| value(column, slot))),
            );
        }
        let bounds = vec![[0.0; 2]; (2 * len.div_ceil(LEAF) - 1) * dimensions];
        let mut tree = Self { order, dimensions, leaves, bounds };
        tree.fit_bounds(tree.root());
        tree
    }

    #[inline(always)]
    pub(crate) fn root(&self) -> Node {
        Node { index: 0, first_leaf: 0, leaves: self.order.len().div_ceil(LEAF) }
    }

    /// The positions of the points under `node`.
    #[inline(always)]
    pub(crate) fn positions(&self, node: Node) -> Range<usize> {
        node.first_leaf * LEAF..self.order.len().min((node.first_leaf + node.leaves) * LEAF)
    }

    /// Puts values listed by position back into the points' original order.
    pub(crate) fn restore_order<T: Copy + Default>(&self, by_position: &[T]) -> Vec<T> {
        let mut original = vec![T::default(); self.order.len()];
        for (&point, &value) in self.order.iter().zip(by_position) {
            original[point as usize] = value;
        }
        original
    }

    /// The positions of the packet that begins at `start`; the last one repeats to fill it.
    #[inline(always)]
    pub(crate) fn packet_positions(&self, start: usize) -> [usize; PACKET] {
        std::array::from_fn(|lane| (start + lane).min(self.order.len() - 1))
    }

    /// Loads the coordinates of the points at `positions`.
    #[inline(always)]
    pub(crate) fn load_packet<S: Simd>(
        &self,
        simd: S,
        positions: [usize; PACKET],
        packet: &mut Vec<f64x8<S>>,
    ) {
        let leaves = positions.map(|position| self.leaf(position / LEAF));
        let value = |axis: usize, lane: usize| leaves[lane][axis][positions[lane] % LEAF];
        packet.clear();
        for axis in 0..self.dimensions {
            packet.push(f64x8::from_fn(simd, |lane| value(axis, lane)));
        }
    }

    /// For each query, the least and the greatest distance that a point under `node` can have.
    #[inline(always)]
    pub(crate) fn distance_bounds<S: Simd>(
        &self,
        simd: S,
        packet: &[f64x8<S>],
        node: Node,
    ) -> [f64x8<S>; 2] {
        let [mut least, mut greatest] = [f64x8::splat(simd, 0.0); 2];
        for (&query, &[low, high]) in packet.iter().zip(self.node_bounds(node)) {
            let (below, above) = (f64x8::splat(simd, low) - query, query - high);
            least = least.max(below.max(above));
            greatest = greatest.max(-below.min(above));
        }
        [least, greatest]
    }

    /// The distances from each query to each point of a leaf.
    #[inline(always)]
    pub(crate) fn leaf_distances<S: Simd>(
        &self,
        simd: S,
        packet: &[f64x8<S>],
        leaf: usize,
    ) -> [f64x8<S>; LEAF] {
        let mut distances = [f64x8::splat(simd, 0.0); LEAF];
        for (&query, values) in packet.iter().zip(self.leaf(leaf)) {
            for slot in 0..LEAF {
                distances[slot] = distances[slot].max((query - values[slot]).abs());
            }
        }
        distances
    }

    /// Lists runs of positions that hold every point within `radius` of the one at `position`.
    pub(crate) fn runs_near(&self, position: usize, radius: f64, runs: &mut Vec<Range<usize>>) {
        runs.clear();
        self.collect_runs(self.root(), position, radius, runs);
    }

    fn collect_runs(&self, node: Node, position: usize, radius: f64, runs: &mut Vec<Range<usize>>) {
        // Scanning this many leaves costs less than looking further down; boxes in more
        // dimensions rule out less.
        let scan_leaves = 4 * self.dimensions * self.dimensions;
        let (mut least, mut greatest) = (0f64, 0f64);
        for (values, [low, high]) in self.leaf(position / LEAF).iter().zip(self.node_bounds(node)) {
            let (below, above) = (low - values[position % LEAF], values[position % LEAF] - high);
            (least, greatest) = (least.max(below.max(above)), greatest.max(-below.min(above)));
        }
        if least > radius {
            return;
        }
        let positions = self.positions(node);
        match (
            node.children().filter(|_| greatest > radius && node.leaves > scan_leaves.min(64)),
            runs.last_mut(),
        ) {
            (Some(children), _) => children
                .into_iter()
                .for_each(|child| self.collect_runs(child, position, radius, runs)),
            (None, Some(last)) if last.end == positions.start => last.end = positions.end,
            (None, _) => runs.push(positions),
        }
    }

    #[inline(always)]
    fn leaf(&self, leaf: usize) -> &[[f64; LEAF]] {
        &self.leaves[leaf * self.dimensions..][..self.dimensions]
    }

    #[inline(always)]
    fn node_bounds(&self, node: Node) -> &[[f64; 2]] {
        &self.bounds[node.index * self.dimensions..][..self.dimensions]
    }

    fn fit_bounds(&mut self, node: Node) {
        let children = node.children();
        children.into_iter().flatten().for_each(|child| self.fit_bounds(child));
        for axis in 0..self.dimensions {
            self.bounds[node.index * self.dimensions + axis] = match children {
                Some(children) => {
                    extent(children.map(|child| self.node_bounds(child)[axis]).as_flattened())
                }
                None => extent(&self.leaf(node.first_leaf)[axis][..self.positions(node).len()]),
            };
        }
    }
}

pub(crate) fn extent(values: &[f64]) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], &v: &f64| {
        [if v < low { v } else { low }, if v > high { v } else { high }]
    };
    values.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

/// Orders the points (the low halves of `keys`) by halving `cell` along its widest side, down to
/// single packets. The split may be approximate, since the bounds are fitted afterwards.
fn split(columns: &[&[f64]], keys: &mut [u64], cell: &mut [[f64; 2]]) {
    if keys.len() <= PACKET {
        return;
    }
    let width = |axis: &usize| cell[*axis][1] - cell[*axis][0];
    let axis = (0..cell.len()).max_by(|a, b| width(a).total_cmp(&width(b))).unwrap_or(0);
    let (column, [low, high]) = (columns[axis], cell[axis]);
    for key in keys.iter_mut() {
        let point = *key & u64::from(u32::MAX);
        *key = (column[point as usize] - low).abs().to_bits() & !u64::from(u32::MAX) | point;
    }
    let middle = (keys.len().div_ceil(LEAF) / 2 * LEAF).max(PACKET);
    let cut = column[*keys.select_nth_unstable(middle).1 as u32 as usize];
    let (left, right) = keys.split_at_mut(middle);
    cell[axis] = [low, cut];
    if middle >= PARALLEL_POINTS {
        let mut right_cell = cell.to_vec();
        right_cell[axis] = [cut, high];
        rayon::join(|| split(columns, left, cell), || split(columns, right, &mut right_cell));
    } else {
        split(columns, left, cell);
        cell[axis] = [cut, high];
        split(columns, right, cell);
    }
    cell[axis] = [low, high];
}
