//! The recurrence matrix in full.

use entrograph_core::{Control, Error, Result};
use entrograph_neighbors::bitset::BitPositions;
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{RecurrencePlot, RecurrenceSettings};

/// The most cells that a full matrix may have. Each takes one byte.
pub const MAX_MATRIX_CELLS: usize = 1 << 31;

/// A recurrence matrix (equation 44 of the paper), with one row and column per usable state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecurrenceMatrix {
    /// Whether the states of a row and a column recur. The Theiler window is not cleared.
    pub matrix: Array2<bool>,
    /// The latest time step of each row's state, counted from 0.
    pub row_steps: Vec<usize>,
    /// The same for each column.
    pub column_steps: Vec<usize>,
    /// The parameters as resolved.
    #[serde(flatten)]
    pub settings: RecurrenceSettings,
}

impl RecurrencePlot {
    /// The whole matrix. This alone takes memory in proportion to the square of the length.
    ///
    /// # Errors
    /// If it would have more than [`MAX_MATRIX_CELLS`] cells.
    pub fn matrix(&self, control: &Control) -> Result<RecurrenceMatrix> {
        let (rows, columns) = (&self.grid.rows, self.grid.columns());
        let (height, width) = (rows.steps().len(), columns.steps().len());
        if height.saturating_mul(width) > MAX_MATRIX_CELLS {
            return Err(Error::InvalidData(format!(
                "a matrix of {height} by {width} states exceeds the limit of {MAX_MATRIX_CELLS} \
                 cells; use the recurrence density, or a shorter stretch"
            )));
        }
        let mut column_of_slot = vec![0; columns.len()];
        columns
            .slots()
            .into_iter()
            .enumerate()
            .for_each(|(column, slot)| column_of_slot[slot] = column);
        let mut matrix = Array2::from_elem((height, width), false);
        let (mut bits, mut scratch, mut positions) =
            (Vec::new(), Vec::new(), BitPositions::default());
        control.add_work(height);
        for (mut cells, row) in matrix.rows_mut().into_iter().zip(rows.slots()) {
            control.advance(1)?;
            self.whole_row(row, &mut bits, &mut scratch);
            for &slot in positions.of(&bits) {
                cells[column_of_slot[slot as usize]] = true;
            }
        }
        Ok(RecurrenceMatrix {
            matrix,
            row_steps: rows.steps().iter().collect(),
            column_steps: columns.steps().iter().collect(),
            settings: self.settings.clone(),
        })
    }
}
