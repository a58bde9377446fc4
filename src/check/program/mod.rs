//! Runs a student's program on each board, in a temporary copy of its folder, with no shell.

mod process;
mod workspace;

use std::{
    env,
    ffi::OsString,
    fs, io, panic,
    path::{Component, Path, PathBuf},
    process::Command,
    thread,
    time::Duration,
};

use self::workspace::Listing;
use super::{
    probe::Trial,
    report::{Ending, Printed, ProgramRun, Report, Verdict},
};
use crate::{
    formats::Format,
    text::{io_reason, printable_path},
};
pub(crate) use workspace::Workspace;

/// What is typed at the game that reads `state.txt`: a name, a date, how many, and no more.
const GAME_INPUT: &str = "Ada\n2026-12-25\n{n}\nno\n";

/// A command line, and how it is given its board.
#[derive(Debug)]
pub(crate) struct Program {
    command: OsString,
    arguments: Vec<OsString>,
    input: String,
    file_name: PathBuf,
    format: Format,
    timeout: Duration,
}

impl Program {
    /// What is not given follows from whether `{board}` is used. A `file_name` of `-` means that
    /// the board is typed, before the input.
    pub(crate) fn new(
        command: OsString,
        arguments: Vec<OsString>,
        input: Option<String>,
        file_name: Option<PathBuf>,
        format: Option<Format>,
        timeout: Duration,
    ) -> Self {
        let mut program = Self {
            command,
            arguments,
            input: input.clone().unwrap_or_default(),
            file_name: "board.txt".into(),
            format: Format::Binary,
            timeout,
        };
        let is_typed = file_name.as_deref() == Some(Path::new("-"));
        if !program.mentions("{board}") {
            (program.file_name, program.format) = ("state.txt".into(), Format::State);
            if input.is_none() && !is_typed && !program.mentions("{cells}") {
                program.input = GAME_INPUT.into();
            }
        }
        if is_typed {
            program.input.insert_str(0, "{cells}\n");
        }
        program.file_name = file_name.filter(|_| !is_typed).unwrap_or(program.file_name);
        program.format = format.unwrap_or(program.format);
        program
    }

    /// Whether the arguments or the input have this placeholder.
    pub(crate) fn mentions(&self, placeholder: &str) -> bool {
        let mut arguments = self.arguments.iter().filter_map(|argument| argument.to_str());
        self.input.contains(placeholder) || arguments.any(|text| text.contains(placeholder))
    }

    /// Runs the program in `folder` on all the boards at once, since many programs sleep.
    /// `None` if there are no boards.
    pub(crate) fn check(
        &self,
        workspace: &Workspace,
        folder: &Path,
        trials: &[Trial],
    ) -> Option<Report> {
        let listing = &Listing::of(folder, workspace.root());
        let reports: Vec<_> = thread::scope(|scope| {
            let start = |trial| scope.spawn(move || self.try_board(workspace, listing, trial));
            let runs: Vec<_> = trials.iter().map(start).collect();
            runs.into_iter()
                .map(|run| run.join().unwrap_or_else(|e| panic::resume_unwind(e)))
                .collect()
        });
        Report::combined(reports)
    }

    fn try_board(
        &self,
        workspace: &Workspace,
        listing: &io::Result<Listing>,
        trial: &Trial,
    ) -> Report {
        let copy = workspace.new_path();
        let outcome = self.run_in(&copy, workspace, listing, trial);
        // Closing the workspace tries again.
        let _ = fs::remove_dir_all(&copy);
        let (report, ending, printed) = outcome.unwrap_or_else(|reason| {
            let report = Report::without_frames(&trial.assignment, Verdict::Crashed);
            (report, Ending::NotStarted(reason), Printed::default())
        });
        let file_text = self.file_text(trial);
        let run = ProgramRun {
            file_name: printable_path(&self.file_name),
            input: self.filled(&self.input, trial, &file_text),
            file_text,
            ending,
            printed,
            boards: 1,
            right_boards: 0,
        };
        Report { run: Some(run), ..report }
    }

