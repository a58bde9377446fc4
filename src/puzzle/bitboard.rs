//! A whole puzzle board in one `u64`: the cell at `row`, `col` is bit `8 * row + col`.
//!
//! The solver and the standings run tens of thousands of boards while a person waits, which is
//! why puzzles are at most 8 by 8 and do not go through the general engines.

use std::{fmt, ops::BitXor};

use super::Puzzle;
use crate::{board::Size, text::number::counted};

pub(super) const MAX_SIDE: usize = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A cell of a puzzle, counted from 0. It displays as people count, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) row: usize,
    pub(crate) col: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.col + 1)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Bitboard(pub(super) u64);

/// The cycle that every small board ends in. An empty board is a cycle of period 1.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cycle {
    /// The first generation of the cycle.
    pub(super) first: u32,
    pub(super) period: u32,
    pub(super) is_empty: bool,
}

impl Bitboard {
    pub(super) fn all(size: Size) -> Self {
        let every_row = FIRST_COLUMN * ((1 << size.cols()) - 1);
        Self(every_row & u64::MAX >> (MAX_SIDE * (MAX_SIDE - size.rows())))
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        self.0 & Self::from(cell).0 != 0
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Cell> {
        let bits = (0..64).filter(move |bit| self.0 >> bit & 1 == 1);
        bits.map(|bit| Cell { row: bit / MAX_SIDE, col: bit % MAX_SIDE })
    }

    /// Brent's cycle detection, which stores no history. `mask` has a bit for each cell on the
    /// board.
    pub(super) fn cycle(self, mask: Self) -> Cycle {
        let (mut tortoise, mut hare, mut period, mut power) = (self, self.step(mask), 1, 1);
        while hare != tortoise {
            if period == power {
                (tortoise, period, power) = (hare, 0, power * 2);
            }
            (hare, period) = (hare.step(mask), period + 1);
        }
        let (mut tortoise, mut first) = (self, 0);
        hare = (0..period).fold(self, |cells, _| cells.step(mask));
        while tortoise != hare {
            (tortoise, hare, first) = (tortoise.step(mask), hare.step(mask), first + 1);
        }
        Cycle { first, period, is_empty: tortoise.0 == 0 }
    }

    pub(super) fn step(self, mask: Self) -> Self {
        let (west, east) = (self.0 << 1 & !FIRST_COLUMN, (self.0 & !FIRST_COLUMN) >> 1);
        let neighbours =
            [west, east, west << 8, self.0 << 8, east << 8, west >> 8, self.0 >> 8, east >> 8];
        let (mut ones, mut twos, mut four_or_more) = (0, 0, 0);
        for neighbour in neighbours {
            four_or_more |= twos & ones & neighbour;
            twos ^= ones & neighbour;
            ones ^= neighbour;
        }
        Self(twos & !four_or_more & (ones | self.0) & mask.0)
    }
}

impl From<Cell> for Bitboard {
    fn from(Cell { row, col }: Cell) -> Self {
        Self(1 << (MAX_SIDE * row + col))
    }
}

impl FromIterator<Cell> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(cells.into_iter().fold(0, |bits, cell| bits | Self::from(cell).0))
    }
}

impl BitXor for Bitboard {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

/// Cells that are on the board, and no more of them than the puzzle allows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Flips(pub(super) Bitboard);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FlipError {
    #[error(
        "row {row}, column {col} is off the board, which has rows 1 to {rows} and columns 1 to {cols}"
    )]
    OffTheBoard { row: i128, col: i128, rows: usize, cols: usize },
    #[error("that is one too many: this puzzle allows {}", counted(*.0 as u64, "flip"))]
    TooMany(usize),
}

impl Flips {
    /// Flips the cell at `row`, `col`, counted from 1, or takes its flip back.
    pub(crate) fn toggle(
        &mut self,
        puzzle: &Puzzle,
        row: i128,
        col: i128,
    ) -> Result<Cell, FlipError> {
        let (rows, cols) = (puzzle.size.rows(), puzzle.size.cols());
        if !(1..=rows as i128).contains(&row) || !(1..=cols as i128).contains(&col) {
            return Err(FlipError::OffTheBoard { row, col, rows, cols });
        }
        let cell = Cell { row: row as usize - 1, col: col as usize - 1 };
        if !self.contains(cell) && self.len() >= puzzle.max_flips {
            return Err(FlipError::TooMany(puzzle.max_flips));
        }
        self.0 = self.0 ^ cell.into();
        Ok(cell)
    }

    /// The flips of a record in the ledger.
    pub(crate) fn from_pairs(puzzle: &Puzzle, pairs: &[[u64; 2]]) -> Result<Self, FlipError> {
        let mut flips = Self::default();
        for &[row, col] in pairs {
            flips.toggle(puzzle, row.into(), col.into())?;
        }
        Ok(flips)
    }

    pub(crate) fn to_pairs(self) -> Vec<[u64; 2]> {
        self.iter().map(|Cell { row, col }| [row as u64 + 1, col as u64 + 1]).collect()
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.0.contains(cell)
    }

    pub(crate) fn len(self) -> usize {
        self.0.0.count_ones() as usize
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Cell> {
        self.0.iter()
    }
}
