//! Takes one area of the grid through several generations while it stays in the cache.
//!
//! What the area will be in `n` generations depends on the cells up to `n` away. So that much more
//! is copied in, as the *window*, and only the area is copied out.

use std::{fmt, ops::Range};

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, dispatch};
use prefetch_index::prefetch_index;

use super::{
    Input,
    simd_layout::{SUBGRID_BYTES, SimdLayout, Subgrids},
};
use crate::{
    board::{Grid, Rectangle},
    engine::rules::{CompiledRule, batch::Batch, match_circuit},
};

const CACHE_LINE: usize = 64;
/// The processor does not foresee a copy that takes only part of each row, so it is told this early.
const ROWS_AHEAD: usize = 8;

/// Consecutive rows of the grid that a pass writes to.
#[derive(Debug)]
pub(super) struct Band<'a> {
    pub(super) top: usize,
    pub(super) words_per_row: usize,
    pub(super) words: &'a mut [u64],
}

impl Band<'_> {
    /// `row` counts from the top of the grid.
    pub(super) fn row(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[(row - self.top) * self.words_per_row..][..self.words_per_row]
    }
}

/// One thread's working memory: the subgrids.
pub(super) struct Workspace {
    bytes: Vec<u8>,
}

impl Workspace {
    /// `None` if there is no memory for it.
    pub(super) fn new() -> Option<Self> {
        let bytes = bytemuck::try_zeroed_vec(size_of::<Subgrids>() + CACHE_LINE).ok()?;
        Some(Self { bytes })
    }

    /// Writes to `band` what becomes of `area`, which is in whole bytes and in one region.
    pub(super) fn advance(
        &mut self,
        input: &Input,
        generations: usize,
        area: Rectangle,
        band: &mut Band,
    ) {
        let mut window = Window::around(area, input, generations);
        let subgrids = self.subgrids();
        window.copy_in(subgrids);
        dispatch!(input.level, simd => window.evolve(simd, input.rule, subgrids));
        window.copy_out(subgrids, area, band);
    }

    fn subgrids(&mut self) -> &mut Subgrids {
        let start = self.bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let (subgrids, _) = self.bytes[start..].as_chunks_mut::<SUBGRID_BYTES>();
        subgrids.as_chunks_mut().0.first_chunk_mut().expect("the bytes were counted for this")
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}

/// An area with a margin as wide as the generations that it is to go through.
struct Window<'a> {
    grid: &'a Grid,
    wraps: bool,
    generations: usize,
    area: Rectangle,
    layout: SimdLayout,
}

impl<'a> Window<'a> {
    fn around(area: Rectangle, &Input { grid, wraps, .. }: &Input<'a>, generations: usize) -> Self {
        let mut area = area.grown(generations as u64);
        if !wraps {
            // Nothing crosses the border of dead cells around the board.
            area = area.intersection(Rectangle::whole(grid.size()).grown(1)).unwrap_or(area);
        }
        let area = area.in_whole_bytes();
        Self {
            grid,
            wraps,
            generations,
            area,
            layout: SimdLayout::new(area.rows() as usize, area.cols() as usize, generations),
        }
    }

    /// Cells beyond a dead edge get arbitrary values, which `clear_border` keeps off the board.
    fn copy_in(&self, subgrids: &mut Subgrids) {
        let (rows, cols) = (self.grid.size().rows(), self.grid.size().cols());
        let Rectangle { top, left, right, .. } = self.area;
        let whole_bytes = if self.wraps { cols / 8 } else { cols.div_ceil(8) };
        let inside = left.max(0) as usize / 8..whole_bytes.min(right as usize / 8 + 1);
        let bytes_to_the_west = (-left).max(0) as usize / 8;
        let first_col = left.rem_euclid(cols as i64) as usize;
        let crosses_a_seam = self.wraps && inside.len() < self.area.cols() as usize / 8;
        let mut row = top.rem_euclid(rows as i64) as usize;
        self.layout.for_rows(subgrids, 0..self.area.rows() as usize, |target| {
            let words = self.grid.row(row);
            prefetch(self.grid.words(), row + ROWS_AHEAD, words.len(), &inside);
            let (west, rest) = target.split_at_mut(bytes_to_the_west);
            let (middle, east) = rest.split_at_mut(inside.len());
            copy(&cast_slice(words)[inside.clone()], middle);
            if crosses_a_seam {
                copy_wrapping(words, cols, first_col, west);
                copy_wrapping(words, cols, inside.end * 8, east);
            }
            row = if row + 1 < rows { row + 1 } else { 0 };
        });
    }

