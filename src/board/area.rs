//! Lists the live cells in one rectangle of a board, at a cost that depends on that part alone.

use super::{Board, Point, Rectangle, World};

/// A list of cells that refuses to grow past a limit.
pub(super) struct AreaCells {
    pub(super) area: Rectangle,
    cells: Vec<Point>,
    max_cells: usize,
}

impl AreaCells {
    /// Adds the cell at `col + n` for each set bit `n`, if it is in the area. `None` if full.
    pub(super) fn add_bits(&mut self, row: i64, col: i64, mut bits: u64) -> Option<()> {
        while bits != 0 {
            let cell = Point::new(row, col + i64::from(bits.trailing_zeros()));
            self.cells.extend(self.area.contains(cell).then_some(cell));
            bits &= bits - 1;
        }
        (self.cells.len() <= self.max_cells).then_some(())
    }
}

impl Board {
    /// The live cells in `area`, in no particular order. `None` if there are more than `max_cells`
    /// of them, or far more than that just outside its border.
    pub(crate) fn live_points_in(&self, area: Rectangle, max_cells: usize) -> Option<Vec<Point>> {
        let mut found = AreaCells { area, cells: Vec::new(), max_cells };
        match &self.world {
            World::Plane(tree) => tree.find_cells(&mut found, max_cells.saturating_mul(4))?,
            World::Bounded { grid, .. } => {
                let words = area.left.max(0) as usize / 64..=area.right.max(0) as usize / 64;
                for row in area.top.max(0)..=area.bottom.min(grid.size().rows() as i64 - 1) {
                    let cells = grid.row(row as usize).iter().skip(*words.start());
                    for (index, &bits) in words.clone().zip(cells) {
                        found.add_bits(row, index as i64 * 64, bits)?;
                    }
                }
            }
        }
        Some(found.cells)
    }
}
