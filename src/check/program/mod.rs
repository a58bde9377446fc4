//! Builds a student's program, finds out how it takes a board, and runs it on each board.
//!
//! `unpack` makes a folder of what was handed in, and `build` a program of that, by the table in
//! `languages`. Each of the ways in `delivery` is tried until one works. An `attempt` is one run in
//! a temporary copy: `process` records it, and types what `questions` answers on the `keyboard`.

mod attempt;
mod build;
mod delivery;
mod keyboard;
mod languages;
mod listing;
mod memory;
mod process;
mod questions;
mod unpack;
mod workspace;

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use self::{
    attempt::{Attempt, Outcome},
    delivery::{Delivery, Writing},
    languages::{Language, Sources},
    listing::Listing,
};
use super::{
    CheckError,
    assignment::{Assignment, dimensions},
    confinement::{Authors, keeper::remove_folder},
    mistakes::{IGNORES_BOARD, WRONG_COUNT},
    probe::{self, Trial},
    report::{Ending, Report, Verdict},
};
use crate::{board::Size, engine::threads::share_out, formats::Format, text::io_reason};
pub(crate) use unpack::is_submission;
pub(crate) use workspace::Workspace;

/// A glider crosses 15 cells in this many.
const MAX_GENERATIONS_TO_AN_EDGE: u64 = 60;

/// What the command line says about how programs are run.
#[derive(Debug)]
pub(crate) struct Settings {
    /// PROGRAM and its arguments, or nothing.
    pub(crate) command: Vec<OsString>,
    pub(crate) authors: Authors,
    pub(crate) needs_confinement: bool,
    pub(crate) build: Option<String>,
    pub(crate) input: Option<String>,
    pub(crate) file_name: Option<PathBuf>,
    pub(crate) format: Option<Format>,
    pub(crate) timeout: Duration,
    /// The boards, of which there is at least one.
    pub(crate) trials: Vec<Trial>,
    pub(crate) is_board_named: bool,
    pub(crate) is_size_fixed: bool,
    /// The bytes of the file that was named as BOARD.
    pub(crate) verbatim: Option<Vec<u8>>,
}

impl Settings {
    /// The words of the commands, any of which may be a tool or a file.
    pub(crate) fn named_files(&self) -> Vec<PathBuf> {
        let build = self.build.iter().flat_map(|line| line.split_whitespace());
        self.command.iter().map(PathBuf::from).chain(build.map(PathBuf::from)).collect()
    }

    /// Whether the arguments or the input have this placeholder.
    fn mentions(&self, placeholder: &str) -> bool {
        let words = self.command.iter().filter_map(|word| word.to_str());
        words.chain(self.input.as_deref()).any(|text| text.contains(placeholder))
    }

    /// Whether the command line says where the board goes.
    fn names_file(&self) -> bool {
        self.file_name.is_some()
            || ["{board}", "{cells}", "{pairs}"].iter().any(|it| self.mentions(it))
    }

    /// Whether the program must use our board, and may not have one of its own.
    fn gives_board(&self) -> bool {
        self.is_board_named || self.names_file()
    }
}

/// Why a submission has no frames to judge.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(
        "There is no source file in C, C++, Java, Rust, Python or JavaScript. A zip within a zip is not opened."
    )]
    NoSource,
    #[error("{0}")]
    Unbuilt(String),
    #[error("{0}")]
    Unstartable(String),
    #[error("It cannot be unpacked or copied: {}.", io_reason(.0))]
    Files(#[from] io::Error),
    /// The fault is the teacher's or the machine's.
    #[error(transparent)]
    Ours(#[from] CheckError),
}

/// A folder, and the command that runs the program in a copy of it.
struct Runnable {
    listing: Listing,
    command: Vec<OsString>,
    has_sanitizers: bool,
}

/// One student's program, while it is checked.
struct Submission<'a> {
    settings: &'a Settings,
    workspace: &'a Workspace,
    runs_at_once: usize,
    /// The folder for its copies, and how many it has had.
    scratch: PathBuf,
    copies: AtomicUsize,
    /// Whether it has run out of time even with the machine to itself.
    is_slow: AtomicBool,
}

