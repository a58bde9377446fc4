//! Runs a program once, on one board, in a copy of its folder, and judges what it printed.

use std::{
    env,
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Component, Path, PathBuf},
    sync::atomic::Ordering::Relaxed,
    time::Duration,
};

use super::{
    Fault, Runnable, Submission,
    build::{find_tool, with_ending},
    delivery::{Delivery, Writing},
    keyboard,
    listing::Listing,
    process::{self, Limits, Recorder},
    questions::Person,
};
use crate::{
    board::{Grid, Size},
    check::{
        CheckError, Extent,
        assignment::{Assignment, area, cells, is_alive},
        check_output,
        confinement::Cell,
        mistakes::RESTARTS,
        own_board::check_own_board,
        probe::{PROBE_GENERATIONS, Trial},
        report::{Ending, Printed, ProgramRun, Report, Shortfall, Verdict},
    },
    text::{io_reason, printable_path},
};

/// The output that any program may print, and what it may add for each cell that is asked for.
const BASE_OUTPUT_BYTES: u64 = 2 << 20;
const OUTPUT_BYTES_PER_CELL: u64 = 100;

/// How far past the number that it was told a program must go, to be taken for endless.
const EXTRA_GENERATIONS: u64 = 3;

/// Python and Java must neither hold frames back, nor fail on symbols that a code page lacks.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    (
        "JAVA_TOOL_OPTIONS",
        "-Xmx1g -XX:-UsePerfData -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8",
    ),
    ("ASAN_OPTIONS", "detect_leaks=0:print_legend=0:hard_rss_limit_mb=2048"),
];

/// One run to make.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub(super) program: &'a Runnable,
    pub(super) delivery: &'a Delivery,
    pub(super) trial: &'a Trial,
    /// Whether to say yes to more generations.
    pub(super) asks_for_more: bool,
}

/// What came of an [`Attempt`].
pub(super) struct Outcome {
    pub(super) report: Report,
    /// If the frames are not of the board that was given: the report for the first frame as a start.
    pub(super) own: Option<Report>,
    pub(super) person: Person,
}

impl Outcome {
    /// The size of the frames that it showed instead, or a size that it asked for, as in `20x40`.
    pub(super) fn own_size(&self) -> Option<Size> {
        let Printed { stdout_head, stderr_tail } = &self.report.run.as_ref()?.printed;
        let words = stdout_head.split_whitespace().chain(stderr_tail.split_whitespace());
        let named = words.filter_map(|word| {
            word.trim_matches(|c: char| !c.is_ascii_digit()).parse::<Size>().ok()
        });
        let shown = self.own.iter().map(|own| own.assignment.start.size());
        shown.chain(named).find(|size| size.rows() * size.cols() <= 1 << 16)
    }

    pub(super) fn is_timed_out(&self) -> bool {
        matches!(self.report.run, Some(ProgramRun { ending: Ending::OutOfTime(_), .. }))
    }
}

