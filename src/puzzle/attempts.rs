//! A player's attempts at one puzzle, of which the best is recorded however the session ends.
//! Taking the first hint starts a second record, so that what was done unaided is kept too.

use std::io;

use super::{End, Flips, Goal, Outcome, Puzzle, Ranking, Score, hint::Hint, history::History};
use crate::{
    analysis::describe_repeat,
    ledger::{
        Ending, Field, Ledger, PlayerRecord,
        recorder::{NotRecordedError, Recorder, ShowSummary},
        session::Session,
    },
    terminal::Prompter,
    text::number::grouped,
};

#[derive(Debug)]
pub(super) struct Attempts<'a> {
    pub(super) puzzle: &'a Puzzle,
    session: &'a Session,
    recorder: Recorder,
    /// What the player has done, counting earlier sessions.
    pub(super) history: History,
    /// The outcome of the attempt that will be saved.
    recorded: Option<Outcome>,
    /// The hints taken in this session.
    hints: usize,
}

/// One run of the board.
#[derive(Debug, Clone, Copy)]
pub(super) struct Attempt {
    pub(super) outcome: Outcome,
    is_recorded: bool,
    pub(super) score: Score,
    pub(super) best_before: Score,
}

impl<'a> Attempts<'a> {
    pub(super) fn begin(
        puzzle: &'a Puzzle,
        session: &'a Session,
        history: History,
        show_summary: ShowSummary,
    ) -> Self {
        let recorder = Recorder::start(session, show_summary);
        Self { puzzle, session, recorder, history, recorded: None, hints: 0 }
    }

    /// The next hint. Every later attempt counts as hinted.
    pub(super) fn hint(&mut self, flips: Flips) -> Hint {
        if !self.history.has_seen_a_hint {
            self.history.has_seen_a_hint = true;
            self.recorder.add_record(self.new_record());
            self.recorded = None;
        }
        self.hints += 1;
        self.puzzle.hint(flips, self.hints)
    }

    /// Scores `flips`, and records them if they beat this session's other attempts.
    pub(super) fn submit(&mut self, flips: Flips) -> Attempt {
        let (outcome, goal, best_before) =
            (self.puzzle.score(&flips), self.puzzle.goal, self.history.best);
        let is_recorded =
            self.recorded.is_none_or(|old| goal.rank(outcome.score, old.score).is_lt());
        if is_recorded {
            self.recorded = Some(outcome);
            self.recorder.set_record(PlayerRecord {
                flips: Some(Field::Parsed(flips.to_pairs())),
                score: outcome.score.map(|score| Field::Parsed(score.into())),
                ..self.new_record()
            });
        }
        let score = Score { points: outcome.score, is_hinted: self.history.has_seen_a_hint };
        if self.puzzle.rank(score, best_before).is_lt() {
            self.history.best = score;
        }
        Attempt { outcome, is_recorded, score, best_before }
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
                record.generations = record.generations.max(generation);
            }
        })
    }

    fn new_record(&self) -> PlayerRecord {
        let (puzzle, hinted) = (Some(self.puzzle.name.clone()), Some(self.history.has_seen_a_hint));
        PlayerRecord { puzzle, hinted, ..self.session.player.record(0) }
    }

    pub(super) fn save(self, prompter: &mut Prompter) -> Result<Option<Ledger>, NotRecordedError> {
        self.recorder.save(Ending::Stopped, prompter)
    }
}

pub(super) fn what_happened(Outcome { last, end, .. }: Outcome) -> String {
    match end {
        End::Empties(empty) if empty == last => format!("The board is empty at generation {last}."),
        End::Empties(0) => format!("The board starts empty, so the run ends at generation {last}."),
        End::Empties(empty) => {
            format!(
                "The board dies out at generation {empty}, so the run ends at generation {last}."
            )
        }
        End::Repeats(earlier) => describe_repeat(last.into(), earlier.into()) + ".",
    }
}

/// The score, and how it compares with par and with the player's best.
pub(super) fn describe_score(puzzle: &Puzzle, attempt: Attempt) -> String {
    let Attempt { score, best_before, .. } = attempt;
    let par = puzzle.par();
    let better = if puzzle.goal == Goal::Snuff { "lower" } else { "higher" };
    let against_par = match score.points {
        None => format!("Not solved: this board never empties. Par is {par}."),
        Some(_) if puzzle.is_at_par(score) => {
            format!("Score {par}. That is par: it cannot be beaten!")
        }
        Some(points) if points == par => {
            format!("Score {par}, the best there is, but with a hint.")
        }
        Some(points) => format!("Score {points}. Par is {par}, and {better} is better."),
    };
    let against_best = match best_before.points {
        Some(_) if puzzle.rank(score, best_before).is_lt() => " A new best for you.".into(),
        Some(best) if score.points != Some(par) => format!(" Your best is {best}."),
        _ => String::new(),
    };
    against_par + &against_best
}

/// How the score compares with that of every possible choice of flips.
pub(super) fn describe_rank(puzzle: &Puzzle, Outcome { score, .. }: Outcome) -> String {
    let Ranking { better, equal, worse } = puzzle.ranking(score);
    let that = |count: u32, one: &str, many: &str| {
        format!("{} {}", grouped(count), if count == 1 { one } else { many })
    };
    let comparison = match (score, better) {
        (None, _) => that(better, "empties the board", "empty the board"),
        (_, 0) if equal == 1 => "only yours makes par".into(),
        (_, 0) => format!("{} make par", grouped(equal)),
        _ => {
            format!("{} better than yours, and {} worse", that(better, "is", "are"), grouped(worse))
        }
    };
    format!("Of all {} possible choices, {comparison}.", grouped(better + equal + worse))
}
