//! A pattern held over the board, to be turned and put down.

use crate::{
    engine::board::{Board, Rectangle},
    text::number::grouped,
    viewer::camera::{Place, clamp_to_plane},
};

/// A stamp is previewed and put down cell by cell, which must not take longer than a frame or two.
const MAX_CELLS: u128 = 100_000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StampError {
    #[error("that pattern has no live cell")]
    Empty,
    #[error(
        "a stamp has at most {} cells, not {}; put it in a file and open that with `life view`",
        grouped(MAX_CELLS), grouped(*.0)
    )]
    TooLarge(u128),
}

#[derive(Debug, Clone)]
pub(crate) struct Stamp {
    pub(crate) name: String,
    /// From the middle of the pattern.
    offsets: Vec<Place>,
}

impl Stamp {
    pub(crate) fn new(name: String, pattern: &Board) -> Result<Self, StampError> {
        if pattern.population() > MAX_CELLS {
            return Err(StampError::TooLarge(pattern.population()));
        }
        let Rectangle { top, left, bottom, right } = pattern.bounds().ok_or(StampError::Empty)?;
        let middle = (top.midpoint(bottom), left.midpoint(right));
        let offsets = pattern.live_cells().map(|(row, col)| (row - middle.0, col - middle.1));
        Ok(Self { name, offsets: offsets.collect() })
    }

    /// A quarter turn clockwise.
    pub(crate) fn rotate(&mut self) {
        self.offsets.iter_mut().for_each(|cell| *cell = (cell.1, -cell.0));
    }

    /// Swaps left and right.
    pub(crate) fn mirror(&mut self) {
        self.offsets.iter_mut().for_each(|cell| cell.1 = -cell.1);
    }

    pub(super) fn cells_at(&self, (row, col): Place) -> impl Iterator<Item = Place> {
        let (row, col) = (i128::from(row), i128::from(col));
        let moved =
            move |&(down, across): &Place| (row + i128::from(down), col + i128::from(across));
        self.offsets.iter().map(moved).map(clamp_to_plane)
    }

    pub(super) fn bounds_at(&self, middle: Place) -> Rectangle {
        let alone = |(row, col)| Rectangle { top: row, bottom: row, left: col, right: col };
        self.cells_at(middle).map(alone).fold(alone(middle), Rectangle::union)
    }
}
