//! What a check found.

use std::{ops::RangeInclusive, process::ExitStatus, ptr, time::Duration};

use super::{
    assignment::Assignment,
    mistakes::{Cause, SIZE_LIMIT, WRONG_SYMBOLS},
    probe::Trial,
    suspects::{Diagnosis, Suspects},
};
use crate::{board::Grid, check::frames::symbols::normalised};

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
    /// The program's own board never changes, or dies at once, so no step shows.
    NoChange,
    /// The program kept asking something that could not be answered.
    NotUnderstood,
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
    /// Whether the first frame is of the board, or of what a mistake makes of it.
    pub(super) starts_from_board: bool,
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
    pub(crate) command: String,
    pub(crate) file_name: String,
    pub(crate) file_text: String,
    /// What was typed at it.
    pub(crate) input: String,
    pub(crate) ending: Ending,
    pub(crate) printed: Printed,
    /// Whether its first frame was taken as the start.
    pub(crate) has_own_board: bool,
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
    OutOfTime(Duration),
    TooMuchOutput,
    /// It was still printing frames when it was stopped.
    Endless,
    /// It was still asking questions when it was stopped.
    StillAsking,
}

impl Verdict {
    /// The word for it in reports, JSON and CSV. It is a promise: never change one.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong(_) => "wrong",
            Self::Incomplete(_) => "incomplete",
            Self::Unreadable => "unreadable",
            Self::Crashed | Self::NotStarted(_) => "crashed",
            Self::NotBuilt(_) => "not-built",
            Self::TimedOut => "timed-out",
        }
    }

    /// Of a program's verdicts on several boards, the one with the lowest rank is reported.
    fn rank(&self) -> u8 {
        match self {
            Self::Wrong(_) => 0,
            Self::Crashed | Self::NotStarted(_) | Self::NotBuilt(_) => 1,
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
        Self {
            assignment,
            verdict,
            reading: None,
            causes: vec![],
            lookalikes: vec![],
            run: None,
            suspects: None,
        }
    }

    pub(crate) fn is_right(&self) -> bool {
        matches!(self.verdict, Verdict::Right)
    }

    pub(crate) fn frames(&self) -> u64 {
        self.reading.as_ref().map_or(0, |reading| reading.frames)
    }

    pub(super) fn last_generation(&self) -> Option<u64> {
        self.reading.as_ref().map(|reading| *reading.generations.end())
    }

    pub(crate) fn wrong_generation(&self) -> Option<u64> {
        if let Verdict::Wrong(Some(wrong)) = &self.verdict { Some(wrong.generation) } else { None }
    }

    pub(crate) fn cause(&self) -> Option<&'static str> {
        self.causes.first().map(|diagnosis| diagnosis.cause.name)
    }

    pub(super) fn shows_board(&self) -> bool {
        self.reading.as_ref().is_some_and(|reading| reading.starts_from_board)
    }

    pub(super) fn shows_every_step(&self) -> bool {
        self.wrong_generation().is_none()
            && self.reading.as_ref().is_some_and(|reading| !reading.skips)
    }

    /// Whether the program crashed, or went wrong in no known way.
    pub(super) fn may_be_memory_fault(&self) -> bool {
        let has_failed =
            |run: &ProgramRun| matches!(run.ending, Ending::Exited(status) if !status.success());
        self.run.as_ref().is_some_and(has_failed)
            || !self.is_right()
                && self.causes.is_empty()
                && !matches!(self.verdict, Verdict::TimedOut)
    }

    pub(super) fn is_size_limit(&self) -> bool {
        self.cause() == Some(SIZE_LIMIT.name)
    }

    /// Takes the first of `diagnoses`, which all fit the frames, as the cause.
    pub(super) fn explain(&mut self, mut diagnoses: Vec<Diagnosis>, suspects: Suspects) {
        let others =
            diagnoses.drain(diagnoses.len().min(1)..).map(|other| other.cause.name).collect();
        self.lookalikes = if self.is_right() { suspects.unrevealed() } else { others };
        (self.causes, self.suspects) = (diagnoses, Some(suspects));
    }

    /// Names a cause that no simulation has a say in.
    pub(super) fn name_cause(&mut self, cause: &'static Cause, detail: String) {
        (self.causes, self.lookalikes, self.suspects) =
            (vec![Diagnosis { cause, detail }], vec![], None);
    }

    /// Lets the way that the program ended decide the verdict, if no frame was wrong.
    pub(super) fn end_with(&mut self, run: ProgramRun) {
        match (&self.verdict, &run.ending) {
            (Verdict::Wrong(_), _) | (_, Ending::Endless | Ending::StillAsking) => {}
            (_, Ending::Exited(status)) if status.success() => {}
            (_, Ending::Exited(_)) => self.verdict = Verdict::Crashed,
            (_, Ending::OutOfTime(_) | Ending::TooMuchOutput) => self.verdict = Verdict::TimedOut,
        }
        self.run = Some(ProgramRun { right_boards: self.is_right().into(), ..run });
    }

    /// Makes it a mistake to draw with any but these symbols, dead and then alive.
    pub(crate) fn demand_symbols(&mut self, [dead, alive]: &[String; 2]) {
        let Some(Reading { symbols: drawn, .. }) = &self.reading else { return };
        if drawn.dead == normalised(dead)
            && drawn.alive.as_ref().is_none_or(|it| it == normalised(alive))
        {
            return;
        }
        self.causes.push(Diagnosis {
            cause: &WRONG_SYMBOLS,
            detail: format!("Dead should be `{dead}`, and alive `{alive}`."),
        });
        if matches!(self.verdict, Verdict::Right | Verdict::Incomplete(_)) {
            (self.verdict, self.lookalikes) = (Verdict::Wrong(None), Vec::new());
            self.run.iter_mut().for_each(|run| run.right_boards = 0);
        }
    }

    /// One report for a program's runs on the first of `trials`. There is at least one run.
    pub(super) fn combined(reports: Vec<Self>, trials: &[Trial]) -> Self {
        // Where only the last frame is printed and dead cells are blank, an empty board is no text.
        let is_last_only = reports.iter().any(|report| report.is_right() && report.frames() == 1);
        let is_blank = |Self { verdict, assignment, .. }: &Self| {
            matches!(verdict, Verdict::Unreadable)
                && is_last_only
                && assignment.generations.is_some_and(|n| assignment.generation(n).is_empty())
        };
        let runs =
            Vec::from_iter(reports.into_iter().zip(trials).filter(|(report, _)| !is_blank(report)));
        let (boards, right_boards) =
            (runs.len(), runs.iter().filter(|(it, _)| it.is_right()).count());
        // A missing newline or a large board may bring out a second mistake, so they are explained apart.
        let group = |has_last_newline, is_large| {
            let members = runs.iter().filter(|(_, trial)| {
                (trial.has_last_newline, trial.is_large) == (has_last_newline, is_large)
            });
            Self::explained_together(&Vec::from_iter(members.map(|(report, _)| report)))
        };
        let mut groups =
            Vec::from_iter([group(true, false), group(false, false)].into_iter().flatten());
        if let Some(mut large) = group(true, true).filter(|_| groups.iter().all(Self::is_right)) {
            if !matches!(large.verdict, Verdict::Right | Verdict::TimedOut) {
                large.name_cause(&SIZE_LIMIT, String::new());
                large.verdict = Verdict::Wrong(if let Verdict::Wrong(wrong) = large.verdict {
                    wrong
                } else {
                    None
                });
            }
            groups.push(large);
        }
        groups.sort_by_key(|report| report.verdict.rank());
        let mut worst = groups.remove(0);
        for other in groups {
            worst.lookalikes.retain(|name| {
                !other.is_right()
                    || !matches!(worst.verdict, Verdict::Right)
                    || other.lookalikes.contains(name)
            });
            let is_new = |new: &Diagnosis| {
                worst.causes.iter().all(|old| !ptr::eq(old.cause, new.cause))
                    && !worst.lookalikes.contains(&new.cause.name)
            };
            let new = Vec::from_iter(
                other.causes.into_iter().filter(|it| is_new(it) && other.lookalikes.is_empty()),
            );
            worst.causes.extend(new);
        }
        worst
            .run
            .iter_mut()
            .for_each(|run| (run.boards, run.right_boards) = (boards, right_boards));
        Self { suspects: None, ..worst }
    }

    /// The worst of `reports`, with the causes that fit them all.
    fn explained_together(reports: &[&Self]) -> Option<Self> {
        let mut worst = (*reports.iter().min_by_key(|report| report.verdict.rank())?).clone();
        let is_simulated = |it: &Diagnosis| it.cause.name != super::mistakes::OFF_BY_ONE.name;
        if let Some(mut suspects) =
            worst.suspects.take().filter(|_| worst.causes.iter().all(is_simulated))
        {
            let others = reports
                .iter()
                .filter(|it| it.last_generation() > Some(0) || it.wrong_generation().is_some());
            let others = others.filter(|report| report.assignment.start != worst.assignment.start);
            others
                .filter_map(|report| report.suspects.as_ref())
                .for_each(|other| suspects.narrow(other));
            let diagnoses =
                if worst.wrong_generation().is_some() { suspects.diagnoses() } else { Vec::new() };
            worst.explain(diagnoses, suspects);
        }
        Some(worst)
    }
}