    /// Steps the rows in `cells`.
    #[inline(always)]
    fn evolve<S: Simd>(&mut self, simd: S, rule: &CompiledRule, cells: &mut Subgrids) {
        self.layout.transpose(simd, cells);
        let mut batch = None;
        for _ in 0..self.generations {
            if !self.wraps {
                self.clear_border(cells);
            }
            self.layout.join_layers(simd, cells);
            match_circuit!(rule,
                circuit => self.layout.step(simd, circuit, cells),
                diagram => {
                    let batch = batch.get_or_insert_with(|| Batch::overlapping(diagram, 2));
                    self.layout.step_in_batches(simd, batch, cells);
                }
            );
            self.layout = self.layout.next();
        }
        self.layout.transpose(simd, cells);
    }

    /// Kills the cells just outside the board.
    #[inline(always)]
    fn clear_border(&self, subgrids: &mut Subgrids) {
        let board = Rectangle::whole(self.grid.size());
        let Rectangle { top, left, bottom, right } = self.area;
        for row in [board.top - 1, board.bottom + 1] {
            if (top..=bottom).contains(&row) {
                self.layout.clear_row(subgrids, (row - top) as usize);
            }
        }
        for col in [board.left - 1, board.right + 1] {
            if (left..=right).contains(&col) {
                self.layout.clear_column(subgrids, (col - left) as usize);
            }
        }
    }

    fn copy_out(&self, subgrids: &mut Subgrids, area: Rectangle, band: &mut Band) {
        let in_window = area.moved(-self.area.top_left());
        let (from, to) = (in_window.columns_in(8), area.columns_in(8));
        let spare_bits = (area.right as usize + 1).saturating_sub(self.grid.size().cols());
        let mut row = area.top as usize;
        self.layout.for_rows(subgrids, in_window.row_range(), |cells| {
            prefetch(band.words, row + ROWS_AHEAD - band.top, band.words_per_row, &to);
            let target = &mut cast_slice_mut(band.row(row))[to.clone()];
            copy(&cells[from.clone()], target);
            if spare_bits > 0 {
                target[to.len() - 1] = cells[from.end - 1] & u8::MAX >> spare_bits;
            }
            row += 1;
        });
    }
}

/// Starts to fetch these `bytes` of a row, which need not exist.
#[inline(always)]
fn prefetch(words: &[u64], row: usize, words_per_row: usize, bytes: &Range<usize>) {
    for byte in bytes.clone().step_by(CACHE_LINE) {
        prefetch_index(words, row * words_per_row + byte / 8);
    }
}

/// The rows of a glider's window are so short that calling `memcpy` would cost more than copying.
#[inline(always)]
fn copy(from: &[u8], to: &mut [u8]) {
    match from.len() {
        4..8 => copy_both_ends::<4>(from, to),
        8..=16 => copy_both_ends::<8>(from, to),
        _ => to.copy_from_slice(from),
    }
}

#[inline(always)]
fn copy_both_ends<const N: usize>(from: &[u8], to: &mut [u8]) {
    let last = from.len() - N;
    to[..N].copy_from_slice(&from[..N]);
    to[last..].copy_from_slice(&from[last..]);
}

/// Fills up to five bytes with a row's cells from `col` on, starting again whenever the row ends.
fn copy_wrapping(row: &[u64], cols: usize, mut col: usize, into: &mut [u8]) {
    let (mut cells, mut filled) = (0, 0);
    while filled < 8 * into.len() {
        col = if col < cols { col } else { 0 };
        cells |= row[col / 64] >> (col % 64) << filled;
        let taken = (64 - col % 64).min(cols - col);
        (col, filled) = (col + taken, filled + taken);
    }
    for byte in into {
        (*byte, cells) = (cells as u8, cells >> 8);
    }
}
