//! Generates the daily puzzle. Ledgers store only its date, so the result must never change.

use std::sync::OnceLock;

use super::{Flips, Goal, Puzzle, bitboard::Bitboard};
use crate::{
    board::{Size, random::Random},
    text::date::Date,
};

const SIDE: u64 = 7;
const FLIPS: usize = 2;

/// The first fair board that the date's stream of random numbers gives.
pub(crate) fn daily(date: Date) -> Puzzle {
    let mut random = Random::new(date.as_number().into());
    let size = Size::new(SIDE, SIDE).expect("seven is a valid side");
    let mut puzzle = Puzzle {
        name: format!("daily-{date}"),
        goal: if random.next().is_multiple_of(2) { Goal::Snuff } else { Goal::Outlast },
        max_flips: FLIPS,
        lesson: "Everyone gets this same board for this date.".into(),
        size,
        start: Bitboard::default(),
        par: OnceLock::new(),
    };
    loop {
        // A bit that is set in both numbers: a quarter of the cells.
        puzzle.start = Bitboard(random.next() & random.next() & Bitboard::all(size).0);
        if is_fair(&puzzle) {
            return puzzle;
        }
    }
}

/// The unflipped board must score badly, and a `Snuff` board must be solvable by one flip. This
/// avoids a full solve, since the standings rebuild every daily in the ledger.
fn is_fair(puzzle: &Puzzle) -> bool {
    let untouched = puzzle.score(&Flips::default());
    let snuffs = |cell: super::Cell| puzzle.score(&Flips(cell.into())).score.is_some();
    (10..=14).contains(&puzzle.start.0.count_ones())
        && (4..=20).contains(&untouched.last)
        && (puzzle.goal == Goal::Outlast
            || (untouched.score.is_none() && puzzle.start.iter().any(snuffs)))
}
