//! Reads the plane in reading order, skipping empty space however vast.
//!
//! The root is cut into a northern and a southern strip of squares, and each of those again, down
//! to strips of leaves, which are read row by row. A strip that grows too long to keep in memory
//! is read as it is, by walking down its squares for each row.

use super::{Id, Leaf, Nodes, Quadtree, Square};
use crate::board::runs::Stretch;

const LONGEST_STRIP: usize = 1 << 14;
/// From this level up, a row of live cells is worth recognising without reading it all.
const LOWEST_SOLID_LEVEL: u32 = 8;

impl Quadtree {
    /// Every live cell, once, in reading order.
    pub(in crate::board) fn stretches(&self) -> impl Iterator<Item = Stretch> {
        Stretches {
            nodes: &self.nodes,
            strips: vec![vec![self.root.square()]],
            strip: Vec::new(),
            row: 0,
            next_row: None,
            unread: Vec::new(),
        }
    }
}

struct Stretches<'a> {
    nodes: &'a Nodes,
    /// The strips to come, the next one last. Each has its squares from east to west.
    strips: Vec<Vec<Square>>,
    strip: Vec<Square>,
    row: i64,
    /// The first later row of this strip that, from what has been read, may have a live cell.
    next_row: Option<i64>,
    /// The squares that this row has yet to cross, the next one last.
    unread: Vec<Square>,
}

impl Iterator for Stretches<'_> {
    type Item = Stretch;

    fn next(&mut self) -> Option<Stretch> {
        loop {
            match self.unread.pop() {
                Some(square) if square.level == Leaf::LEVEL => return Some(self.read_leaf(square)),
                Some(square) if square.level >= LOWEST_SOLID_LEVEL && self.is_solid(square) => {
                    self.come_back_at(self.row + 1, square);
                    let len = 1 << square.level;
                    return Some(Stretch::Solid { row: self.row, col: square.left, len });
                }
                Some(square) => self.open(square),
                None => self.start_row()?,
            }
        }
    }
}

impl Stretches<'_> {
    fn start_row(&mut self) -> Option<()> {
        self.row = match self.next_row.take() {
            Some(row) => row,
            None => self.start_strip()?,
        };
        self.unread.extend(&self.strip);
        Some(())
    }

    /// Takes up the next strip, and returns its first row.
    fn start_strip(&mut self) -> Option<i64> {
        loop {
            self.strip = self.strips.pop()?;
            let Some(first) = self.strip.first() else { continue };
            if first.level == Leaf::LEVEL || self.strip.len() > LONGEST_STRIP {
                return Some(first.top);
            }
            let (mut north, mut south) = (Vec::new(), Vec::new());
            for square in &self.strip {
                let [nw, ne, sw, se] = square.quarters(self.nodes);
                north.extend(occupied([ne, nw]));
                south.extend(occupied([se, sw]));
            }
            self.strips.extend([south, north]);
        }
    }

    fn read_leaf(&mut self, square: Square) -> Stretch {
        let rows = &self.nodes.leaf(square.id).0[(self.row - square.top) as usize..];
        if let Some(gap) = rows[1..].iter().position(|&bits| bits != 0) {
            self.come_back_at(self.row + 1 + gap as i64, square);
        }
        Stretch::Bits { row: self.row, col: square.left, bits: rows[0].into() }
    }

    /// Puts in a branch's place the quarters that the row crosses.
    fn open(&mut self, square: Square) {
        let [nw, ne, sw, se] = square.quarters(self.nodes);
        if self.row >= sw.top {
            return self.unread.extend(occupied([se, sw]));
        }
        self.unread.extend(occupied([ne, nw]));
        if occupied([se, sw]).next().is_some() {
            self.come_back_at(sw.top, square);
        }
    }

    /// Notes that `square` may have live cells in a later `row`.
    fn come_back_at(&mut self, row: i64, square: Square) {
        if row <= square.window().bottom {
            self.next_row = Some(self.next_row.map_or(row, |next| next.min(row)));
        }
    }

    fn is_solid(&self, square: Square) -> bool {
        is_row_solid(self.nodes, square.id, square.level, self.row.abs_diff(square.top))
    }
}

fn occupied(squares: [Square; 2]) -> impl Iterator<Item = Square> {
    squares.into_iter().filter(|square| !square.id.is_empty())
}

/// Whether a whole row of a square is alive. Only the low `level` bits of `row` count.
fn is_row_solid(nodes: &Nodes, id: Id, level: u32, row: u64) -> bool {
    if id.is_empty() || level == Leaf::LEVEL {
        return nodes.leaf(id).0[row as usize % 16] == u16::MAX;
    }
    let [nw, ne, sw, se] = nodes.quarters(id);
    let (west, east) = if row >> (level - 1) & 1 == 0 { (nw, ne) } else { (sw, se) };
    let is_solid = |id| is_row_solid(nodes, id, level - 1, row);
    is_solid(west) && (west == east || is_solid(east))
}
