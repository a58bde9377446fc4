//! Counts the plane's live cells square by square, visiting only the squares that are asked for.

use super::{Leaf, Memo, NodeId, Nodes, Quadtree, Square, measure::memoised};
use crate::board::Density;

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
