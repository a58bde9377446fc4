//! `life check`.

use std::{
    ffi::OsString,
    io,
    path::{Component, Path, PathBuf},
    time::Duration,
};

use super::{
    args::{CsvArgs, WorldArgs, one_of},
    failure::Failure,
};
use crate::{
    check::{
        CheckError, Checked,
        assignment::Assignment,
        diagnosis,
        probe::{PROBE_GENERATIONS, PROBE_NAME, Trial, trials},
        program::Program,
        sources, summary,
    },
    formats::Format,
    game::board_init::{BoardError, probe_board},
    terminal::{is_disconnected, warn_if_given},
    text::number::parse_generations,
};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

const USAGE: &str = "\
life check BOARD OUTPUT...                Check saved output
       life check [BOARD] -- PROGRAM...          Run a program, and check it
       life check --each DIR... -- PROGRAM...    Do that in each folder";

const EXAMPLES: &str = "\
In PROGRAM and --input, {board} is the name of the board's file, {n} the number of generations, \
{rows} and {cols} its size, and {cells} the file's text. A program runs in a temporary copy of \
its folder, but with all your rights: this is no sandbox.

Examples:
  life check state.txt my-output.txt
  life check -- ./life {board} {n}     It takes FILE N, with rows of 1 and 0
  life check -- python3 game.py        It reads state.txt and asks questions
  life check --csv --each submissions/* -- ./life {board} {n}";

/// clap would print `{n}` as a line break. An invisible code inside it prevents that.
fn examples() -> String {
    EXAMPLES.replace("{n}", "{\x1b[0mn}")
}

#[derive(Debug, clap::Args)]
#[command(override_usage = USAGE, after_help = examples())]
pub(super) struct Check {
    /// The starting board. A program needs none: it is then tried on several
    board: Option<PathBuf>,
    /// What the program printed, or - for standard input
    #[arg(value_name = "OUTPUT", conflicts_with = "program")]
    outputs: Vec<PathBuf>,
    /// The program to run, and its arguments
    #[arg(last = true)]
    program: Vec<OsString>,
    /// How many generations the program is asked for [default when run: 4]
    #[arg(long, value_name = "N", value_parser = parse_generations, allow_negative_numbers = true)]
    generations: Option<u64>,
    /// Run the program in each of these folders
    #[arg(long, value_name = "DIR", num_args = 1.., requires = "program")]
    each: Vec<PathBuf>,
    /// What to type at the program, with \n for Enter [default without {board}: a name, a date,
    /// the number of generations and no]
    #[arg(long, value_name = "TEXT", requires = "program", allow_hyphen_values = true)]
    input: Option<String>,
    /// The name of the board's file, or - to type the board at the program [default: board.txt
    /// with {board}, or else state.txt]
    #[arg(long = "as", value_name = "NAME", requires = "program", value_parser = parse_file_name)]
    file_name: Option<PathBuf>,
    /// The format of that file [default: binary with {board}, or else state]
    #[arg(long, requires = "program", value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,
    /// How long a program may run on a board, or go on printing to standard input [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Print JSON: the name, verdict, frames, generation and cause of each
    #[arg(long, conflicts_with = "csv_output")]
    json: bool,
    #[command(flatten)]
    csv: CsvArgs,
    #[command(flatten)]
    world: WorldArgs,
}

impl Check {
    pub(super) fn run(self) -> Result<(), Failure> {
        let results = match self.program.split_first() {
            Some((command, arguments)) => self.check_program(command, arguments)?,
            None => self.check_outputs()?,
        };
        let out = io::stdout().lock();
        let written = match (self.csv.style(), &results[..]) {
            (Some(style), _) => summary::write_csv(out, style, &results),
            _ if self.json => summary::write_json(out, &results),
            (_, [only]) if self.each.is_empty() => {
                diagnosis::write(out, only, self.board.is_none())
            }
            _ => summary::write_table(out, &results),
        };
        match written {
            // A reader that stops early must not turn a wrong program into a success.
            Err(error) if !is_disconnected(&error) => Err(error.into()),
            _ if results.iter().all(|checked| checked.report.is_right()) => Ok(()),
            _ => Err(CheckError::NotRight.into()),
        }
    }

    fn assignment(&self, board: &Path, generations: Option<u64>) -> Result<Assignment, Failure> {
        let board = self.world.load_to_step(board.into())?.into_board();
        Ok(Assignment::new(&board, generations).map_err(CheckError::Board)?)
    }

    fn check_outputs(&self) -> Result<Vec<Checked>, Failure> {
        let board = self.board.as_ref().filter(|_| !self.outputs.is_empty());
        let board = board.ok_or(CheckError::NothingToCheck)?;
        if self.outputs.iter().chain([board]).filter(|&path| path == "-").count() > 1 {
            return Err(CheckError::StdinTwice.into());
        }
        let assignment = self.assignment(board, self.generations)?;
        let has_pipe =
            self.outputs.iter().any(|path| path == "-" || (path.exists() && !path.is_file()));
        let reason = "no program is run, and no output comes from standard input";
        warn_if_given("timeout", self.timeout.filter(|_| !has_pipe), reason);
        Ok(sources::check_files(
            &assignment,
            &self.outputs,
            self.timeout.unwrap_or(DEFAULT_TIMEOUT),
        )?)
    }

    fn check_program(
        &self,
        command: &OsString,
        arguments: &[OsString],
    ) -> Result<Vec<Checked>, Failure> {
        let program = Program::new(
            command.clone(),
            arguments.into(),
            self.input.as_deref().map(typed_lines),
            self.file_name.clone(),
            self.format,
            self.timeout.unwrap_or(DEFAULT_TIMEOUT),
        );
        let generations = self.generations.or(program.mentions("{n}").then_some(PROBE_GENERATIONS));
        let trials = match &self.board {
            Some(board) => {
                let assignment = self.assignment(board, generations)?;
                vec![Trial { assignment, has_last_newline: true }]
            }
            None => {
                let request = self.world.request(Some(PROBE_NAME.into()));
                request.warn_of_unused_hints();
                let probe = probe_board(&request)?.into_board();
                let model = Assignment::new(&probe, generations).map_err(CheckError::Board)?;
                trials(&model, request.overrides.size).map_err(BoardError::Size)?
            }
        };
        let mut results = sources::check_folders(&program, &self.each, &trials)?;
        if let ([], [only]) = (&self.each[..], &mut results[..]) {
            let words: Vec<_> = self.program.iter().map(|word| word.to_string_lossy()).collect();
            only.name = words.join(" ");
        }
        Ok(results)
    }
}

/// `\n` stands for Enter, which is awkward to put in an argument, and the last line gets one.
fn typed_lines(text: &str) -> String {
    let text = text.replace("\\n", "\n");
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

fn parse_file_name(text: &str) -> Result<PathBuf, &'static str> {
    let path = Path::new(text);
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    (path.file_name().is_some() && path.components().all(is_inside))
        .then(|| path.into())
        .ok_or("expected a name inside the program's folder, such as board.txt or data/board.txt")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|time| !time.is_zero()).ok_or("expected a number of seconds, such as 10 or 0.5")
}
