//! What a board is: its cells, its rule and its edges. Nothing here steps, reads or draws.

mod edges;
mod grid;
mod rule;
mod size;
mod window;

pub use edges::Edges;
pub(crate) use grid::Grid;
pub use rule::{Rule, RuleError};
pub use size::{Size, SizeError};
pub(crate) use window::Window;

/// Cells, the rule that they follow and the world that they live in.
///
/// On a board with edges the top left cell is at row 0, column 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    rule: Rule,
    world: World,
}

/// How the cells are stored, which follows from the edges.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum World {
    Bounded { grid: Grid, wraps: bool },
}

impl Board {
    /// A board with dead edges, or a torus if it `wraps`.
    pub(crate) fn bounded(grid: Grid, wraps: bool, rule: Rule) -> Self {
        Self { rule, world: World::Bounded { grid, wraps } }
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What lies beyond the last row and column.
    pub fn edges(&self) -> Edges {
        match self.world {
            World::Bounded { wraps: true, .. } => Edges::Wrap,
            World::Bounded { wraps: false, .. } => Edges::Dead,
        }
    }

    /// The rows and columns, or `None` on the infinite plane.
    pub fn size(&self) -> Option<Size> {
        match &self.world {
            World::Bounded { grid, .. } => Some(grid.size()),
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        match &self.world {
            World::Bounded { grid, .. } => grid.population().into(),
        }
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        match &self.world {
            World::Bounded { grid, .. } => grid.is_empty(),
        }
    }

    /// Whether this cell is alive. Beyond the edges, none is.
    pub fn is_alive(&self, row: i64, col: i64) -> bool {
        match &self.world {
            World::Bounded { grid, .. } => match (usize::try_from(row), usize::try_from(col)) {
                (Ok(row), Ok(col)) => grid.get(row, col),
                _ => false,
            },
        }
    }

    /// The smallest window that holds every live cell, or `None` if there is none.
    pub(crate) fn bounds(&self) -> Option<Window> {
        match &self.world {
            World::Bounded { grid, .. } => grid.bounds(),
        }
    }

    /// Fills `into` with the cells whose top left is at `top`, `left`. Allocates nothing.
    pub(crate) fn copy_window(&self, top: i64, left: i64, into: &mut Grid) {
        match &self.world {
            World::Bounded { grid, .. } => grid.copy_window(top, left, into),
        }
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
