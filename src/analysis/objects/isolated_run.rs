//! Runs a group of cells alone, on a board little larger than it.

use super::{
    budget::{Budget, Budgeted},
    components::bounds_of,
};
use crate::{
    board::{Board, Boundary, Grid, Point, Rectangle, Rule},
    engine::{Generations, Resources},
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
    boundary: Boundary,
    window: Rectangle,
}

impl IsolatedRun {
    pub(super) fn new(cells: &[Point], rule: Rule, boundary: Boundary) -> Option<Self> {
        let window = match boundary {
            Boundary::Torus(size) => Rectangle::at(0, 0, size),
            _ => boundary.clip(bounds_of(cells).grown(MARGIN)),
        };
        let mut grid = Grid::new(window.size().ok().filter(|_| is_small_enough(window))?).ok()?;
        for Point { row, col } in cells {
            grid.set((row - window.top) as usize, (col - window.left) as usize, true);
        }
        let board = Board::bounded(grid, matches!(boundary, Boundary::Torus(_)), rule);
        Some(Self { run: Generations::new(board, Resources::default()), boundary, window })
    }

    /// The period and the shift, if the run returns to `start`, the cells that it began with.
    pub(super) fn find_period(
        mut self,
        start: &[Point],
        max_period: u64,
        budget: &mut Budget,
    ) -> Budgeted<Option<(u64, Point)>> {
        let first = bounds_of(start);
        let max_side = 2 * first.longer_side() + 48;
        // One group must not use up the budget that all the others need.
        let affordable = budget.left / 16 / self.cost() as u64;
        let mut earlier = None;
        for period in 1..=max_period.min(affordable.max(1)) {
            budget.spend(self.cost())?;
            let Some(now) = self.step() else { break };
            let shift = now.top_left() - first.top_left();
            if (now.rows(), now.cols()) == (first.rows(), first.cols())
                && (shift == Point::ORIGIN || self.boundary == Boundary::Plane)
                && self.cells().eq(start.iter().map(|&cell| cell + shift))
            {
                return Ok(Some((period, shift)));
            }
            let state = (self.window, self.run.board());
            let is_in_another_cycle = earlier.as_ref().is_some_and(|(w, b)| (*w, b) == state);
            if is_in_another_cycle || now.longer_side() > max_side {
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
        let bounds = self.run.board().bounds()?.moved(self.window.top_left());
        if !self.window.covers(self.boundary.clip(bounds.grown(1))) {
            let cells: Vec<Point> = self.cells().collect();
            *self = Self::new(&cells, self.run.board().rule(), self.boundary)?;
        }
        Some(bounds)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Point> {
        self.run.board().live_points().map(|cell| cell + self.window.top_left())
    }

    pub(super) fn cost(&self) -> usize {
        STEP_COST + (self.window.rows() * self.window.cols().div_ceil(64)) as usize
    }
}
