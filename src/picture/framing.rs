//! Chooses the part of a board that a picture shows.

use super::{Frames, PictureError};
use crate::{
    board::{Board, Grid, Size, Window},
    display_generation::framing,
    generations::Resources,
};

const MARGIN: u64 = 3;
/// Up to this many cells a side, everything that ever lives can be shown at a good size.
const ROOMY_SIDE: u64 = 160;
/// The plane is watched in about this many tiles a side, to see where things stay.
const TILES_A_SIDE: u64 = 32;

/// All of a board with edges; on the plane, every live cell.
pub(super) fn still(board: &Board, size: Option<Size>) -> Window {
    match (board.size(), size, board.bounds()) {
        (None, None, Some(cells)) => cells.grown(MARGIN),
        _ => framing(board, size),
    }
}

/// Like [`still`], for all the frames at once, but lets stray spaceships fly out of the picture.
pub(super) fn moving(
    start: &Board,
    size: Option<Size>,
    frames: Frames,
    resources: Resources,
) -> Result<Window, PictureError> {
    let first = still(start, size);
    if start.size().is_some() || size.is_some() {
        return Ok(first);
    }
    let mut all = first;
    frames.visit(start, resources, |generations| {
        all = generations.board().bounds().map_or(all, |cells| all.union(cells.grown(MARGIN)));
        Ok(())
    })?;
    if all.rows().max(all.cols()) <= ROOMY_SIDE {
        return Ok(all);
    }
    let area = |window: Window| u128::from(window.rows()) * u128::from(window.cols());
    let action = lasting_action(start, all, frames, resources)?.map(|action| action.union(first));
    // A puffer or a gun fills most of its window, and its front must not be cut off.
    Ok(action.filter(|&action| area(action) < area(all) / 4).unwrap_or(all))
}

/// Where there are live cells in a fifth of the frames or more. A spaceship only passes through.
fn lasting_action(
    start: &Board,
    all: Window,
    frames: Frames,
    resources: Resources,
) -> Result<Option<Window>, PictureError> {
    let zoom = (all.rows().max(all.cols()) / TILES_A_SIDE).ilog2();
    let tiles = all.zoomed_out(zoom);
    let mut occupied = Grid::new(tiles.size()?)?;
    let cols = occupied.size().cols();
    let mut visits = vec![0; occupied.size().rows() * cols];
    frames.visit(start, resources, |generations| {
        generations.board().copy_overview(tiles.top, tiles.left, zoom, &mut occupied);
        for (index, visits) in visits.iter_mut().enumerate() {
            *visits += u64::from(occupied.get(index / cols, index % cols));
        }
        Ok(())
    })?;
    let lasting = (0..visits.len()).filter(|&index| visits[index] > 1.max(frames.count() / 5));
    let cells_of = |index: usize| {
        let (top, left) = (
            (tiles.top + (index / cols) as i64) << zoom,
            (tiles.left + (index % cols) as i64) << zoom,
        );
        Window { top, left, bottom: top, right: left }.grown(2 << zoom)
    };
    Ok(lasting.map(cells_of).reduce(Window::union))
}
