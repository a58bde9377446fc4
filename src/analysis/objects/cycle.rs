//! Finds and stores the phases of a group of cells that repeats.

use std::rc::Rc;

use super::{Budget, Budgeted, bounds_of, collision::Path};
use crate::{
    board::{Board, Boundary, Grid, Motion, Point, Rectangle, Rule},
    engine::{Generations, Progress, Resources},
};

/// A cycle whose phases have more cells than this in total is not stored.
const MAX_PHASE_CELLS: usize = 1 << 22;

/// The phases that a group of cells goes through for ever.
#[derive(Debug)]
pub(in crate::analysis) struct Cycle {
    pub(in crate::analysis) phases: Vec<Vec<Point>>,
    /// The rows and columns that it moves in each period.
    pub(in crate::analysis) shift: Point,
    pub(in crate::analysis) boundary: Boundary,
    /// A rectangle that holds every phase, if it moves at the cycle's average velocity.
    envelope: Rectangle,
}

/// A cycle in its place on the board, at time 0.
#[derive(Debug, Clone)]
pub(in crate::analysis) struct Object {
    pub(in crate::analysis) cycle: Rc<Cycle>,
    pub(super) origin: Point,
    /// Its phase at time 0.
    pub(super) phase: u64,
}

impl Cycle {
    /// The cycle that starts with `cells`, if it has one of no more than `max_period` generations.
    pub(super) fn find(
        cells: &[Point],
        rule: Rule,
        boundary: Boundary,
        max_period: u64,
        budget: &mut Budget,
    ) -> Budgeted<Option<Self>> {
        let Some(run) = IsolatedRun::new(cells, rule, boundary) else { return Ok(None) };
        let Some((period, shift)) = run.find_period(cells, max_period, budget)? else {
            return Ok(None);
        };
        let Some(mut run) = IsolatedRun::new(cells, rule, boundary) else { return Ok(None) };
        let (mut phases, mut total) = (vec![cells.to_vec()], 0);
        for _ in 1..period {
            if run.step().is_none() || total > MAX_PHASE_CELLS {
                return Ok(None);
            }
            let phase: Vec<Point> = run.cells().collect();
            budget.spend(run.cost() + phase.len())?;
            total += phase.len();
            phases.push(phase);
        }
        Ok(Some(Self { envelope: envelope(&phases, shift), phases, shift, boundary }))
    }

    /// Like [`find`](Self::find), on the plane and with no limit on the work.
    pub(in crate::analysis) fn on_plane(
        cells: &[Point],
        rule: Rule,
        max_period: u64,
    ) -> Option<Self> {
        let progress = Progress::default();
        let budget = &mut Budget::new(u64::MAX, &progress);
        Self::find(cells, rule, Boundary::Plane, max_period, budget).ok()?
    }

    pub(in crate::analysis) fn period(&self) -> u64 {
        self.phases.len() as u64
    }
}

fn envelope(phases: &[Vec<Point>], Point { row: down, col: across }: Point) -> Rectangle {
    let period = phases.len() as i64;
    let windows = (0..).zip(phases).map(|(time, phase)| {
        let least = |shift: i64| (shift * time).div_euclid(period);
        let most = |shift: i64| -least(-shift);
        let Rectangle { top, left, bottom, right } = bounds_of(phase);
        let (top, left) = (top - most(down), left - most(across));
        Rectangle { top, left, bottom: bottom - least(down), right: right - least(across) }
    });
    windows.fold(bounds_of(&phases[0]), Rectangle::union)
}

impl Object {
    /// The object whose cells at time 0 are the cycle's first phase.
    pub(super) fn new(cycle: Cycle) -> Self {
        Self { cycle: Rc::new(cycle), origin: Point::ORIGIN, phase: 0 }
    }

    /// An object that at time 0 is as this was `time` generations before, moved by `shift`.
    pub(super) fn earlier(&self, time: u64, shift: Point) -> Self {
        let (_, (row, col)) = self.at(-i128::from(time));
        let period = self.cycle.period();
        let phase = (self.phase + period - time % period) % period;
        Self {
            cycle: self.cycle.clone(),
            origin: Point::new(row as i64, col as i64) + shift,
            phase,
        }
    }

    pub(in crate::analysis) fn is_spaceship(&self) -> bool {
        self.cycle.shift != Point::ORIGIN
    }

    pub(super) fn keeps_pace_with(&self, other: &Self) -> bool {
        self.path().relative_velocity(other.path()) == Point::ORIGIN
    }

    /// A rectangle that always holds the object, if it moves at its average velocity from time 0.
    pub(super) fn envelope(&self) -> Rectangle {
        self.path().area
    }

    pub(super) fn path(&self) -> Path {
        let motion = Motion { shift: self.cycle.shift, period: self.cycle.period() };
        let area = self.cycle.envelope.moved(self.origin);
        if self.phase == 0 {
            return Path { area, motion };
        }
        // The move since the first phase is rounded, so allow one more cell.
        Path { area: area.moved(motion.after(self.phase)).grown(1), motion }
    }

    pub(in crate::analysis) fn population_at(&self, time: u64) -> usize {
        self.at(time.into()).0.len()
    }

    /// Its phase at any time, past or future, and where that phase's origin then is.
    pub(super) fn at(&self, time: i128) -> (&[Point], (i128, i128)) {
        let (period, time) = (i128::from(self.cycle.period()), time + i128::from(self.phase));
        let place = |start: i64, shift: i64| {
            i128::from(start) + time.div_euclid(period) * i128::from(shift)
        };
        let (origin, shift) = (self.origin, self.cycle.shift);
        let phase = &self.cycle.phases[time.rem_euclid(period) as usize];
        (phase, (place(origin.row, shift.row), place(origin.col, shift.col)))
    }

    /// Its cells at `time`, which must be within the limit on generations.
    pub(super) fn cells_at(&self, time: i128) -> impl Iterator<Item = Point> {
        let (phase, (row, col)) = self.at(time);
        phase.iter().map(move |&cell| cell + Point::new(row as i64, col as i64))
    }
}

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
            Boundary::Torus(size) => Rectangle::whole(size),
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
