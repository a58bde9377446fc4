//! The built-in course, and finding a puzzle by its name.

use std::{
    borrow::Cow,
    sync::{LazyLock, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{
    Cell, Flips, Goal, Puzzle,
    bitboard::{Bitboard, MAX_SIDE},
};
use crate::{
    board::{Size, random::Random},
    text::{closest, date::Date, printable},
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no puzzle called \"{:.60}\"", printable(.0))]
pub(crate) struct UnknownPuzzle(pub(crate) String);

/// The puzzles, from the easiest on.
pub(crate) fn course() -> &'static [Puzzle] {
    static COURSE: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let listed: Vec<PuzzleJson> = serde_json::from_str(include_str!("../../data/puzzles.json"))
            .expect("the tests read the same file");
        listed.into_iter().map(Puzzle::from).collect()
    });
    &COURSE
}

/// A puzzle of the course, `daily-2026-12-25`, or `daily`, which is the one for `today`.
pub(crate) fn find(name: &str, today: Option<Date>) -> Result<Cow<'static, Puzzle>, UnknownPuzzle> {
    if let Some(puzzle) = course().iter().find(|puzzle| puzzle.name.eq_ignore_ascii_case(name)) {
        return Ok(Cow::Borrowed(puzzle));
    }
    let date = match name.to_ascii_lowercase().strip_prefix("daily") {
        Some("") => today,
        Some(date) => date.trim_start_matches(['-', ' ']).parse().ok(),
        None => None,
    };
    date.map(|date| Cow::Owned(daily(date))).ok_or_else(|| UnknownPuzzle(name.into()))
}

impl UnknownPuzzle {
    pub(crate) fn suggestion(&self) -> Option<&'static str> {
        let mut names: Vec<_> = course().iter().map(|it| &*it.name).chain(["daily"]).collect();
        names.sort_unstable();
        closest(&self.0, names.into_iter().map(|name| (name, name)), 2)
    }
}

/// A puzzle as `data/puzzles.json` has it, and as `life puzzle --list --json` prints it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PuzzleJson {
    name: String,
    goal: Goal,
    flips: usize,
    par: u32,
    rows: Vec<String>,
    lesson: String,
}

impl From<&Puzzle> for PuzzleJson {
    fn from(puzzle: &Puzzle) -> Self {
        let Puzzle { name, goal, max_flips: flips, lesson, .. } = puzzle.clone();
        Self {
            name,
            goal,
            flips,
            par: puzzle.par(),
            rows: puzzle.rows(&Flips::default(), 0),
            lesson,
        }
    }
}

impl From<PuzzleJson> for Puzzle {
    fn from(PuzzleJson { name, goal, flips, par, lesson, rows }: PuzzleJson) -> Self {
        let size = Size::new(rows.len() as u64, rows[0].len() as u64).ok();
        let size = size.filter(|size| size.rows().max(size.cols()) <= MAX_SIDE);
        let live_cells = rows
            .iter()
            .enumerate()
            .flat_map(|(row, text)| text.match_indices('X').map(move |(col, _)| Cell { row, col }));
        let (size, start) = (size.expect("a puzzle is at most 8 by 8"), live_cells.collect());
        Self { name, goal, max_flips: flips, lesson, date: None, size, start, par: par.into() }
    }
}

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
        date: Some(date),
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
    if !(10..=14).contains(&puzzle.start.0.count_ones()) || !(4..=20).contains(&untouched.last) {
        return false;
    } else if puzzle.goal == Goal::Outlast {
        return true;
    }
    let snuffs = |cell: super::Cell| puzzle.score(&Flips(cell.into())).score.is_some();
    untouched.score.is_none() && puzzle.start.iter().any(snuffs)
}
