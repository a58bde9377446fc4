//! Paints part of the plane on an overview, visiting only the squares that the overview shows.

use super::{Leaf, Memo, NodeId, Nodes, Quadtree, Square, measure::memoised};
use crate::board::{
    Density, Grid,
    window::{AreaCells, Overview},
};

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

/// The live cells of a square. Squares start one row below a multiple of their size, so the last
/// row belongs to the square of the overview that is below the rest.
#[derive(Clone, Copy, Default)]
struct Counts {
    rest: f64,
    last_row: f64,
}

impl Quadtree {
    pub(in crate::board) fn measure_density(&self, density: &mut Density) {
        // The root straddles the centre, so only its quarters line up with the overview.
        let mut memo = Memo::default();
        for quarter in self.root.square().quarters(&self.nodes) {
            self.nodes.measure_density(quarter, density, &mut memo);
        }
    }
}

impl Nodes {
    fn measure_density(&self, square: Square, density: &mut Density, memo: &mut Memo<Counts>) {
        if square.id.is_empty() || !square.overlaps(density.shown) {
            return;
        }
        if square.level <= density.zoom {
            let counts = self.count(square.id, square.level, density.samples, memo);
            density.add(square.top, square.left, counts.rest);
            density.add(square.rectangle().bottom, square.left, counts.last_row);
        } else if square.level == Leaf::LEVEL {
            for (row, bits) in (square.top..).zip(self.leaf(square.id).0) {
                density.add_bits(row, square.left, bits.into(), 1.0);
            }
        } else {
            for quarter in square.quarters(self) {
                self.measure_density(quarter, density, memo);
            }
        }
    }

    /// Reads at most `samples` leaves. They are shared among the quarters that have live cells, and
    /// if there are too few for that, the quarters that are read stand for the others.
    fn count(&self, id: NodeId, level: u32, samples: u64, memo: &mut Memo<Counts>) -> Counts {
        if level == Leaf::LEVEL {
            let leaf = self.leaf(id);
            let last_row = leaf.0[15].count_ones();
            return Counts {
                rest: (leaf.population() - last_row).into(),
                last_row: last_row.into(),
            };
        }
        memoised(memo, id, level, |memo| {
            let quarters = self.quarters(id);
            // Start from another corner at each level, so that the sample is not all in one.
            let corners = (level..level + 4).map(|corner| corner as usize % 4);
            let live = corners.filter(|&corner| !quarters[corner].is_empty());
            let live_count = live.clone().count() as u64;
            let read = live_count.min(samples);
            let each = if samples == u64::MAX { samples } else { samples / read.max(1) };
            let mut sum = Counts::default();
            for corner in live.take(read as usize) {
                let Counts { rest, last_row } = self.count(quarters[corner], level - 1, each, memo);
                let weight = live_count as f64 / read as f64;
                sum.rest += weight * if corner < 2 { rest + last_row } else { rest };
                sum.last_row += weight * if corner < 2 { 0.0 } else { last_row };
            }
            sum
        })
    }
}

impl Quadtree {
    /// Gives up after `max_leaves`, since a thin area can cross any number that add no cell.
    pub(in crate::board) fn find_cells(
        &self,
        found: &mut AreaCells,
        mut max_leaves: usize,
    ) -> Option<()> {
        let mut unvisited = vec![self.root.square()];
        while let Some(square) = unvisited.pop() {
            if square.id.is_empty() || !square.overlaps(found.area) {
                continue;
            }
            if square.level > Leaf::LEVEL {
                unvisited.extend(square.quarters(&self.nodes));
                continue;
            }
            max_leaves = max_leaves.checked_sub(1)?;
            for (row, bits) in (square.top..).zip(self.nodes.leaf(square.id).0) {
                found.add_bits(row, square.left, bits.into())?;
            }
        }
        Some(())
    }
}
