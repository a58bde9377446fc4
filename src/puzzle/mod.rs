//! Puzzles: flip a few cells of a small board (dead edges, B3/S23) to reach a goal. This module
//! scores attempts; the ones below it list, generate, solve and rank the puzzles.

pub(crate) mod attempts;
mod bitboard;
pub(crate) mod controls;
mod course;
pub(crate) mod draw;
pub(crate) mod error;
mod hint;
mod history;
pub(crate) mod leaderboard_table;
mod leaderboards;
pub(crate) mod panels;
pub(crate) mod play;
pub(crate) mod screen;
mod solver;
#[cfg(test)]
mod tests;

use std::{cmp::Ordering, fmt, sync::OnceLock};

use serde::{Deserialize, Serialize};

use self::bitboard::Bitboard;
use crate::{
    board::{Board, Grid, Rule, Size, SizeError},
    text::date::Date,
};
pub(crate) use bitboard::{Cell, FlipError, Flips};
pub(crate) use course::{PuzzleJson, UnknownPuzzle, course, daily, find};
pub(crate) use history::Progress;
pub(crate) use leaderboards::{Entry, Leaderboard, Leaderboards};
pub(crate) use solver::Ranking;

#[derive(Debug, Clone)]
pub(crate) struct Puzzle {
    pub(crate) name: String,
    pub(crate) goal: Goal,
    pub(crate) max_flips: usize,
    pub(crate) lesson: String,
    /// The date of a daily.
    date: Option<Date>,
    size: Size,
    start: Bitboard,
    /// The best possible score. The course states it; a daily is solved on first use.
    par: OnceLock<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Goal {
    /// The score is the first empty generation; lower is better.
    Snuff,
    /// The score is the first generation that equals an earlier one; higher is better.
    Outlast,
}

/// The result of running a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// `None` if the goal was to empty the board, and it repeated instead.
    pub(crate) score: Option<u32>,
    /// The generation at which the run stops, as its score is then known.
    pub(crate) last: u32,
    pub(crate) end: End,
}

/// A player's result at a puzzle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Score {
    /// `None` if it is not solved.
    points: Option<u32>,
    /// Whether the player had seen a hint to this puzzle, on that day or an earlier one.
    is_hinted: bool,
}

/// What becomes of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    /// This is its first empty generation.
    Empties(u32),
    /// The run's last generation has live cells, and equals this earlier one.
    Repeats(u32),
}

impl Puzzle {
    /// Runs the board with `flips` made. Play, the solver and the standings all score with this.
    pub(crate) fn score(&self, flips: &Flips) -> Outcome {
        let cycle = (self.start ^ flips.0).cycle(Bitboard::all(self.size));
        let first_repeat = cycle.first + cycle.period;
        let (score, last) = match self.goal {
            Goal::Snuff if cycle.is_empty => (Some(cycle.first), cycle.first),
            Goal::Snuff => (None, first_repeat),
            Goal::Outlast => (Some(first_repeat), first_repeat),
        };
        let end = if cycle.is_empty { End::Empties } else { End::Repeats };
        Outcome { score, last, end: end(cycle.first) }
    }

    /// `Less` if `a` is the better result. One with a hint is below every one without.
    fn rank(&self, a: Score, b: Score) -> Ordering {
        let is_behind = |score: Score| (score.points.is_none(), score.is_hinted);
        is_behind(a).cmp(&is_behind(b)).then(self.goal.rank(a.points, b.points))
    }

    fn is_at_par(&self, score: Score) -> bool {
        !score.is_hinted && score.points == Some(self.par())
    }

    /// Whether `score` at this daily counts toward a streak.
    fn earns_streak(&self, score: Score) -> bool {
        let for_nothing = self.score(&Flips::default()).score;
        !score.is_hinted && self.goal.rank(score.points, for_nothing).is_lt()
    }

    /// Whether this is a daily whose day has not come.
    pub(crate) fn is_in_the_future(&self) -> bool {
        self.date.is_some_and(|date| date > Date::today())
    }

    /// The best score possible.
    pub(crate) fn par(&self) -> u32 {
        *self.par.get_or_init(|| self.solve().score.unwrap_or_default())
    }

    /// The par, if it can be had without solving.
    pub(crate) fn known_par(&self) -> Option<u32> {
        self.par.get().copied()
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    fn cells(&self, flips: &Flips, generation: u32) -> Bitboard {
        let mask = Bitboard::all(self.size);
        (0..generation).fold(self.start ^ flips.0, |cells, _| cells.step(mask))
    }

    /// A generation of the board with `flips` made, ready to be shown and stepped like any other.
    pub(crate) fn board(&self, flips: &Flips, generation: u32) -> Result<Board, SizeError> {
        let mut grid = Grid::new(self.size)?;
        for Cell { row, col } in self.cells(flips, generation).iter() {
            grid.set(row, col, true);
        }
        Ok(Board::bounded(grid, false, Rule::LIFE))
    }

    /// The same, in `X` and `-`.
    fn rows(&self, flips: &Flips, generation: u32) -> Vec<String> {
        let cells = self.cells(flips, generation);
        let symbol = |row, col| if cells.contains(Cell { row, col }) { 'X' } else { '-' };
        let row = |row| (0..self.size.cols()).map(|col| symbol(row, col)).collect();
        (0..self.size.rows()).map(row).collect()
    }

    /// What to do, in a sentence.
    pub(crate) fn instructions(&self) -> String {
        let cells = match self.max_flips {
            1 => "one cell".into(),
            more => format!("up to {more} cells"),
        };
        match self.goal {
            Goal::Snuff => format!("Flip {cells} so that the board empties as soon as possible."),
            Goal::Outlast => format!("Flip {cells} so that the board repeats as late as possible."),
        }
    }
}

impl Goal {
    /// `Less` if `a` is the better score. Any score is better than none.
    pub(crate) fn rank(self, a: Option<u32>, b: Option<u32>) -> Ordering {
        match self {
            Self::Snuff => a.unwrap_or(u32::MAX).cmp(&b.unwrap_or(u32::MAX)),
            Self::Outlast => b.cmp(&a),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Snuff => "snuff",
            Self::Outlast => "outlast",
        })
    }
}
