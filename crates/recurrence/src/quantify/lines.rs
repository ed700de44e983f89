//! The lengths of all lines, from one pass over the rows.
//!
//! A diagonal changes colour where a row differs from the one before it, moved on by one column.
//! Each diagonal remembers the row of its last change, so each change ends a line of known length.

use std::ops::Range;

use entrograph_core::{Control, Result};
use entrograph_neighbors::bitset::{BitPositions, clear_bits, has_bit};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

use crate::RecurrencePlot;
use crate::grid::Grid;
use crate::sweep::{add_counts, in_blocks};

/// How many lines there are of each length, in the whole matrix: entry l counts the lines of
/// exactly l cells. Each list ends at its longest line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineHistograms {
    /// Diagonal lines of recurrent cells. A line cut by a border counts with what is seen of it.
    pub diagonal: Vec<u64>,
    /// Vertical lines of recurrent cells, counted in the same way.
    pub vertical: Vec<u64>,
    /// Diagonal lines of non-recurrent cells that have a recurrent cell at both ends.
    pub non_recurrent: Vec<u64>,
}

impl LineHistograms {
    pub(super) fn of(plot: &RecurrencePlot, level: Level, control: &Control) -> Result<Self> {
        let grid = &plot.grid;
        let work = |rows| dispatch!(level, simd => scan(simd, plot, rows, control));
        let mut whole = Block::new(grid);
        for block in in_blocks(grid.rows.len(), grid.columns().len(), control, work)? {
            whole.append(&block, grid);
        }
        // Only the upper triangle of a symmetric matrix was followed along the diagonals.
        let copies = 1 + u64::from(grid.is_symmetric());
        let colour =
            |index: usize| whole.diagonal.iter().map(|pair| copies * pair[index]).collect();
        let (non_recurrent, mut diagonal): (_, Vec<u64>) = (colour(0), colour(1));
        if grid.is_symmetric() && grid.theiler.is_none() {
            grid.rows.steps().runs().iter().for_each(|run| diagonal[run.len()] += 1);
        }
        Ok(Self {
            diagonal: trimmed(diagonal),
            vertical: trimmed(whole.vertical),
            non_recurrent: trimmed(non_recurrent),
        })
    }
}

fn trimmed(mut histogram: Vec<u64>) -> Vec<u64> {
    histogram[0] = 0;
    histogram.truncate(histogram.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1));
    histogram
}

/// A cell whose colour differs from that of the cell before it on its diagonal.
#[derive(Clone, Copy)]
struct Change {
    row: u32,
    column: u32,
    recurrent: bool,
}

/// The lines found in consecutive rows.
struct Block {
    /// Per length, the non-recurrent and the recurrent diagonal lines.
    diagonal: Vec<[u64; 2]>,
    vertical: Vec<u64>,
    /// Per diagonal, 1 more than the row of its last change, or 0 before the first.
    last_change: Vec<u32>,
    /// The first change of each diagonal, which ends a line begun in an earlier block.
    first_changes: Vec<Change>,
}

impl Block {
    fn new(grid: &Grid) -> Self {
        let (rows, columns) = (grid.rows.len(), grid.columns().len());
        Self {
            diagonal: vec![[0; 2]; rows + 1],
            vertical: vec![0; columns + 1],
            last_change: vec![0; rows + columns],
            first_changes: Vec::new(),
        }
    }

    /// Counts the line that `change` ends, unless its beginning is unknown; says whether it did.
    /// `depths` are those of the rows and of the columns.
    #[inline(always)]
    fn end_line(&mut self, change: Change, depths: [&[u32]; 2]) -> bool {
        let (row, column) = (change.row as usize, change.column as usize);
        let last_change = &mut self.last_change[column + depths[0].len() - row];
        let since = std::mem::replace(last_change, change.row + 1);
        if since == 0 {
            return false;
        }
        let length = change.row + 1 - since;
        // A non-recurrent line is whole if no gap lies between it and the cells at its two ends.
        let is_whole = length + 2 <= depths[0][row].min(depths[1][column]);
        let counts = u64::from(!change.recurrent | is_whole);
        self.diagonal[length as usize][usize::from(!change.recurrent)] += counts;
        true
    }

