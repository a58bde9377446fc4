//! Lists the plane's live cells in reading order, skipping empty space of any size.
//!
//! The root is cut into a northern and a southern strip of squares, and each of those again, down
//! to strips of leaves, which are read row by row. A strip that is too long to keep in memory is
//! not cut further. Instead each row descends into its squares, stopping at any in which that row
//! is all dead or all alive.

use super::{Leaf, Memo, NodeId, Nodes, Quadtree, Square, measure::memoised};
use crate::board::runs::Segment;

const MAX_STRIP_LEN: usize = 1 << 14;

impl Quadtree {
    /// Every live cell, once, in reading order.
    pub(in crate::board) fn segments(&self) -> impl Iterator<Item = Segment> {
        Segments {
            nodes: &self.nodes,
            strips: vec![vec![self.root.square()]],
            strip: Vec::new(),
            row: 0,
            next_row: None,
            unread: Vec::new(),
            summaries: Memo::default(),
        }
    }
}

struct Segments<'a> {
    nodes: &'a Nodes,
    /// The strips to come, the next one last. Each has its squares from east to west.
    strips: Vec<Vec<Square>>,
    strip: Vec<Square>,
    row: i64,
    /// The first later row of this strip that, from what has been read, may have a live cell.
    next_row: Option<i64>,
    /// The squares that this row has yet to cross, the next one last.
    unread: Vec<Square>,
    /// What is known of the current row in each node.
    summaries: Memo<RowSummary>,
}

impl Iterator for Segments<'_> {
    type Item = Segment;

    fn next(&mut self) -> Option<Segment> {
        loop {
            match self.unread.pop() {
                Some(square) => {
                    if let Some(segment) = self.read_row(square) {
                        return Some(segment);
                    }
                }
                None => self.start_row()?,
            }
        }
    }
}

impl Segments<'_> {
    fn start_row(&mut self) -> Option<()> {
        self.row = match self.next_row.take() {
            Some(row) => row,
            None => self.start_strip()?,
        };
        self.unread.extend(&self.strip);
        self.summaries.clear();
        Some(())
    }

    /// Takes up the next strip, and returns its first row.
    fn start_strip(&mut self) -> Option<i64> {
        loop {
            self.strip = self.strips.pop()?;
            let Some(first) = self.strip.first() else { continue };
            if first.level == Leaf::LEVEL || self.strip.len() > MAX_STRIP_LEN {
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

    /// Reads the current row of a square, or else queues the two quarters that the row crosses.
    fn read_row(&mut self, square: Square) -> Option<Segment> {
        let (row, col) = (self.row, square.left);
        let down = row.abs_diff(square.top);
        let summary = summarise_row(self.nodes, square.id, square.level, down, &mut self.summaries);
        let next_row = summary.gap.map(|gap| row.wrapping_add_unsigned(gap));
        self.next_row = earlier(self.next_row, next_row);
        match summary {
            RowSummary { any_alive: false, .. } => None,
            RowSummary { all_alive: true, .. } => {
                Some(Segment::Solid { row, col, len: 1 << square.level })
            }
            _ if square.level == Leaf::LEVEL => {
                let bits = self.nodes.leaf(square.id).0[down as usize].into();
                Some(Segment::Bits { row, col, bits })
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
struct RowSummary {
    any_alive: bool,
    all_alive: bool,
    /// How far down the next row is that may have a live cell.
    gap: Option<u64>,
}

/// Summarises the row that is `down` from the top of a node.
fn summarise_row(
    nodes: &Nodes,
    id: NodeId,
    level: u32,
    down: u64,
    memo: &mut Memo<RowSummary>,
) -> RowSummary {
    if id.is_empty() {
        return RowSummary::default();
    }
    if level == Leaf::LEVEL {
        let rows = &nodes.leaf(id).0[down as usize..];
        let gap = (1..).zip(&rows[1..]).find(|&(_, &bits)| bits != 0).map(|(gap, _)| gap);
        return RowSummary { any_alive: rows[0] != 0, all_alive: rows[0] == u16::MAX, gap };
    }
    memoised(memo, id, level, |memo| {
        let (half, [nw, ne, sw, se]) = (1 << (level - 1), nodes.quarters(id));
        let crossed = if down < half { [nw, ne] } else { [sw, se] };
        let [west, east] = crossed.map(|id| summarise_row(nodes, id, level - 1, down % half, memo));
        let to_south = (down < half && [sw, se] != [NodeId::EMPTY; 2]).then(|| half - down);
        RowSummary {
            any_alive: west.any_alive || east.any_alive,
            all_alive: west.all_alive && east.all_alive,
            gap: earlier(west.gap, east.gap).or(to_south),
        }
    })
}
