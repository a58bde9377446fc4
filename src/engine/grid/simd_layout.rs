//! The memory layout for vector (SIMD) instructions, which reaches neighbours without bit shifts.
//!
//! In a grid, a cell's neighbours are the adjacent bits, and shifting them into line takes a third
//! of the work. So a window of the grid is cut into eight equal *layers*, top to bottom, and split
//! into sixteen *subgrids* of bytes. The cell at `row`, `col` of a layer goes to
//!
//! ```text
//!     subgrids[row % 2][col % 8]    line row / 2    byte col / 8    bit layer
//! ```
//!
//! Its neighbours are then the same bit of other subgrids: in the same byte, or a byte or a line
//! away. A subgrid's lines lie end to end, so one flat loop steps a window of any width.
//!
//! Each generation is written over the last, a little earlier in each subgrid, where the cells are
//! no longer needed. That memory is still in the fastest cache.
//!
//! Cells on the window's border get wrong neighbours, and the errors spread inward by a cell a
//! generation. The caller allows a margin for that.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32, u64x4};

use super::{LONG_PASS, MAX_REGION_COLS, MAX_REGION_ROWS};
use crate::engine::rules::{
    Circuit, Pair, Triple,
    batch::{Batch, Inputs, VECTORS, Vector},
};

const LAYERS: usize = 8;
/// The rows that one more line in every subgrid makes room for.
const ROWS_PER_LINE: usize = 2 * LAYERS;

const WIDEST_VECTOR: usize = 64;
const LONGEST_LINE: usize = (MAX_REGION_COLS + 2 * LONG_PASS) / 8;
const MAX_LINES: usize = (MAX_REGION_ROWS + 2 * LONG_PASS).div_ceil(ROWS_PER_LINE);
/// Room at each end of a subgrid for one more line, and for a vector that overshoots it.
const PADDING: usize = LONGEST_LINE + 2 * WIDEST_VECTOR;
/// Where the first line starts, in the last generation of a pass.
const LAST_START: usize = PADDING.next_multiple_of(WIDEST_VECTOR);
/// Fixed, so that one bounds check serves all the subgrids. An odd number of cache lines, so that
/// they do not compete for the same few places in the cache.
pub(super) const SUBGRID_BYTES: usize =
    (LAST_START + LONG_PASS * drift(LONGEST_LINE) + MAX_LINES * LONGEST_LINE + PADDING)
        .next_multiple_of(128)
        + 64;

/// How much earlier each generation starts: past all that is still to be read.
const fn drift(line_bytes: usize) -> usize {
    (line_bytes + 1 + WIDEST_VECTOR).next_multiple_of(WIDEST_VECTOR)
}

type Subgrid = [u8; SUBGRID_BYTES];
/// The subgrids of the even rows, then those of the odd rows.
pub(super) type Subgrids = [[Subgrid; 8]; 2];

/// Which part of each subgrid a window fills.
#[derive(Debug, Clone, Copy)]
pub(super) struct SimdLayout {
    start: usize,
    lines: usize,
    line_bytes: usize,
}

impl SimdLayout {
    /// A layout that can be stepped so many `generations`.
    pub(super) fn new(rows: usize, cols: usize, generations: usize) -> Self {
        let (lines, line_bytes) = (rows.div_ceil(ROWS_PER_LINE), cols.div_ceil(8));
        Self { start: LAST_START + generations * drift(line_bytes), lines, line_bytes }
    }

    /// The layout after one step.
    pub(super) fn next(self) -> Self {
        Self { start: self.start - drift(self.line_bytes), ..self }
    }

    fn end(self) -> usize {
        self.start + self.lines * self.line_bytes
    }

    /// Which layer a row of the window is in, and which row of that layer it is.
    fn locate(self, row: usize) -> (usize, usize) {
        (row / (2 * self.lines), row % (2 * self.lines))
    }

    /// The bytes of a subgrid that hold this row of every layer.
    fn line(self, row: usize) -> Range<usize> {
        let start = self.start + row / 2 * self.line_bytes;
        start..start + self.line_bytes
    }

    /// Visits rows of the window in the grid's own form, as they are before
    /// [`transpose`](Self::transpose) and after a second one.
    #[inline(always)]
    pub(super) fn for_rows(
        self,
        subgrids: &mut Subgrids,
        rows: Range<usize>,
        mut visit: impl FnMut(&mut [u8]),
    ) {
        let (mut layer, mut row) = self.locate(rows.start);
        for _ in rows {
            visit(&mut subgrids[row % 2][layer][self.line(row)]);
            (layer, row) = if row + 1 < 2 * self.lines { (layer, row + 1) } else { (layer + 1, 0) };
        }
    }

