//! Puts the runs of an RLE pattern onto a grid or the plane.

use crate::{
    board::{Board, Grid, PlaneBuilder, Point, Rule, Size},
    formats::error::ErrorKind,
};

pub(super) struct BoardBuilder {
    target: Target,
    /// The column at which every row starts.
    start_col: i64,
    row: i64,
    col: i64,
}

enum Target {
    Grid(Grid),
    Plane(Box<PlaneBuilder>),
}

impl BoardBuilder {
    pub(super) fn on_grid(size: Size, Point { row, col }: Point) -> Result<Self, ErrorKind> {
        Ok(Self { target: Target::Grid(Grid::new(size)?), start_col: col, row, col })
    }

    pub(super) fn on_plane(Point { row, col }: Point, max_memory: u64) -> Self {
        let target = Target::Plane(Box::new(PlaneBuilder::new(max_memory)));
        Self { target, start_col: col, row, col }
    }

    pub(super) fn move_down(&mut self, rows: u64) {
        (self.row, self.col) = (self.row.saturating_add_unsigned(rows), self.start_col);
    }

    /// Adds `count` cells, all alive or all dead.
    #[inline]
    pub(super) fn add_run(&mut self, alive: bool, count: u64) -> Result<(), ErrorKind> {
        match &mut self.target {
            _ if !alive => {}
            Target::Plane(plane) => plane.add_run(self.row, self.col, count)?,
            Target::Grid(grid) => {
                let size = grid.size();
                let Some((words, col)) = row_words_if_inside(grid, self.row, self.col, count)
                else {
                    return Err(ErrorKind::OutsideGrid(size));
                };
                for start in (0..count as usize).step_by(64) {
                    let length = (count as usize - start).min(64);
                    set_bits(words, col + start, u64::MAX >> (64 - length));
                }
            }
        }
        self.col = self.col.saturating_add_unsigned(count);
        Ok(())
    }

    /// Adds `count` cells, alive for each set bit. Returns false if some would be off the grid.
    #[inline(always)]
    pub(super) fn try_add_bits(&mut self, bits: u64, count: u64) -> Result<bool, ErrorKind> {
        match &mut self.target {
            Target::Plane(plane) => plane.add_bits(self.row, self.col, bits)?,
            Target::Grid(grid) => {
                match row_words_if_inside(grid, self.row, self.col, count.max(1)) {
                    Some((words, col)) => set_bits(words, col, bits),
                    None => return Ok(false),
                }
            }
        }
        self.col = self.col.saturating_add_unsigned(count);
        Ok(true)
    }

    pub(super) fn finish(self, wraps: bool, rule: Rule) -> Result<Board, ErrorKind> {
        Ok(match self.target {
            Target::Grid(grid) => Board::bounded(grid, wraps, rule),
            Target::Plane(plane) => Board::plane(plane.finish()?, rule),
        })
    }
}

/// The words of `row`, and `col`, if `count` cells from there are all on the grid.
#[inline]
fn row_words_if_inside(
    grid: &mut Grid,
    row: i64,
    col: i64,
    count: u64,
) -> Option<(&mut [u64], usize)> {
    let (row, col) = (usize::try_from(row).ok()?, usize::try_from(col).ok()?);
    let room = grid.size().cols().checked_sub(col)?;
    (row < grid.size().rows() && count <= room as u64).then(|| (grid.row_mut(row), col))
}

#[inline]
fn set_bits(words: &mut [u64], col: usize, bits: u64) {
    let spread = u128::from(bits) << (col % 64);
    words[col / 64] |= spread as u64;
    if let Some(next) = words.get_mut(col / 64 + 1) {
        *next |= (spread >> 64) as u64;
    }
}
