//! Stores the cells of a board with edges. The code that steps them is in `engine::grid`.

use std::array;

use fearless_simd::{Level, dispatch};

use super::{Leaf, Rectangle, Size, SizeError};

/// A rectangle of cells, a bit each.
///
/// Each row starts a new word. Column `c` is bit `c % 64` of the row's word `c / 64`, and the
/// spare bits of a row's last word are always zero.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    size: Size,
    words: Vec<u64>,
}

impl Grid {
    /// A grid of dead cells.
    pub(crate) fn new(size: Size) -> Result<Self, SizeError> {
        let words = bytemuck::try_zeroed_vec(size.rows() * size.cols().div_ceil(64))
            .map_err(|()| SizeError::OutOfMemory(size))?;
        Ok(Self { size, words })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn words_per_row(&self) -> usize {
        self.size.cols().div_ceil(64)
    }

    /// The bits of a row's last word that are cells.
    pub(crate) fn last_word_mask(&self) -> u64 {
        u64::MAX >> (self.words_per_row() * 64 - self.size.cols())
    }

    /// Every row, from the top.
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// The caller keeps the spare bits zero.
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub(crate) fn row(&self, row: usize) -> &[u64] {
        let width = self.words_per_row();
        &self.words[row * width..][..width]
    }

    /// The caller keeps the spare bits zero.
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let width = self.words_per_row();
        &mut self.words[row * width..][..width]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.words_per_row())
    }

    /// Whether this cell is alive. Outside the grid, none is.
    pub(crate) fn get(&self, row: usize, col: usize) -> bool {
        row < self.size.rows()
            && col < self.size.cols()
            && self.row(row)[col / 64] >> (col % 64) & 1 == 1
    }

    /// The cell must be inside the grid.
    pub(crate) fn set(&mut self, row: usize, col: usize, alive: bool) {
        debug_assert!(col < self.size.cols());
        let word = &mut self.row_mut(row)[col / 64];
        *word = *word & !(1 << (col % 64)) | u64::from(alive) << (col % 64);
    }

    /// Leaves alone what is dead already, since a new grid takes no memory until it is written to.
    pub(crate) fn clear(&mut self) {
        const DEAD: [u64; 512] = [0; _];
        let parts = self.words.chunks_mut(DEAD.len());
        parts.filter(|part| **part != DEAD[..part.len()]).for_each(|part| part.fill(0));
    }

    pub(crate) fn population(&self) -> u64 {
        dispatch!(Level::new(), _simd => self.words.iter().map(|word| u64::from(word.count_ones())).sum())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The smallest rectangle that holds every live cell.
    pub(crate) fn bounds(&self) -> Option<Rectangle> {
        let row_bounds = |(row, words): (usize, &[u64])| {
            let first = words.iter().position(|&word| word != 0)?;
            let last = words.iter().rposition(|&word| word != 0)?;
            Some(Rectangle {
                top: row as i64,
                bottom: row as i64,
                left: first as i64 * 64 + i64::from(words[first].trailing_zeros()),
                right: last as i64 * 64 + i64::from(words[last].ilog2()),
            })
        };
        self.rows().enumerate().filter_map(row_bounds).reduce(Rectangle::union)
    }

    /// Fills `into` with the cells whose top left is at `top`, `left`; outside, they are dead.
    pub(crate) fn copy_window(&self, top: i64, left: i64, into: &mut Self) {
        let last_word_mask = into.last_word_mask();
        for row in 0..into.size.rows() {
            let source = self.row_or_empty(top.saturating_add(row as i64));
            let target = into.row_mut(row);
            for (word, index) in target.iter_mut().zip(left.div_euclid(64)..) {
                *word = shifted_word(source, index, left.rem_euclid(64));
            }
            target[target.len() - 1] &= last_word_mask;
        }
    }

    /// The 64 cells from this one eastward. Outside the grid, they are dead.
    #[inline]
    pub(crate) fn word(&self, row: i64, col: i64) -> u64 {
        shifted_word(self.row_or_empty(row), col.div_euclid(64), col.rem_euclid(64))
    }

    /// The 16×16 cells from `top`, `left`. Outside the grid, they are dead.
    pub(crate) fn leaf(&self, top: i64, left: i64) -> Leaf {
        Leaf(array::from_fn(|row| self.word(top + row as i64, left) as u16))
    }

    /// The words of a row, or none if it is outside the grid.
    pub(super) fn row_or_empty(&self, row: i64) -> &[u64] {
        let row = usize::try_from(row).ok().filter(|&row| row < self.size.rows());
        row.map_or(&[], |row| self.row(row))
    }
}

/// The 64 cells of `row` from column `64 * index + shift`. Outside the row, they are dead.
#[inline]
fn shifted_word(row: &[u64], index: i64, shift: i64) -> u64 {
    let word = |index| usize::try_from(index).ok().and_then(|index| row.get(index).copied());
    let [low, high] = [index, index + 1].map(|index| u128::from(word(index).unwrap_or(0)));
    ((high << 64 | low) >> shift) as u64
}
