//! Finds and stores the phases of a group of cells that repeats.

use std::rc::Rc;

use super::{
    budget::{Budget, Budgeted},
    components::bounds_of,
    isolated_run::IsolatedRun,
    paths::Path,
};
use crate::{
    board::{Boundary, Motion, Point, Rectangle, Rule},
    engine::Progress,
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