impl Submission<'_> {
    /// `outcome`, unless it ran out of time. It is then run again with the machine to itself, until
    /// the program has once proved slow even so.
    pub(super) fn confirm(&self, attempt: Attempt, outcome: Outcome) -> Result<Outcome, Fault> {
        let _alone = outcome.is_timed_out().then(|| self.workspace.machine.write());
        if !outcome.is_timed_out() || self.is_slow.load(Relaxed) {
            return Ok(outcome);
        }
        let again = self.run(attempt, true)?;
        self.is_slow.store(again.is_timed_out(), Relaxed);
        Ok(again)
    }

    /// Runs it beside whatever else is running.
    pub(super) fn attempt(&self, attempt: Attempt) -> Result<Outcome, Fault> {
        let _shared = self.workspace.machine.read();
        self.run(attempt, false)
    }

    fn run(&self, attempt: Attempt, is_alone: bool) -> Result<Outcome, Fault> {
        let Attempt { program, delivery, trial, asks_for_more } = attempt;
        let (copy, transcript) = (self.scratch_path(), self.scratch_path());
        let (size, count) = (
            trial.assignment.start.size(),
            trial.assignment.generations.unwrap_or(PROBE_GENERATIONS),
        );
        let bytes = delivery.writing.bytes(trial);
        let file_text = String::from_utf8_lossy(&bytes).into_owned();
        program.listing.copy_to(&copy)?;
        if delivery.writing != Writing::Nothing {
            replace_file(&copy, &delivery.file, &bytes)?;
        }
        let file_name = delivery.file.to_string_lossy().into_owned();
        let filled = |text: &str| {
            let pairs = || pairs(&trial.assignment.start);
            let text = if text.contains("{pairs}") {
                text.replace("{pairs}", &pairs())
            } else {
                text.into()
            };
            text.replace("{n}", &count.to_string())
                .replace("{rows}", &size.rows().to_string())
                .replace("{cols}", &size.cols().to_string())
                .replace("{cells}", file_text.trim_end_matches('\n'))
                .replace("{board}", &file_name)
        };
        let words =
            program.command.iter().cloned().chain(delivery.arguments.iter().map(OsString::from));
        let words = Vec::from_iter(words);
        let is_told = |text: &str| text.contains("{n}");
        let is_told = words
            .iter()
            .filter_map(|word| word.to_str())
            .chain(delivery.input.as_deref())
            .any(is_told);
        let words = Vec::from_iter(
            words
                .into_iter()
                .map(|word| word.to_str().map_or(word.clone(), |text| filled(text).into())),
        );
        let input = delivery.input.as_deref().map(filled);

        let judge = |generations| {
            let assignment = Assignment { generations, ..trial.assignment.clone() };
            let read =
                File::open(&transcript).ok().filter(|_| delivery.writing != Writing::Nothing);
            let report = read.and_then(|file| check_output(&assignment, file, Extent::Enough).ok());
            let report =
                report.unwrap_or_else(|| Report::without_frames(&assignment, Verdict::Unreadable));
            let own = File::open(&transcript)
                .ok()
                .filter(|_| !report.shows_board())
                .and_then(|file| check_own_board(&assignment, file));
            (report, own)
        };
        let told = trial.assignment.generations.or(is_told.then_some(count));
        let seen = || {
            let (report, own) = judge(told);
            own.unwrap_or(report)
        };
        let frame_bytes = area(&trial.assignment.start) * OUTPUT_BYTES_PER_CELL;
        let limits = Limits {
            time: self.settings.timeout,
            allows_for_load: is_alone,
            bytes: frame_bytes
                .saturating_mul(count.saturating_add(2))
                .saturating_add(BASE_OUTPUT_BYTES),
            generations: count.saturating_add(if is_told { EXTRA_GENERATIONS } else { 0 }),
        };
        let fitting =
            |cells: usize, least: usize| u16::try_from(cells.max(least)).unwrap_or(u16::MAX);
        let screen = delivery
            .has_terminal
            .then(|| (fitting(size.rows() + 10, 50), fitting(2 * size.cols() + 20, 200)));
        let mut person = Person::new(file_name.clone(), size, count, asks_for_more);
        let mut recorder = Recorder::new(File::create(&transcript)?);
        let started = self.start(
            &copy,
            &program.listing,
            &words,
            screen,
            input.as_deref(),
            program.has_sanitizers,
        )?;
        let ending = process::run(
            self.workspace,
            started,
            &limits,
            &mut recorder,
            input.is_none().then_some(&mut person),
            &seen,
        )?;

        let after_yes = person.went_on_from.map(|generation| generation + 1);
        let (mut report, mut own) = judge(person.generations.or(told).max(after_yes));
        let run = ProgramRun {
            command: Vec::from_iter(words.iter().map(|word| word.to_string_lossy())).join(" "),
            file_name: printable_path(&delivery.file),
            file_text,
            input: input.unwrap_or_else(|| person.typed.join("\n")),
            ending,
            printed: self.without_temporary_paths(recorder.printed()),
            has_own_board: false,
            boards: 1,
            right_boards: 0,
        };
        for (report, has_own_board) in own.iter_mut().zip([true]).chain([(&mut report, false)]) {
            note_restart(report, after_yes);
            // It may only have been drawing the board again, each time that it refused an answer.
            if person.has_guessed && matches!(run.ending, Ending::StillAsking) && !report.is_right()
            {
                *report = Report::without_frames(
                    &report.assignment,
                    Verdict::Incomplete(Shortfall::NotUnderstood),
                );
            }
            report.end_with(ProgramRun { has_own_board, ..run.clone() });
        }
        // Closing the workspace tries again.
        let _ = (fs::remove_dir_all(&copy), fs::remove_file(&transcript));
        Ok(Outcome { report, own, person })
    }

    /// Runs a compiler or the like in `folder`, which is a copy of `listing`.
    pub(super) fn run_tool(
        &self,
        folder: &Path,
        listing: &Listing,
        words: &[OsString],
        time: Duration,
    ) -> Result<(Ending, Printed), Fault> {
        let _shared = self.workspace.machine.read();
        let limits =
            Limits { time, allows_for_load: true, bytes: BASE_OUTPUT_BYTES, generations: 0 };
        let mut recorder = Recorder::new(File::create(self.scratch_path())?);
        let started = self.start(folder, listing, words, None, Some(""), false)?;
        let nothing =
            || Report::without_frames(&self.settings.trials[0].assignment, Verdict::Unreadable);
        let ending = process::run(self.workspace, started, &limits, &mut recorder, None, &nothing)?;
        Ok((ending, self.without_temporary_paths(recorder.printed())))
    }

    fn start(
        &self,
        copy: &Path,
        listing: &Listing,
        words: &[OsString],
        screen: Option<(u16, u16)>,
        input: Option<&str>,
        has_sanitizers: bool,
    ) -> Result<keyboard::Started, Fault> {
        let (name, arguments) = words.split_first().ok_or(Fault::NoSource)?;
        let path =
            locate(name.as_ref(), copy, listing).ok_or_else(|| CheckError::NoTool(name.into()))?;
        if !path.is_file() {
            return Err(unstartable(name.as_ref(), &io::ErrorKind::NotFound.into()));
        }
        let temporary = self.scratch_path();
        fs::create_dir(&temporary)?;
        let start =
            || {
                let cell = Cell { copy, temporary: &temporary, has_sanitizers };
                let mut command = self.workspace.confinement.command(&path, cell)?;
                command.args(arguments.iter().map(|word| {
                    listing.path_in(copy, word.as_ref()).map_or(word.clone(), Into::into)
                }));
                command.envs(ENVIRONMENT);
                let folders = env::var_os("PATH").unwrap_or_default();
                let folders =
                    env::join_paths(env::split_paths(&folders).chain([self.workspace.commands()]));
                command.envs(folders.map(|folders| ("PATH", folders)));
                command.env("TERM", "xterm");
                keyboard::start(command, screen, input)
            };
        self.workspace.spawn(start).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => {
                unstartable(name.as_ref(), &error)
            }
            // A file that is no program has no kind of error of its own.
            _ if path.starts_with(copy) && error.raw_os_error() == Some(NOT_A_PROGRAM) => {
                unstartable(name.as_ref(), &error)
            }
            _ => CheckError::Machine(error).into(),
        })
    }

    /// A report must make sense after the copies have gone, so `/tmp/life-check-x/3/a.py` is `a.py`.
    fn without_temporary_paths(&self, printed: Printed) -> Printed {
        let scratch = self.scratch.to_string_lossy();
        let clean = |text: String| {
            let text =
                String::from_iter(text.split_inclusive('\n').filter(|line| !super::is_noise(line)));
            let mut parts = text.split(&*scratch);
            let first = String::from(parts.next().unwrap_or_default());
            parts.fold(first, |all, part| {
                let is_separator = std::path::is_separator;
                all + part
                    .trim_start_matches(is_separator)
                    .trim_start_matches(|c: char| c.is_ascii_digit())
                    .trim_start_matches(is_separator)
            })
        };
        Printed { stdout_head: clean(printed.stdout_head), stderr_tail: clean(printed.stderr_tail) }
    }
}

