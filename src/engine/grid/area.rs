//! Rectangles of cells, in the half-open form that suits slicing.

use std::ops::Range;

use crate::board::Size;

/// The cells from `top`, `left` up to, but not including, `bottom`, `right`.
///
/// It may reach beyond the grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) top: i64,
    pub(super) left: i64,
    pub(super) bottom: i64,
    pub(super) right: i64,
}

impl Area {
    pub(super) fn whole(size: Size) -> Self {
        Self { top: 0, left: 0, bottom: size.rows() as i64, right: size.cols() as i64 }
    }

    pub(super) fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    pub(super) fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    /// The rows of an area inside the grid.
    pub(super) fn rows(self) -> Range<usize> {
        self.top as usize..self.bottom as usize
    }

    /// The groups of `unit` columns, such as bytes or words, that an area inside the grid touches.
    pub(super) fn columns_in(self, unit: usize) -> Range<usize> {
        self.left as usize / unit..(self.right as usize).div_ceil(unit)
    }

    pub(super) fn grown(self, margin: i64) -> Self {
        let Self { top, left, bottom, right } = self;
        Self {
            top: top - margin,
            left: left - margin,
            bottom: bottom + margin,
            right: right + margin,
        }
    }

    pub(super) fn moved(self, down: i64, across: i64) -> Self {
        let Self { top, left, bottom, right } = self;
        Self { top: top + down, left: left + across, bottom: bottom + down, right: right + across }
    }

    /// This area, widened to start and end on multiples of eight columns.
    pub(super) fn in_whole_bytes(self) -> Self {
        Self { left: self.left & !7, right: (self.right + 7) & !7, ..self }
    }

    /// The smallest area that holds both.
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// The part that is also in `other`.
    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let (top, left) = (self.top.max(other.top), self.left.max(other.left));
        let (bottom, right) = (self.bottom.min(other.bottom), self.right.min(other.right));
        (top < bottom && left < right).then_some(Self { top, left, bottom, right })
    }
}
