//! Reads one rectangle of the plane, visiting only the squares that meet it.

use super::{Leaf, Memo, NodeId, Nodes, Quadtree, Square, measure::memoised};
use crate::board::{
    Density, Grid, Rectangle,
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
        let mut memo = Memo::default();
        self.walk(overview.shown, overview.zoom, |square| {
            if square.level > overview.zoom {
                self.rows(square).for_each(|(row, bits)| overview.paint(row, square.left, bits));
            } else {
                let live = self.nodes.live_rows(square.id, square.level, &mut memo);
                overview.paint(square.top, square.left, live.rest.into());
                overview.paint(square.rectangle().bottom, square.left, live.last.into());
            }
            Some(())
        });
    }

    pub(in crate::board) fn measure_density(&self, density: &mut Density) {
        let mut memo = Memo::default();
        self.walk(density.shown, density.zoom, |square| {
            if square.level > density.zoom {
                self.rows(square)
                    .for_each(|(row, bits)| density.add_bits(row, square.left, bits, 1.0));
            } else {
                let counts = self.nodes.count(square.id, square.level, density.samples, &mut memo);
                density.add(square.top, square.left, counts.rest);
                density.add(square.rectangle().bottom, square.left, counts.last);
            }
            Some(())
        });
    }

    /// Gives up after `max_leaves`, since a thin area can cross any number that add no cell.
    pub(in crate::board) fn find_cells(
        &self,
        found: &mut AreaCells,
        mut max_leaves: usize,
    ) -> Option<()> {
        self.walk(found.area, 0, |leaf| {
            max_leaves = max_leaves.checked_sub(1)?;
            self.rows(leaf).try_for_each(|(row, bits)| found.add_bits(row, leaf.left, bits))
        })
    }

    /// Visits each square of `level`, or each leaf, that has live cells and meets `area`. It stops
    /// if `visit` returns `None`.
    fn walk(
        &self,
        area: Rectangle,
        level: u32,
        mut visit: impl FnMut(Square) -> Option<()>,
    ) -> Option<()> {
        // The root straddles the centre, so only its quarters line up with a zoomed-out view.
        self.nodes.walk_quarters(self.root.square(), area, level.max(Leaf::LEVEL), &mut visit)
    }

    fn rows(&self, leaf: Square) -> impl Iterator<Item = (i64, u64)> {
        (leaf.top..).zip(self.nodes.leaf(leaf.id).0.map(u64::from))
    }
}

/// Something about the last row of a square, and about the rest. Squares start one row below a
/// multiple of their size, so in a zoomed-out view the last row falls in the cell below the rest.
#[derive(Clone, Copy, Default)]
struct ByRows<T> {
    rest: T,
    last: T,
}

impl Nodes {
    fn walk_quarters(
        &self,
        square: Square,
        area: Rectangle,
        level: u32,
        visit: &mut impl FnMut(Square) -> Option<()>,
    ) -> Option<()> {
        for part in square.quarters(self) {
            match part.level {
                _ if part.id.is_empty() || !part.overlaps(area) => {}
                larger if larger > level => self.walk_quarters(part, area, level, visit)?,
                _ => visit(part)?,
            }
        }
        Some(())
    }

    fn live_rows(&self, id: NodeId, level: u32, memo: &mut Memo<ByRows<bool>>) -> ByRows<bool> {
        if id.is_empty() {
            return ByRows::default();
        }
        if level == Leaf::LEVEL {
            let [rest @ .., last] = self.leaf(id).0;
            return ByRows { rest: rest != [0; 15], last: last != 0 };
        }
        memoised(memo, id, level, |memo| {
            let [nw, ne, sw, se] = self.quarters(id);
            let mut live = ByRows { rest: !nw.is_empty() || !ne.is_empty(), last: false };
            for south in [sw, se] {
                if !(live.rest && live.last) {
                    let south = self.live_rows(south, level - 1, memo);
                    live = ByRows { rest: live.rest | south.rest, last: live.last | south.last };
                }
            }
            live
        })
    }

    /// Reads at most `samples` leaves. They are shared among the quarters that have live cells, and
    /// if there are too few for that, the quarters that are read stand for the others.
    fn count(
        &self,
        id: NodeId,
        level: u32,
        samples: u64,
        memo: &mut Memo<ByRows<f64>>,
    ) -> ByRows<f64> {
        if level == Leaf::LEVEL {
            let leaf = self.leaf(id);
            let last = leaf.0[15].count_ones();
            return ByRows { rest: (leaf.population() - last).into(), last: last.into() };
        }
        memoised(memo, id, level, |memo| {
            let quarters = self.quarters(id);
            // Start from another corner at each level, so that the sample is not all in one.
            let corners = (level..level + 4).map(|corner| corner as usize % 4);
            let live = corners.filter(|&corner| !quarters[corner].is_empty());
            let live_count = live.clone().count() as u64;
            let read = live_count.min(samples);
            let each = if samples == u64::MAX { samples } else { samples / read.max(1) };
            let mut sum = ByRows::<f64>::default();
            for corner in live.take(read as usize) {
                let ByRows { rest, last } = self.count(quarters[corner], level - 1, each, memo);
                let weight = live_count as f64 / read as f64;
                sum.rest += weight * if corner < 2 { rest + last } else { rest };
                sum.last += weight * if corner < 2 { 0.0 } else { last };
            }
            sum
        })
    }
}
