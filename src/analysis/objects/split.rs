//! Splits a group that comes round into the smallest parts that would each do so alone.

use super::{
    Cycle,
    cells::{Cell, Sets, around, moved_back},
    effort::{Effort, Spent},
    habitat::is_disturbed,
};
use crate::engine::board::Rule;

/// What it costs in effort to look all round a cell.
const LOOK_COST: usize = 16;

/// The cells of each part, in the first phase.
pub(super) fn split(
    cycle: &Cycle,
    rule: Rule,
    effort: &mut Effort,
) -> Result<Vec<Vec<Cell>>, Spent> {
    let mut life = Lifetime::new(cycle);
    life.join_kin(effort)?;
    loop {
        let parts = life.sets.sort_out(&cycle.phases[0]);
        if parts.len() == 1 || !life.join_rivals(rule, effort)? {
            return Ok(parts);
        }
    }
}

/// Every live cell of every phase, numbered, in sets that are known to belong together.
struct Lifetime<'a> {
    cycle: &'a Cycle,
    /// The number of each phase's first cell.
    firsts: Vec<usize>,
    sets: Sets,
}

impl<'a> Lifetime<'a> {
    fn new(cycle: &'a Cycle) -> Self {
        let (mut firsts, mut total) = (Vec::new(), 0);
        for phase in &cycle.phases {
            firsts.push(total);
            total += phase.len();
        }
        Self { cycle, firsts, sets: Sets::new(total) }
    }

    /// The cell's number, if it is alive at that time. After the last phase comes the first.
    fn number(&self, time: usize, cell: Cell) -> Option<usize> {
        match self.cycle.phases.get(time) {
            Some(phase) => phase.binary_search(&cell).ok().map(|index| self.firsts[time] + index),
            None => self.number(0, moved_back(cell, self.cycle.shift)),
        }
    }

    /// Each live cell, with its time, in the order of their numbers.
    fn live_cells(&self) -> impl Iterator<Item = (usize, Cell)> + use<'a> {
        let phases = self.cycle.phases.iter().enumerate();
        phases.flat_map(|(time, phase)| phase.iter().map(move |&cell| (time, cell)))
    }

    /// Joins each cell to those that it touches, now and a generation later.
    fn join_kin(&mut self, effort: &mut Effort) -> Result<(), Spent> {
        for (number, (time, cell)) in self.live_cells().enumerate() {
            effort.spend(2 * LOOK_COST)?;
            for (time, near) in around(cell).flat_map(|near| [(time, near), (time + 1, near)]) {
                if let Some(kin) = self.number(time, near) {
                    self.sets.join(number, kin);
                }
            }
        }
        Ok(())
    }

    /// Joins sets of which one keeps another from giving birth, and says whether there were any.
    fn join_rivals(&mut self, rule: Rule, effort: &mut Effort) -> Result<bool, Spent> {
        let (mut any, mut groups) = (false, Vec::new());
        for (time, cell) in self.live_cells() {
            effort.spend(8 * LOOK_COST)?;
            for dead in around(cell) {
                if self.number(time, dead).is_some() || !self.cycle.habitat.has_room_for(dead) {
                    continue;
                }
                groups.clear();
                groups.extend(around(dead).filter_map(|near| self.number(time, near)));
                groups.iter_mut().for_each(|number| *number = self.sets.find(*number));
                if is_disturbed(rule, &groups) {
                    groups.iter().for_each(|&group| self.sets.join(groups[0], group));
                    any = true;
                }
            }
        }
        Ok(any)
    }
}
