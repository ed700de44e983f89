//! Delay vectors, and the test of which lie near each other.

use std::ops::Range;

use entrograph_core::{Control, Result};
use entrograph_neighbors::RankIntervals;
use entrograph_neighbors::bitset::RankSets;
use entrograph_numerics::{power_of_two_scale, sort_order};

use crate::Norm;
use crate::grid::Grid;

/// The delay vectors along the rows and the columns of a [`Grid`].
#[derive(Debug, Clone)]
pub(crate) struct States {
    /// The values of the columns, then those of the rows if they are another series.
    values: Vec<f64>,
    /// Where the values of the rows begin.
    row_origin: usize,
    /// From a slot to each coordinate of its state.
    offsets: Vec<usize>,
    sets: RankSets,
    squares: Option<Squares>,
}

/// For the Euclidean norm: the values times a power of two, so that their squares stay finite.
#[derive(Debug, Clone)]
struct Squares {
    scale: f64,
    scaled: Vec<f64>,
}

/// A threshold, prepared for one [`States`].
#[derive(Debug, Clone)]
pub(crate) struct Ball {
    pub(crate) radius: f64,
    /// Per value, the ranks of the values within the radius.
    near: Vec<Range<u32>>,
    /// The largest scaled sum of squares within the radius.
    square_limit: f64,
}

impl States {
    /// The vectors with coordinates at `lags`. `columns` is ignored if the grid is symmetric.
    pub(crate) fn new(
        grid: &Grid,
        rows: &[f64],
        columns: &[f64],
        lags: &[usize],
        norm: Norm,
    ) -> Self {
        let mut values = Vec::new();
        if !grid.is_symmetric() {
            grid.columns().lay_out(columns, &mut values);
        }
        let row_origin = values.len();
        grid.rows.lay_out(rows, &mut values);
        let squares = (norm == Norm::Euclidean && lags.len() > 1).then(|| Squares::new(&values));
        let sets = RankSets::new(&sort_order(&values));
        Self { values, row_origin, offsets: grid.rows.offsets(lags), sets, squares }
    }

    pub(crate) fn dimension(&self) -> usize {
        self.offsets.len()
    }

    pub(crate) fn ball(&self, radius: f64, control: &Control) -> Result<Ball> {
        control.check()?;
        let intervals = RankIntervals::from_order(&self.values, self.sets.order().to_vec(), radius);
        let near = (0..self.values.len()).map(|index| intervals.interval(index)).collect();
        let square_limit = self.squares.as_ref().map_or(0.0, |squares| squares.limit(radius));
        Ok(Ball { radius, near, square_limit })
    }

    /// The distance that [`keep_near`](Self::keep_near) compares with the radius.
    #[inline(always)]
    pub(crate) fn distance(&self, row: usize, column: usize) -> f64 {
        let row = self.row_origin + row;
        let gap = |offset: &usize| (self.values[row + offset] - self.values[column + offset]).abs();
        let largest = self.offsets.iter().map(gap).fold(0.0, f64::max);
        let Some(squares) = &self.squares else { return largest };
        let [sum] = squares.sums(&self.offsets, row, column);
        squares.root(sum).max(largest)
    }

    /// Clears the bits of the states that are not within `ball` of the state in `row`.
    /// `bits` begins at word `first_word` of the columns.
    #[inline(always)]
    pub(crate) fn keep_near(
        &self,
        ball: &Ball,
        row: usize,
        first_word: usize,
        bits: &mut [u64],
        scratch: &mut Vec<u64>,
    ) {
        for offset in &self.offsets {
            let ranks = ball.near[self.row_origin + row + offset].clone();
            self.sets.intersect(ranks, 64 * first_word + offset, bits, scratch);
        }
        // The Euclidean ball lies inside that of the maximum norm, so only its bits need a sum.
        if let Some(squares) = &self.squares {
            for (word, index) in bits.iter_mut().zip(first_word..).filter(|(word, _)| **word != 0) {
                let sums: [f64; 64] =
                    squares.sums(&self.offsets, self.row_origin + row, 64 * index);
                let mut inside = 0;
                for (bit, sum) in sums.iter().enumerate() {
                    inside |= u64::from(*sum <= ball.square_limit) << bit;
                }
                *word &= inside;
            }
        }
    }

    /// Sets bit b of `bits` if the value b places after that at `index` is within `ball` of it.
    #[inline(always)]
    pub(crate) fn later_values_near(
        &self,
        ball: &Ball,
        index: usize,
        bits: &mut [u64],
        scratch: &mut Vec<u64>,
    ) {
        bits.fill(u64::MAX);
        self.sets.intersect(ball.near[index].clone(), index, bits, scratch);
    }
}

impl Squares {
    fn new(values: &[f64]) -> Self {
        let mut scaled: Vec<f64> =
            values.iter().map(|&v| if v.is_nan() { 0.0 } else { v }).collect();
        let scale = power_of_two_scale(&scaled);
        scaled.iter_mut().for_each(|value| *value *= scale);
        // Sums are formed for whole words of columns.
        scaled.resize(values.len() + 64, 0.0);
        Self { scale, scaled }
    }

    /// The squared distances from the vector at `row` to the `N` vectors from `column` on.
    #[inline(always)]
    fn sums<const N: usize>(&self, offsets: &[usize], row: usize, column: usize) -> [f64; N] {
        let mut sums = [0.0; N];
        for offset in offsets {
            let centre = self.scaled[row + offset];
            for (sum, value) in sums.iter_mut().zip(&self.scaled[column + offset..][..N]) {
                *sum += (value - centre) * (value - centre);
            }
        }
        sums
    }

    #[inline(always)]
    fn root(&self, sum: f64) -> f64 {
        sum.sqrt() / self.scale
    }

    /// Bisects on the bits, because rounding makes the square of the radius slightly wrong.
    fn limit(&self, radius: f64) -> f64 {
        let within = |bits: u64| self.root(f64::from_bits(bits)) <= radius;
        let raise =
            |bits: u64, bit: u32| if within(bits | 1 << bit) { bits | 1 << bit } else { bits };
        f64::from_bits((0..63).rev().fold(0, raise))
    }
}
