//! What a board is: its cells, its rule and its edges. Nothing here steps, reads or draws.

mod boundary;
pub(crate) mod geometry;
mod grid;
pub(crate) mod probe;
mod quadtree;
pub(crate) mod random;
mod rule;
mod runs;
#[cfg(test)]
mod tests;
pub(crate) mod window;

use self::{quadtree::in_units, runs::Runs, window::Overview};
pub(crate) use boundary::{Boundary, NeedsEdges};
pub use boundary::{Edges, Size, SizeError};
pub(crate) use geometry::{Motion, Point, Rectangle};
pub(crate) use grid::Grid;
pub use quadtree::PlaneError;
pub(crate) use quadtree::{
    Leaf, Macrocell, MacrocellBuilder, MacrocellLine, NodeId, Nodes, PlacedLeaf, PlaneBuilder,
    Quadtree, Quarters, Root, TableFull,
};
#[cfg(test)]
pub(crate) use rule::tests::{any_rule, any_rule_without_b0};
pub(crate) use rule::{Counts, Neighbourhood, Notation, Shape};
pub use rule::{Rule, RuleError};
pub(crate) use runs::Run;
pub(crate) use window::Density;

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
    Plane(Quadtree),
}

/// Why a cell cannot be changed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SetError {
    #[error("that cell is beyond the edges of the {0} board")]
    OffTheBoard(Size),
    #[error(transparent)]
    Plane(#[from] PlaneError),
}

impl Board {
    /// A board with dead edges, or a torus if it `wraps`.
    pub(crate) fn bounded(grid: Grid, wraps: bool, rule: Rule) -> Self {
        Self { rule, world: World::Bounded { grid, wraps } }
    }

    /// A board on the infinite plane. Under a B0 rule it cannot be stepped.
    pub(crate) fn plane(tree: Quadtree, rule: Rule) -> Self {
        Self { rule, world: World::Plane(tree) }
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What lies beyond the last row and column.
    pub fn edges(&self) -> Edges {
        self.boundary().edges()
    }

    /// The rows and columns, or `None` on the infinite plane.
    pub fn size(&self) -> Option<Size> {
        self.boundary().size()
    }

    pub(crate) fn boundary(&self) -> Boundary {
        match &self.world {
            World::Bounded { grid, wraps: true } => Boundary::Torus(grid.size()),
            World::Bounded { grid, wraps: false } => Boundary::Dead(grid.size()),
            World::Plane(_) => Boundary::Plane,
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        match &self.world {
            World::Bounded { grid, .. } => grid.population().into(),
            World::Plane(tree) => tree.population(),
        }
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        match &self.world {
            World::Bounded { grid, .. } => grid.is_empty(),
            World::Plane(tree) => tree.is_empty(),
        }
    }

    /// Whether no cell is alive, or ever will be. Under a rule with B0 an empty board comes back.
    pub(crate) fn is_extinct(&self) -> bool {
        self.is_empty() && !self.rule.has_b0()
    }

    /// Whether this cell is alive. Beyond the edges, none is.
    pub fn is_alive(&self, row: i64, col: i64) -> bool {
        match &self.world {
            World::Bounded { grid, .. } => {
                (row.try_into().ok().zip(col.try_into().ok())).is_some_and(|(r, c)| grid.get(r, c))
            }
            World::Plane(tree) => tree.is_alive(row, col),
        }
    }

    /// The smallest rectangle that holds every live cell, or `None` if there is none.
    pub(crate) fn bounds(&self) -> Option<Rectangle> {
        match &self.world {
            World::Bounded { grid, .. } => grid.bounds(),
            World::Plane(tree) => tree.bounds(),
        }
    }

    /// What to show: all of a board with edges or, on the plane, the pattern and a margin.
    /// With a `size`, that many rows and columns around the same centre.
    pub(crate) fn default_window(&self, size: Option<Size>) -> Rectangle {
        const MARGIN: u64 = 10;
        let Some(whole) = self.size() else {
            let pattern = self.bounds().unwrap_or(Point::ORIGIN.into());
            return size.map_or_else(|| pattern.grown(MARGIN), |size| pattern.resized(size));
        };
        let window = Rectangle::whole(whole);
        size.map_or(window, |size| window.resized(size.within(whole)))
    }

    /// Fills `into` with the cells whose top left is at `top`, `left`. Allocates nothing.
    pub(crate) fn copy_window(&self, top: i64, left: i64, into: &mut Grid) {
        match &self.world {
            World::Bounded { grid, .. } => grid.copy_window(top, left, into),
            World::Plane(tree) => tree.copy_window(top, left, into),
        }
    }

    /// Like [`copy_window`](Self::copy_window), zoomed out: cell (r, c) of `into` is alive if any
    /// is in the square, 2^`zoom` cells across, at (`top` + r) << `zoom`, (`left` + c) << `zoom`.
    pub(crate) fn copy_overview(&self, top: i64, left: i64, zoom: u32, into: &mut Grid) {
        let Some(mut overview) = Overview::new(into, top, left, zoom) else { return };
        match &self.world {
            World::Bounded { grid, .. } => overview.paint_grid(grid),
            World::Plane(tree) => tree.paint(&mut overview),
        }
    }

    /// The longest possible horizontal runs of live cells, in reading order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        match &self.world {
            World::Bounded { grid, .. } => Runs::new(runs::segments_of(grid)),
            World::Plane(tree) => Runs::new(tree.segments()),
        }
    }

