//! Where the cells of a stretch lie, found 64 bytes at a time. With their ends known, no cell has
//! to wait for the one before it to be read.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::split::SPACES;

/// The lines that have a given number of cells, if quotes are taken for plain text.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Index {
    pub lines: Vec<IndexedLine>,
    /// Each delimiter and line end or, between spaces, each start and end of a cell.
    edges: Vec<u32>,
    is_aligned: bool,
}

#[derive(Debug, PartialEq)]
pub(super) struct IndexedLine {
    pub start: u32,
    /// Where the next line starts.
    pub end: u32,
    first_edge: u32,
}

impl Index {
    /// Has no lines if a carriage return stands alone. A stretch is far shorter than 4 GB.
    pub(super) fn new(bytes: &[u8], delimiter: u8, width: usize, level: Level) -> Self {
        dispatch!(level, simd => scan(simd, bytes, delimiter, width)).unwrap_or_default()
    }

    /// The cell of each line in a column. The last may end in a carriage return.
    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = Range<usize>> {
        let (offset, skip) = if self.is_aligned { (2 * column + 1, 0) } else { (column, 1) };
        self.lines.iter().map(move |line| {
            let edges = &self.edges[line.first_edge as usize + offset..][..2];
            edges[0].wrapping_add(skip) as usize..edges[1] as usize
        })
    }
}

#[simd]
fn scan<S: Simd>(simd: S, bytes: &[u8], delimiter: u8, width: usize) -> Option<Index> {
    let is_aligned = delimiter == SPACES;
    let edges_per_line = if is_aligned { 2 * width } else { width };
    let mut edges = Vec::with_capacity(bytes.len() / 4 + 65);
    let mut lines = Vec::with_capacity(bytes.len() / (6 * width));
    // As if a line had ended just before the stretch, and one ended just after it.
    edges.push(u32::MAX);
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut last = [b' '; 64];
    last[..rest.len()].copy_from_slice(rest);
    last[rest.len()] = b'\n';
    let (mut start, mut first_edge, mut after_return, mut after_text) = (0, 0, 0, 0);
    for number in 0..=blocks.len() {
        let (block, base) = (blocks.get(number).unwrap_or(&last), 64 * number as u32);
        let block = u8x64::from_slice(simd, block);
        let feeds = block.simd_eq(b'\n').to_bitmask();
        let returns = block.simd_eq(b'\r').to_bitmask();
        if (returns << 1 | after_return) & !feeds != 0 {
            return None;
        }
        let mut found = block.simd_eq(delimiter).to_bitmask() | feeds;
        if is_aligned {
            let text = !(found | returns | block.simd_eq(b'\t').to_bitmask());
            (found, after_text) = (text ^ (text << 1 | after_text), text >> 63);
        }
        after_return = returns >> 63;
        let mut waiting = feeds;
        while waiting != 0 {
            let up_to_here = waiting ^ (waiting - 1);
            let last_edge = edges.len() as u32 - 1 + (found & up_to_here).count_ones();
            let end = base + waiting.trailing_zeros() + 1;
            if (last_edge - first_edge) as usize == edges_per_line {
                lines.push(IndexedLine { start, end, first_edge });
            }
            (start, first_edge, waiting) = (end, last_edge, waiting & !up_to_here);
        }
        push_bits(&mut edges, found, base);
    }
    Some(Index { lines, edges, is_aligned })
}

/// Appends the position of each bit. It goes by fours, whose number is easier to predict.
#[inline(always)]
fn push_bits(positions: &mut Vec<u32>, mut bits: u64, base: u32) {
    let len = positions.len() + bits.count_ones() as usize;
    while bits != 0 {
        positions.extend([(); 4].map(|()| {
            let position = base + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
            position
        }));
    }
    positions.truncate(len);
}

#[cfg(test)]
mod tests {
    use entrograph_numerics::simd::available_levels;

    use super::*;

    #[test]
    fn every_level_finds_the_cells() {
        for (delimiter, row) in [(b',', "1.5,-20\n"), (SPACES, " 1.5 \t-20 \r\n")] {
            let text = format!("{}odd\n{}", row.repeat(70), row.trim_end());
            for (name, level) in available_levels() {
                let index = Index::new(text.as_bytes(), delimiter, 2, level);
                for (column, cell) in ["1.5", "-20"].into_iter().enumerate() {
                    let cells: Vec<_> = index.cells(column).map(|cell| &text[cell]).collect();
                    assert_eq!(cells, [cell; 71], "{name}");
                }
            }
        }
    }
}
