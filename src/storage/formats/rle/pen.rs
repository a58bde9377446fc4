//! Draws runs of cells in reading order, straight into a grid or onto the plane.

use crate::engine::board::{Board, Grid, PlaneBuilder, Rule};
use crate::storage::formats::fault::Fault;
use crate::storage::formats::world::Bounds;

pub(super) struct Pen {
    surface: Surface,
    /// The column at which every row starts.
    margin: i64,
    row: i64,
    col: i64,
}

enum Surface {
    Grid { grid: Grid, wraps: bool },
    Plane(Box<PlaneBuilder>),
}

impl Pen {
    pub(super) fn on_grid(bounds: Bounds, (row, col): (i64, i64)) -> Result<Self, Fault> {
        let surface = Surface::Grid { grid: Grid::new(bounds.size)?, wraps: bounds.wraps };
        Ok(Self { surface, margin: col, row, col })
    }

    pub(super) fn on_plane((row, col): (i64, i64), max_memory: u64) -> Self {
        let surface = Surface::Plane(Box::new(PlaneBuilder::new(max_memory)));
        Self { surface, margin: col, row, col }
    }

    pub(super) fn move_down(&mut self, rows: u64) {
        (self.row, self.col) = (self.row.saturating_add_unsigned(rows), self.margin);
    }

    /// Draws `count` cells, all alive or all dead.
    #[inline]
    pub(super) fn draw_run(&mut self, alive: bool, count: u64) -> Result<(), Fault> {
        match &mut self.surface {
            _ if !alive => {}
            Surface::Plane(plane) => plane.add_run(self.row, self.col, count)?,
            Surface::Grid { grid, .. } => {
                let size = grid.size();
                let Some((words, col)) = span(grid, self.row, self.col, count) else {
                    return Err(Fault::OutsideGrid(size));
                };
                for start in (0..count as usize).step_by(64) {
                    or_into(
                        words,
                        col + start,
                        u64::MAX >> (64 - (count as usize - start).min(64)),
                    );
                }
            }
        }
        self.col = self.col.saturating_add_unsigned(count);
        Ok(())
    }

    /// Draws `count` cells, alive for each set bit, unless some would be off the grid.
    #[inline(always)]
    pub(super) fn try_draw_bits(&mut self, bits: u64, count: u64) -> Result<bool, Fault> {
        match &mut self.surface {
            Surface::Plane(plane) => plane.add_bits(self.row, self.col, bits)?,
            Surface::Grid { grid, .. } => match span(grid, self.row, self.col, count.max(1)) {
                Some((words, col)) => or_into(words, col, bits),
                None => return Ok(false),
            },
        }
        self.col = self.col.saturating_add_unsigned(count);
        Ok(true)
    }

    pub(super) fn finish(self, rule: Rule) -> Result<Board, Fault> {
        Ok(match self.surface {
            Surface::Grid { grid, wraps } => Board::bounded(grid, wraps, rule),
            Surface::Plane(plane) => Board::plane(plane.finish()?, rule),
        })
    }
}

/// The words of `row`, and `col`, if `count` cells from there are all on the grid.
#[inline]
fn span(grid: &mut Grid, row: i64, col: i64, count: u64) -> Option<(&mut [u64], usize)> {
    let (row, col) = (usize::try_from(row).ok()?, usize::try_from(col).ok()?);
    let room = grid.size().cols().checked_sub(col)?;
    (row < grid.size().rows() && count <= room as u64).then(|| (grid.row_mut(row), col))
}

#[inline]
fn or_into(words: &mut [u64], col: usize, bits: u64) {
    let spread = u128::from(bits) << (col % 64);
    words[col / 64] |= spread as u64;
    if let Some(next) = words.get_mut(col / 64 + 1) {
        *next |= (spread >> 64) as u64;
    }
}
