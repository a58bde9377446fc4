//! Runs a group of cells alone, on a board little larger than it.

use super::{
    Habitat,
    budget::{Budget, OverBudget},
    components::{Cell, bounds_of, moved, moved_back},
};
use crate::engine::{
    Generations, Resources,
    board::{Board, Grid, Rectangle, Rule},
};

/// No group that spreads over more cells than this is tried.
const MAX_AREA: u64 = 1 << 21;
/// The margin of dead cells that a group is given on each side, until it needs more.
const MARGIN: u64 = 6;
/// The budget that a generation costs, however few its cells.
const STEP_COST: usize = 24;

/// Whether a group with these bounds is small enough to be run.
pub(super) fn is_small_enough(bounds: Rectangle) -> bool {
    bounds.rows().saturating_mul(bounds.cols().max(64)) <= MAX_AREA
}

/// A small board on which a group is run. It is moved whenever the group nears its edge.
pub(super) struct IsolatedRun {
    run: Generations,
    habitat: Habitat,
    window: Rectangle,
}

impl IsolatedRun {
    pub(super) fn new(cells: &[Cell], rule: Rule, habitat: Habitat) -> Option<Self> {
        let with_margin = bounds_of(cells).grown(MARGIN);
        let window = match habitat {
            Habitat::Open => with_margin,
            Habitat::Walled(walls) => within(with_margin, walls),
            Habitat::Torus(all) => all,
        };
        let mut grid = Grid::new(window.size().ok().filter(|_| is_small_enough(window))?).ok()?;
        for (row, col) in cells {
            grid.set((row - window.top) as usize, (col - window.left) as usize, true);
        }
        let board = Board::bounded(grid, matches!(habitat, Habitat::Torus(_)), rule);
        Some(Self { run: Generations::new(board, Resources::default()), habitat, window })
    }

    /// The period and the shift, if the run returns to `start`, the cells that it began with.
    pub(super) fn find_period(
        mut self,
        start: &[Cell],
        max_period: u64,
        budget: &mut Budget,
    ) -> Result<Option<(u64, Cell)>, OverBudget> {
        let first = bounds_of(start);
        let max_extent = 2 * first.longer_side() + 48;
        // One group must not use up the budget that all the others need.
        let affordable = budget.left() / 16 / self.cost() as u64;
        let mut earlier = None;
        for period in 1..=max_period.min(affordable.max(1)) {
            budget.spend(self.cost())?;
            let Some(now) = self.step() else { break };
            let shift = moved_back((now.top, now.left), (first.top, first.left));
            if (now.rows(), now.cols()) == (first.rows(), first.cols())
                && (shift == (0, 0) || self.habitat == Habitat::Open)
                && self.cells().eq(start.iter().map(|&cell| moved(cell, shift)))
            {
                return Ok(Some((period, shift)));
            }
            let state = (self.window, self.run.board());
            let is_in_another_cycle = earlier.as_ref().is_some_and(|(w, b)| (*w, b) == state);
            if is_in_another_cycle || now.longer_side() > max_extent {
                break;
            }
            if period.is_power_of_two() {
                earlier = Some((self.window, self.run.board().clone()));
            }
        }
        Ok(None)
    }

    /// The bounds of the next generation, unless it is empty or too large.
    pub(super) fn step(&mut self) -> Option<Rectangle> {
        self.run.advance(1).ok()?;
        let inner = self.run.board().bounds()?;
        let corner = (self.window.top, self.window.left);
        let bounds = bounds_of(
            &[(inner.top, inner.left), (inner.bottom, inner.right)].map(|at| moved(at, corner)),
        );
        let reach = match self.habitat {
            Habitat::Open => bounds.grown(1),
            Habitat::Walled(walls) => within(bounds.grown(1), walls),
            Habitat::Torus(_) => bounds,
        };
        if reach.union(self.window) != self.window {
            let cells: Vec<Cell> = self.cells().collect();
            *self = Self::new(&cells, self.run.board().rule(), self.habitat)?;
        }
        Some(bounds)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.run.board().live_cells().map(|cell| moved(cell, (self.window.top, self.window.left)))
    }

    pub(super) fn cost(&self) -> usize {
        STEP_COST + (self.window.rows() * self.window.cols().div_ceil(64)) as usize
    }
}

fn within(window: Rectangle, walls: Rectangle) -> Rectangle {
    Rectangle {
        top: window.top.max(walls.top),
        left: window.left.max(walls.left),
        bottom: window.bottom.min(walls.bottom),
        right: window.right.min(walls.right),
    }
}
