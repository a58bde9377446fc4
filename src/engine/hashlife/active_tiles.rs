//! Steps only the 16×16 tiles that are near a change, for the grid fallback.
//!
//! A tile whose surroundings are as they were two generations ago will become what it was one
//! generation ago. So two generations are kept, and such a tile needs no work at all. This skips far
//! more than the grid engine's passes do, at a higher cost for each cell. That pays under a rule
//! that needs a decision diagram.

use std::{array, mem};

use bytemuck::{cast, cast_slice, cast_slice_mut, try_zeroed_vec};
use fearless_simd::{Level, dispatch, prelude::*, u16x16, u64x4};

use super::tile_marks::{Marks, Place, Tile};
use crate::engine::Progress;
use crate::engine::board::Grid;
use crate::engine::grid::batch::{Batch, VECTORS};

const SIDE: usize = 16;
/// If so many tiles are active at this generation, and nearly as many as at first, the pattern is
/// busy all over and the grid engine is faster.
const BUSY_TILES: usize = 1024;
const REVIEW_AT: u64 = 128;

const EMPTY: Tile = [0; 4];

/// Steps `grid` at most `count` times, and returns how many. `None` if cancelled or out of memory.
///
/// The rule must not have B0, and no live cell may be within `count` cells of an edge.
pub(super) fn advance(
    grid: &mut Grid,
    batch: &mut Batch,
    count: u64,
    progress: &Progress,
) -> Option<u64> {
    let (mut tiles, mut active) = (Tiles::from_grid(grid)?, Vec::new());
    tiles.marks.take(&mut active)?;
    for &place in &active {
        tiles.marks.mark_around(place, tiles.now[tiles.index(place)]);
    }
    let (level, at_first, mut done) = (Level::new(), active.len(), 0);
    while done < count {
        // There is no generation before the first to compare the second with.
        if done == 1 {
            tiles.marks.mark_all_taken();
        }
        tiles.marks.take(&mut active)?;
        if done == REVIEW_AT && active.len() >= BUSY_TILES.max(at_first / 8 * 7) {
            break;
        }
        dispatch!(level, simd => tiles.step(simd, batch, &active));
        if progress.is_cancelled() {
            return None;
        }
        done += 1;
        progress.report(done);
    }
    tiles.marks.mark_all_taken();
    tiles.marks.take(&mut active)?;
    tiles.copy_to(grid, &active);
    Some(done)
}

/// A grid as columns of tiles, one column after another, with a border of empty tiles all round.
struct Tiles {
    /// The tiles in a column.
    height: usize,
    now: Vec<Tile>,
    before: Vec<Tile>,
    marks: Marks,
}

impl Tiles {
    /// The tiles that have live cells are marked.
    fn from_grid(grid: &Grid) -> Option<Self> {
        let (width, height) = (4 * grid.words_per_row() + 2, grid.size().rows().div_ceil(SIDE) + 2);
        let [now, before] = [(); 2].map(|()| try_zeroed_vec(width * height).ok());
        let mut tiles =
            Self { height, now: now?, before: before?, marks: Marks::new(width, height)? };
        for (row, words) in grid.rows().enumerate() {
            for (index, word) in words.iter().enumerate().filter(|&(_, &word)| word != 0) {
                for part in 0..4 {
                    let (place, cells) =
                        ((4 * index + part + 1, row / SIDE + 1), (word >> (SIDE * part)) as u16);
                    let tile = tiles.index(place);
                    cast_slice_mut(&mut tiles.now[tile])[row % SIDE] = cells;
                    tiles.marks.mark_if(place, cells != 0);
                }
            }
        }
        Some(tiles)
    }

    #[inline(always)]
    fn index(&self, (col, row): Place) -> usize {
        col * self.height + row
    }

    /// `places` must include every tile that has live cells.
    fn copy_to(&self, grid: &mut Grid, places: &[Place]) {
        grid.clear();
        for &place in places.iter().filter(|&&place| self.now[self.index(place)] != EMPTY) {
            let (left, top) = ((place.0 - 1) * SIDE, (place.1 - 1) * SIDE);
            let rows: [u16; SIDE] = cast(self.now[self.index(place)]);
            for (row, cells) in (top..grid.size().rows()).zip(rows) {
                grid.row_mut(row)[left / 64] |= u64::from(cells) << (left % 64);
            }
        }
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, batch: &mut Batch, active: &[Place]) {
        let (height, rows, next) = (self.height, cast_slice(&self.now), &mut self.before[..]);
        for places in active.chunks(VECTORS) {
            let mut inputs = batch.inputs();
            for (index, &(col, row)) in places.iter().enumerate() {
                inputs.set_blocks(
                    index,
                    blocks(simd, rows, (col * height + row) * SIDE, height * SIDE),
                );
            }
            for (&(col, row), new) in places.iter().zip(batch.run(simd)) {
                let old = mem::replace(&mut next[col * height + row], new.0);
                self.marks.mark_around((col, row), array::from_fn(|word| old[word] ^ new.0[word]));
            }
        }
        mem::swap(&mut self.now, &mut self.before);
    }
}

/// The 3×3 blocks of the tile that starts at `rows[top]`. A column of tiles has `stride` rows.
#[inline(always)]
fn blocks<S: Simd>(simd: S, rows: &[u16], top: usize, stride: usize) -> [[u64x4<S>; 3]; 3] {
    let column = {
        #[inline(always)]
        |top: usize| &rows[top - 1..][..SIDE + 2]
    };
    let (west, here, east) = (column(top - stride), column(top), column(top + stride));
    let row = {
        #[inline(always)]
        |top: usize| {
            let west = u16x16::from_slice(simd, &west[top..top + SIDE]);
            let here = u16x16::from_slice(simd, &here[top..top + SIDE]);
            let east = u16x16::from_slice(simd, &east[top..top + SIDE]);
            [(here << 1 | west >> 15).bitcast(), here.bitcast(), (here >> 1 | east << 15).bitcast()]
        }
    };
    [row(0), row(1), row(2)]
}
