//! Finds a puzzle's best score, and hints, by trying every combination of flips.

use std::cmp::Ordering;

use super::{Cell, Flips, Puzzle, bitboard::Bitboard};

/// The best score, and every set of flips that reaches it.
#[derive(Debug, Default)]
pub(super) struct Solution {
    pub(super) score: Option<u32>,
    pub(super) answers: Vec<Flips>,
}

impl Puzzle {
    pub(super) fn solve(&self) -> Solution {
        let cells: Vec<_> = Bitboard::all(self.size).iter().collect();
        let mut best = Solution::default();
        self.try_all(Flips::default(), &cells, &mut best);
        best
    }

    /// Scores `flips`, and then `flips` with each choice of further cells from `untried`.
    fn try_all(&self, flips: Flips, untried: &[Cell], best: &mut Solution) {
        let score = self.score(&flips).score;
        match self.goal.rank(score, best.score) {
            Ordering::Less => *best = Solution { score, answers: vec![flips] },
            Ordering::Equal if score.is_some() => best.answers.push(flips),
            _ => {}
        }
        if flips.len() < self.max_flips {
            for (index, &cell) in untried.iter().enumerate() {
                self.try_all(Flips(flips.0 ^ cell.into()), &untried[index + 1..], best);
            }
        }
    }

    /// A cell to flip, or else to flip back, on the way to the nearest answer that makes par.
    /// `None` if `flips` is such an answer.
    pub(crate) fn hint(&self, flips: Flips) -> Option<Cell> {
        let differences = |answer: &Flips| Flips(answer.0 ^ flips.0);
        let to_change =
            self.solve().answers.iter().map(differences).min_by_key(|cells| cells.len())?;
        to_change.iter().min_by_key(|&cell| flips.contains(cell))
    }
}
