//! Steps a grid one generation at a time, in its own layout. There is nothing to set up, so this is
//! the faster way for a small or thin grid, and for a few generations of any grid.
//!
//! It walks down a column of words, adding each row's triples once and using them three times.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u64x4};

use super::{Input, Progress};
use crate::{
    board::Grid,
    engine::rules::{
        Bits, Circuit, Pair, Triple,
        batch::{Batch, VECTORS},
        diagram::Diagram,
        match_circuit,
    },
};

/// Few enough that these rows are still in the cache for the next column.
const ROWS_AT_A_TIME: usize = 32;

/// Writes the next generation to `next`. That is left unfinished if `progress` is cancelled.
pub(super) fn step(input: &Input, next: &mut Grid, progress: &Progress) {
    match_circuit!(input.rule,
        circuit => dispatch!(input.level, simd => step_columns(simd, circuit, input, next, progress)),
        diagram => step_in_batches(diagram, input, next, progress),
    );
}

/// Takes the words in the order that they are stored, so that a grid of any shape fills its batches.
fn step_in_batches(diagram: &Diagram, input: &Input, next: &mut Grid, progress: &Progress) {
    let Input { grid, wraps, level, .. } = *input;
    let (height, width) = (grid.size().rows(), grid.words_per_row());
    let mut batch = Batch::new(diagram);
    let mut blocks = [[[[0; 4]; 3]; 3]; VECTORS];
    let (mut row, mut index) = (0, 0);
    for targets in next.words_mut().chunks_mut(4 * VECTORS).take_while(|_| !progress.is_cancelled())
    {
        for (place, target) in targets.iter_mut().enumerate() {
            let word = Word::new(input, index);
            let read = |row: Option<usize>| row.map_or([0; 3], |row| word.shifted(grid.row(row)));
            let above = if row > 0 { Some(row - 1) } else { wraps.then_some(height - 1) };
            let below = if row + 1 < height { Some(row + 1) } else { wraps.then_some(0) };
            let block = [read(above), read(Some(row)), read(below)];
            for (vector, cells) in
                blocks[place / 4].as_flattened_mut().iter_mut().zip(block.as_flattened())
            {
                vector[place % 4] = *cells;
            }
            *target = word.mask();
            (row, index) = if index + 1 < width { (row, index + 1) } else { (row + 1, 0) };
        }
        dispatch!(level, simd => run_batch(simd, &mut batch, &blocks, targets));
    }
}

/// Steps `blocks`, four words to a vector. `targets` hold the masks of their cells beforehand.
#[inline(always)]
fn run_batch<S: Simd>(
    simd: S,
    batch: &mut Batch,
    blocks: &[[[[u64; 4]; 3]; 3]],
    targets: &mut [u64],
) {
    let load = {
        #[inline(always)]
        |[west, here, east]: [[u64; 4]; 3]| -> [u64x4<S>; 3] {
            [west.simd_into(simd), here.simd_into(simd), east.simd_into(simd)]
        }
    };
    for (index, &[north, middle, south]) in blocks[..targets.len().div_ceil(4)].iter().enumerate() {
        batch.inputs().set_blocks(index, [load(north), load(middle), load(south)]);
    }
    for (targets, cells) in targets.chunks_mut(4).zip(batch.run(simd)) {
        targets.iter_mut().zip(cells.0).for_each(|(mask, cells)| *mask &= cells);
    }
}

#[inline(always)]
fn step_columns<S: Simd>(
    simd: S,
    circuit: impl Circuit,
    input: &Input,
    next: &mut Grid,
    progress: &Progress,
) {
    let (height, width) = (input.grid.size().rows(), input.grid.words_per_row());
    let lanes = S::u64s::LEN;
    for top in (0..height).step_by(ROWS_AT_A_TIME) {
        let rows = top..height.min(top + ROWS_AT_A_TIME);
        let mut index = 0;
        while index < width && !progress.is_cancelled() {
            if width == 1 {
                let row = WholeRow { last_bit: input.grid.size().cols() - 1, wraps: input.wraps };
                walk_down(row, circuit, input, rows.clone(), next);
                index += 1;
            } else if index == 0 || index == width - 1 || width < lanes + 2 {
                walk_down(Word::new(input, index), circuit, input, rows.clone(), next);
                index += 1;
            } else {
                // The last vector overlaps the one before, rather than reach the row's last word.
                index = index.min(width - 1 - lanes);
                walk_down(Vector { simd, index }, circuit, input, rows.clone(), next);
                index += lanes;
            }
        }
    }
}

