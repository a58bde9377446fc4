//! Splits a group that repeats into the smallest parts that would each repeat alone.

use super::{
    Cycle,
    budget::{Budget, Budgeted},
    collision::{groups_around, groups_interact},
    components::UnionFind,
};
use crate::board::{Point, Rule};

/// The budget that it costs to check a cell's neighbourhood.
const NEIGHBOURHOOD_COST: usize = 16;

/// The cells of each part, in the first phase.
pub(super) fn split(cycle: &Cycle, rule: Rule, budget: &mut Budget) -> Budgeted<Vec<Vec<Point>>> {
    let mut cells = PhaseCells::new(cycle);
    cells.join_touching(budget)?;
    loop {
        let parts = cells.sets.partition(&cycle.phases[0]);
        if parts.len() == 1 || !cells.join_interacting(rule, budget)? {
            return Ok(parts);
        }
    }
}

/// Every live cell of every phase, numbered, in sets that are known to belong together.
struct PhaseCells<'a> {
    cycle: &'a Cycle,
    /// The number of each phase's first cell.
    firsts: Vec<usize>,
    sets: UnionFind,
}

impl<'a> PhaseCells<'a> {
    fn new(cycle: &'a Cycle) -> Self {
        let (mut firsts, mut total) = (Vec::new(), 0);
        for phase in &cycle.phases {
            firsts.push(total);
            total += phase.len();
        }
        Self { cycle, firsts, sets: UnionFind::new(total) }
    }

    /// The cell's number, if it is alive at that time. After the last phase comes the first.
    fn number(&self, time: usize, cell: Point) -> Option<usize> {
        match self.cycle.phases.get(time) {
            Some(phase) => phase.binary_search(&cell).ok().map(|index| self.firsts[time] + index),
            None => self.number(0, cell - self.cycle.shift),
        }
    }

    /// Each live cell, with its time, in the order of their numbers.
    fn live_cells(&self) -> impl Iterator<Item = (usize, Point)> + use<'a> {
        let phases = self.cycle.phases.iter().enumerate();
        phases.flat_map(|(time, phase)| phase.iter().map(move |&cell| (time, cell)))
    }

    /// Joins each cell to those that it touches, now and a generation later.
    fn join_touching(&mut self, budget: &mut Budget) -> Budgeted<()> {
        for (number, (time, cell)) in self.live_cells().enumerate() {
            budget.spend(2 * NEIGHBOURHOOD_COST)?;
            for (time, near) in
                cell.neighbourhood().flat_map(|near| [(time, near), (time + 1, near)])
            {
                if let Some(neighbour) = self.number(time, near) {
                    self.sets.join(number, neighbour);
                }
            }
        }
        Ok(())
    }

    /// Joins the sets that interact at a dead cell, and says whether there were any.
    fn join_interacting(&mut self, rule: Rule, budget: &mut Budget) -> Budgeted<bool> {
        let mut any = false;
        for (time, cell) in self.live_cells() {
            budget.spend(8 * NEIGHBOURHOOD_COST)?;
            for dead in cell.neighbourhood() {
                if self.number(time, dead).is_some() || !self.cycle.boundary.can_live_at(dead) {
                    continue;
                }
                let groups = groups_around(dead, |near| {
                    self.number(time, near).map(|number| self.sets.find(number))
                });
                if groups_interact(&rule, &groups) {
                    groups.into_iter().flatten().reduce(|first, group| {
                        self.sets.join(first, group);
                        first
                    });
                    any = true;
                }
            }
        }
        Ok(any)
    }
}
