//! Hands a quiet grid with dead edges to the tile engine, which skips far more than passes do.

use std::num::NonZeroUsize;

use super::CycleDetector;
use crate::{
    board::{Grid, Leaf, PlacedLeaf, Point},
    engine::{
        Progress,
        rules::CompiledRule,
        tiles::{
            BLOCK_BYTES, Tiles,
            block::{COLS, ROWS, tile_places},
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
/// The words in a row of a block.
const WORDS: usize = COLS / 64;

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
    let all_blocks = size.rows().div_ceil(ROWS) * size.cols().div_ceil(COLS);
    let a_share = all_blocks / BUSY_SHARE as usize + 1;
    let max_blocks = if is_known_quiet { a_share.max(FEW_BLOCKS) } else { a_share };
    let max_bytes = (a_share + FEW_BLOCKS) as u64 * BLOCK_BYTES;
    let places = live_blocks(grid, max_blocks)?.into_iter().flat_map(tile_places);
    let leaf_at = |Point { row, col }| grid.leaf(row << Leaf::LEVEL, col << Leaf::LEVEL);
    tiles.add_leaves(places.map(|place| (place, leaf_at(place))))?;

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
    tiles.leaves().for_each(|leaf| copy_to_grid(leaf, grid));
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

/// What lies beyond the edges is dead, and is left out.
fn copy_to_grid((place, leaf): PlacedLeaf, grid: &mut Grid) {
    let [top, left] = [place.row, place.col].map(|place| usize::try_from(place << Leaf::LEVEL));
    let (Ok(top), Ok(left)) = (top, left) else { return };
    for (row, cells) in (top..grid.size().rows()).zip(leaf.0) {
        let Some(word) = grid.row_mut(row).get_mut(left / 64) else { return };
        let changes = (*word >> (left % 64)) as u16 ^ cells;
        // Writing zeros would make the system find memory for pages that are still untouched.
        if changes != 0 {
            *word ^= u64::from(changes) << (left % 64);
        }
    }
}
