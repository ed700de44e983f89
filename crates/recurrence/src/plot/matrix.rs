//! The recurrence matrix in full.

use entrograph_core::{Control, Error, Result};
use entrograph_numerics::simd::level;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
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
        let cells = dispatch!(level(), simd => cells(simd, self, control))?;
        Ok(RecurrenceMatrix {
            matrix: Array2::from_shape_vec((height, width), cells).expect("one cell per pair"),
            row_steps: rows.steps().iter().collect(),
            column_steps: columns.steps().iter().collect(),
            settings: self.settings.clone(),
        })
    }
}

/// The bits of each byte, lowest first.
static BITS: [[bool; 8]; 256] = {
    let (mut bits, mut index) = ([[false; 8]; 256], 0);
    while index < 8 * 256 {
        bits[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 == 1;
        index += 1;
    }
    bits
};

/// The cells of all states, row by row.
#[simd]
fn cells<S: Simd>(_: S, plot: &RecurrencePlot, control: &Control) -> Result<Vec<bool>> {
    let (rows, columns) = (&plot.grid.rows, plot.grid.columns());
    let runs = columns.steps().runs().iter();
    let runs: Vec<_> = runs.map(|run| (columns.slot(run.start), run.len())).collect();
    let mut cells = Vec::with_capacity(rows.steps().len() * columns.steps().len());
    let mut line = vec![[[false; 8]; 8]; columns.occupied().len()];
    let (mut bits, mut scratch) = (Vec::new(), Vec::new());
    control.add_work(rows.steps().len());
    for row in rows.slots() {
        control.advance(1)?;
        plot.whole_row(row, &mut bits, &mut scratch);
        for (flags, word) in line.iter_mut().zip(&bits) {
            for (flags, byte) in flags.iter_mut().zip(word.to_le_bytes()) {
                *flags = BITS[usize::from(byte)];
            }
        }
        for &(start, len) in &runs {
            cells.extend_from_slice(&line.as_flattened().as_flattened()[start..][..len]);
        }
    }
    Ok(cells)
}