    /// The row and column of each live cell, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.runs().flat_map(|Run { row, col, len }| {
            (col..col.wrapping_add_unsigned(len)).map(move |col| (row, col))
        })
    }

    /// [`live_cells`](Self::live_cells), as points.
    pub(crate) fn live_points(&self) -> impl Iterator<Item = Point> {
        self.live_cells().map(Point::from)
    }

    pub(crate) fn set(&mut self, row: i64, col: i64, alive: bool) -> Result<(), SetError> {
        match &mut self.world {
            World::Bounded { grid, .. } => {
                if !Rectangle::whole(grid.size()).contains(Point { row, col }) {
                    return Err(SetError::OffTheBoard(grid.size()));
                }
                grid.set(row as usize, col as usize, alive);
            }
            World::Plane(tree) => tree.set(row, col, alive)?,
        }
        Ok(())
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
        if let World::Plane(tree) = &mut self.world {
            tree.clear_results();
        }
    }

    /// The memory that the cells take.
    pub(crate) fn heap_bytes(&self) -> u64 {
        match &self.world {
            World::Bounded { grid, .. } => size_of_val(grid.words()) as u64,
            World::Plane(tree) => tree.heap_bytes(),
        }
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

/// There is no room for a copy of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a copy of the board needs more memory than the limit of {}, or than is free", in_units(*limit))]
pub(crate) struct CopyError {
    pub(crate) limit: u64,
}

impl Board {
    /// A copy, if it fits in memory and, beside the `in_use` bytes that the caller already holds,
    /// within `limit` bytes. [`heap_bytes`](Self::heap_bytes) says what a board holds.
    pub(crate) fn try_clone(&self, limit: u64, in_use: u64) -> Result<Self, CopyError> {
        let room = limit.saturating_sub(in_use);
        let world = match &self.world {
            World::Bounded { .. } if self.heap_bytes() > room => None,
            World::Bounded { grid, wraps } => {
                copy_grid(grid).map(|grid| World::Bounded { grid, wraps: *wraps })
            }
            World::Plane(tree) => tree.try_clone(room).ok().map(World::Plane),
        };
        Ok(Self { rule: self.rule, world: world.ok_or(CopyError { limit })? })
    }
}

/// Empty rows are left unwritten, so that the system need not find pages for them.
fn copy_grid(grid: &Grid) -> Option<Grid> {
    let mut copy = Grid::new(grid.size()).ok()?;
    for (row, words) in grid.rows().enumerate() {
        if words.iter().any(|&word| word != 0) {
            copy.row_mut(row).copy_from_slice(words);
        }
    }
    Some(copy)
}
