//! The cells that a player has flipped.

use super::{Cell, Puzzle, bitboard::Bitboard};
use crate::text::number::counted;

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
