//! Finds the plane's live cells in a rectangle, visiting only the squares that meet it.

use super::{Leaf, Quadtree};
use crate::board::area::AreaCells;

impl Quadtree {
    /// Gives up after `max_leaves`, since a thin area can cross any number that add no cell.
    pub(in crate::board) fn find_cells(
        &self,
        found: &mut AreaCells,
        mut max_leaves: usize,
    ) -> Option<()> {
        let mut unvisited = vec![self.root.square()];
        while let Some(square) = unvisited.pop() {
            if square.id.is_empty() || !square.overlaps(found.area) {
                continue;
            }
            if square.level > Leaf::LEVEL {
                unvisited.extend(square.quarters(&self.nodes));
                continue;
            }
            max_leaves = max_leaves.checked_sub(1)?;
            for (row, bits) in (square.top..).zip(self.nodes.leaf(square.id).0) {
                found.add_bits(row, square.left, bits.into())?;
            }
        }
        Some(())
    }
}
