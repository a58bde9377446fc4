//! Hands a quiet grid with dead edges to the tile engine, which skips far more than passes do.

use std::{array, num::NonZeroUsize};

use super::CycleDetector;
use crate::{
    board::{Grid, Point},
    engine::{
        Progress,
        rules::CompiledRule,
        tiles::{
            BLOCK_BYTES, Tiles,
            block::{Block, ROWS, SIDE, TILE_SIDE},
        },
    },
};

/// Passes are faster once more than one tile in this many must be stepped.
const BUSY_SHARE: u64 = 3;
/// A block takes twice the memory of its part of the grid. So tiles are used only for that share of
/// the blocks, or for this many.
const FEW_BLOCKS: usize = 2048;
/// The generations between looks for a repeat.
const STRIDE: u64 = 8;
/// The words in a row of a block, and the tiles in a word.
const WORDS: usize = ROWS / 64;
const TILES_IN_A_WORD: usize = 64 / TILE_SIDE;

/// Steps `grid`, which is at generation `done`, towards generation `count`, for as long as it stays
/// quiet. Returns the generation that it reaches.
///
/// The result is `None`, and the grid is as it was, if too many of its blocks have live cells, or
/// if the run is cancelled or memory runs out. More blocks are allowed if it `is_known_quiet`.
pub(super) fn advance(
    grid: &mut Grid,
    rule: &CompiledRule,
    threads: Option<NonZeroUsize>,
    is_known_quiet: bool,
    (mut done, count): (u64, u64),
    progress: &Progress,
) -> Option<u64> {
    let size = grid.size();
    let mut tiles = Tiles::new(rule, Some(size), threads);
    let all_blocks = size.rows().div_ceil(ROWS) * size.cols().div_ceil(ROWS);
    let a_share = all_blocks / BUSY_SHARE as usize + 1;
    let max_blocks = if is_known_quiet { a_share.max(FEW_BLOCKS) } else { a_share };
    let max_bytes = (a_share + FEW_BLOCKS) as u64 * BLOCK_BYTES;
    for place in live_blocks(grid, max_blocks)? {
        copy_to_block(grid, place, tiles.add_block(place)?);
    }

    let (start, mut cycles) = (done, CycleDetector::new(0, count - done)?);
    while count - done >= 2 {
        done += tiles.advance(STRIDE.min(count - done) & !1, max_bytes)?.0;
        let settled = tiles.has_settled().then_some(2);
        if let Some(period) =
            settled.or_else(|| cycles.period(tiles.memory(), done - start, progress))
        {
            done = count - (count - done) % period;
            cycles.stop();
        }
        progress.report(done);
        if progress.is_cancelled() {
            return None;
        }
        // At first every live tile is stepped, even if it is still.
        let is_busy = done > start + STRIDE && tiles.is_busy(all_blocks, BUSY_SHARE);
        if is_busy || tiles.bytes() > max_bytes {
            break;
        }
    }
    tiles.blocks().for_each(|(place, block)| copy_to_grid(block, place, grid));
    Some(done)
}

/// The places of the blocks that have live cells, unless there are more than `most`.
fn live_blocks(grid: &Grid, most: usize) -> Option<Vec<Point>> {
    let (width, mut places) = (grid.words_per_row(), Vec::new());
    for (row, band) in (0..).zip(grid.words().chunks(ROWS * width)) {
        let mut live = vec![0; width];
        for words in band.chunks(width) {
            live.iter_mut().zip(words).for_each(|(live, word)| *live |= word);
        }
        let blocks =
            (0..).zip(live.chunks(WORDS)).filter(|(_, words)| words.iter().any(|&word| word != 0));
        places.extend(blocks.map(|(col, _)| Point::new(row, col)));
        if places.len() > most {
            return None;
        }
    }
    Some(places)
}

fn copy_to_block(grid: &Grid, place: Point, block: &mut Block) {
    for (row, col) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |col| (row, col))) {
        let (top, left) =
            (place.row * ROWS as i64 + (row * TILE_SIDE) as i64, place.col * ROWS as i64);
        let cells = |line| grid.word(top + line as i64, left + (col * TILE_SIDE) as i64) as u16;
        block.set_tile(row, col, &array::from_fn(cells));
    }
}

/// What lies beyond the edges is dead, and is left out.
fn copy_to_grid(block: &Block, place: Point, grid: &mut Grid) {
    let (Ok(block_row), Ok(block_col)) = (usize::try_from(place.row), usize::try_from(place.col))
    else {
        return;
    };
    for (row, word) in (0..SIDE).flat_map(|row| (0..WORDS).map(move |word| (row, word))) {
        let tiles: [_; TILES_IN_A_WORD] =
            array::from_fn(|col| block.tile(row, word * TILES_IN_A_WORD + col));
        let rows = block_row * ROWS + row * TILE_SIDE..grid.size().rows();
        for (line, row) in (0..TILE_SIDE).zip(rows) {
            let cells = tiles
                .iter()
                .rev()
                .fold(0, |cells, tile| cells << TILE_SIDE | u64::from(tile[line]));
            // Writing zeros would make the system find memory for pages that are still untouched.
            match grid.row_mut(row).get_mut(block_col * WORDS + word) {
                Some(target) if *target != cells => *target = cells,
                _ => {}
            }
        }
    }
}
