//! Where a group of cells lives, and how cells of different groups act on each other there.

use super::components::{Cell, holds};
use crate::engine::board::{Board, Edges, Rectangle, Rule};

/// Where a group of cells lives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::analysis) enum Habitat {
    Open,
    /// Between dead edges.
    Walled(Rectangle),
    Torus(Rectangle),
}

impl Habitat {
    pub(super) fn of(board: &Board) -> Self {
        match board.size().map(|size| Rectangle::at(0, 0, size)) {
            None => Self::Open,
            Some(all) if board.edges() == Edges::Wrap => Self::Torus(all),
            Some(all) => Self::Walled(all),
        }
    }

    /// Whether this cell could ever be alive.
    pub(super) fn has_room_for(self, cell: Cell) -> bool {
        match self {
            Self::Walled(walls) => holds(walls, cell),
            Self::Open | Self::Torus(_) => true,
        }
    }
}

/// Whether groups interact at a dead cell: together they cause a birth that none would alone, or
/// prevent one. `groups` has the group of each of the cell's live neighbours.
pub(super) fn groups_interact(rule: Rule, groups: &[usize]) -> bool {
    let gives_birth = |count: usize| rule.lives(false, count as u32);
    let alone = |group| gives_birth(groups.iter().filter(|&other| other == group).count());
    gives_birth(groups.len()) != groups.iter().any(alone)
}
