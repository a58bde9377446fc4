//! Places on a board: a rectangle of cells, one cell, and steady movement.

use std::ops::{Add, Neg, Range, Sub};

use super::{Size, SizeError};

/// A rectangle of cells, anywhere on a board. All four sides are inside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Rectangle {
    pub(crate) top: i64,
    pub(crate) left: i64,
    pub(crate) bottom: i64,
    pub(crate) right: i64,
}

impl From<Point> for Rectangle {
    fn from(Point { row, col }: Point) -> Self {
        Self { top: row, left: col, bottom: row, right: col }
    }
}

impl Rectangle {
    /// The smallest rectangle that holds these points, or `None` if there are none.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(Self::from).reduce(Self::union)
    }

    pub(crate) fn top_left(self) -> Point {
        Point::new(self.top, self.left)
    }

    pub(crate) fn bottom_right(self) -> Point {
        Point::new(self.bottom, self.right)
    }

    pub(crate) fn centre(self) -> Point {
        Point::new(self.top.midpoint(self.bottom), self.left.midpoint(self.right))
    }

    /// The cell of this rectangle that is nearest to `point`.
    pub(crate) fn clamp(self, point: Point) -> Point {
        Point::new(point.row.clamp(self.top, self.bottom), point.col.clamp(self.left, self.right))
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        self.overlaps(point.into())
    }

    /// Whether all of `other` is inside this.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        let (first, last) = (self.top_left() + by, self.bottom_right() + by);
        Self { top: first.row, left: first.col, bottom: last.row, right: last.col }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.top <= other.bottom
            && other.top <= self.bottom
            && self.left <= other.right
            && other.left <= self.right
    }

    /// The rectangle of this size whose top left cell is at `top`, `left`.
    pub(crate) fn at(top: i64, left: i64, size: Size) -> Self {
        let last = |first: i64, length: usize| first.saturating_add_unsigned(length as u64 - 1);
        Self { top, left, bottom: last(top, size.rows()), right: last(left, size.cols()) }
    }

    /// All of a grid of this size.
    pub(crate) fn whole(size: Size) -> Self {
        Self::at(0, 0, size)
    }

    /// The rows of a rectangle inside a grid.
    pub(crate) fn row_range(self) -> Range<usize> {
        self.top as usize..self.bottom as usize + 1
    }

    /// The groups of `unit` columns, such as bytes or words, that a rectangle inside a grid touches.
    pub(crate) fn columns_in(self, unit: usize) -> Range<usize> {
        self.left as usize / unit..self.right as usize / unit + 1
    }

    /// This rectangle, widened to whole groups of eight columns.
    pub(crate) fn in_whole_bytes(self) -> Self {
        Self { left: self.left & !7, right: self.right | 7, ..self }
    }

    pub(crate) fn rows(self) -> u64 {
        self.bottom.abs_diff(self.top).saturating_add(1)
    }

    pub(crate) fn cols(self) -> u64 {
        self.right.abs_diff(self.left).saturating_add(1)
    }

    pub(crate) fn longer_side(self) -> u64 {
        self.rows().max(self.cols())
    }

    /// The size of a grid that would hold this rectangle.
    pub(crate) fn size(self) -> Result<Size, SizeError> {
        Size::new(self.rows(), self.cols())
    }

    /// This rectangle with `margin` more cells on each side.
    pub(crate) fn grown(self, margin: u64) -> Self {
        Self {
            top: self.top.saturating_sub_unsigned(margin),
            left: self.left.saturating_sub_unsigned(margin),
            bottom: self.bottom.saturating_add_unsigned(margin),
            right: self.right.saturating_add_unsigned(margin),
        }
    }

    /// The rectangle of another size around the same centre.
    pub(crate) fn resized(self, size: Size) -> Self {
        let first = |first: i64, old: u64, new: usize| {
            let shift = (i128::from(old) - new as i128) / 2;
            first.saturating_add(shift as i64)
        };
        let top = first(self.top, self.rows(), size.rows());
        Self::at(top, first(self.left, self.cols(), size.cols()), size)
    }

    /// The squares of 2^`zoom` cells a side that this rectangle touches.
    pub(crate) fn zoomed_out(self, zoom: u32) -> Self {
        let [top, left, bottom, right] =
            [self.top, self.left, self.bottom, self.right].map(|side| side >> zoom);
        Self { top, left, bottom, right }
    }

    /// The cells of these squares, which are 2^`zoom` cells a side.
    pub(crate) fn zoomed_in(self, zoom: u32) -> Self {
        let last = |square: i64| square << zoom | !(-1 << zoom);
        let (top, left) = (self.top << zoom, self.left << zoom);
        Self { top, left, bottom: last(self.bottom), right: last(self.right) }
    }

    /// The cells that are in both, if any are.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self {
            top: self.top.max(other.top),
            left: self.left.max(other.left),
            bottom: self.bottom.min(other.bottom),
            right: self.right.min(other.right),
        })
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }
}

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

/// A move by `shift` in every `period` generations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Motion {
    pub(crate) shift: Point,
    pub(crate) period: u64,
}

impl Motion {
    pub(crate) const STILL: Self = Self { shift: Point::ORIGIN, period: 1 };

    /// The rows and columns moved in `time` generations, rounded down.
    pub(crate) fn after(self, time: u64) -> Point {
        let along = |cells| (i128::from(cells) * i128::from(time)).div_euclid(self.period.into());
        Point::new(along(self.shift.row) as i64, along(self.shift.col) as i64)
    }

    /// The fractions of a row and of a column that [`after`](Self::after) leaves out.
    pub(crate) fn fractions_after(self, time: u64) -> [f64; 2] {
        [self.shift.row, self.shift.col].map(|cells| {
            let left = (i128::from(cells) * i128::from(time)).rem_euclid(self.period.into());
            left as f64 / self.period as f64
        })
    }
}