/// `ENOEXEC`, or `ERROR_BAD_EXE_FORMAT`.
const NOT_A_PROGRAM: i32 = if cfg!(windows) { 193 } else { 8 };

fn unstartable(name: &Path, error: &io::Error) -> Fault {
    Fault::Unstartable(format!(
        "{} cannot be started: {}. With nothing after it, `life check` builds the program itself.",
        printable_path(name),
        io_reason(error)
    ))
}

/// A relative path is in the copy, unless it leads out of the folder. A bare name is looked up
/// in `PATH`, but as on Windows, an `.exe` file in the folder comes first.
fn locate(path: &Path, copy: &Path, listing: &Listing) -> Option<PathBuf> {
    let is_exe = cfg!(windows) || path.extension().is_some_and(|end| end == "exe");
    // The `life` in `PATH` is this one, which would pass for any student's.
    let is_named_life = path.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("life"));
    let in_copy: PathBuf = copy.join(path).components().collect();
    if let Some(path) = listing.path_in(copy, path) {
        Some(path)
    } else if path.has_root() {
        Some(with_ending(path).unwrap_or(path.into()))
    } else if path.components().any(|part| part == Component::ParentDir) {
        Some(listing.root.join(path))
    } else if path.components().count() > 1 || is_named_life {
        Some(with_ending(&in_copy).unwrap_or(in_copy))
    } else {
        with_ending(&in_copy).filter(|_| is_exe).or_else(|| find_tool(path.as_os_str()))
    }
}

/// Names the cause, if the first frame after a yes is the board again, or its first step.
fn note_restart(report: &mut Report, after_yes: Option<u64>) {
    if let Verdict::Wrong(Some(wrong)) = &report.verdict
        && Some(wrong.generation) == after_yes
        && (0..2).any(|number| wrong.found == report.assignment.generation(number))
    {
        report.name_cause(&RESTARTS, String::new());
    }
}

/// A line of `row col` for each live cell.
fn pairs(grid: &Grid) -> String {
    let live = cells(grid).filter(|cell| is_alive(grid, cell.row, cell.col));
    Vec::from_iter(live.map(|cell| format!("{} {}", cell.row, cell.col))).join("\n")
}

/// The student's own file of this name may be read-only, so its copy is removed first.
fn replace_file(folder: &Path, name: &Path, bytes: &[u8]) -> io::Result<()> {
    // Not `create_dir_all`, which would bring back a workspace that Ctrl-C has just removed.
    let parents: Vec<_> = name.ancestors().skip(1).collect();
    parents.iter().rev().for_each(|parent| _ = fs::create_dir(folder.join(parent)));
    let _ = fs::remove_file(folder.join(name));
    fs::write(folder.join(name), bytes)
}
