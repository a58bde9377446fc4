//! Measures how crowded each part of a board is, so that a zoomed-out view can be shaded.

use super::{Board, Grid, Rectangle, Size, World, overview::shown_cells};

/// The share of live cells, from 0 to 1, in each of some squares that are 2^`zoom` cells across.
/// The squares lie as those of [`Board::copy_overview`] do.
#[derive(Debug)]
pub(crate) struct Density {
    shares: Vec<f32>,
    cols: usize,
    top: i64,
    left: i64,
    /// The share of a square that one cell is.
    cell_share: f64,
    pub(super) zoom: u32,
    /// The board's cells that are measured.
    pub(super) shown: Rectangle,
    /// How many leaves of the plane, or rows of a grid, are read for one square.
    pub(super) samples: u64,
}

impl Board {
    /// The density of `size` squares. With `max_samples`, a square that has more parts than that is
    /// estimated from a sample, so that the cost does not grow with the board. Such an estimate can
    /// be 0 for a square with a few live cells.
    ///
    /// Returns `None` if memory is short, or if the squares are beyond the range of coordinates.
    pub(crate) fn density(
        &self,
        top: i64,
        left: i64,
        zoom: u32,
        size: Size,
        max_samples: Option<u64>,
    ) -> Option<Density> {
        let zoom = zoom.min(63);
        let mut density = Density {
            shares: bytemuck::try_zeroed_vec(size.rows() * size.cols()).ok()?,
            cols: size.cols(),
            top,
            left,
            cell_share: 0.25_f64.powi(zoom as i32),
            zoom,
            shown: shown_cells(top, left, zoom, size)?,
            samples: max_samples.unwrap_or(u64::MAX).max(1),
        };
        match &self.world {
            World::Bounded { grid, .. } => density.add_grid(grid),
            World::Plane(tree) => tree.measure_density(&mut density),
        }
        Some(density)
    }
}

impl Density {
    /// The shares of one row of squares.
    pub(crate) fn row(&self, row: usize) -> &[f32] {
        &self.shares[row * self.cols..][..self.cols]
    }

    /// Adds `count` live cells to the square that holds this cell.
    pub(super) fn add(&mut self, row: i64, col: i64, count: f64) {
        if self.shown.contains((row, col).into()) {
            let (row, col) = ((row >> self.zoom) - self.top, (col >> self.zoom) - self.left);
            let share = &mut self.shares[row as usize * self.cols + col as usize];
            *share = (*share + (count * self.cell_share) as f32).min(1.0);
        }
    }

    /// Adds the cell at `col + n`, `weight` times, for each set bit `n`.
    pub(super) fn add_bits(&mut self, row: i64, col: i64, mut bits: u64, weight: f64) {
        while bits != 0 {
            let live = col + i64::from(bits.trailing_zeros());
            let last_in_square = live | !(-1 << self.zoom);
            let later = bits & !1 << last_in_square.abs_diff(col).min(63);
            self.add(row, live, weight * f64::from((bits ^ later).count_ones()));
            bits = later;
        }
    }

    fn add_grid(&mut self, grid: &Grid) {
        let Rectangle { top, left, bottom, right } = self.shown;
        let bottom = bottom.min(grid.size().rows() as i64 - 1);
        let right = right.min(grid.size().cols() as i64 - 1);
        if right < left.max(0) {
            return;
        }
        let words = left.max(0) as usize / 64..right as usize / 64 + 1;
        let step = (1_u64 << self.zoom).min(grid.size().rows() as u64).div_ceil(self.samples);
        for row in (top.max(0)..=bottom).step_by(step as usize) {
            for (index, &bits) in words.clone().zip(&grid.row(row as usize)[words.clone()]) {
                self.add_bits(row, index as i64 * 64, bits, step as f64);
            }
        }
    }
}