    /// The error is a sentence for the report.
    fn run_in(
        &self,
        copy: &Path,
        workspace: &Workspace,
        listing: &io::Result<Listing>,
        trial: &Trial,
    ) -> Result<(Report, Ending, Printed), String> {
        let not_copied = |error: &_| format!("The folder cannot be copied: {}.", io_reason(error));
        let listing = listing.as_ref().map_err(not_copied)?;
        let file_text = self.file_text(trial);
        (listing.copy_to(copy).and_then(|()| replace_file(copy, &self.file_name, &file_text)))
            .map_err(|error| not_copied(&error))?;

        let mut command = Command::new(self.command_in(copy, listing));
        for argument in &self.arguments {
            match (listing.path_in(copy, argument.as_ref()), argument.to_str()) {
                (Some(path), _) => command.arg(path),
                (_, Some(text)) => command.arg(self.filled(text, trial, &file_text)),
                (_, None) => command.arg(argument),
            };
        }
        // Python must neither hold frames back, nor fail on symbols that a code page lacks.
        command.current_dir(copy).env("PWD", copy).env("PYTHONUNBUFFERED", "1");
        command.env("PYTHONIOENCODING", "utf-8").env_remove("LIFE_PLAYERS");
        if env::var_os("TERM").is_none_or(|term| term == "dumb") {
            // Or `clear` would fail.
            command.env("TERM", "xterm");
        }
        let input = self.filled(&self.input, trial, &file_text);
        process::run(workspace, &mut command, input, self.timeout, &trial.assignment).map_err(|e| {
            format!(
                "{} cannot be started: {}. Compile the program first, and put after -- what you \
                 would type to run it, such as ./life, python3 game.py or java Life.",
                printable_path(self.command.as_ref()),
                io_reason(&e)
            )
        })
    }

    /// A relative path is in the copy, unless it leads out of the folder. A bare name is looked up
    /// in `PATH`, but as on Windows, an `.exe` file in the folder comes first.
    fn command_in(&self, copy: &Path, listing: &Listing) -> PathBuf {
        let path = Path::new(&self.command);
        let is_exe = cfg!(windows) || path.extension().is_some_and(|end| end == "exe");
        // The `life` in `PATH` is this one, which would pass for any student's.
        let is_named_life = path.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("life"));
        if let Some(path) = listing.path_in(copy, path) {
            path
        } else if path.components().any(|part| part == Component::ParentDir) {
            listing.root.join(path)
        } else if path.components().count() > 1
            || is_named_life
            || is_exe && copy.join(path).is_file()
            || is_exe && copy.join(path).with_extension("exe").is_file()
        {
            copy.join(path).components().collect()
        } else {
            path.into()
        }
    }

    fn file_text(&self, trial: &Trial) -> String {
        let mut bytes = Vec::new();
        // A board that is small enough to check is within the limits of every format.
        let _ = trial.assignment.board().write(&mut bytes, self.format);
        bytes.pop_if(|last| *last == b'\n' && !trial.has_last_newline);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn filled(&self, text: &str, trial: &Trial, file_text: &str) -> String {
        let size = trial.assignment.start.size();
        text.replace("{n}", &trial.assignment.generations.unwrap_or(0).to_string())
            .replace("{rows}", &size.rows().to_string())
            .replace("{cols}", &size.cols().to_string())
            .replace("{cells}", file_text.trim_end_matches('\n'))
            .replace("{board}", &self.file_name.to_string_lossy())
    }
}

/// The student's own file of this name may be read-only, so its copy is removed first.
fn replace_file(folder: &Path, name: &Path, text: &str) -> io::Result<()> {
    // Not `create_dir_all`, which would bring back a workspace that Ctrl-C has just removed.
    let parents: Vec<_> = name.ancestors().skip(1).collect();
    parents.iter().rev().for_each(|parent| _ = fs::create_dir(folder.join(parent)));
    let _ = fs::remove_file(folder.join(name));
    fs::write(folder.join(name), text)
}
