//! Finds a puzzle's best score, and the rank of a result, by trying every combination of flips.

use std::cmp::Ordering;

use super::{Cell, Flips, Puzzle, bitboard::Bitboard};

/// The best score, and every set of flips that reaches it.
#[derive(Debug, Default)]
pub(super) struct Solution {
    pub(super) score: Option<u32>,
    pub(super) answers: Vec<Flips>,
}

/// How many of all the ways to flip, no flip at all among them, score better or worse than a result.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Ranking {
    pub(crate) better: u32,
    pub(crate) equal: u32,
    pub(crate) worse: u32,
}

impl Puzzle {
    pub(super) fn solve(&self) -> Solution {
        let mut best = Solution::default();
        self.score_every_choice(|flips, score| match self.goal.rank(score, best.score) {
            Ordering::Less => best = Solution { score, answers: vec![flips] },
            Ordering::Equal if score.is_some() => best.answers.push(flips),
            _ => {}
        });
        best
    }

    pub(crate) fn ranking(&self, score: Option<u32>) -> Ranking {
        let mut ranking = Ranking::default();
        self.score_every_choice(|_, other| match self.goal.rank(other, score) {
            Ordering::Less => ranking.better += 1,
            Ordering::Equal => ranking.equal += 1,
            Ordering::Greater => ranking.worse += 1,
        });
        ranking
    }

    fn score_every_choice(&self, mut visit: impl FnMut(Flips, Option<u32>)) {
        let cells: Vec<_> = Bitboard::all(self.size).iter().collect();
        self.score_from(Flips::default(), &cells, &mut visit);
    }

    /// Scores `flips`, and then `flips` with each choice of further cells from `untried`.
    fn score_from(
        &self,
        flips: Flips,
        untried: &[Cell],
        visit: &mut impl FnMut(Flips, Option<u32>),
    ) {
        visit(flips, self.score(&flips).score);
        if flips.len() < self.max_flips {
            for (index, &cell) in untried.iter().enumerate() {
                self.score_from(Flips(flips.0 ^ cell.into()), &untried[index + 1..], visit);
            }
        }
    }
}
