//! A node of the tree together with its position on the plane.

use super::{NodeId, Nodes};
use crate::board::Rectangle;

/// The row just south of every root's centre. It matches Golly's, so that the nodes of a macrocell
/// file can be used without shifting their cells.
pub(super) const CENTRE_ROW: i64 = 1;

/// The node `id`, which is 2^`level` cells across, with its top left cell at `top`, `left`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Square {
    pub(super) id: NodeId,
    pub(super) level: u32,
    pub(super) top: i64,
    pub(super) left: i64,
}

impl Square {
    /// The level of the smallest root that covers every allowed coordinate.
    pub(super) const TOP_LEVEL: u32 = 64;

    pub(super) fn root(id: NodeId, level: u32) -> Self {
        let left = -1 << (level - 1);
        Self { id, level, top: left + CENTRE_ROW, left }
    }

    /// The first row of the southern half and the first column of the eastern half.
    pub(super) fn middle(self) -> (i64, i64) {
        let half = 1 << (self.level - 1);
        (self.top.wrapping_add_unsigned(half), self.left.wrapping_add_unsigned(half))
    }

    pub(super) fn rectangle(self) -> Rectangle {
        let last = |first: i64| first.saturating_add_unsigned(u64::MAX >> (64 - self.level));
        Rectangle { top: self.top, left: self.left, bottom: last(self.top), right: last(self.left) }
    }

    pub(super) fn overlaps(self, other: Rectangle) -> bool {
        self.rectangle().overlaps(other)
    }

    /// The square must be larger than a leaf.
    pub(super) fn quarters(self, nodes: &Nodes) -> [Self; 4] {
        let [nw, ne, sw, se] = nodes.quarters(self.id);
        let (row, col) = self.middle();
        let quarter = |id, top, left| Self { id, level: self.level - 1, top, left };
        [
            quarter(nw, self.top, self.left),
            quarter(ne, self.top, col),
            quarter(sw, row, self.left),
            quarter(se, row, col),
        ]
    }

    /// Which of the quarters holds this cell.
    pub(super) fn quarter_of(self, row: i64, col: i64) -> usize {
        let middle = self.middle();
        2 * usize::from(row >= middle.0) + usize::from(col >= middle.1)
    }
}