#[inline(always)]
fn walk_down<C: Column>(
    column: C,
    circuit: impl Circuit,
    &Input { grid, wraps, .. }: &Input,
    rows: Range<usize>,
    next: &mut Grid,
) {
    let (height, width) = (grid.size().rows(), grid.words_per_row());
    let (mut cells, mut here) = column.read(grid.row(rows.start));
    let none = cells & !cells;
    let dead = Triple::of(none, none, none);
    let mut above = match rows.start {
        0 if !wraps => dead,
        0 => column.read(grid.row(height - 1)).1,
        top => column.read(grid.row(top - 1)).1,
    };
    let mut rows_below = &grid.words()[(rows.start + 1) * width..];
    let mut targets = &mut next.words_mut()[rows.start * width..rows.end * width];
    while let Some(target) = targets.split_off_mut(..width) {
        let (cells_below, below) = match rows_below.split_off(..width) {
            Some(row) => column.read(row),
            None if wraps => column.read(grid.row(0)),
            None => (none, dead),
        };
        column.write(circuit.next(cells, Pair::of(above, here), below), target);
        (cells, above, here) = (cells_below, here, below);
    }
}

/// The same part of every row.
trait Column {
    type Cells: Bits;

    /// The cells, and each of them added to those on either side.
    fn read(&self, row: &[u64]) -> (Self::Cells, Triple<Self::Cells>);
    fn write(&self, cells: Self::Cells, row: &mut [u64]);
}

/// Several words, with at least one more on each side.
struct Vector<S> {
    simd: S,
    index: usize,
}

impl<S: Simd> Column for Vector<S> {
    type Cells = S::u64s;

    #[inline(always)]
    fn read(&self, row: &[u64]) -> (S::u64s, Triple<S::u64s>) {
        let words = &row[self.index - 1..][..S::u64s::LEN + 2];
        let before = S::u64s::from_slice(self.simd, &words[..S::u64s::LEN]);
        let cells = S::u64s::from_slice(self.simd, &words[1..=S::u64s::LEN]);
        let after = S::u64s::from_slice(self.simd, &words[2..]);
        (cells, Triple::of(cells << 1 | before >> 63, cells, cells >> 1 | after << 63))
    }

    #[inline(always)]
    fn write(&self, cells: S::u64s, row: &mut [u64]) {
        cells.store_slice(&mut row[self.index..][..S::u64s::LEN]);
    }
}

/// One word, which may be at either end of the row.
struct Word {
    index: usize,
    /// The bit that holds the word's last cell.
    last_bit: usize,
    /// The columns on either side, unless they are beyond a dead edge.
    west: Option<usize>,
    east: Option<usize>,
}

impl Word {
    #[inline(always)]
    fn new(&Input { grid, wraps, .. }: &Input, index: usize) -> Self {
        let last_col = grid.size().cols() - 1;
        let (first, last) = (index * 64, last_col.min(index * 64 + 63));
        let west = if first > 0 { Some(first - 1) } else { wraps.then_some(last_col) };
        let east = if last < last_col { Some(last + 1) } else { wraps.then_some(0) };
        Self { index, last_bit: last % 64, west, east }
    }

    /// Each cell's neighbour to the west, the cell, and its neighbour to the east.
    #[inline(always)]
    fn shifted(&self, row: &[u64]) -> [u64; 3] {
        let cell = |col: Option<usize>| col.map_or(0, |col| row[col / 64] >> (col % 64) & 1);
        let cells = row[self.index];
        [cells << 1 | cell(self.west), cells, cells >> 1 | cell(self.east) << self.last_bit]
    }

    /// The bits that hold cells.
    #[inline(always)]
    fn mask(&self) -> u64 {
        u64::MAX >> (63 - self.last_bit)
    }
}

impl Column for Word {
    type Cells = u64;

    #[inline(always)]
    fn read(&self, row: &[u64]) -> (u64, Triple<u64>) {
        let [west, cells, east] = self.shifted(row);
        (cells, Triple::of(west, cells, east))
    }

    #[inline(always)]
    fn write(&self, cells: u64, row: &mut [u64]) {
        row[self.index] = cells & self.mask();
    }
}

/// A row of at most 64 cells, as most games have. A [`Word`] would take a quarter longer.
struct WholeRow {
    last_bit: usize,
    wraps: bool,
}

impl Column for WholeRow {
    type Cells = u64;

    #[inline(always)]
    fn read(&self, row: &[u64]) -> (u64, Triple<u64>) {
        let (cells, wraps) = (row[0], u64::from(self.wraps));
        let west = cells << 1 | (cells >> self.last_bit) & wraps;
        let east = cells >> 1 | (cells & wraps) << self.last_bit;
        (cells, Triple::of(west, cells, east))
    }

    #[inline(always)]
    fn write(&self, cells: u64, row: &mut [u64]) {
        row[0] = cells & u64::MAX >> (63 - self.last_bit);
    }
}
