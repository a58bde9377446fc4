//! Copies part of a board to a grid, optionally zoomed out so that one cell stands for many.

use super::{Grid, Rectangle, Size};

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
        let Rectangle { top, left, bottom, right } = self.shown;
        let bottom = bottom.min(source.size().rows() as i64 - 1);
        let right = right.min(source.size().cols() as i64 - 1);
        if right < left.max(0) {
            return;
        }
        let words = left.max(0) as usize / 64..right as usize / 64 + 1;
        let mut merged = vec![0; words.len()];
        for row in top.max(0)..=bottom {
            let cells = &source.row(row as usize)[words.clone()];
            merged.iter_mut().zip(cells).for_each(|(merged, word)| *merged |= word);
            if row == bottom || (row + 1) >> self.zoom != row >> self.zoom {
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
