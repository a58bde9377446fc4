//! Runs a program once, on one board, in a copy of its folder.

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use super::{
    Fault, Program, Submission,
    enough::Onlooker,
    launch::Launch,
    process::{self, Limits},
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
        frames::ScreenSize,
        judge::{Terms, judge_lines},
        probe::Trial,
        report::{Ending, ProgramRun, Report},
    },
};

/// The output that any program may print, and what it may add for each cell that is asked for.
const BASE_OUTPUT_BYTES: u64 = 2 << 20;
const OUTPUT_BYTES_PER_CELL: u64 = 100;
/// How far past its count a program is followed.
const EXTRA_GENERATIONS: u64 = 2;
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
        self.trial.count().saturating_mul(batches).saturating_add(EXTRA_GENERATIONS)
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
        let mut onlooker = Onlooker::new(attempt);
        let limits = Limits {
            time: self.settings.timeout,
            bytes: bytes.saturating_add(BASE_OUTPUT_BYTES).min(1 << 28) as usize,
            folders: [copy, &temporary],
            has_shown_enough: &mut |recording, progress| onlooker.look(recording, progress),
        };
        let mut recording = Recording::new(screen, started.keyboard.is_terminal());
        recording.max_lines += frames.saturating_mul(screen.rows.into()).min(1 << 20) as usize;
        let file_name = way.file_name();
        let mut person = Person { player, file_name, size, count, wants_more, answers: Vec::new() };
        let answerer = input.is_none().then_some(&mut person);
        let ending = process::run(self.workspace, started, limits, &mut recording, answerer);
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
