//! Runs a program once, on one board, in a copy of its folder.

use std::{
    cell::Cell,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    Fault, Program, Submission,
    launch::Launch,
    process::{self, Limits, Progress},
    questions::{ADA, Person, Player, Topic},
    recording::Recording,
    ways::Way,
};
use crate::{
    board::Grid,
    check::{
        CheckError,
        assignment::{Assignment, area, cells, is_alive},
        confinement::keeper::remove_folder,
        frames::{ScreenSize, own_frames},
        judge::{Start, Terms, judge_lines},
        probe::Trial,
        report::{Ending, ProgramRun, Report},
    },
};

/// The output that any program may print, and what it may add for each cell that is asked for.
const BASE_OUTPUT_BYTES: u64 = 2 << 20;
const OUTPUT_BYTES_PER_CELL: u64 = 100;
/// How far past its count a program must go to be taken for endless: one that sleeps between
/// frames, and one that does not.
const EXTRA_SLOW_GENERATIONS: u64 = 2;
const EXTRA_FAST_GENERATIONS: u64 = 100;
/// So many frames of a board of its own are enough, or so many after so long.
const OWN_FRAMES: usize = 40;
const SLOW_OWN_FRAMES: (usize, Duration) = (5, Duration::from_millis(2500));
const QUOTED_LINES: usize = 12;

/// One run to make.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub(super) program: &'a Program,
    pub(super) way: &'a Way,
    pub(super) trial: &'a Trial,
    pub(super) player: Player,
    pub(super) wants_more: bool,
    /// Whether it is known not to stop by itself.
    pub(super) is_endless: bool,
}

/// What came of an [`Attempt`].
pub(super) struct Run {
    pub(super) recording: Recording,
    pub(super) person: Person,
    /// How many generations it was asked for, by an argument or an answer.
    pub(super) told: Option<u64>,
    pub(super) facts: ProgramRun,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(program: &'a Program, way: &'a Way, trial: &'a Trial) -> Self {
        Self { program, way, trial, player: ADA, wants_more: false, is_endless: false }
    }

    /// The command, with its placeholders filled in.
    pub(super) fn words(&self) -> Vec<OsString> {
        let arguments = self.way.arguments.split_whitespace().map(OsString::from);
        let words = self.program.command.iter().cloned().chain(arguments);
        words
            .map(|word| word.to_str().map_or(word.clone(), |text| self.filled(text).into()))
            .collect()
    }

    pub(super) fn filled(&self, text: &str) -> String {
        let start = &self.trial.assignment.start;
        let mut text = text.replace("{n}", &self.trial.count().to_string());
        text = text.replace("{rows}", &start.size().rows().to_string());
        text = text.replace("{cols}", &start.size().cols().to_string());
        if text.contains("{pairs}") {
            text = text.replace("{pairs}", &pairs(start));
        }
        if text.contains("{cells}") {
            text = text.replace("{cells}", self.file_text().trim_end_matches('\n'));
        }
        text.replace("{board}", &self.way.file_name().unwrap_or_default())
    }

    fn file_text(&self) -> String {
        String::from_utf8_lossy(&self.way.file_bytes(self.trial)).into_owned()
    }

    /// Judges the frames as those of our board, up to `last_generation`.
    pub(super) fn judge(&self, recording: &Recording, asked: Option<u64>, terms: Terms) -> Report {
        let assignment = Assignment { generations: asked, ..self.trial.assignment.clone() };
        judge_lines(&assignment, terms, recording.lines().into_iter())
    }

    /// The last generation that is waited for, of a program that may never end.
    pub(super) fn enough_generations(&self) -> u64 {
        let batches = 1 + u64::from(self.wants_more);
        self.trial.count().saturating_mul(batches).saturating_add(EXTRA_SLOW_GENERATIONS)
    }

    /// `is_own` remembers that the frames are not of our board, which is slow to look for.
    fn has_shown_enough(
        &self,
        recording: &Recording,
        progress: Progress,
        is_own: &Cell<bool>,
    ) -> bool {
        let extra = if progress.is_asleep || self.is_endless { 0 } else { EXTRA_FAST_GENERATIONS };
        let last_generation = self.enough_generations().saturating_add(extra);
        let terms = Terms { start: Start::Given, is_count_stated: false, last_generation };
        let reading = if is_own.get() { None } else { self.judge(recording, None, terms).reading };
        if let Some(reading) = reading.filter(|it| it.shows_board || self.is_endless) {
            let has_gone_on =
                reading.stopped_early || *reading.generations.end() >= last_generation;
            return has_gone_on || (reading.has_settled && self.is_endless);
        }
        let frames =
            own_frames(&recording.lines()).iter().map(|it| it.frames.len()).max().unwrap_or(0);
        is_own.set(is_own.get() || frames > 2);
        // Frames that are not ours are enough to show that a way does not work.
        let is_patient = self.way.file.is_none() && progress.time < SLOW_OWN_FRAMES.1;
        frames >= if is_patient { OWN_FRAMES } else { SLOW_OWN_FRAMES.0 }
    }
}

