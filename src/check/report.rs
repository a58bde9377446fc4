//! What a check found.

use std::{ops::RangeInclusive, process::ExitStatus, ptr, time::Duration};

use super::{
    assignment::Assignment,
    mistakes::{LOST_COLUMN, OFF_BY_ONE},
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
    /// For a wrong output, the causes that reproduce every frame. The first is the one to name.
    pub(crate) diagnoses: Vec<Diagnosis>,
    pub(crate) run: Option<ProgramRun>,
    pub(super) suspects: Option<Suspects>,
}

#[derive(Debug, Clone)]
pub(crate) enum Verdict {
    Right,
    Wrong(Box<Difference>),
    Incomplete(Shortfall),
    Unreadable,
    Crashed,
    TimedOut,
}

/// The first wrong frame.
#[derive(Debug, Clone)]
pub(crate) struct Difference {
    pub(crate) generation: u64,
    /// Where the frame starts in the output.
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
}

/// How an output was understood.
#[derive(Debug, Clone)]
pub(crate) struct Reading {
    pub(crate) symbols: Symbols,
    pub(crate) frames: u64,
    pub(crate) generations: RangeInclusive<u64>,
    /// Whether some generations were not shown.
    pub(crate) skips: bool,
    /// Whether little or nothing follows the last frame.
    pub(super) ends_in_frames: bool,
    /// Whether there were more frames, which were not read.
    pub(crate) stopped_early: bool,
}

/// How cells are drawn. They are the program's own text, and must be escaped for printing.
#[derive(Debug, Clone)]
pub(crate) struct Symbols {
    pub(crate) dead: String,
    /// `None` if no cell was alive.
    pub(crate) alive: Option<String>,
}

/// How a program was run, and how it ended.
#[derive(Debug, Clone)]
pub(crate) struct ProgramRun {
    pub(crate) file_name: String,
    pub(crate) file_text: String,
    /// What was typed at it.
    pub(crate) input: String,
    pub(crate) ending: Ending,
    pub(crate) printed: Printed,
    /// How many boards it was run on, and on how many it was right.
    pub(crate) boards: usize,
    pub(crate) right_boards: usize,
}

/// A little of a program's own text, which must be escaped for printing.
#[derive(Debug, Clone, Default)]
pub(crate) struct Printed {
    pub(crate) stdout_head: String,
    pub(crate) stderr_tail: String,
}

#[derive(Debug, Clone)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    /// It could not be copied or started, for this reason.
    NotStarted(String),
    OutOfTime(Duration),
    TooMuchOutput,
    /// It was still printing frames when it was stopped.
    Endless,
}

impl Verdict {
    /// The word for it in reports, JSON and CSV. It is a promise: never change one.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong(_) => "wrong",
            Self::Incomplete(_) => "incomplete",
            Self::Unreadable => "unreadable",
            Self::Crashed => "crashed",
            Self::TimedOut => "timed-out",
        }
    }

    /// Of a program's verdicts on several boards, the one with the lowest rank is reported.
    fn rank(&self) -> u8 {
        match self {
            Self::Wrong(_) => 0,
            Self::Crashed => 1,
            Self::TimedOut => 2,
            Self::Unreadable => 3,
            Self::Incomplete(_) => 4,
            Self::Right => 5,
        }
    }
}

impl Report {
    pub(crate) fn without_frames(assignment: &Assignment, verdict: Verdict) -> Self {
        let assignment = assignment.clone();
        Self { assignment, verdict, reading: None, diagnoses: vec![], run: None, suspects: None }
    }

    pub(crate) fn is_right(&self) -> bool {
        matches!(self.verdict, Verdict::Right)
    }

    pub(crate) fn frames(&self) -> u64 {
        self.reading.as_ref().map_or(0, |reading| reading.frames)
    }

    pub(crate) fn wrong_generation(&self) -> Option<u64> {
        if let Verdict::Wrong(wrong) = &self.verdict { Some(wrong.generation) } else { None }
    }

    pub(crate) fn cause(&self) -> Option<&'static str> {
        self.diagnoses.first().map(|diagnosis| diagnosis.cause.name)
    }

    /// For a right output, the causes that would have given the same frames.
    pub(crate) fn unrevealed(&self) -> Vec<&'static str> {
        self.suspects.as_ref().map_or(Vec::new(), Suspects::unrevealed)
    }

    /// One report for a program's runs on several boards. A cause must fit them all.
    pub(super) fn combined(mut reports: Vec<Self>) -> Option<Self> {
        // Where only the last frame is printed and dead cells are blank, an empty board is no text.
        let is_last_only = reports.iter().any(|report| report.is_right() && report.frames() == 1);
        let is_blank = |Self { verdict, assignment, .. }: &Self| {
            matches!(verdict, Verdict::Unreadable)
                && is_last_only
                && assignment.generations.is_some_and(|n| assignment.generation(n).is_empty())
        };
        reports.retain(|report| !is_blank(report));
        let mut worst = reports.iter().min_by_key(|report| report.verdict.rank())?.clone();
        if let Some(run) = &mut worst.run {
            run.boards = reports.len();
            run.right_boards = reports.iter().filter(|report| report.is_right()).count();
        }
        let is_late =
            |report: &Self| report.diagnoses.iter().any(|d| ptr::eq(d.cause, &OFF_BY_ONE));
        let is_wrong = |report: &&Self| report.wrong_generation().is_some();
        if is_late(&worst) {
            worst.diagnoses.retain(|_| reports.iter().filter(is_wrong).all(is_late));
            return Some(worst);
        }
        // Whether a column is lost depends on the file's last newline, so right boards prove nothing.
        let counts_right_boards = worst.cause() != Some(LOST_COLUMN);
        if let Some(suspects) = &mut worst.suspects {
            let others = reports.iter().filter(|report| counts_right_boards || is_wrong(report));
            let mut others = others.filter_map(|report| report.suspects.as_ref());
            *suspects = others.next()?.clone();
            others.for_each(|other| suspects.narrow(other));
            if matches!(worst.verdict, Verdict::Wrong(_)) {
                worst.diagnoses = suspects.diagnoses();
            }
        }
        Some(worst)
    }
}
