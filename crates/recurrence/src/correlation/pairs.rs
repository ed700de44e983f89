//! Counts the close pairs in every dimension at once.
//!
//! Bit b of a row here stands for the partner b steps later. The row of a vector is then the plain
//! intersection of the rows of its values, and the vector one delay later shares all but one of
//! them. So vectors are visited a delay apart, and each costs one new row of values.

use std::collections::VecDeque;
use std::ops::Range;

use entrograph_core::{Control, Result};
use entrograph_neighbors::bitset::clear_bits;
use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use crate::grid::Grid;
use crate::states::{Ball, States};

/// The words in a SIMD vector.
const WORDS: usize = 8;

/// The delay vectors of one series, and the radii to count their pairs within.
pub(super) struct Pairs<'a> {
    pub(super) grid: &'a Grid,
    pub(super) states: &'a States,
    pub(super) balls: &'a [Ball],
    pub(super) delay: usize,
}

/// The pairs of a vector in `rows` and a later one: for all balls in dimension 1, then in 2, ...
#[simd]
pub(super) fn count_pairs<S: Simd>(
    simd: S,
    pairs: &Pairs<'_>,
    rows: Range<usize>,
    control: &Control,
) -> Result<Vec<u64>> {
    let Pairs { grid, states, balls, delay } = *pairs;
    let dimension = states.dimension();
    let words = |row: usize| (grid.rows.len() - row).div_ceil(64);
    let blank = vec![0; (words(0) + 1).next_multiple_of(WORDS)];
    let occupied = [grid.rows.occupied(), &[0; 2 * WORDS]].concat();
    let mut coordinates = VecDeque::from(vec![blank.clone(); dimension]);
    let (mut partners, mut scratch) = (blank, Vec::new());
    let mut counts = vec![0; dimension * balls.len()];
    for (index, ball) in balls.iter().enumerate() {
        let mut totals = vec![u64x8::splat(simd, 0); dimension];
        for first in rows.clone().take(delay) {
            for row in (first..rows.end).step_by(delay) {
                control.check()?;
                for coordinate in if row == first { 0 } else { dimension - 1 }..dimension {
                    let mut bits = coordinates.pop_front().unwrap_or_default();
                    let value = row + coordinate * delay;
                    states.later_values_near(ball, value, &mut bits[..words(row)], &mut scratch);
                    coordinates.push_back(bits);
                }
                if grid.has_state(row) {
                    let partners = &mut partners[..(words(row) + 1).next_multiple_of(WORDS)];
                    later_partners(simd, grid, &occupied, row, partners);
                    add_pairs(simd, partners, &coordinates, &mut totals);
                }
            }
        }
        for (coordinate, total) in totals.iter().enumerate() {
            counts[coordinate * balls.len() + index] = total.reduce_sum();
        }
        let share = |done: usize| rows.len() * done / balls.len();
        control.advance(share(index + 1) - share(index))?;
    }
    Ok(counts)
}

/// Sets bit b of `partners` if the state b slots after `row` counts with it.
#[inline(always)]
fn later_partners<S: Simd>(
    simd: S,
    grid: &Grid,
    occupied: &[u64],
    row: usize,
    partners: &mut [u64],
) {
    let shift = (row % 64) as u32;
    for (index, vector) in partners.as_chunks_mut::<WORDS>().0.iter_mut().enumerate() {
        let words = &occupied[row / 64 + index * WORDS..][..WORDS + 1];
        let (low, high) =
            (u64x8::from_slice(simd, &words[..WORDS]), u64x8::from_slice(simd, &words[1..]));
        (low >> shift | (high << 1) << (63 - shift)).store_array(vector);
    }
    clear_bits(partners, 0..grid.window(row).end.max(row + 1) - row);
}

/// Each further coordinate only thins the partners.
#[inline(always)]
fn add_pairs<S: Simd>(
    simd: S,
    partners: &[u64],
    coordinates: &VecDeque<Vec<u64>>,
    totals: &mut [u64x8<S>],
) {
    for (index, vector) in partners.as_chunks::<WORDS>().0.iter().enumerate() {
        let mut near = u64x8::load_array_ref(simd, vector);
        for (total, bits) in totals.iter_mut().zip(coordinates) {
            near &= u64x8::load_array_ref(simd, &bits.as_chunks().0[index]);
            *total += near.count_ones();
        }
    }
}
