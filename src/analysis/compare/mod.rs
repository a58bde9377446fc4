//! Hashes and compares boards. On the plane, a pattern that has only moved counts as the same.

mod hash;
mod node_list;

use self::node_list::NodeList;
use crate::board::{Board, Edges, Point, World};

/// A way to hash a board. Matching boards must have equal hashes; others may too.
pub(super) type Fingerprint = fn(&Board) -> u64;

/// A hash of the cells that, on the plane, ignores where they are.
pub(super) fn fingerprint(board: &Board) -> u64 {
    match board.world() {
        World::Bounded { grid, .. } => hash::of_words(grid.words()),
        World::Plane(tree) => NodeList::of(tree).map_or(0, |nodes| hash::of_nodes(&nodes)),
    }
}

/// The shift that turns `earlier` into `later`, cell for cell, if there is one.
pub(super) fn displacement(earlier: &Board, later: &Board) -> Option<Point> {
    if earlier == later {
        return Some(Point::ORIGIN);
    }
    let (World::Plane(first), World::Plane(second)) = (earlier.world(), later.world()) else {
        return None;
    };
    let (from, to) = (first.bounds()?, second.bounds()?);
    let shift = Point::new(to.top.checked_sub(from.top)?, to.left.checked_sub(from.left)?);
    let is_same = (from.rows(), from.cols()) == (to.rows(), to.cols())
        && first.population() == second.population()
        && NodeList::of(first)?.matches_shifted(NodeList::of(second)?);
    is_same.then_some(shift)
}

/// The rows plus the columns that a pattern on the plane spans.
pub(super) fn extent(board: &Board) -> u64 {
    let bounds = (board.edges() == Edges::None).then(|| board.bounds()).flatten();
    bounds.map_or(0, |bounds| bounds.rows().saturating_add(bounds.cols()))
}

/// What it costs to hash or to step a plane. A board with edges has no nodes.
pub(super) fn distinct_nodes(board: &Board) -> usize {
    let World::Plane(tree) = board.world() else { return 0 };
    NodeList::of(tree).map_or(0, |nodes| nodes.lines.len())
}
