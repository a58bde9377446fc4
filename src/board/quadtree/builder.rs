//! Gathers live cells, given in any order, into a plane.
//!
//! Changing the tree for every run would be slow, so cells are buffered in a word, words are
//! buffered in tiles, and the tiles go into the tree thousands at a time.

use std::{collections::HashMap, hash::BuildHasherDefault};

use super::{
    Leaf, PlaneError, Quadtree, check_coordinates, edit::PlacedLeaf, nodes::QuickHasher,
    square::CENTRE_ROW,
};
use crate::board::Rectangle;

const MAX_BUFFERED_TILES: usize = 3500;
/// A longer run goes straight into the tree.
const MAX_BUFFERED_RUN: u64 = 4096;

/// Four leaves side by side, a word to a row.
type Tile = [u64; 16];

/// Gathers live cells into a [`Quadtree`]. Any order will do; reading order is fastest.
pub(crate) struct PlaneBuilder {
    tree: Quadtree,
    /// By the row and column of their top left.
    tiles: HashMap<(i64, i64), Tile, BuildHasherDefault<QuickHasher>>,
    /// The row and first column of `word`.
    place: (i64, i64),
    word: u64,
}

impl PlaneBuilder {
    pub(crate) fn new(max_memory: u64) -> Self {
        Self { tree: Quadtree::new(max_memory), tiles: HashMap::default(), place: (0, 0), word: 0 }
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
        self.add_word((row, first_col), spread as u64)?;
        match (spread >> 64) as u64 {
            0 => Ok(()),
            overflow => self.add_word((row, first_col + 64), overflow),
        }
    }

    pub(crate) fn finish(mut self) -> Result<Quadtree, PlaneError> {
        self.flush_word()?;
        self.flush_tiles()?;
        Ok(self.tree)
    }

    #[inline]
    fn add_word(&mut self, place: (i64, i64), word: u64) -> Result<(), PlaneError> {
        if place != self.place {
            self.flush_word()?;
            self.place = place;
        }
        self.word |= word;
        Ok(())
    }

    fn flush_word(&mut self) -> Result<(), PlaneError> {
        if self.word != 0 {
            let (row, left) = self.place;
            let down = (row - CENTRE_ROW).rem_euclid(16);
            self.tiles.entry((row - down, left)).or_default()[down as usize] |= self.word;
            self.word = 0;
        }
        if self.tiles.len() < MAX_BUFFERED_TILES { Ok(()) } else { self.flush_tiles() }
    }

    fn flush_tiles(&mut self) -> Result<(), PlaneError> {
        let mut leaves: Vec<PlacedLeaf> = Vec::new();
        for ((top, left), tile) in self.tiles.drain() {
            let leaf = |shift| (top, left + shift, Leaf(tile.map(|word| (word >> shift) as u16)));
            leaves.extend([0, 16, 32, 48].map(leaf).iter().filter(|(.., leaf)| !leaf.is_empty()));
        }
        match leaves.iter().map(a_live_cell).reduce(Rectangle::union) {
            Some(area) => self.tree.add_leaves(&mut leaves, area),
            None => Ok(()),
        }
    }
}

fn line(row: i64, left: i64, right: i64) -> Rectangle {
    Rectangle { top: row, bottom: row, left, right }
}

/// A cell in a live row and a live column of a leaf. A root that covers it covers the leaf.
fn a_live_cell(&(top, left, leaf): &PlacedLeaf) -> Rectangle {
    let col = left + i64::from(leaf.live_cols().trailing_zeros());
    line(top + i64::from(leaf.live_rows().trailing_zeros()), col, col)
}
