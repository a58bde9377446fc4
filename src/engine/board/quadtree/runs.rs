//! Reads the plane in reading order, skipping empty space however vast.
//!
//! The root is cut into a northern and a southern strip of squares, and each of those again, down
//! to strips of leaves, which are read row by row. A strip that grows too long to keep in memory
//! is read as it is, by walking down its squares for each row, past any where the row is all dead
//! or all alive.

use super::measure::noted;
use super::{Id, Leaf, Memo, Nodes, Quadtree, Square};
use crate::engine::board::runs::Stretch;

const LONGEST_STRIP: usize = 1 << 14;

impl Quadtree {
    /// Every live cell, once, in reading order.
    pub(in crate::engine::board) fn stretches(&self) -> impl Iterator<Item = Stretch> {
        Stretches {
            nodes: &self.nodes,
            strips: vec![vec![self.root.square()]],
            strip: Vec::new(),
            row: 0,
            next_row: None,
            unread: Vec::new(),
            surveys: Memo::default(),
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
    /// Of this row.
    surveys: Memo<Survey>,
}

impl Iterator for Stretches<'_> {
    type Item = Stretch;

    fn next(&mut self) -> Option<Stretch> {
        loop {
            match self.unread.pop() {
                Some(square) => {
                    if let Some(stretch) = self.cross(square) {
                        return Some(stretch);
                    }
                }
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
        self.surveys.clear();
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

    /// Reads the row's way across a square, or else puts the square's quarters in its place.
    fn cross(&mut self, square: Square) -> Option<Stretch> {
        let (row, col) = (self.row, square.left);
        let down = row.abs_diff(square.top);
        let survey = survey(self.nodes, square.id, square.level, down, &mut self.surveys);
        let next_row = survey.gap.map(|gap| row.wrapping_add_unsigned(gap));
        self.next_row = earlier(self.next_row, next_row);
        match survey {
            Survey { any_alive: false, .. } => None,
            Survey { all_alive: true, .. } => {
                Some(Stretch::Solid { row, col, len: 1 << square.level })
            }
            _ if square.level == Leaf::LEVEL => {
                let bits = self.nodes.leaf(square.id).0[down as usize].into();
                Some(Stretch::Bits { row, col, bits })
            }
            _ => {
                let [nw, ne, sw, se] = square.quarters(self.nodes);
                self.unread.extend(occupied(if row < sw.top { [ne, nw] } else { [se, sw] }));
                None
            }
        }
    }
}

fn occupied(squares: [Square; 2]) -> impl Iterator<Item = Square> {
    squares.into_iter().filter(|square| !square.id.is_empty())
}

fn earlier<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

/// What one row of a square is like.
#[derive(Clone, Copy, Default)]
struct Survey {
    any_alive: bool,
    all_alive: bool,
    /// How far down the next row is that may have a live cell.
    gap: Option<u64>,
}

/// Surveys the row that is `down` from the top of a square.
fn survey(nodes: &Nodes, id: Id, level: u32, down: u64, memo: &mut Memo<Survey>) -> Survey {
    if id.is_empty() {
        return Survey::default();
    }
    if level == Leaf::LEVEL {
        let rows = &nodes.leaf(id).0[down as usize..];
        let gap = (1..).zip(&rows[1..]).find(|&(_, &bits)| bits != 0).map(|(gap, _)| gap);
        return Survey { any_alive: rows[0] != 0, all_alive: rows[0] == u16::MAX, gap };
    }
    noted(memo, id, level, |memo| {
        let (half, [nw, ne, sw, se]) = (1 << (level - 1), nodes.quarters(id));
        let crossed = if down < half { [nw, ne] } else { [sw, se] };
        let [west, east] = crossed.map(|id| survey(nodes, id, level - 1, down % half, memo));
        let to_south = (down < half && [sw, se] != [Id::EMPTY; 2]).then(|| half - down);
        Survey {
            any_alive: west.any_alive || east.any_alive,
            all_alive: west.all_alive && east.all_alive,
            gap: earlier(west.gap, east.gap).or(to_south),
        }
    })
}
