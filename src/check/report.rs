//! What a check found.

use std::{ops::RangeInclusive, process::ExitStatus, time::Duration};

use super::{
    assignment::Assignment,
    frames::Symbols,
    mistakes::{Cause, WRONG_SYMBOLS},
    suspects::{Diagnosis, Suspects},
};
use crate::board::Grid;

/// The result for one output or one program.
#[derive(Debug, Clone)]
pub(crate) struct Report {
    /// For a program that was run on several boards, the one that decided the verdict.
    pub(crate) assignment: Assignment,
    pub(crate) verdict: Verdict,
    /// `None` if there was no frame.
    pub(crate) reading: Option<Reading>,
    /// The mistakes that were made. The first is the one to name where there is room for only one.
    pub(crate) causes: Vec<Diagnosis>,
    /// The other causes that would have given the same frames, whether those are right or wrong.
    pub(crate) lookalikes: Vec<&'static str>,
    pub(crate) run: Option<ProgramRun>,
    /// Kept until the reports for several boards have been combined.
    pub(super) suspects: Option<Suspects>,
}

#[derive(Debug, Clone)]
pub(crate) enum Verdict {
    Right,
    /// There is no difference to show if the mistake is not in the cells.
    Wrong(Option<Box<Difference>>),
    Incomplete(Shortfall),
    Unreadable,
    /// For this reason: it holds several programs, or none that we know how to run.
    NotRun(String),
    Crashed,
    TimedOut,
    /// For this reason.
    NotStarted(String),
    /// With the compiler's messages, or another reason.
    NotBuilt(String),
}

/// The first wrong frame.
#[derive(Debug, Clone)]
pub(crate) struct Difference {
    pub(crate) generation: u64,
    /// Where the frame starts in a saved output.
    pub(crate) line: Option<u64>,
    /// The generation before, unless this is generation 0.
    pub(crate) previous: Option<Grid>,
    pub(crate) expected: Grid,
    pub(crate) found: Grid,
}

/// Why frames that are right are not enough.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Shortfall {
    NoStep,
    TooFew {
        asked: u64,
    },
    /// A frame should start on this line, but no whole one does.
    DamagedFrame {
        line: u64,
    },
    /// The only step shown is a later generation, and nothing says that it was meant to be.
    Unasked {
        generation: u64,
    },
    /// The report's `lookalikes` would have given the same frames.
    NotRuledOut,
    /// Nothing shows where the program's own board ends.
    UnseenEdges,
    /// It had to take our board, and showed one of its own.
    OwnBoard,
    /// It showed nothing of the large board.
    LargeBoard,
    /// A part of the game is missing, or could not be tried.
    Game,
}

/// How an output was understood.
#[derive(Debug, Clone)]
pub(crate) struct Reading {
    pub(crate) symbols: Symbols,
    pub(crate) frames: u64,
    pub(crate) generations: RangeInclusive<u64>,
    /// Whether some generations were not shown.
    pub(crate) skips: bool,
    /// Whether the board would now be still or empty.
    pub(super) has_settled: bool,
    /// Whether the first frame is the board, a known misreading of it, or what becomes of it.
    pub(super) shows_board: bool,
    pub(super) lines_after_frames: usize,
    /// Whether there were more frames, which were not read.
    pub(crate) stopped_early: bool,
}

/// How a program was run, and how it ended. The text in it must be escaped for printing.
#[derive(Debug, Clone)]
pub(crate) struct ProgramRun {
    pub(crate) command: String,
    /// The flags that state how it was given its board.
    pub(crate) way: String,
    /// The name and the text of the board's file, if it took one.
    pub(crate) file: Option<(String, String)>,
    pub(crate) typed: Vec<String>,
    pub(crate) ending: Ending,
    /// The first lines of its output, and the last of its standard error.
    pub(crate) output: Vec<String>,
    pub(crate) errors: Vec<String>,
    /// Whether its first frame was taken as the start.
    pub(crate) has_own_board: bool,
    /// How many boards it was run on, and on how many it was right.
    pub(crate) boards: usize,
    pub(crate) right_boards: usize,
    /// The command with which to run it by hand, unless it was.
    pub(crate) watch: Option<String>,
    /// The folder's other programs.
    pub(crate) others: Vec<String>,
    /// For a solution of our own game.
    pub(crate) game: Vec<GamePart>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct GamePart {
    /// Completes "it does not".
    pub(crate) duty: &'static str,
    pub(crate) cause: &'static Cause,
    /// `None` if we could not tell.
    pub(crate) is_done: Option<bool>,
}

#[derive(Debug, Clone)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    /// It had shown enough, and was stopped.
    Enough,
    /// It asked this, which may be nothing at all, and we had no answer.
    Asked(String),
    /// It was still printing when its time was up.
    OutOfTime(Duration),
    /// It had long been silent when its time was up.
    Stuck(Duration),
    TooMuchOutput,
}

impl ProgramRun {
    /// Whether it was killed, or ended by itself with a message on standard error.
    pub(super) fn has_complained(&self) -> bool {
        let has_message = matches!(self.ending, Ending::Exited(_)) && !self.errors.is_empty();
        has_message || self.ending.was_killed()
    }
}