    /// Adds the block of rows that follows.
    fn append(&mut self, next: &Self, grid: &Grid) {
        for &change in &next.first_changes {
            self.end_line(change, [grid.rows.depth(), grid.columns().depth()]);
        }
        for (last, &later) in self.last_change.iter_mut().zip(&next.last_change) {
            *last = later.max(*last);
        }
        add_counts(self.diagonal.as_flattened_mut(), next.diagonal.as_flattened());
        add_counts(&mut self.vertical, &next.vertical);
    }
}

/// Finds lines in one row at a time. The rows have an empty word at either end.
struct Scanner<'a> {
    plot: &'a RecurrencePlot,
    block: Block,
    current: Vec<u64>,
    previous: Vec<u64>,
    marks: Vec<u64>,
    scratch: Vec<u64>,
    positions: BitPositions,
}

#[simd]
fn scan<S: Simd>(
    _: S,
    plot: &RecurrencePlot,
    rows: Range<usize>,
    control: &Control,
) -> Result<Block> {
    let mut scanner = Scanner::new(plot);
    if let Some(before) = rows.start.checked_sub(1) {
        scanner.load(before);
    }
    for row in rows {
        control.advance(1)?;
        scanner.load(row);
        scanner.count_verticals();
        scanner.follow_diagonals(row);
    }
    Ok(scanner.block)
}

impl<'a> Scanner<'a> {
    fn new(plot: &'a RecurrencePlot) -> Self {
        let words = plot.grid.columns().occupied().len();
        Self {
            plot,
            block: Block::new(&plot.grid),
            current: vec![0; words + 2],
            previous: vec![0; words + 2],
            marks: vec![0; words],
            scratch: Vec::new(),
            positions: BitPositions::default(),
        }
    }

    #[inline(always)]
    fn load(&mut self, row: usize) {
        std::mem::swap(&mut self.current, &mut self.previous);
        let (grid, bits) = (&self.plot.grid, &mut self.current[1..=self.marks.len()]);
        if !grid.has_state(row) {
            return bits.fill(0);
        }
        bits.copy_from_slice(grid.columns().occupied());
        clear_bits(bits, grid.window(row));
        self.plot.keep_recurrent(row, 0, bits, &mut self.scratch);
    }

    /// A row's state is fixed while the other time runs: in a plot, that is a vertical line.
    #[inline(always)]
    fn count_verticals(&mut self) {
        let (words, mut lone) = (&self.current, 0);
        let triples = words.iter().zip(&words[1..]).zip(&words[2..]);
        for (mark, ((before, word), after)) in self.marks.iter_mut().zip(triples) {
            let starts = word & !(word << 1 | before >> 63);
            let ends = word & !(word >> 1 | after << 63);
            lone += u64::from((starts & ends).count_ones());
            *mark = starts ^ ends;
        }
        self.block.vertical[1] += lone;
        for [first, last] in self.positions.of(&self.marks).as_chunks().0 {
            self.block.vertical[(last - first + 1) as usize] += 1;
        }
    }

    #[inline(always)]
    fn follow_diagonals(&mut self, row: usize) {
        let grid = &self.plot.grid;
        // In a symmetric matrix, begin at the main diagonal and leave that out.
        let (first_word, skipped) = if grid.is_symmetric() { (row / 64, row % 64) } else { (0, 0) };
        let (current, previous) = (&self.current[first_word + 1..], &self.previous[first_word..]);
        let marks = &mut self.marks[first_word..];
        let moved = previous.iter().zip(&previous[1..]);
        for ((mark, word), (before, earlier)) in marks.iter_mut().zip(current).zip(moved) {
            *mark = word ^ (earlier << 1 | before >> 63);
        }
        if grid.is_symmetric() {
            marks[0] &= !1 << skipped;
        }
        let depths = [grid.rows.depth(), grid.columns().depth()];
        for &bit in self.positions.of(marks) {
            let column = 64 * first_word as u32 + bit;
            let change =
                Change { row: row as u32, column, recurrent: has_bit(current, bit as usize) };
            if !self.block.end_line(change, depths) {
                self.block.first_changes.push(change);
            }
        }
    }
}
