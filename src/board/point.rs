//! A cell's position, which also serves as the offset from one cell to another.

use std::ops::{Add, Neg, Sub};

/// A row and a column. Points sort in reading order, and their arithmetic saturates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) row: i64,
    pub(crate) col: i64,
}

impl Point {
    pub(crate) const ORIGIN: Self = Self::new(0, 0);

    pub(crate) const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }

    /// This cell and its eight neighbours, in reading order.
    pub(crate) fn neighbourhood(self) -> impl Iterator<Item = Self> {
        (0..9).map(move |index| self + Self::new(index / 3 - 1, index % 3 - 1))
    }
}

impl From<(i64, i64)> for Point {
    fn from((row, col): (i64, i64)) -> Self {
        Self { row, col }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.row.saturating_add(other.row), self.col.saturating_add(other.col))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.row.saturating_sub(other.row), self.col.saturating_sub(other.col))
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ORIGIN - self
    }
}
