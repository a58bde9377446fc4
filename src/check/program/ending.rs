//! Decides whether the way that a program ended proves a fault of its own.

use super::attempt::Run;
use crate::check::report::{Ending, ProgramRun, Report, Verdict};

/// What Python and Java say when the input that was typed ahead has run out.
const END_OF_INPUT: [&str; 2] = ["EOFError", "NoSuchElementException"];
/// A program that prints so many lines after its last frame is no longer playing.
const MAX_LINES_AFTER_FRAMES: usize = 1000;

impl Run {
    /// `report` with the facts of this run, which cannot be held against the program.
    pub(super) fn without_blame(&self, mut report: Report) -> Report {
        report.run =
            Some(ProgramRun { right_boards: report.is_right().into(), ..self.facts.clone() });
        report
    }

    /// For a run in a way that was stated or seen to work. A wrong frame counts for more.
    pub(super) fn with_blame(&self, mut report: Report) -> Report {
        let follows_a_guess = self.person.answers.last().is_some_and(|answer| answer.is_guess);
        if !report.is_wrong() && !follows_a_guess {
            report.verdict = failure(&self.facts, &report).unwrap_or(report.verdict);
        }
        self.without_blame(report)
    }

    pub(super) fn was_stopped_while_printing(&self) -> bool {
        matches!(self.facts.ending, Ending::Enough | Ending::OutOfTime(_) | Ending::TooMuchOutput)
    }
}

pub(super) fn failure(run: &ProgramRun, report: &Report) -> Option<Verdict> {
    let reading = report.reading.as_ref();
    match run.ending {
        Ending::Exited(_) if run.ending.was_killed() => Some(Verdict::Crashed),
        // A `main` that returns nothing ends with any status, so that alone proves little.
        Ending::Exited(_) if run.ending.has_failed() => {
            let has_run_out =
                run.errors.iter().any(|line| END_OF_INPUT.iter().any(|it| line.contains(it)));
            let has_failed = !run.errors.is_empty() || !report.is_right();
            (has_failed && !has_run_out).then_some(Verdict::Crashed)
        }
        // A screen need not be drawn again once the board is still.
        Ending::Stuck(_) if !reading.is_some_and(|it| it.has_settled) => Some(Verdict::TimedOut),
        Ending::TooMuchOutput | Ending::OutOfTime(_) => {
            let has_left_off = reading.is_some_and(|it| {
                !it.has_settled && it.lines_after_frames > MAX_LINES_AFTER_FRAMES
            });
            has_left_off.then_some(Verdict::TimedOut)
        }
        _ => None,
    }
}
