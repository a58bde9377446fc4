//! Reads one rectangle of a board, at a cost that depends on that part alone: as a grid, perhaps
//! zoomed out, as densities to shade it with, or as a list of cells.

use std::ops::Range;

use super::{Board, Grid, Point, Rectangle, Size, World};

/// A grid being painted. Its cell (r, c) stands for the square, 2^`zoom` cells across, whose top
/// left is at (`top` + r) << `zoom`, (`left` + c) << `zoom`.
pub(super) struct Overview<'a> {
    grid: &'a mut Grid,
    top: i64,
    left: i64,
    pub(super) zoom: u32,
    /// The board's cells that are shown.
    pub(super) shown: Rectangle,
}

impl<'a> Overview<'a> {
    /// Clears `grid`. Returns `None` if it lies wholly outside the range of coordinates.
    pub(super) fn new(grid: &'a mut Grid, top: i64, left: i64, zoom: u32) -> Option<Self> {
        grid.clear();
        let zoom = zoom.min(63);
        let shown = shown_cells(top, left, zoom, grid.size())?;
        Some(Self { grid, top, left, zoom, shown })
    }

    /// Shows the board's cell at `col + n` as alive for each set bit `n`.
    #[inline]
    pub(super) fn paint(&mut self, row: i64, mut col: i64, mut bits: u64) {
        let Rectangle { top, left, bottom, right } = self.shown;
        if bits == 0 || row < top || row > bottom || col > right {
            return;
        }
        if col < left {
            bits = bits.unbounded_shr(left.abs_diff(col).min(64) as u32);
            col = left;
        }
        bits &= u64::MAX >> (63 - right.abs_diff(col).min(63));
        let row = ((row >> self.zoom) - self.top) as usize;
        match self.zoom {
            0 => self.paint_unzoomed(row, (col - self.left) as usize, bits),
            _ => self.paint_zoomed_out(row, col, bits),
        }
    }

    #[inline]
    fn paint_unzoomed(&mut self, row: usize, col: usize, bits: u64) {
        let spread = u128::from(bits) << (col % 64);
        let words = &mut self.grid.row_mut(row)[col / 64..];
        words[0] |= spread as u64;
        if let Some(next) = words.get_mut(1) {
            *next |= (spread >> 64) as u64;
        }
    }

    fn paint_zoomed_out(&mut self, row: usize, col: i64, mut bits: u64) {
        while bits != 0 {
            let live = col + i64::from(bits.trailing_zeros());
            self.grid.set(row, ((live >> self.zoom) - self.left) as usize, true);
            let last_in_square = live | !(-1 << self.zoom);
            bits &= !1 << last_in_square.abs_diff(col).min(63);
        }
    }

    /// Shows the cells of a board with edges, merging the rows that share a row of the overview.
    pub(super) fn paint_grid(&mut self, source: &Grid) {
        let Some((rows, words)) = source.part(self.shown) else { return };
        let mut merged = vec![0; words.len()];
        for row in rows.clone() {
            let cells = &source.row(row as usize)[words.clone()];
            merged.iter_mut().zip(cells).for_each(|(merged, word)| *merged |= word);
            if row + 1 == rows.end || (row + 1) >> self.zoom != row >> self.zoom {
                for (index, word) in words.clone().zip(&mut merged) {
                    self.paint(row, index as i64 * 64, std::mem::take(word));
                }
            }
        }
    }
}

/// The cells that `size` squares cover, or `None` if they are beyond the range of coordinates.
pub(super) fn shown_cells(top: i64, left: i64, zoom: u32, size: Size) -> Option<Rectangle> {
    let span = |first: i64, count: usize| {
        let start = i128::from(first) << zoom;
        let end = start + ((count as i128) << zoom) - 1;
        let clipped = [start.max(i64::MIN.into()), end.min(i64::MAX.into())];
        Some((i64::try_from(clipped[0]).ok()?, i64::try_from(clipped[1]).ok()?))
    };
    let (rows, cols) = (span(top, size.rows())?, span(left, size.cols())?);
    Some(Rectangle { top: rows.0, bottom: rows.1, left: cols.0, right: cols.1 })
}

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
        let Some((rows, words)) = grid.part(self.shown) else { return };
        let step = (1_u64 << self.zoom).min(grid.size().rows() as u64).div_ceil(self.samples);
        for row in rows.step_by(step as usize) {
            for (index, &bits) in words.clone().zip(&grid.row(row as usize)[words.clone()]) {
                self.add_bits(row, index as i64 * 64, bits, step as f64);
            }
        }
    }
}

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
                let (rows, words) = grid.part(area).unwrap_or_default();
                for row in rows {
                    for (index, &bits) in words.clone().zip(&grid.row(row as usize)[words.clone()])
                    {
                        found.add_bits(row, index as i64 * 64, bits)?;
                    }
                }
            }
        }
        Some(found.cells)
    }
}

impl Grid {
    /// The rows that `area` meets, and the words of each that it meets.
    fn part(&self, area: Rectangle) -> Option<(Range<i64>, Range<usize>)> {
        let inside = area.intersection(Rectangle::whole(self.size()))?;
        Some((inside.top..inside.bottom + 1, inside.columns_in(64)))
    }
}
