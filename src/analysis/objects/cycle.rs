//! The phases of a group of cells that comes round again, and such a group in its place.

use std::rc::Rc;

use super::{
    Habitat,
    cells::{Cell, bounds_of, moved},
    dish::Dish,
    effort::{Effort, Spent},
};
use crate::engine::{
    Progress,
    board::{Board, Rectangle, Rule},
};

/// No group is remembered whose phases have more cells than this between them.
const MAX_PHASE_CELLS: usize = 1 << 22;

/// The phases that a group of cells goes through for ever.
#[derive(Debug)]
pub(in crate::analysis) struct Cycle {
    pub(in crate::analysis) phases: Vec<Vec<Cell>>,
    /// The rows and columns that it moves in each period.
    pub(in crate::analysis) shift: Cell,
    pub(in crate::analysis) habitat: Habitat,
    /// Carried along at the cycle's mean speed, this holds every phase.
    envelope: Rectangle,
}

/// A cycle in its place on the board, in its first phase at time 0.
#[derive(Debug, Clone)]
pub(in crate::analysis) struct Object {
    pub(in crate::analysis) cycle: Rc<Cycle>,
    pub(super) origin: Cell,
}

impl Cycle {
    /// The cycle that starts with `cells`, if it has one of no more than `longest` generations.
    pub(super) fn find(
        cells: &[Cell],
        rule: Rule,
        habitat: Habitat,
        longest: u64,
        effort: &mut Effort,
    ) -> Result<Option<Self>, Spent> {
        let Some(dish) = Dish::new(cells, rule, habitat) else { return Ok(None) };
        let Some((period, shift)) = dish.run_until_back(cells, longest, effort)? else {
            return Ok(None);
        };
        let Some(mut dish) = Dish::new(cells, rule, habitat) else { return Ok(None) };
        let (mut phases, mut total) = (vec![cells.to_vec()], 0);
        for _ in 1..period {
            if dish.step().is_none() || total > MAX_PHASE_CELLS {
                return Ok(None);
            }
            let phase: Vec<Cell> = dish.cells().collect();
            effort.spend(dish.cost() + phase.len())?;
            total += phase.len();
            phases.push(phase);
        }
        Ok(Some(Self { envelope: envelope(&phases, shift), phases, shift, habitat }))
    }

    /// The cycle of a small pattern that is known to be one object.
    pub(in crate::analysis) fn of_whole(board: &Board) -> Option<Self> {
        Self::on_plane(&board.live_cells().collect::<Vec<_>>(), board.rule(), 1024)
    }

    /// Like [`find`](Self::find), on the plane and with no limit on the work.
    pub(super) fn on_plane(cells: &[Cell], rule: Rule, longest: u64) -> Option<Self> {
        let progress = Progress::default();
        let effort = &mut Effort::new(u64::MAX, &progress);
        Self::find(cells, rule, Habitat::Open, longest, effort).ok()?
    }

    pub(in crate::analysis) fn period(&self) -> u64 {
        self.phases.len() as u64
    }
}

fn envelope(phases: &[Vec<Cell>], (down, across): Cell) -> Rectangle {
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
    pub(super) fn is_ship(&self) -> bool {
        self.cycle.shift != (0, 0)
    }

    /// How fast `other` gains rows and columns on this, times the product of their periods.
    pub(super) fn relative_velocity(&self, other: &Self) -> Cell {
        let (own, other) = (&self.cycle, &other.cycle);
        let gain = |a: i64, b: i64| b * own.period() as i64 - a * other.period() as i64;
        (gain(own.shift.0, other.shift.0), gain(own.shift.1, other.shift.1))
    }

    /// Carried along at the object's mean speed from time 0, this always holds its cells.
    pub(super) fn envelope(&self) -> Rectangle {
        let Rectangle { top, left, bottom, right } = self.cycle.envelope;
        let ((top, left), (bottom, right)) =
            (moved((top, left), self.origin), moved((bottom, right), self.origin));
        Rectangle { top, left, bottom, right }
    }

    /// Its phase at any time, past or future, and where that phase's origin then is.
    pub(super) fn at(&self, time: i128) -> (&[Cell], (i128, i128)) {
        let period = i128::from(self.cycle.period());
        let place = |start: i64, shift: i64| {
            i128::from(start) + time.div_euclid(period) * i128::from(shift)
        };
        let (down, across) = self.cycle.shift;
        let phase = &self.cycle.phases[time.rem_euclid(period) as usize];
        (phase, (place(self.origin.0, down), place(self.origin.1, across)))
    }

    /// Its cells at a time no further off than the limit of generations.
    pub(super) fn cells_at(&self, time: i128) -> impl Iterator<Item = Cell> {
        let (phase, (row, col)) = self.at(time);
        phase.iter().map(move |&cell| moved(cell, (row as i64, col as i64)))
    }
}
