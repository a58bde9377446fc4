//! Paints part of the plane on an overview, visiting only the squares that the overview shows.

use super::{Leaf, Memo, NodeId, Nodes, Quadtree, Square, measure::memoised};
use crate::board::{Grid, overview::Overview};

impl Quadtree {
    /// Fills `into` with the cells whose top left is at `top`, `left`.
    pub(crate) fn copy_window(&self, top: i64, left: i64, into: &mut Grid) {
        if let Some(mut overview) = Overview::new(into, top, left, 0) {
            self.paint(&mut overview);
        }
    }

    pub(in crate::board) fn paint(&self, overview: &mut Overview) {
        // The root straddles the centre, so only its quarters line up with the overview.
        let mut memo = Memo::default();
        for quarter in self.root.square().quarters(&self.nodes) {
            self.nodes.paint(quarter, overview, &mut memo);
        }
    }
}

/// Which rows of a square have live cells. Squares start one row below a multiple of their size,
/// so on a zoomed overview the last row falls in the cell below the rest.
#[derive(Clone, Copy, Default)]
struct LiveRows {
    rest: bool,
    last: bool,
}

impl Nodes {
    fn paint(&self, square: Square, overview: &mut Overview, memo: &mut Memo<LiveRows>) {
        if square.id.is_empty() || !square.overlaps(overview.shown) {
            return;
        }
        if square.level <= overview.zoom {
            let live = self.live_rows(square.id, square.level, memo);
            overview.paint(square.top, square.left, live.rest.into());
            overview.paint(square.rectangle().bottom, square.left, live.last.into());
        } else if square.level == Leaf::LEVEL {
            for (row, bits) in (square.top..).zip(self.leaf(square.id).0) {
                overview.paint(row, square.left, bits.into());
            }
        } else {
            square.quarters(self).into_iter().for_each(|part| self.paint(part, overview, memo));
        }
    }

    fn live_rows(&self, id: NodeId, level: u32, memo: &mut Memo<LiveRows>) -> LiveRows {
        if id.is_empty() {
            return LiveRows::default();
        }
        if level == Leaf::LEVEL {
            let [rest @ .., last] = self.leaf(id).0;
            return LiveRows { rest: rest != [0; 15], last: last != 0 };
        }
        memoised(memo, id, level, |memo| {
            let [nw, ne, sw, se] = self.quarters(id);
            let mut live = LiveRows { rest: !nw.is_empty() || !ne.is_empty(), last: false };
            for south in [sw, se] {
                if !(live.rest && live.last) {
                    let south = self.live_rows(south, level - 1, memo);
                    live = LiveRows { rest: live.rest | south.rest, last: live.last | south.last };
                }
            }
            live
        })
    }
}