    /// Exchanges each cell's subgrid with its bit, which turns rows into subgrids, or back.
    #[inline(always)]
    pub(super) fn transpose<S: Simd>(self, simd: S, subgrids: &mut Subgrids) {
        for subgrids in subgrids {
            for at in (self.start..self.end()).step_by(S::u8s::LEN) {
                let mut vectors = [S::u64s::splat(simd, 0); 8];
                for (vector, subgrid) in vectors.iter_mut().zip(&*subgrids) {
                    *vector = load(simd, subgrid, at);
                }
                swap_bits::<S>(&mut vectors, 1, 0b0101_0101);
                swap_bits::<S>(&mut vectors, 2, 0b0011_0011);
                swap_bits::<S>(&mut vectors, 4, 0b0000_1111);
                for (vector, subgrid) in vectors.into_iter().zip(&mut *subgrids) {
                    store::<S>(vector, subgrid, at);
                }
            }
        }
    }

    pub(super) fn clear_row(self, subgrids: &mut Subgrids, row: usize) {
        let (layer, row) = self.locate(row);
        for subgrid in &mut subgrids[row % 2] {
            subgrid[self.line(row)].iter_mut().for_each(|byte| *byte &= !(1 << layer));
        }
    }

    pub(super) fn clear_column(self, subgrids: &mut Subgrids, col: usize) {
        for subgrids in subgrids {
            let bytes = &mut subgrids[col % 8][self.start + col / 8..self.end()];
            bytes.iter_mut().step_by(self.line_bytes).for_each(|byte| *byte = 0);
        }
    }

    /// Steps `cells`, whose layers must be joined, into the [`next`](Self::next) layout.
    #[inline(always)]
    pub(super) fn step<S: Simd>(self, simd: S, circuit: impl Circuit, cells: &mut Subgrids) {
        for at in (self.start..self.end()).step_by(S::u8s::LEN) {
            // This spares a bounds check for each of the sweep's offsets.
            assert!(
                self.line_bytes <= LONGEST_LINE && (PADDING..SUBGRID_BYTES - PADDING).contains(&at)
            );
            let mut sweep = Sweep::new(simd, self.line_bytes, cells, at);
            sweep.two_columns(circuit, 0);
            sweep.two_columns(circuit, 2);
            sweep.two_columns(circuit, 4);
            sweep.two_columns(circuit, 6);
        }
    }

    /// Like [`step`](Self::step), for a decision diagram. A batch is a vector from each subgrid, in
    /// the order of the columns, so it must have been made with a stride of 2.
    #[inline(always)]
    pub(super) fn step_in_batches<S: Simd>(self, simd: S, batch: &mut Batch, now: &mut Subgrids) {
        for at in (self.start..self.end()).step_by(size_of::<Vector>()) {
            let inputs = &mut batch.inputs();
            let mut west = self.set_columns(simd, inputs, 0, now, 7, at - 1);
            let mut here = self.set_columns(simd, inputs, 2, now, 0, at);
            for col in [0, 2, 4, 6] {
                let index = 2 * col;
                let beside = self.set_columns(simd, inputs, index + 4, now, col + 1, at);
                let east = self.set_columns(
                    simd,
                    inputs,
                    index + 6,
                    now,
                    (col + 2) % 8,
                    at + (col + 2) / 8,
                );
                for parity in 0..2 {
                    let pair = Pair::of(here[parity], beside[parity]);
                    inputs.set_totals(index + parity, pair, west[parity]);
                    inputs.set_totals(index + 2 + parity, pair, east[parity]);
                }
                (west, here) = (beside, east);
            }
            for (index, Vector(cells)) in batch.run(simd)[..VECTORS].iter().enumerate() {
                now[index % 2][index / 2][at - drift(self.line_bytes)..][..size_of::<Vector>()]
                    .copy_from_slice(bytemuck::bytes_of(cells));
            }
        }
    }

    /// Like [`triples`], and also copies the cells to a batch.
    #[inline(always)]
    fn set_columns<S: Simd>(
        self,
        simd: S,
        inputs: &mut Inputs,
        index: usize,
        [even, odd]: &Subgrids,
        col: usize,
        at: usize,
    ) -> [Triple<u64x4<S>>; 2] {
        let load = {
            #[inline(always)]
            |subgrid: &Subgrid, at: usize| {
                u8x32::from_slice(simd, &subgrid[at..][..size_of::<Vector>()]).bitcast()
            }
        };
        let (upper, lower) = (load(&even[col], at), load(&odd[col], at));
        let (above, below) =
            (load(&odd[col], at - self.line_bytes), load(&even[col], at + self.line_bytes));
        inputs.set_column::<S>(index, [above, upper, lower]);
        inputs.set_column::<S>(index + 1, [upper, lower, below]);
        [Triple::of(upper, lower, above), Triple::of(upper, lower, below)]
    }

