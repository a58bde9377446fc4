//! Changes cells. Nodes are shared, so a change makes new nodes along the path from the root.

use std::{array, collections::HashMap};

use rustc_hash::FxHashMap;

use super::{
    CENTRE_ROW, Leaf, Memo, NodeId, Nodes, PlaneError, Quadtree, Root, Square, TableFull,
    check_coordinates,
};
use crate::board::{Grid, Point, Rectangle};

/// A leaf's cells, and the row and column of its top left.
pub(super) type PlacedLeaf = (i64, i64, Leaf);

impl Quadtree {
    /// The plane that has the cells of `grid`, with its top left at `top`, `left`.
    pub(crate) fn from_grid(
        grid: &Grid,
        top: i64,
        left: i64,
        max_memory: u64,
    ) -> Result<Self, PlaneError> {
        let mut tree = Self::new(max_memory);
        let Some(live) = grid.bounds() else { return Ok(tree) };
        let area = live.moved(Point::new(top, left));
        let cut = |square: Square, _| cut_leaf(grid, square.top - top, square.left - left);
        tree.edit(area, |nodes, root| nodes.map_leaves(root, area, &cut))?;
        Ok(tree)
    }

    pub(crate) fn set(&mut self, row: i64, col: i64, alive: bool) -> Result<(), PlaneError> {
        let cell = Rectangle::from(Point { row, col });
        let change = |square: Square, mut leaf: Leaf| {
            let (bits, bit) = (&mut leaf.0[(row - square.top) as usize], 1 << (col - square.left));
            *bits = if alive { *bits | bit } else { *bits & !bit };
            leaf
        };
        self.edit(cell, |nodes, root| nodes.map_leaves(root, cell, &change))
    }

    /// Brings to life a rectangle one row high, in time logarithmic in its length.
    pub(super) fn add_line(&mut self, line: Rectangle) -> Result<(), PlaneError> {
        self.edit(line, |nodes, root| nodes.add_line(root, line, &mut Vec::new()))
    }

    /// Brings to life the cells of `leaves`, which all lie in `area`.
    pub(super) fn add_leaves(
        &mut self,
        leaves: &mut [PlacedLeaf],
        area: Rectangle,
    ) -> Result<(), PlaneError> {
        self.edit(area, |nodes, root| nodes.insert_leaves(root, leaves))
    }

    /// Replaces a root that covers `area` with what `change` makes of it. If memory runs out,
    /// collects the garbage and tries once more.
    fn edit(
        &mut self,
        area: Rectangle,
        mut change: impl FnMut(&mut Nodes, Square) -> Result<NodeId, TableFull>,
    ) -> Result<(), PlaneError> {
        check_coordinates(area)?;
        let mut attempt = |tree: &mut Self| {
            let (nodes, mut root) = tree.parts_mut();
            while !root.square().rectangle().covers(area) {
                root = root.grown(nodes)?;
            }
            Root { id: change(nodes, root.square())?, ..root }.shrunk(nodes)
        };
        let root = attempt(self).or_else(|TableFull| {
            self.collect_garbage();
            attempt(self).map_err(|TableFull| self.out_of_memory())
        })?;
        self.set_root(root)
    }
}

impl Nodes {
    /// The square whose quarters are what `change` makes of this one's.
    fn change_quarters(
        &mut self,
        square: Square,
        mut change: impl FnMut(&mut Self, Square) -> Result<NodeId, TableFull>,
    ) -> Result<NodeId, TableFull> {
        let mut changed = [NodeId::EMPTY; 4];
        for (id, quarter) in changed.iter_mut().zip(square.quarters(self)) {
            *id = change(self, quarter)?;
        }
        self.join(changed)
    }

    /// Passes each leaf that meets `area` through `change`.
    fn map_leaves(
        &mut self,
        square: Square,
        area: Rectangle,
        change: &impl Fn(Square, Leaf) -> Leaf,
    ) -> Result<NodeId, TableFull> {
        match square.level {
            _ if !square.overlaps(area) => Ok(square.id),
            Leaf::LEVEL => self.add_leaf(change(square, *self.leaf(square.id))),
            _ => self.change_quarters(square, |nodes, part| nodes.map_leaves(part, area, change)),
        }
    }

    /// `crossed` has, by level, what became of the squares that the line crosses completely.
    fn add_line(
        &mut self,
        square: Square,
        line: Rectangle,
        crossed: &mut Vec<Memo<NodeId>>,
    ) -> Result<NodeId, TableFull> {
        let Rectangle { left, right, .. } = square.rectangle();
        if !square.overlaps(line) {
            return Ok(square.id);
        }
        if square.level == Leaf::LEVEL {
            let mut leaf = *self.leaf(square.id);
            let (before, after) = ((line.left - left).max(0), (right - line.right).max(0));
            leaf.0[(line.top - square.top) as usize] |= u16::MAX << before & u16::MAX >> after;
            return self.add_leaf(leaf);
        }
        let (level, is_crossed) = (square.level as usize, line.left <= left && right <= line.right);
        crossed.resize_with(crossed.len().max(level + 1), Memo::default);
        if let Some(&id) = crossed[level].get(&square.id).filter(|_| is_crossed) {
            return Ok(id);
        }
        let id = self.change_quarters(square, |nodes, part| nodes.add_line(part, line, crossed))?;
        if is_crossed {
            crossed[level].insert(square.id, id);
        }
        Ok(id)
    }

    fn insert_leaves(
        &mut self,
        square: Square,
        mut leaves: &mut [PlacedLeaf],
    ) -> Result<NodeId, TableFull> {
        match leaves {
            [] => Ok(square.id),
            [(.., leaf)] if square.level == Leaf::LEVEL => {
                self.add_leaf(leaf.union(self.leaf(square.id)))
            }
            _ => {
                leaves.sort_unstable_by_key(|&(top, left, _)| square.quarter_of(top, left));
                self.change_quarters(square, |nodes, part| {
                    let corner = square.quarter_of(part.top, part.left);
                    let count = leaves
                        .partition_point(|&(top, left, _)| square.quarter_of(top, left) == corner);
                    nodes.insert_leaves(part, leaves.split_off_mut(..count).unwrap_or_default())
                })
            }
        }
    }
}

/// The 16×16 cells of `grid` from `top`, `left`. Outside it, they are dead.
fn cut_leaf(grid: &Grid, top: i64, left: i64) -> Leaf {
    Leaf(array::from_fn(|row| grid.word(top + row as i64, left) as u16))
}

// Gathers live cells, given in any order, into a plane.
//
// Changing the tree for every run would be slow, so cells are buffered in a word, words are
// buffered in tiles, and the tiles go into the tree thousands at a time.

const MAX_BUFFERED_TILES: usize = 3500;
/// A longer run goes straight into the tree.
const MAX_BUFFERED_RUN: u64 = 4096;

/// Four leaves side by side, a word to a row.
type Tile = [u64; 16];

/// Gathers live cells into a [`Quadtree`]. Any order will do; reading order is fastest.
pub(crate) struct PlaneBuilder {
    tree: Quadtree,
    /// By the row and column of their top left.
    tiles: FxHashMap<(i64, i64), Tile>,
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
