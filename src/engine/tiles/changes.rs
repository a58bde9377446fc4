//! Which tiles of a block have changed, and so which tiles the next generation must step.

use super::block::{Block, EVEN, SIDE, TILES, Tile};

/// A bit for each tile of a block.
pub(super) type Marks = u64;

const NORTH: Marks = 0x0101_0101_0101_0101;
const SOUTH: Marks = NORTH << (SIDE - 1);

/// The tiles that differ from two generations before.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Changes {
    pub(super) anywhere: Marks,
    /// In the two rows that the tile above or below depends on.
    pub(super) in_rows: Marks,
    /// In the two columns that the tile to one side depends on.
    pub(super) in_columns: Marks,
}

impl Changes {
    /// What has changed if the even generation of `block` was empty before.
    pub(super) fn since_empty(block: &Block) -> Self {
        let is_live = |tile: usize| block.tile(tile % SIDE, tile / SIDE) != Tile::default();
        let live = (0..TILES).map(|tile| Marks::from(is_live(tile)) << tile).sum();
        Self { anywhere: live, in_rows: live, in_columns: live }
    }

    /// The tiles that depend on these changes to a generation of this parity: in the same block,
    /// and in each kind of `Neighbour` that has it in its border.
    #[inline(always)]
    pub(super) fn affected(self, parity: usize) -> (Marks, [Marks; 3]) {
        // Each moves marks by a tile, and returns those that stay in the block and those that leave.
        let sideways = |marks: Marks| match parity {
            EVEN => (marks >> SIDE, marks << (TILES - SIDE)),
            _ => (marks << SIDE, marks >> (TILES - SIDE)),
        };
        let vertically = |marks: Marks| match parity {
            EVEN => ((marks & !NORTH) >> 1, (marks & NORTH) << (SIDE - 1)),
            _ => ((marks & !SOUTH) << 1, (marks & SOUTH) >> (SIDE - 1)),
        };
        let (columns, columns_beside) = sideways(self.in_columns);
        let (corners, corners_beside) = sideways(self.in_columns & self.in_rows);
        let (rows, vertical) = vertically(self.in_rows | corners);
        let (rows_beside, diagonal) = vertically(corners_beside);
        (self.anywhere | columns | rows, [columns_beside | rows_beside, vertical, diagonal])
    }
}
