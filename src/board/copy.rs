//! Copies a board without aborting when memory runs out, as `clone` would.

use super::{Board, Grid, World, quadtree::in_units};

/// There is no room for a copy of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a copy of the board needs more memory than the limit of {}, or than is free", in_units(*limit))]
pub(crate) struct CopyError {
    pub(crate) limit: u64,
}

impl Board {
    /// A copy, if it fits in memory and, beside the `in_use` bytes that the caller already holds,
    /// within `limit` bytes. [`heap_bytes`](Self::heap_bytes) says what a board holds.
    pub(crate) fn try_clone(&self, limit: u64, in_use: u64) -> Result<Self, CopyError> {
        let room = limit.saturating_sub(in_use);
        let world = match &self.world {
            World::Bounded { .. } if self.heap_bytes() > room => None,
            World::Bounded { grid, wraps } => {
                copy_grid(grid).map(|grid| World::Bounded { grid, wraps: *wraps })
            }
            World::Plane(tree) => tree.try_clone(room).ok().map(World::Plane),
        };
        Ok(Self { rule: self.rule, world: world.ok_or(CopyError { limit })? })
    }
}

/// Empty rows are left unwritten, so that the system need not find pages for them.
fn copy_grid(grid: &Grid) -> Option<Grid> {
    let mut copy = Grid::new(grid.size()).ok()?;
    for (row, words) in grid.rows().enumerate() {
        if words.iter().any(|&word| word != 0) {
            copy.row_mut(row).copy_from_slice(words);
        }
    }
    Some(copy)
}
