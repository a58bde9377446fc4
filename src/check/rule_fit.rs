//! Finds the rule that a program really follows, from what becomes of each cell in its frames.

use super::assignment::{Rules, cells, is_alive};
use crate::board::{Grid, Rule};

/// What became of dead cells, and of live ones, with each number of neighbours.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct RuleFit([[Outcomes; 9]; 2]);

#[derive(Debug, Clone, Copy, Default)]
struct Outcomes {
    dead: u64,
    alive: u64,
}

impl RuleFit {
    /// `None` if no Life-like rule makes this step as well as the earlier ones.
    pub(super) fn with_step(mut self, from: &Grid, to: &Grid, rules: &Rules) -> Option<Self> {
        for cell in cells(from) {
            let block = rules.neighbourhood(from, cell);
            let seen = &mut self.0[usize::from(block.is_alive())][block.neighbours() as usize];
            *if is_alive(to, cell.row, cell.col) { &mut seen.alive } else { &mut seen.dead } += 1;
        }
        self.if_consistent().filter(|_| from.size() == to.size())
    }

    pub(super) fn merged(mut self, other: &Self) -> Option<Self> {
        for (seen, more) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *seen = Outcomes { dead: seen.dead + more.dead, alive: seen.alive + more.alive };
        }
        self.if_consistent()
    }

    fn if_consistent(self) -> Option<Self> {
        self.0.as_flattened().iter().all(|seen| seen.dead == 0 || seen.alive == 0).then_some(self)
    }

    /// How many of the 18 cases have come up.
    pub(super) fn cases_seen(&self) -> usize {
        self.0.as_flattened().iter().filter(|seen| seen.dead + seen.alive > 0).count()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.cases_seen() == self.0.as_flattened().len()
    }

    /// Names the rule nearest to `right` that fits, if the frames are enough to tell.
    pub(super) fn in_words(&self, right: &Rule) -> Option<String> {
        let counts = right.counts()?;
        let (mut masks, mut changes, mut evidence) = ([0; 2], Vec::new(), 0);
        for alive in [false, true] {
            for (count, seen) in (0..).zip(self.0[usize::from(alive)]) {
                let should_live = counts.lives(alive, count);
                let lives = if seen.dead + seen.alive == 0 { should_live } else { seen.alive > 0 };
                masks[usize::from(alive)] |= u16::from(lives) << count;
                if lives != should_live {
                    evidence += seen.dead + seen.alive;
                    changes.push(case_in_words(alive, count, lives));
                }
            }
        }
        // Among few cells some rule fits any odd one, and one fits any frames that are blank.
        let has_enough_cells = evidence > 1 || self.is_complete();
        let has_life = self.0.as_flattened().iter().any(|seen| seen.alive > 0);
        let (fitted, changes) = (Rule::from_masks(masks[0], masks[1]), changes.join("; "));
        (has_enough_cells && has_life).then(|| {
            format!("It runs {fitted} in place of {right}: counting live neighbours, {changes}.")
        })
    }
}

fn case_in_words(alive: bool, count: u32, lives: bool) -> String {
    match (alive, lives) {
        (true, true) => format!("a live cell with {count} survives"),
        (true, false) => format!("a live cell with {count} dies"),
        (false, true) => format!("a dead cell with {count} is born"),
        (false, false) => format!("a dead cell with {count} stays dead"),
    }
}