impl Ending {
    /// By a signal, or on Windows by an exception, whose codes are negative.
    pub(super) fn was_killed(&self) -> bool {
        matches!(self, Self::Exited(status) if status.code().is_none_or(|code| code < -0x10000))
    }

    pub(super) fn has_failed(&self) -> bool {
        matches!(self, Self::Exited(status) if !status.success())
    }
}

impl Verdict {
    /// The word for it in reports, JSON and CSV. It is a promise: never change one.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong(_) => "wrong",
            Self::Incomplete(_) => "incomplete",
            Self::Unreadable | Self::NotRun(_) => "unreadable",
            Self::Crashed | Self::NotStarted(_) => "crashed",
            Self::NotBuilt(_) => "not-built",
            Self::TimedOut => "timed-out",
        }
    }
}

impl Report {
    pub(crate) fn without_frames(assignment: &Assignment, verdict: Verdict) -> Self {
        Self {
            assignment: assignment.clone(),
            verdict,
            reading: None,
            causes: Vec::new(),
            lookalikes: Vec::new(),
            run: None,
            suspects: None,
        }
    }

    pub(crate) fn is_right(&self) -> bool {
        matches!(self.verdict, Verdict::Right)
    }

    pub(crate) fn is_wrong(&self) -> bool {
        matches!(self.verdict, Verdict::Wrong(_))
    }

    pub(super) fn is_incomplete(&self) -> bool {
        matches!(self.verdict, Verdict::Incomplete(_))
    }

    /// Whether nothing was found against it, and nothing proved for it.
    pub(crate) fn is_undecided(&self) -> bool {
        match self.verdict {
            Verdict::Incomplete(Shortfall::Game) => self.causes.is_empty(),
            Verdict::Incomplete(_) | Verdict::Unreadable | Verdict::NotRun(_) => true,
            _ => false,
        }
    }

    pub(crate) fn frames(&self) -> u64 {
        self.reading.as_ref().map_or(0, |reading| reading.frames)
    }

    pub(super) fn last_generation(&self) -> Option<u64> {
        self.reading.as_ref().map(|reading| *reading.generations.end())
    }

    pub(super) fn difference(&self) -> Option<&Difference> {
        if let Verdict::Wrong(difference) = &self.verdict { difference.as_deref() } else { None }
    }

    pub(crate) fn wrong_generation(&self) -> Option<u64> {
        self.difference().map(|difference| difference.generation)
    }

    pub(crate) fn cause(&self) -> Option<&'static str> {
        self.causes.first().map(|diagnosis| diagnosis.cause.name)
    }

    pub(super) fn shows_board(&self) -> bool {
        self.reading.as_ref().is_some_and(|reading| reading.shows_board)
    }

    pub(super) fn skips(&self) -> bool {
        self.reading.as_ref().is_some_and(|reading| reading.skips)
    }

    /// Gives way to `other`, a later run of the same program, if that has found more against it.
    pub(super) fn keep_worse(&mut self, other: &Self) {
        let is_first_wrong = other.is_wrong() && !self.is_wrong();
        let is_first_crash = matches!(other.verdict, Verdict::Crashed) && self.is_right();
        if !is_first_wrong && !is_first_crash {
            return;
        }
        let earlier = std::mem::replace(self, other.clone());
        if let (Some(run), Some(earlier)) = (&mut self.run, earlier.run) {
            (run.boards, run.right_boards) = (earlier.boards + 1, earlier.right_boards);
        }
    }

    /// Takes the first of `diagnoses`, which all fit the frames, as the cause.
    pub(super) fn explain(&mut self, mut diagnoses: Vec<Diagnosis>, suspects: Suspects) {
        let others = diagnoses.split_off(diagnoses.len().min(1));
        let others = others.iter().map(|other| other.cause.name).collect();
        self.lookalikes = if self.is_right() { suspects.unrevealed() } else { others };
        (self.causes, self.suspects) = (diagnoses, Some(suspects));
    }

    /// Names a cause that no simulation has a say in.
    pub(super) fn name_cause(&mut self, cause: &'static Cause, detail: String) {
        self.causes = vec![Diagnosis { cause, detail }];
        (self.lookalikes, self.suspects) = (Vec::new(), None);
    }

    /// Makes it a mistake to draw with any but these symbols.
    pub(crate) fn demand_symbols(&mut self, [dead, alive]: [char; 2]) {
        let Some(Reading { symbols: drawn, .. }) = &self.reading else { return };
        let is_as_demanded = drawn.dead == dead && drawn.alive.is_none_or(|it| it == alive);
        if is_as_demanded || matches!(self.verdict, Verdict::Unreadable) {
            return;
        }
        let detail = format!("Dead should be `{dead}`, and alive `{alive}`.");
        if matches!(self.verdict, Verdict::Right | Verdict::Incomplete(_)) {
            self.verdict = Verdict::Wrong(None);
            self.name_cause(&WRONG_SYMBOLS, detail);
            self.run.iter_mut().for_each(|run| run.right_boards = 0);
        } else {
            self.causes.push(Diagnosis { cause: &WRONG_SYMBOLS, detail });
        }
    }
}
