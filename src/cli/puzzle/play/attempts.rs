//! A player's attempts at one puzzle, of which the best is recorded however the session ends.

use std::io;

use crate::{
    game::{
        commentary::describe_repeat,
        recorder::{NotRecordedError, Recorder},
        session::Session,
    },
    puzzle::{Cell, Flips, Goal, Outcome, Puzzle},
    storage::ledger::{Ending, Field, Ledger, PlayerRecord},
    terminal::Prompter,
};

#[derive(Debug)]
pub(super) struct Attempts<'a> {
    pub(super) puzzle: &'a Puzzle,
    session: &'a Session,
    recorder: Recorder,
    /// The player's best score, counting earlier sessions.
    best: Option<u32>,
    /// The outcome of the attempt that will be saved.
    recorded: Option<Outcome>,
    hinted: bool,
}

/// One run of the board.
#[derive(Debug, Clone, Copy)]
pub(super) struct Attempt {
    pub(super) outcome: Outcome,
    is_recorded: bool,
    pub(super) best_before: Option<u32>,
}

impl<'a> Attempts<'a> {
    pub(super) fn begin(puzzle: &'a Puzzle, session: &'a Session, best: Option<u32>) -> Self {
        let recorder = Recorder::start(session.ledger.as_deref(), None);
        Self { puzzle, session, recorder, best, recorded: None, hinted: false }
    }

    pub(super) fn best(&self) -> Option<u32> {
        self.best
    }

    /// The cell that the hint is about, and the hint. Every later attempt counts as hinted.
    pub(super) fn hint(&mut self, flips: Flips) -> (Option<Cell>, String) {
        self.hinted = true;
        let cell = self.puzzle.hint(flips);
        let hint = match cell {
            Some(cell) if flips.contains(cell) => format!("Hint: take back the flip at {cell}."),
            Some(cell) => format!("Hint: one way to par flips {cell}."),
            None => "Hint: these flips make par. Run them!".into(),
        };
        (cell, hint)
    }

    /// Scores `flips`, and records them if they beat this session's other attempts.
    pub(super) fn submit(&mut self, flips: Flips) -> Attempt {
        let (outcome, goal, best_before) = (self.puzzle.score(&flips), self.puzzle.goal, self.best);
        let is_recorded =
            self.recorded.is_none_or(|old| goal.rank(outcome.score, old.score).is_lt());
        if is_recorded {
            self.recorded = Some(outcome);
            self.recorder.set_record(PlayerRecord {
                puzzle: Some(self.puzzle.name.clone()),
                flips: Some(Field::Parsed(flips.to_pairs())),
                score: outcome.score.map(|score| Field::Parsed(score.into())),
                hinted: Some(self.hinted),
                ..self.session.new_record()
            });
        }
        if goal.rank(outcome.score, self.best).is_lt() {
            self.best = outcome.score;
        }
        Attempt { outcome, is_recorded, best_before }
    }

    /// Counts `generation` of `attempt` as displayed, if `display` succeeds.
    pub(super) fn record_generation(
        &self,
        attempt: Attempt,
        generation: u64,
        display: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        self.recorder.display_and_update(display, |record| {
            if attempt.is_recorded {
                record.generations = generation;
            }
        })
    }

    /// What became of the board, and how that compares with par and with the player's best.
    pub(super) fn verdict(&self, Attempt { outcome, best_before, .. }: Attempt) -> [String; 2] {
        let what_happened = match outcome.repeats {
            None => format!("The board is empty at generation {}.", outcome.last),
            Some(earlier) => describe_repeat(outcome.last.into(), earlier.into()) + ".",
        };
        let (par, goal) = (self.puzzle.par(), self.puzzle.goal);
        let better = if goal == Goal::Snuff { "lower" } else { "higher" };
        let against_par = match outcome.score {
            None => format!("Not solved: this board never empties. Par is {par}."),
            Some(score) if score == par => {
                format!("Score {score}. That is par: it cannot be beaten!")
            }
            Some(score) => format!("Score {score}. Par is {par}, and {better} is better."),
        };
        let against_best = match best_before {
            Some(_) if goal.rank(outcome.score, best_before).is_lt() => {
                " A new best for you.".into()
            }
            Some(best) if outcome.score != Some(par) => format!(" Your best is {best}."),
            _ => String::new(),
        };
        [what_happened, against_par + &against_best]
    }

    pub(super) fn save(
        self,
        ending: Ending,
        prompter: &mut Prompter,
    ) -> Result<Option<Ledger>, NotRecordedError> {
        self.recorder.save(ending, prompter)
    }
}
