//! 16×16 cells, a bit each: the bottom of the tree, and what the tile engine takes and gives back.

use std::array;

use super::table::{Entry, mix};
use crate::board::Point;

/// Sixteen rows from the top. Column `c` is bit `c` of its row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Leaf(pub(crate) [u16; 16]);

/// A leaf and its place, which is counted in leaves.
pub(crate) type PlacedLeaf = (Point, Leaf);

impl Leaf {
    /// A node of level `k` is 2^k cells across.
    pub(crate) const LEVEL: u32 = 4;
    pub(crate) const SIDE: usize = 1 << Self::LEVEL;

    #[inline(always)]
    fn words(&self) -> [u64; 4] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |all, word| all | word) == 0
    }

    pub(super) fn population(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// Bit `r` is set if row `r` has a live cell.
    pub(super) fn live_rows(&self) -> u16 {
        self.0.iter().rev().fold(0, |rows, &row| rows << 1 | u16::from(row != 0))
    }

    /// Bit `c` is set if column `c` has a live cell.
    pub(super) fn live_cols(&self) -> u16 {
        self.0.iter().fold(0, |cols, row| cols | row)
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        Self(array::from_fn(|row| self.0[row] | other.0[row]))
    }

    /// The cells around the point where four leaves meet.
    pub(super) fn middle([nw, ne, sw, se]: &[Self; 4]) -> Self {
        Self(array::from_fn(|row| match row {
            ..8 => nw.0[row + 8] >> 8 | ne.0[row + 8] << 8,
            _ => sw.0[row - 8] >> 8 | se.0[row - 8] << 8,
        }))
    }

    /// Joins four 8×8 blocks, each a byte to a row from the lowest.
    pub(super) fn from_blocks(blocks: [u64; 4]) -> Self {
        let [nw, ne, sw, se] = blocks.map(u64::to_le_bytes);
        Self(array::from_fn(|row| match row {
            ..8 => u16::from_le_bytes([nw[row], ne[row]]),
            _ => u16::from_le_bytes([sw[row - 8], se[row - 8]]),
        }))
    }

    /// The reverse of [`from_blocks`](Self::from_blocks).
    pub(super) fn blocks(&self) -> [u64; 4] {
        [(0, 0), (0, 8), (8, 0), (8, 8)].map(|(top, left)| {
            u64::from_le_bytes(array::from_fn(|row| (self.0[top + row] >> left) as u8))
        })
    }
}

impl Entry for Leaf {
    type Key = Self;

    fn new(key: &Self) -> Self {
        *key
    }

    fn key(&self) -> &Self {
        self
    }

    fn has_key(&self, key: &Self) -> bool {
        self == key
    }

    fn hash(key: &Self) -> u64 {
        let [a, b, c, d] = key.words();
        mix(mix(a, b), mix(c, d))
    }
}