/// Checks the folder, zip or source file at `path`.
pub(crate) fn check_submission(
    settings: &Settings,
    workspace: &Workspace,
    path: &Path,
    runs_at_once: usize,
) -> Result<Report, CheckError> {
    let scratch = workspace.new_path();
    fs::create_dir(&scratch).map_err(CheckError::Machine)?;
    let submission = Submission {
        settings,
        workspace,
        runs_at_once,
        scratch,
        copies: 0.into(),
        is_slow: false.into(),
    };
    let result = submission.check(path);
    let _ = remove_folder(&submission.scratch);
    let is_full = |error: &io::Error| {
        matches!(
            error.kind(),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge
        )
    };
    let verdict = match result {
        Ok(report) => return Ok(report),
        Err(Fault::Ours(error)) => return Err(error),
        Err(Fault::Files(error)) if is_full(&error) => return Err(CheckError::Machine(error)),
        Err(Fault::NoSource) if path == "." => return Err(CheckError::NothingToCheck),
        Err(Fault::Unstartable(reason)) => Verdict::NotStarted(reason),
        Err(fault) => Verdict::NotBuilt(fault.to_string()),
    };
    Ok(Report::without_frames(&settings.trials[0].assignment, verdict))
}

impl Submission<'_> {
    fn scratch_path(&self) -> PathBuf {
        self.scratch.join(self.copies.fetch_add(1, Relaxed).to_string())
    }

    fn check(&self, path: &Path) -> Result<Report, Fault> {
        let settings = self.settings;
        let is_root = |folder: &Path| {
            path == "."
                || settings
                    .command
                    .iter()
                    .any(|word| Path::new(word).is_relative() && folder.join(word).exists())
        };
        let folder = unpack::unpack(path, &self.scratch_path(), is_root)?;
        let listing =
            Listing::of(&folder, self.workspace.root(), settings.authors == Authors::Myself)?;
        let sources = Sources::find(&listing);
        let deliveries = delivery::candidates(settings, &listing, sources.as_ref());
        let program = self.prepare(listing, sources.as_ref())?;

        let (delivery, trials, first) = self.find_delivery(&program, &deliveries)?;
        let attempt = |trial| Attempt { program: &program, delivery, trial, asks_for_more: false };
        // A program that is slow on one board would only be slow on the others.
        let rest = if first.is_timed_out() { &[] } else { &trials[1..] };
        let others = self.each_at_once(rest, |trial| {
            self.confirm(attempt(trial), self.attempt(attempt(trial))?)
        })?;
        let mut reports = Vec::from_iter([first].into_iter().chain(others).map(|it| it.report));
        self.check_count(attempt(&trials[0]), &mut reports)?;

        let suspect = reports.iter().position(Report::may_be_memory_fault);
        let mut report = Report::combined(reports, &trials);
        if let (Some(index), Some(sources)) = (suspect, &sources)
            && (settings.command.is_empty() || settings.build.is_some())
            && (report.cause().is_none() || report.may_be_memory_fault() || report.is_size_limit())
            && let Some(watched) = self.build_with_sanitizers(&program.listing, sources)
        {
            let command =
                watched.command.iter().chain(program.command.iter().skip(1)).cloned().collect();
            let outcome = self.attempt(Attempt {
                program: &Runnable { command, ..watched },
                asks_for_more: index == 0,
                ..attempt(&trials[index])
            })?;
            let errors = outcome.report.run.map(|run| run.printed.stderr_tail).unwrap_or_default();
            report.causes.extend(memory::diagnosis(&errors, &sources.files));
        }
        Ok(report)
    }

    /// The first way under which the program shows the board that it was given, the boards to give
    /// it, and what came of the first of them.
    fn find_delivery<'a>(
        &self,
        program: &Runnable,
        deliveries: &'a [Delivery],
    ) -> Result<(&'a Delivery, Vec<Trial>, Outcome), Fault> {
        let mut trials = self.settings.trials.clone();
        let is_for_squares =
            |it: &Delivery| matches!(&it.writing, Writing::Like(layout) if layout.is_for_squares());
        if deliveries.first().is_some_and(is_for_squares) {
            trials = self.trials_of_size(Size::new(8, 8).ok()).unwrap_or(trials);
        }
        let mut outcomes = self.try_deliveries(program, deliveries, &trials[0])?;
        let shown = |outcomes: &[Outcome]| {
            let shown = (0..outcomes.len()).filter(|&index| outcomes[index].report.shows_board());
            shown.min_by_key(|&index| {
                (!outcomes[index].report.is_right(), outcomes[index].report.causes.is_empty())
            })
        };
        let mut index = shown(&outcomes);
        // A program that reads a file, and shows or names a far larger board, may know only that one size.
        let (rows, cols) = dimensions(&trials[0].assignment.start);
        let is_larger =
            |size: &Size| size.rows() as i64 > rows + 2 && size.cols() as i64 > cols + 2;
        let larger = outcomes.iter().filter_map(Outcome::own_size).find(is_larger);
        let given = &deliveries
            [..deliveries.iter().take_while(|it| it.writing != Writing::Nothing).count()];
        if index.is_none()
            && !given.is_empty()
            && let Some(resized) = self.trials_of_size(larger)
        {
            let again = self.try_deliveries(program, given, &resized[0])?;
            if let Some(found) = shown(&again) {
                (trials, outcomes, index) = (resized, again, Some(found));
            }
        }
        if index.is_none()
            && let Some(own) = self.own_board(deliveries, &mut outcomes)
        {
            trials.truncate(1);
            let attempt = Attempt {
                program,
                delivery: &deliveries[own],
                trial: &trials[0],
                asks_for_more: false,
            };
            let outcome = self.look_for_edges(attempt, outcomes.swap_remove(own))?;
            return Ok((&deliveries[own], trials, outcome));
        }
        // With no board shown, the most telling run is one that printed frames.
        let telling = |&index: &usize| outcomes[index].report.frames() == 0;
        let index = index.or((0..outcomes.len()).min_by_key(telling)).ok_or(Fault::NoSource)?;
        let delivery = &deliveries[index];
        trials.truncate(if delivery.writing == Writing::Nothing { 1 } else { usize::MAX });
        let attempt = Attempt { program, delivery, trial: &trials[0], asks_for_more: true };
        let outcome = self.confirm(attempt, outcomes.swap_remove(index))?;
        Ok((delivery, trials, outcome))
    }

    /// Tries the first way, and then all the others unless that one has settled it.
    fn try_deliveries(
        &self,
        program: &Runnable,
        deliveries: &[Delivery],
        trial: &Trial,
    ) -> Result<Vec<Outcome>, Fault> {
        let run =
            |delivery| self.attempt(Attempt { program, delivery, trial, asks_for_more: true });
        let Some((first, others)) = deliveries.split_first() else { return Ok(Vec::new()) };
        let first = run(first)?;
        let is_judged = first.report.is_right() || first.report.cause().is_some();
        let is_settled =
            first.report.shows_board() && (is_judged || first.person.went_on_from.is_some());
        let others = self.each_at_once(if is_settled { &[] } else { others }, run)?;
        Ok([first].into_iter().chain(others).collect())
    }

    /// `None` if the size is not ours to choose.
    fn trials_of_size(&self, size: Option<Size>) -> Option<Vec<Trial>> {
        let Settings { trials, is_board_named: false, is_size_fixed: false, .. } = self.settings
        else {
            return None;
        };
        let start = probe::probe(Some(size?)).ok()?;
        probe::trials(&Assignment { start, ..trials[0].assignment }, size).ok()
    }

    /// Finds a run that shows a board of the program's own, and makes that its report.
    fn own_board(&self, deliveries: &[Delivery], outcomes: &mut [Outcome]) -> Option<usize> {
        // Frames that are as large as our board, unasked, are our board misread.
        let is_misread = |index: usize| {
            let Outcome { report, own, person } = &outcomes[index];
            let is_asked = person.gave_size || deliveries[index].arguments.contains(&"{rows}");
            !is_asked
                && own.as_ref().is_some_and(|own| {
                    own.assignment.start.size() == report.assignment.start.size()
                })
        };
        let is_given = |index: usize| deliveries[index].writing != Writing::Nothing;
        if (0..outcomes.len()).any(|index| is_given(index) && is_misread(index)) {
            return None;
        }
        // Our cells may stand in the middle of a larger board.
        let has_our_cells = |it: &Outcome| {
            it.own.as_ref().is_some_and(|own| {
                own.assignment.start.population() == it.report.assignment.start.population()
            })
        };
        let is_usable = |&index: &usize| {
            outcomes[index].own.is_some()
                && (!is_given(index)
                    || has_our_cells(&outcomes[index])
                    || self.settings.gives_board())
        };
        let index = (0..outcomes.len()).find(is_usable)?;
        let is_ignoring = self.settings.gives_board() && !has_our_cells(&outcomes[index]);
        let outcome = &mut outcomes[index];
        outcome.report = outcome.own.take()?;
        if is_ignoring {
            outcome.report.verdict = Verdict::Wrong(None);
            outcome.report.name_cause(&IGNORES_BOARD, String::new());
        }
        Some(index)
    }

    /// `first`, unless its own board had yet to reach an edge, and a longer run shows a mistake.
    fn look_for_edges(&self, attempt: Attempt, first: Outcome) -> Result<Outcome, Fault> {
        let needed = first.report.assignment.first_to_show_edges(MAX_GENERATIONS_TO_AN_EDGE);
        let Some(needed) =
            needed.filter(|_| first.report.is_right() && first.report.last_generation() < needed)
        else {
            return Ok(first);
        };
        let longer = self
            .attempt(Attempt { trial: &attempt.trial.with_generations(needed + 2), ..attempt })?;
        // Running out of time is no mistake here, and nor is refusing so many generations.
        let has_failed = |report: &Report| {
            matches!(report.verdict, Verdict::Wrong(_) | Verdict::Crashed)
                && report.last_generation() >= first.report.last_generation()
        };
        Ok(match longer.own.filter(has_failed) {
            Some(report) => Outcome { report, own: None, ..longer },
            None => first,
        })
    }

    /// Looks at a program that was given FILE and N, and ended after some other number of steps.
    fn check_count(&self, first: Attempt, reports: &mut [Report]) -> Result<(), Fault> {
        let (report, settings) = (&reports[0], self.settings);
        let is_found = first.delivery.arguments.contains(&"{n}");
        let is_given =
            settings.mentions("{board}") && settings.command.iter().any(|word| word == "{n}");
        let has_ended = report
            .run
            .as_ref()
            .is_some_and(|run| matches!(run.ending, Ending::Exited(_)) && run.input.is_empty());
        let (Some(asked), Some(shown)) = (report.assignment.generations, report.last_generation())
        else {
            return Ok(());
        };
        let is_moving =
            || report.assignment.generation(asked) != report.assignment.generation(asked + 1);
        if !(is_found || is_given)
            || !has_ended
            || !report.is_right()
            || shown <= asked
            || !is_moving()
        {
            return Ok(());
        }
        // It was only a guess that it takes N. If it does, another N changes what it does.
        if is_found {
            let other =
                self.attempt(Attempt { trial: &first.trial.with_generations(asked + 1), ..first })?;
            if other.report.last_generation() == Some(shown) {
                return Ok(());
            }
        }
        for report in
            reports.iter_mut().filter(|it| it.is_right() && it.last_generation() > Some(asked))
        {
            report.verdict = Verdict::Wrong(None);
            report.name_cause(&WRONG_COUNT, format!("Asked for {asked}, it showed {shown}."));
        }
        Ok(())
    }

    fn each_at_once<'a, T: Sync>(
        &self,
        items: &'a [T],
        run: impl Fn(&'a T) -> Result<Outcome, Fault> + Sync,
    ) -> Result<Vec<Outcome>, Fault> {
        let mut outcomes = Vec::from_iter(items.iter().map(|_| None));
        let workers = &mut vec![(); items.len().min(self.runs_at_once)];
        share_out(workers, items.iter().zip(&mut outcomes), |(), (item, outcome)| {
            *outcome = Some(run(item))
        });
        outcomes.into_iter().flatten().collect()
    }
}

/// Java says that it has read the options that we set.
fn is_noise(line: &str) -> bool {
    line.starts_with("Picked up JAVA_TOOL_OPTIONS")
}
