//! Which pairs of states are compared.

use std::ops::Range;

use entrograph_core::{Error, Result, check};
use entrograph_neighbors::bitset::clear_bits;

use crate::axis::Axis;

/// The cells of a recurrence matrix, and which of them count.
#[derive(Debug, Clone)]
pub(crate) struct Grid {
    pub(crate) rows: Axis,
    /// `None` if the columns are the states of the rows, so that the matrix is symmetric.
    other: Option<Axis>,
    /// Pairs at most this many steps apart do not count. With `None`, all do.
    pub(crate) theiler: Option<usize>,
    row_steps: Vec<u32>,
}

impl Grid {
    /// Fails unless at least one pair counts.
    pub(crate) fn new(rows: Axis, other: Option<Axis>, theiler: Option<usize>) -> Result<Self> {
        let window = theiler.unwrap_or(0);
        check::within("theiler", window, 0..=check::MAX_LAG)?;
        let grid = Self { row_steps: rows.step_of_slots(), rows, other, theiler };
        let states = grid.rows.steps().len().min(grid.columns().steps().len());
        check::enough_samples(states, 2, "comparing states in phase space")?;
        if grid.eligible(1) == 0 {
            return Err(Error::Undefined(format!(
                "no two states are more than {window} steps apart; use a smaller theiler window \
                 or a longer series"
            )));
        }
        Ok(grid)
    }

    pub(crate) fn columns(&self) -> &Axis {
        self.other.as_ref().unwrap_or(&self.rows)
    }

    pub(crate) fn is_symmetric(&self) -> bool {
        self.other.is_none()
    }

    /// The least number of steps between the states of a pair that counts.
    fn separation(&self) -> usize {
        self.theiler.map_or(0, |window| window + 1)
    }

    /// The number of cells that count on the main diagonal of a symmetric matrix.
    pub(crate) fn counted_diagonal(&self) -> u64 {
        if self.theiler.is_none() { self.rows.steps().len() as u64 } else { 0 }
    }

    pub(crate) fn has_state(&self, row: usize) -> bool {
        self.rows.depth()[row] > 0
    }

    /// The time step of the state in `row`.
    pub(crate) fn step(&self, row: usize) -> usize {
        self.row_steps[row] as usize
    }

    /// The columns inside the Theiler window of `row`.
    pub(crate) fn window(&self, row: usize) -> Range<usize> {
        let (step, columns) = (self.step(row), self.columns());
        let end = columns.slot(step + self.separation());
        columns.slot((step + 1).saturating_sub(self.separation())).min(end)..end
    }

    /// Sets `bits` to the columns that count with `row`; in a symmetric matrix, to those above the
    /// main diagonal. Leading empty words are dropped, and their number is returned.
    #[inline(always)]
    pub(crate) fn distinct_pairs(&self, row: usize, bits: &mut Vec<u64>) -> usize {
        let (mut skipped, mut first_word) = (self.window(row), 0);
        if self.is_symmetric() {
            let first = skipped.end.max(row + 1);
            (skipped, first_word) = (0..first % 64, first / 64);
        }
        bits.clear();
        bits.extend_from_slice(&self.columns().occupied()[first_word..]);
        clear_bits(bits, skipped);
        first_word
    }

    /// The number of places where a diagonal line of `length` cells could lie; for a length of 1,
    /// the number of cells that count.
    pub(crate) fn eligible(&self, length: usize) -> u64 {
        let columns: Vec<usize> = self.columns().stretch_starts(length).collect();
        let (mut first, mut end, mut count) = (0, 0, 0);
        for step in self.rows.stretch_starts(length) {
            first +=
                columns[first..].iter().take_while(|&&c| c + self.separation() <= step).count();
            end += columns[end..].iter().take_while(|&&c| c < step + self.separation()).count();
            count += (columns.len() - end.saturating_sub(first)) as u64;
        }
        count
    }
}
