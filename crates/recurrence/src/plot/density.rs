//! The recurrence matrix reduced to the size of a picture.

use std::ops::Range;

use entrograph_core::{Control, Result, check};
use entrograph_neighbors::bitset::count_bits_in;
use entrograph_numerics::simd::level;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

use super::{RecurrencePlot, RecurrenceSettings};
use crate::axis::Axis;
use crate::sweep::in_blocks;

/// Cells per side that suit a figure.
pub const DEFAULT_DENSITY_CELLS: usize = 1_000;
const MAX_DENSITY_CELLS: usize = 4_000;

/// A recurrence matrix averaged over square blocks of time steps.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecurrenceDensity {
    /// `density[row][column]` is the share of a cell's pairs that recur, the Theiler window
    /// included. It is 0 in a cell without pairs.
    pub density: Vec<Vec<f32>>,
    /// Cell k of either axis begins at time step `first_step + k * steps_per_cell`, counted from 0.
    pub first_step: usize,
    /// Time steps per cell. At 1, the density is the matrix itself.
    pub steps_per_cell: usize,
    /// The number of states in each row of cells; 0 marks a gap.
    pub row_samples: Vec<usize>,
    /// The same for each column of cells.
    pub column_samples: Vec<usize>,
    /// The parameters as resolved.
    #[serde(flatten)]
    pub settings: RecurrenceSettings,
}

impl RecurrencePlot {
    /// The matrix averaged down to at most `cells` per side (1 to 4,000), without storing it.
    /// The axes keep their gaps.
    pub fn density(&self, cells: usize, control: &Control) -> Result<RecurrenceDensity> {
        check::within("cells", cells, 1..=MAX_DENSITY_CELLS)?;
        let axes = [&self.grid.rows, self.grid.columns()];
        let steps_per_cell =
            axes[0].time_span().len().max(axes[1].time_span().len()).div_ceil(cells);
        let [rows, columns] = axes.map(|axis| Cells::new(axis, steps_per_cell));
        let strip =
            |index| dispatch!(level(), simd => strip(simd, self, &rows, index, &columns, control));
        let work = |block: Range<usize>| block.map(strip).collect::<Result<Vec<_>>>();
        let blocks = in_blocks(rows.slots.len(), steps_per_cell * axes[1].len(), control, work)?;
        Ok(RecurrenceDensity {
            density: blocks.into_iter().flatten().collect(),
            first_step: axes[0].time_span().start,
            steps_per_cell,
            row_samples: rows.samples,
            column_samples: columns.samples,
            settings: self.settings.clone(),
        })
    }
}

/// The slots of each cell along one axis, and the number of states in them.
struct Cells {
    slots: Vec<Range<usize>>,
    samples: Vec<usize>,
}

impl Cells {
    fn new(axis: &Axis, steps_per_cell: usize) -> Self {
        let starts = axis.time_span().step_by(steps_per_cell);
        let slots: Vec<_> =
            starts.map(|step| axis.slot(step)..axis.slot(step + steps_per_cell)).collect();
        let states = |cell: &Range<usize>| count_bits_in(axis.occupied(), cell.clone()) as usize;
        Self { samples: slots.iter().map(states).collect(), slots }
    }
}

/// The density in row `index` of the cells.
#[simd]
fn strip<S: Simd>(
    _: S,
    plot: &RecurrencePlot,
    rows: &Cells,
    index: usize,
    columns: &Cells,
    control: &Control,
) -> Result<Vec<f32>> {
    let mut counts = vec![0; columns.slots.len()];
    let (mut bits, mut scratch) = (Vec::new(), Vec::new());
    for row in rows.slots[index].clone().filter(|&row| plot.grid.has_state(row)) {
        control.check()?;
        plot.whole_row(row, &mut bits, &mut scratch);
        for (count, cell) in counts.iter_mut().zip(&columns.slots) {
            *count += count_bits_in(&bits, cell.clone());
        }
    }
    control.advance(1)?;
    let share = |(&count, samples): (&u64, &usize)| {
        count as f32 / (rows.samples[index] * samples).max(1) as f32
    };
    Ok(counts.iter().zip(&columns.samples).map(share).collect())
}
