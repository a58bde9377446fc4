//! A whole puzzle board in one word: the cell at `row`, `col` is bit `8 * row + col`.
//!
//! The solver and the standings run tens of thousands of boards while a person waits, which is
//! why puzzles are at most 8 by 8 and do not go through the general engines.

use std::ops::BitXor;

use super::Cell;
use crate::engine::board::Size;

pub(super) const LONGEST_SIDE: usize = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cells(pub(super) u64);

/// The loop that every small board ends in. An empty board is a loop too, of period 1.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cycle {
    /// The first generation that is in the loop.
    pub(super) first: u32,
    pub(super) period: u32,
    pub(super) is_empty: bool,
}

impl Cells {
    pub(super) fn all(size: Size) -> Self {
        let every_row = FIRST_COLUMN * ((1 << size.cols()) - 1);
        Self(every_row & u64::MAX >> (LONGEST_SIDE * (LONGEST_SIDE - size.rows())))
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        self.0 & Self::from(cell).0 != 0
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Cell> {
        let bits = (0..64).filter(move |bit| self.0 >> bit & 1 == 1);
        bits.map(|bit| Cell { row: bit / LONGEST_SIDE, col: bit % LONGEST_SIDE })
    }

    /// Brent's method, which needs no list of the generations seen.
    pub(super) fn cycle(self, board: Self) -> Cycle {
        let (mut marker, mut ahead, mut period, mut reach) = (self, self.next(board), 1, 1);
        while ahead != marker {
            if period == reach {
                (marker, period, reach) = (ahead, 0, reach * 2);
            }
            (ahead, period) = (ahead.next(board), period + 1);
        }
        let (mut behind, mut first) = (self, 0);
        ahead = (0..period).fold(self, |cells, _| cells.next(board));
        while behind != ahead {
            (behind, ahead, first) = (behind.next(board), ahead.next(board), first + 1);
        }
        Cycle { first, period, is_empty: behind.0 == 0 }
    }

    fn next(self, board: Self) -> Self {
        let (west, east) = (self.0 << 1 & !FIRST_COLUMN, (self.0 & !FIRST_COLUMN) >> 1);
        let neighbours =
            [west, east, west << 8, self.0 << 8, east << 8, west >> 8, self.0 >> 8, east >> 8];
        let (mut ones, mut twos, mut four_or_more) = (0, 0, 0);
        for neighbour in neighbours {
            four_or_more |= twos & ones & neighbour;
            twos ^= ones & neighbour;
            ones ^= neighbour;
        }
        Self(twos & !four_or_more & (ones | self.0) & board.0)
    }
}

impl From<Cell> for Cells {
    fn from(Cell { row, col }: Cell) -> Self {
        Self(1 << (LONGEST_SIDE * row + col))
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(cells.into_iter().fold(0, |bits, cell| bits | Self::from(cell).0))
    }
}

impl BitXor for Cells {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
