//! The cells of a square of 8×8 tiles, in an even generation and an odd one.
//!
//! An odd generation is stored one cell further north and west than it lies. A tile then depends on
//! four tiles and not nine. After an even generation they are itself and those to its south and
//! east, and after an odd one, itself and those to its north and west.
//!
//! On those two sides a block keeps a *border*, which is a copy of its neighbours' nearest cells.
//! So it can be stepped without looking at any other block.

use std::array;

use crate::board::{Leaf, Point};

/// The tiles along a block's side, and in all of it. They are numbered down each column in turn.
pub(super) const SIDE: usize = 8;
pub(super) const TILES: usize = SIDE * SIDE;
/// The cells along a block's side.
pub(in crate::engine) const ROWS: usize = SIDE * Leaf::SIDE;

/// The places of the tiles in the block at this place, in the order of their numbers.
pub(in crate::engine) fn tile_places(block: Point) -> impl Iterator<Item = Point> {
    let side = SIDE as i64;
    (0..side * side)
        .map(move |tile| Point::new(block.row * side + tile % side, block.col * side + tile / side))
}

/// The place of the block that has the tile at this place, and the tile's number there.
pub(super) fn locate(Point { row, col }: Point) -> (Point, usize) {
    let side = SIDE as i64;
    let tile = col.rem_euclid(side) * side + row.rem_euclid(side);
    (Point::new(row.div_euclid(side), col.div_euclid(side)), tile as usize)
}

/// Whether a generation is even or odd, as an index.
pub(super) const EVEN: usize = 0;
pub(super) const ODD: usize = 1;

/// The rows in a column of tiles, with those of the border.
pub(super) const COLUMN: usize = ROWS + 2;

/// One generation with its border, as columns of tiles one after another.
pub(super) type Cells = [u16; (SIDE + 1) * COLUMN];

/// Where a tile starts in an even generation.
#[inline(always)]
pub(super) const fn start_of(tile: usize) -> usize {
    tile * Leaf::SIDE + tile / SIDE * (COLUMN - ROWS)
}

/// How much later it starts in a generation of each parity, since the border may come first.
pub(super) const ORIGINS: [usize; 2] = [0, COLUMN + 2];

/// The blocks that a border is copied from.
#[derive(Debug, Clone, Copy)]
pub(super) enum Neighbour {
    Sideways,
    Vertical,
    Diagonal,
}

impl Neighbour {
    pub(super) const ALL: [Self; 3] = [Self::Sideways, Self::Vertical, Self::Diagonal];

    /// How many blocks down and across it is, for a generation of this parity.
    pub(super) fn offset(self, parity: usize) -> Point {
        let step = if parity == EVEN { 1 } else { -1 };
        match self {
            Self::Sideways => Point::new(0, step),
            Self::Vertical => Point::new(step, 0),
            Self::Diagonal => Point::new(step, step),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::engine) struct Block(pub(super) [Cells; 2]);

impl Block {
    pub(super) const EMPTY: Self = Self([[0; _]; 2]);

    /// The tile of this number, in the even generation.
    #[inline]
    pub(super) fn tile(&self, tile: usize) -> Leaf {
        let rows = &self.0[EVEN][start_of(tile)..][..Leaf::SIDE];
        Leaf(array::from_fn(|row| rows[row]))
    }

    pub(super) fn set_tile(&mut self, tile: usize, cells: &Leaf) {
        self.0[EVEN][start_of(tile)..][..Leaf::SIDE].copy_from_slice(&cells.0);
    }

    /// Whether both generations are dead, borders aside.
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().zip(ORIGINS).all(|(cells, origin)| {
            (0..SIDE).all(|col| cells[origin + col * COLUMN..][..ROWS] == [0; ROWS])
        })
    }

    /// Copies part of one generation's border from the `neighbour` that is `source`.
    #[inline(always)]
    pub(super) fn copy_border(&mut self, parity: usize, neighbour: Neighbour, source: &Self) {
        let (from, to) = (&source.0[parity], &mut self.0[parity]);
        let mut copy = |start: usize, len: usize, distance: usize| match parity {
            EVEN => to[start + distance..][..len].copy_from_slice(&from[start..][..len]),
            // The odd generation's border is where the even one's would be, counted from the end.
            _ => {
                let start = from.len() - start - len;
                to[start - distance..][..len].copy_from_slice(&from[start..][..len]);
            }
        };
        match neighbour {
            Neighbour::Sideways => copy(0, ROWS, SIDE * COLUMN),
            Neighbour::Vertical => (0..SIDE).for_each(|col| copy(col * COLUMN, 2, ROWS)),
            Neighbour::Diagonal => copy(0, 2, SIDE * COLUMN + ROWS),
        }
    }

    /// Kills the cells in one row, if it is in this block.
    pub(super) fn clear_row(&mut self, parity: usize, row: i64) {
        if let Some(row) = usize::try_from(row).ok().filter(|&row| row < ROWS) {
            (0..SIDE).for_each(|col| self.0[parity][ORIGINS[parity] + col * COLUMN + row] = 0);
        }
    }

    /// Kills the cells in one column, if it is in this block.
    pub(super) fn clear_column(&mut self, parity: usize, col: i64) {
        if let Some(col) = usize::try_from(col).ok().filter(|&col| col < ROWS) {
            let rows = &mut self.0[parity][ORIGINS[parity] + col / Leaf::SIDE * COLUMN..][..ROWS];
            rows.iter_mut().for_each(|row| *row &= !(1 << (col % Leaf::SIDE)));
        }
    }
}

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
        let live = (0..TILES).map(|tile| Marks::from(!block.tile(tile).is_empty()) << tile).sum();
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
