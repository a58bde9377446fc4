//! The cells of a block, which is seven tiles high and eight wide, in an even and an odd generation.
//!
//! An odd generation is stored one cell further north and west than it lies. A tile then depends on
//! four tiles and not nine. After an even generation they are itself and those to its south and
//! east, and after an odd one, itself and those to its north and west.
//!
//! On those two sides a block keeps a *border*, which is a copy of its neighbours' nearest cells.
//! So it can be stepped without looking at any other block.

use crate::board::{Leaf, Point};

/// The tiles down a block and across it, and the cells.
const HEIGHT: usize = 7;
const WIDTH: usize = 8;
pub(super) const TILES: usize = HEIGHT * WIDTH;
pub(in crate::engine) const ROWS: usize = HEIGHT * Leaf::SIDE;
pub(in crate::engine) const COLS: usize = WIDTH * Leaf::SIDE;

/// Tiles are numbered down each column in turn, with one slot to spare for the column's border.
/// So a tile's number says where its cells are, and a [`Marks`] has room for the tiles beyond.
const SLOTS: usize = HEIGHT + 1;
pub(super) const COLUMN: usize = SLOTS * Leaf::SIDE;

/// Whether a generation is even or odd, as an index.
pub(super) const EVEN: usize = 0;
pub(super) const ODD: usize = 1;

/// One generation with its border, as columns of tiles one after another.
pub(super) type Cells = [u16; (WIDTH + 1) * COLUMN];

/// Where the first tile starts in a generation of each parity, since the border may come first.
pub(super) const ORIGINS: [usize; 2] = [0, COLUMN + Leaf::SIDE];

fn numbers() -> impl Iterator<Item = usize> {
    (0..WIDTH * SLOTS).filter(|tile| tile % SLOTS < HEIGHT)
}

/// The places of the tiles in the block at this place, in the order of their numbers.
pub(in crate::engine) fn tile_places(block: Point) -> impl Iterator<Item = Point> {
    let first = Point::new(block.row * HEIGHT as i64, block.col * WIDTH as i64);
    numbers().map(move |tile| first + Point::new((tile % SLOTS) as i64, (tile / SLOTS) as i64))
}

/// The place of the block that has the tile at this place, and the tile's number there.
pub(super) fn locate(Point { row, col }: Point) -> (Point, usize) {
    let (height, width) = (HEIGHT as i64, WIDTH as i64);
    let tile = col.rem_euclid(width) as usize * SLOTS + row.rem_euclid(height) as usize;
    (Point::new(row.div_euclid(height), col.div_euclid(width)), tile)
}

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
#[repr(align(32))]
pub(in crate::engine) struct Block(pub(super) [Cells; 2]);

impl Block {
    pub(super) const EMPTY: Self = Self([[0; _]; 2]);

    /// The tiles of the even generation, in the order of their numbers.
    pub(super) fn tiles(&self) -> impl Iterator<Item = Leaf> {
        numbers().map(|tile| Leaf(self.0[EVEN].as_chunks().0[tile]))
    }

    pub(super) fn set_tile(&mut self, tile: usize, cells: Leaf) {
        self.0[EVEN].as_chunks_mut().0[tile] = cells.0;
    }

    /// Whether both generations are dead, borders aside.
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().zip(ORIGINS).all(|(cells, origin)| {
            (0..WIDTH).all(|col| cells[origin + col * COLUMN..][..ROWS] == [0; ROWS])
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
            Neighbour::Sideways => copy(0, ROWS, WIDTH * COLUMN),
            Neighbour::Vertical => (0..WIDTH).for_each(|col| copy(col * COLUMN, 2, ROWS)),
            Neighbour::Diagonal => copy(0, 2, WIDTH * COLUMN + ROWS),
        }
    }

    /// Kills the cells in one row, if it is in this block.
    pub(super) fn clear_row(&mut self, parity: usize, row: i64) {
        if let Some(row) = usize::try_from(row).ok().filter(|&row| row < ROWS) {
            (0..WIDTH).for_each(|col| self.0[parity][ORIGINS[parity] + col * COLUMN + row] = 0);
        }
    }

    /// Kills the cells in one column, if it is in this block.
    pub(super) fn clear_column(&mut self, parity: usize, col: i64) {
        if let Some(col) = usize::try_from(col).ok().filter(|&col| col < COLS) {
            let rows = &mut self.0[parity][ORIGINS[parity] + col / Leaf::SIDE * COLUMN..][..ROWS];
            rows.iter_mut().for_each(|row| *row &= !(1 << (col % Leaf::SIDE)));
        }
    }
}

/// A bit for each tile of a block, by its number.
pub(super) type Marks = u64;

const FIRST_ROW: Marks = 0x0101_0101_0101_0101;
const SPARE_ROW: Marks = FIRST_ROW << HEIGHT;

/// Where a generation differs from two generations before.
///
/// A change in tile `n` sets bit `n` or `n + 1`, or both, for the tiles that depend on it. In an
/// even generation those bits stand for the tile above and for itself. In an odd one they stand
/// for itself and for the tile below. So a bit that is beyond the block is the column's spare one.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Changes {
    pub(super) anywhere: Marks,
    /// In the two columns that the tiles to one side depend on.
    pub(super) in_columns: Marks,
}

impl Changes {
    /// What may have changed if the even generation of `block` was empty before.
    pub(super) fn since_empty(block: &Block) -> Self {
        let live = numbers().zip(block.tiles()).filter(|(_, cells)| !cells.is_empty());
        let marks = live.fold(0, |marks, (tile, _)| marks | 0b11 << tile);
        Self { anywhere: marks, in_columns: marks }
    }

    /// The tiles that depend on these changes to a generation of this parity: in the same block,
    /// and in each kind of `Neighbour` that has it in its border.
    #[inline(always)]
    pub(super) fn affected(self, parity: usize) -> (Marks, [Marks; 3]) {
        // Both steps part the marks that stay in the block from those that leave it.
        let (columns, beside) = match parity {
            EVEN => (self.in_columns >> SLOTS, self.in_columns << ((WIDTH - 1) * SLOTS)),
            _ => (self.in_columns << SLOTS, self.in_columns >> ((WIDTH - 1) * SLOTS)),
        };
        let split = |marks: Marks| match parity {
            EVEN => ((marks & !FIRST_ROW) >> 1, (marks & FIRST_ROW) << (HEIGHT - 1)),
            _ => (marks & !SPARE_ROW, (marks & SPARE_ROW) >> HEIGHT),
        };
        let ((own, vertical), (sideways, diagonal)) =
            (split(self.anywhere | columns), split(beside));
        (own, [sideways, vertical, diagonal])
    }
}
