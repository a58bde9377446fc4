//! Whether two boards have the same cells: in place or, on the plane, displaced.

mod hash;
mod squares;

use crate::engine::board::{Board, Edges, Grid, SizeError, World};
use squares::Squares;

/// A way to hash a board. Boards that are alike must hash alike; others may too.
pub(super) type Fingerprint = fn(&Board) -> u64;

/// A hash of the cells that, on the plane, ignores where they are.
pub(super) fn fingerprint(board: &Board) -> u64 {
    match board.world() {
        World::Bounded { grid, .. } => hash::of_words(grid.words()),
        World::Plane(tree) => Squares::of(tree).map_or(0, |squares| hash::of_squares(&squares)),
    }
}

/// The rows and columns by which `earlier` must move to be `later`, cell for cell, if any will do.
pub(super) fn displacement(earlier: &Board, later: &Board) -> Option<(i64, i64)> {
    if earlier == later {
        return Some((0, 0));
    }
    let (World::Plane(first), World::Plane(second)) = (earlier.world(), later.world()) else {
        return None;
    };
    let (from, to) = (first.bounds()?, second.bounds()?);
    let shift = (to.top.checked_sub(from.top)?, to.left.checked_sub(from.left)?);
    let is_alike = (from.rows(), from.cols()) == (to.rows(), to.cols())
        && first.population() == second.population()
        && Squares::of(first)?.fits_over(Squares::of(second)?);
    is_alike.then_some(shift)
}

/// Like `clone`, but a grid that there is no memory for is an error.
pub(super) fn copy(board: &Board) -> Result<Board, SizeError> {
    let World::Bounded { grid, .. } = board.world() else { return Ok(board.clone()) };
    let mut copy = Grid::new(grid.size())?;
    copy.words_mut().copy_from_slice(grid.words());
    Ok(Board::bounded(copy, board.edges() == Edges::Wrap, board.rule()))
}
