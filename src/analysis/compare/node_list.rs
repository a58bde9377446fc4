//! Compares two planes at an offset, in time proportional to their distinct nodes, not their cells.

use std::{collections::HashSet, convert::Infallible};

use crate::board::{MacrocellLine, Quadtree};

/// The index in the list of the empty node of any level.
const EMPTY: u64 = 0;

/// A plane's distinct nodes. Each comes after its quarters, and the last is the root.
pub(super) struct NodeList {
    pub(super) lines: Vec<MacrocellLine>,
    level: u32,
    /// The first live row and the first live column, counted within the last node.
    pub(super) corner: (i128, i128),
}

impl NodeList {
    /// `None` if no cell is alive.
    pub(super) fn of(tree: &Quadtree) -> Option<Self> {
        let bounds = tree.bounds()?;
        let mut lines = vec![MacrocellLine::Leaf(0)];
        let Ok(()) = tree.for_each_macrocell(|line| {
            lines.push(line);
            Ok::<(), Infallible>(())
        });
        let &MacrocellLine::Node { level, .. } = lines.last()? else { return None };
        // A macrocell's south-east quarter starts at row 1, column 0.
        let half = 1 << (level - 1);
        let corner = (i128::from(bounds.top) - 1 + half, i128::from(bounds.left) + half);
        Some(Self { lines, level, corner })
    }

    /// Whether `other`, moved so that the corners coincide, has the same cells within this root.
    pub(super) fn matches_shifted(mut self, mut other: Self) -> bool {
        let level = self.level.max(other.level);
        let offset = (other.corner.0 - self.corner.0, other.corner.1 - self.corner.1);
        let mut around = [EMPTY; 4];
        around[2 * usize::from(offset.0 < 0) + usize::from(offset.1 < 0)] = other.root_at(level);
        let root = self.root_at(level);
        Overlay { own: &self, other: &other, offset, seen: HashSet::new() }
            .fits(root, around, level)
    }

    /// The root, padded to the south and east until it is of this level.
    fn root_at(&mut self, level: u32) -> u64 {
        for level in self.level + 1..=level {
            let quarters = [self.lines.len() as u64 - 1, EMPTY, EMPTY, EMPTY];
            self.lines.push(MacrocellLine::Node { level, quarters });
        }
        self.lines.len() as u64 - 1
    }

    fn quarters(&self, node: u64) -> [u64; 4] {
        match self.lines[node as usize] {
            MacrocellLine::Node { quarters, .. } => quarters,
            MacrocellLine::Leaf(_) => [EMPTY; 4],
        }
    }

    fn rows(&self, node: u64) -> [u8; 8] {
        match self.lines[node as usize] {
            MacrocellLine::Leaf(bits) => bits.to_le_bytes(),
            MacrocellLine::Node { .. } => [0; 8],
        }
    }
}

/// One plane laid over another, so that each of its nodes straddles four of the other's.
struct Overlay<'a> {
    own: &'a NodeList,
    other: &'a NodeList,
    offset: (i128, i128),
    /// Pairs already compared. They all matched, since the first mismatch ends the comparison.
    seen: HashSet<(u64, [u64; 4])>,
}

impl Overlay<'_> {
    fn fits(&mut self, node: u64, around: [u64; 4], level: u32) -> bool {
        if (node, around) == (EMPTY, [EMPTY; 4]) || !self.seen.insert((node, around)) {
            return true;
        }
        if level == 3 {
            return self.own.rows(node) == self.straddling_rows(around);
        }
        let parts = around.map(|node| self.other.quarters(node));
        let part = |row: usize, col: usize| parts[row / 2 * 2 + col / 2][row % 2 * 2 + col % 2];
        let half_of = |offset: i128| (offset >> (level - 1) & 1) as usize;
        let (top, left) = (half_of(self.offset.0), half_of(self.offset.1));
        self.own.quarters(node).into_iter().enumerate().all(|(corner, quarter)| {
            let (r, c) = (top + corner / 2, left + corner % 2);
            let around = [part(r, c), part(r, c + 1), part(r + 1, c), part(r + 1, c + 1)];
            self.fits(quarter, around, level - 1)
        })
    }

    fn straddling_rows(&self, around: [u64; 4]) -> [u8; 8] {
        let blocks = around.map(|node| self.other.rows(node));
        let (top, left) = ((self.offset.0 & 7) as usize, self.offset.1 & 7);
        std::array::from_fn(|row| {
            let (west, row) = ((top + row) / 8 * 2, (top + row) % 8);
            (u16::from_le_bytes([blocks[west][row], blocks[west + 1][row]]) >> left) as u8
        })
    }
}