    /// Copies into the padding the row below each layer and the row above it, which belong to the
    /// adjacent layers and so are one bit away.
    #[inline(always)]
    pub(super) fn join_layers<S: Simd>(self, simd: S, [even, odd]: &mut Subgrids) {
        let (vector, end) = (S::u8s::LEN, self.end());
        for offset in (0..self.line_bytes).step_by(vector) {
            for (even, odd) in even.iter_mut().zip(&mut *odd) {
                store::<S>(load(simd, even, self.start + offset) >> 1, even, end + offset);
                let back = offset + vector;
                store::<S>(load(simd, odd, end - back) << 1, odd, self.start - back);
            }
        }
    }
}

/// Steps the eight columns of one vector from west to east, for an even row and an odd one.
struct Sweep<'a, S: Simd> {
    simd: S,
    line_bytes: usize,
    now: &'a mut Subgrids,
    at: usize,
    west: [Triple<S::u64s>; 2],
    here: [Triple<S::u64s>; 2],
}

impl<'a, S: Simd> Sweep<'a, S> {
    #[inline(always)]
    fn new(simd: S, line_bytes: usize, now: &'a mut Subgrids, at: usize) -> Self {
        let west = triples(simd, line_bytes, now, 7, at - 1);
        let here = triples(simd, line_bytes, now, 0, at);
        Self { simd, line_bytes, now, at, west, here }
    }

    /// Steps columns `col` and `col + 1`, which share their pairs.
    #[inline(always)]
    fn two_columns(&mut self, circuit: impl Circuit, col: usize) {
        let Self { simd, line_bytes, at, west, here, .. } = *self;
        let beside = triples(simd, line_bytes, self.now, col + 1, at);
        let pairs = [Pair::of(here[0], beside[0]), Pair::of(here[1], beside[1])];
        self.finish(circuit, col, pairs, west);
        let east = triples(simd, line_bytes, self.now, (col + 2) % 8, at + (col + 2) / 8);
        self.finish(circuit, col + 1, pairs, east);
        (self.west, self.here) = (beside, east);
    }

    #[inline(always)]
    fn finish(
        &mut self,
        circuit: impl Circuit,
        col: usize,
        pairs: [Pair<S::u64s>; 2],
        thirds: [Triple<S::u64s>; 2],
    ) {
        for parity in 0..2 {
            let subgrid = &mut self.now[parity][col];
            let cells =
                circuit.next(load(self.simd, subgrid, self.at), pairs[parity], thirds[parity]);
            store::<S>(cells, subgrid, self.at - drift(self.line_bytes));
        }
    }
}

/// Each cell added to those above and below it, for an even row and the odd row under it.
#[inline(always)]
fn triples<S: Simd>(
    simd: S,
    line_bytes: usize,
    [even, odd]: &Subgrids,
    col: usize,
    at: usize,
) -> [Triple<S::u64s>; 2] {
    let (upper, lower) = (load(simd, &even[col], at), load(simd, &odd[col], at));
    let above = load(simd, &odd[col], at - line_bytes);
    let below = load(simd, &even[col], at + line_bytes);
    [Triple::of(upper, lower, above), Triple::of(upper, lower, below)]
}

/// One round of transposing: vectors `distance` apart exchange bits `distance` apart.
#[inline(always)]
fn swap_bits<S: Simd>(vectors: &mut [S::u64s; 8], distance: usize, low_bits: u8) {
    let low_bits = u64::from_ne_bytes([low_bits; 8]);
    for first in 0..8 {
        if first & distance == 0 {
            let second = first + distance;
            let difference = ((vectors[first] >> distance as u32) ^ vectors[second]) & low_bits;
            vectors[first] ^= difference << distance as u32;
            vectors[second] ^= difference;
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, subgrid: &Subgrid, at: usize) -> S::u64s {
    S::u8s::from_slice(simd, &subgrid[at..][..S::u8s::LEN]).bitcast()
}

#[inline(always)]
fn store<S: Simd>(vector: S::u64s, subgrid: &mut Subgrid, at: usize) {
    vector.bitcast::<S::u8s>().store_slice(&mut subgrid[at..][..S::u8s::LEN]);
}