impl Submission<'_> {
    pub(super) fn attempt(&self, attempt: Attempt) -> Result<Run, Fault> {
        let copy = self.copy_of(attempt.program)?;
        let run = self.attempt_in(&copy, attempt);
        // Closing the workspace tries again.
        let _ = remove_folder(&copy);
        run
    }

    pub(super) fn copy_of(&self, program: &Program) -> io::Result<PathBuf> {
        let copy = self.scratch_path();
        program.listing.copy_to(&copy)?;
        Ok(copy)
    }

    pub(super) fn attempt_in(&self, copy: &Path, attempt: Attempt) -> Result<Run, Fault> {
        let Attempt { program, way, trial, player, wants_more, .. } = attempt;
        let (size, count) = (trial.assignment.start.size(), trial.count());
        write_board(copy, &attempt)?;
        let (words, temporary) = (attempt.words(), self.scratch_path());
        let input = way.input.as_deref().map(|input| attempt.filled(input));
        let screen = ScreenSize::for_board(size);
        let started = self.start(&Launch {
            program,
            words: &words,
            copy,
            temporary: &temporary,
            screen: way.has_terminal.then_some(screen),
            input: input.as_deref(),
        })?;

        let frames = count.saturating_add(2).saturating_mul(2);
        let bytes = frames.saturating_mul(area(&trial.assignment.start) * OUTPUT_BYTES_PER_CELL);
        let is_own = Cell::new(way.file.is_none());
        let limits = Limits {
            time: self.settings.timeout,
            bytes: bytes.saturating_add(BASE_OUTPUT_BYTES).min(1 << 28) as usize,
            folders: [copy, &temporary],
            has_shown_enough: &|recording, progress| {
                attempt.has_shown_enough(recording, progress, &is_own)
            },
        };
        let mut recording = Recording::new(screen, started.keyboard.is_terminal());
        recording.max_lines += frames.saturating_mul(screen.rows.into()).min(1 << 20) as usize;
        let file_name = way.file_name();
        let mut person = Person { player, file_name, size, count, wants_more, answers: Vec::new() };
        let answerer = input.is_none().then_some(&mut person);
        let ending = process::run(self.workspace, started, &limits, &mut recording, answerer);
        let _ = remove_folder(&temporary);

        let mut facts = self.facts(&attempt, &recording, ending.map_err(CheckError::Machine)?);
        facts.typed = match &input {
            Some(input) => input.lines().take(QUOTED_LINES).map(String::from).collect(),
            None => person.answers.iter().map(|answer| answer.text.clone()).collect(),
        };
        let is_in_command = way.mentions("{n}") || self.settings.mentions("{n}");
        let is_told = person.times(Topic::Count) > 0 || is_in_command;
        Ok(Run { recording, person, told: is_told.then_some(count), facts })
    }

    pub(super) fn facts(
        &self,
        attempt: &Attempt,
        recording: &Recording,
        ending: Ending,
    ) -> ProgramRun {
        let words: Vec<String> =
            attempt.words().iter().map(|it| it.display().to_string()).collect();
        let (mut output, mut errors) = (recording.first_lines(), recording.error_lines());
        output.truncate(QUOTED_LINES);
        errors.drain(..errors.len().saturating_sub(QUOTED_LINES));
        ProgramRun {
            command: words.join(" "),
            way: if self.settings.states_way() { String::new() } else { attempt.way.flags() },
            file: attempt.way.file_name().map(|name| (name, attempt.file_text())),
            typed: Vec::new(),
            ending,
            output: self.without_temporary_paths(output),
            errors: self.without_temporary_paths(errors),
            has_own_board: false,
            boards: 1,
            right_boards: 0,
            watch: self.settings.watch_command(),
            others: Vec::new(),
            game: Vec::new(),
        }
    }
}

/// A line of `row col` for each live cell.
fn pairs(grid: &Grid) -> String {
    let live = cells(grid).filter(|cell| is_alive(grid, cell.row, cell.col));
    live.map(|cell| format!("{} {}", cell.row, cell.col)).collect::<Vec<String>>().join("\n")
}

/// The program may have run in `copy` before, so no link in it is followed.
pub(super) fn write_board(copy: &Path, attempt: &Attempt) -> io::Result<()> {
    let Some((name, _)) = &attempt.way.file else { return Ok(()) };
    let mut path = copy.to_owned();
    for part in name.components() {
        // Not `create_dir_all`, which would bring back a workspace that Ctrl-C has just removed.
        let _ = fs::create_dir(&path);
        path.push(part);
        let _ = fs::remove_file(&path);
    }
    io::Write::write_all(&mut fs::File::create_new(path)?, &attempt.way.file_bytes(attempt.trial))
}
