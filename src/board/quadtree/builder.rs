//! Gathers live cells, given in any order, into a plane.
//!
//! Changing the tree for every run would be slow, so cells are buffered in a word, words are
//! buffered in leaves, and the leaves go into the tree thousands at a time.

use rustc_hash::FxHashMap;

use super::{CENTRE_ROW, Leaf, PlaneError, Quadtree, check_coordinates, place_of};
use crate::board::{Point, Rectangle};

const MAX_BUFFERED_PLACES: usize = 3500;
/// A longer run goes straight into the tree.
const MAX_BUFFERED_RUN: u64 = 4096;

/// Gathers live cells into a [`Quadtree`]. Any order will do; reading order is fastest.
pub(crate) struct PlaneBuilder {
    tree: Quadtree,
    /// Four leaves side by side, which are as wide as a word, by the place of the first.
    leaves: FxHashMap<Point, [Leaf; 4]>,
    /// The first cell of `word`.
    start: Point,
    word: u64,
}

impl PlaneBuilder {
    pub(crate) fn new(max_memory: u64) -> Self {
        Self {
            tree: Quadtree::new(max_memory),
            leaves: FxHashMap::default(),
            start: Point::ORIGIN,
            word: 0,
        }
    }

    /// Brings to life `len` cells, eastward from this one.
    #[inline]
    pub(crate) fn add_run(&mut self, row: i64, col: i64, len: u64) -> Result<(), PlaneError> {
        match len {
            0 => Ok(()),
            1..=64 => self.add_bits(row, col, u64::MAX >> (64 - len)),
            _ => self.add_long_run(row, col, len),
        }
    }

    fn add_long_run(&mut self, row: i64, col: i64, len: u64) -> Result<(), PlaneError> {
        let line = line(row, col, col.saturating_add_unsigned(len - 1));
        check_coordinates(line)?;
        if len > MAX_BUFFERED_RUN {
            return self.tree.add_line(line);
        }
        let mut starts = (0..len).step_by(64);
        starts.try_for_each(|start| self.add_run(row, col + start as i64, (len - start).min(64)))
    }

    /// Brings to life the cell at `col + n` for each set bit `n`.
    #[inline]
    pub(crate) fn add_bits(&mut self, row: i64, col: i64, bits: u64) -> Result<(), PlaneError> {
        let Some(last) = bits.checked_ilog2() else { return Ok(()) };
        let col_of = |bit: u32| col.saturating_add(bit.into());
        check_coordinates(line(row, col_of(bits.trailing_zeros()), col_of(last)))?;
        let (first_col, spread) = (col & !63, u128::from(bits) << (col & 63));
        self.add_word(Point::new(row, first_col), spread as u64)?;
        match (spread >> 64) as u64 {
            0 => Ok(()),
            overflow => self.add_word(Point::new(row, first_col + 64), overflow),
        }
    }

    pub(crate) fn finish(mut self) -> Result<Quadtree, PlaneError> {
        self.flush_word()?;
        self.flush_leaves()?;
        Ok(self.tree)
    }

    #[inline]
    fn add_word(&mut self, start: Point, word: u64) -> Result<(), PlaneError> {
        if start != self.start {
            self.flush_word()?;
            self.start = start;
        }
        self.word |= word;
        Ok(())
    }

    fn flush_word(&mut self) -> Result<(), PlaneError> {
        if self.word != 0 {
            let down = (self.start.row - CENTRE_ROW).rem_euclid(16) as usize;
            for leaf in self.leaves.entry(place_of(self.start)).or_default() {
                leaf.0[down] |= self.word as u16;
                self.word >>= 16;
            }
        }
        if self.leaves.len() < MAX_BUFFERED_PLACES { Ok(()) } else { self.flush_leaves() }
    }

    fn flush_leaves(&mut self) -> Result<(), PlaneError> {
        self.tree.edit(|nodes, root| {
            let leaves = self.leaves.iter().flat_map(|(&first, &four)| {
                (0..).map(move |col| first + Point::new(0, col)).zip(four)
            });
            root.with_leaves(nodes, leaves)
        })?;
        self.leaves.clear();
        Ok(())
    }
}

fn line(row: i64, left: i64, right: i64) -> Rectangle {
    Rectangle { top: row, bottom: row, left, right }
}
