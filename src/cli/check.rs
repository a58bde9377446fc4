//! `life check`.

use std::{
    env,
    ffi::OsString,
    fs, io,
    path::{Component, Path, PathBuf},
    time::Duration,
};

use super::{
    args::{CsvArgs, ForceArg, WorldArgs, one_of},
    failure::Failure,
};
use crate::{
    check::{
        CheckError, Checked,
        assignment::Assignment,
        confinement::Authors,
        diagnosis,
        feedback::write_feedback,
        marking::check_programs,
        probe::{Purpose, Trial, trials},
        program::Settings,
        saved::check_files,
        summary,
    },
    formats::{BoardError, Format, LoadedBoard, Overrides, find::probe_board},
    terminal::{self, is_disconnected},
    text::number::parse_generations,
};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

const USAGE: &str = "\
life check                       Build and check the program here
       life check --watch               Run it by hand, and check what it shows
       life check BOARD OUTPUT...       Check saved output
       life check -- PROGRAM...         Check what this command runs
       life check --each PATH...        Mark a class";

const EXAMPLES: &str = "\
In PROGRAM, --args and --input, {board} is the name of the board's file, {n} the number of generations, \
{rows} and {cols} its size, {cells} the file's text, and {pairs} a line of `row col` for each live \
cell. A program runs in a temporary copy of its folder.

Examples:
  life check --edges wrap              Its board is meant to wrap round
  life check -- ./life {board} {n}     It takes FILE N, and is built already
  life check --whole-game --csv --feedback notes --each class.zip > marks.csv";

const UNUSUAL: &str = "If the program is unusual";
const TEACHERS: &str = "For teachers";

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
    /// Run the program by hand, once, and judge what was on the screen
    #[arg(long, conflicts_with_all = ["outputs", "each", "input", "whole_game"])]
    watch: bool,
    /// Demand the rest of the game too: extinction, more generations and the list of players
    #[arg(long, conflicts_with = "outputs")]
    whole_game: bool,
    /// How many generations the program is asked for [default: several counts]
    #[arg(long, value_name = "N", value_parser = parse_generations, allow_negative_numbers = true)]
    generations: Option<u64>,
    /// How long a program may run on a board, or go on printing to standard input [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    world: WorldArgs,
    /// The shell command that builds the program
    #[arg(long, value_name = "COMMAND", conflicts_with = "outputs", help_heading = UNUSUAL)]
    build: Option<String>,
    /// The program's arguments, such as '-f {board}'
    #[arg(long, value_name = "TEXT", conflicts_with = "outputs", allow_hyphen_values = true, help_heading = UNUSUAL)]
    args: Option<String>,
    /// What to type at the program, with \n for Enter [default: an answer to each question]
    #[arg(long, value_name = "TEXT", conflicts_with = "outputs", allow_hyphen_values = true, help_heading = UNUSUAL)]
    input: Option<String>,
    /// The name of the board's file, or - to type the board at the program
    #[arg(long = "as", value_name = "NAME", conflicts_with = "outputs", value_parser = parse_file_name, help_heading = UNUSUAL)]
    file_name: Option<PathBuf>,
    /// The format of that file [default: like the board file in the program's folder]
    #[arg(long, conflicts_with = "outputs", value_parser = one_of(Format::ALL, Format::name), help_heading = UNUSUAL)]
    format: Option<Format>,
    /// Check each student in an export from Canvas or Moodle, or each folder, zip and source file
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with = "outputs", help_heading = TEACHERS)]
    each: Vec<PathBuf>,
    /// Write each full report to a file in this folder
    #[arg(long, value_name = "DIR", help_heading = TEACHERS)]
    feedback: Option<PathBuf>,
    #[command(flatten, next_help_heading = TEACHERS)]
    force: ForceArg,
    /// Check a class even on a system that cannot keep its programs away from your files
    #[arg(long, requires = "each", help_heading = TEACHERS)]
    unconfined: bool,
    /// Demand these symbols for dead and live cells, such as '.*'
    #[arg(long, value_name = "DEADLIVE", value_parser = parse_symbols, allow_hyphen_values = true, help_heading = TEACHERS)]
    symbols: Option<[char; 2]>,
    /// Print JSON: the name, verdict and cause of each, and more
    #[arg(long, conflicts_with = "csv_output", help_heading = TEACHERS)]
    json: bool,
    #[command(flatten, next_help_heading = TEACHERS)]
    csv: CsvArgs,
}

impl Check {
    pub(super) fn run(self) -> Result<(), Failure> {
        if let Some(folder) = &self.feedback {
            fs::create_dir_all(folder)
                .map_err(|error| CheckError::Unwritten(folder.clone(), error))?;
        }
        let mut results =
            if self.outputs.is_empty() { self.check_programs()? } else { self.check_outputs()? };
        if let Some(symbols) = self.symbols {
            results.iter_mut().for_each(|checked| checked.report.demand_symbols(symbols));
        }
        let written = self.print(&results);
        if !self.each.is_empty() {
            summary::undecided(&results).iter().for_each(terminal::notice);
        }
        if let Some(folder) = &self.feedback {
            write_feedback(folder, &results, self.board.is_none(), self.force.consent())?;
        }
        // A reader that stops early must not turn a wrong program into a success.
        written.or_else(|error| if is_disconnected(&error) { Ok(()) } else { Err(error) })?;
        let are_right = results.iter().all(|checked| checked.report.is_right());
        if are_right { Ok(()) } else { Err(CheckError::NotRight.into()) }
    }

    fn print(&self, results: &[Checked]) -> io::Result<()> {
        let out = io::stdout().lock();
        if let Some(style) = self.csv.style() {
            return summary::write_csv(out, style, results);
        } else if self.json {
            return summary::write_json(out, results);
        }
        match results {
            [only] if self.each.is_empty() => diagnosis::write(out, only, self.board.is_none()),
            _ => summary::write_table(out, results),
        }
    }

    fn check_outputs(&self) -> Result<Vec<Checked>, Failure> {
        let board = self.board.as_ref().ok_or(CheckError::NothingToCheck)?;
        if self.outputs.iter().chain([board]).filter(|&path| path == "-").count() > 1 {
            return Err(CheckError::StdinTwice.into());
        }
        let assignment = self.assignment(&self.world.load(board.clone())?)?;
        Ok(check_files(&assignment, &self.outputs, self.timeout.unwrap_or(DEFAULT_TIMEOUT))?)
    }

    fn assignment(&self, loaded: &LoadedBoard) -> Result<Assignment, CheckError> {
        Ok(Assignment::new(&loaded.file.board, self.generations)?)
    }

    fn check_programs(&self) -> Result<Vec<Checked>, Failure> {
        let mut results = check_programs(&self.settings()?, &self.each)?;
        if self.each.is_empty() {
            results.iter_mut().for_each(|checked| checked.name = self.name_of_own_program());
        }
        Ok(results)
    }

    /// Its command, or else its folder.
    fn name_of_own_program(&self) -> String {
        if !self.program.is_empty() {
            return self.program.join(" ".as_ref()).display().to_string();
        }
        let folder = env::current_dir().unwrap_or_default();
        folder.file_name().map_or(".".into(), |name| name.display().to_string())
    }

    fn settings(&self) -> Result<Settings, Failure> {
        let overrides = self.world.request(None).overrides;
        let (trials, verbatim) = match &self.board {
            Some(board) => {
                let loaded = self.world.load(board.clone())?;
                let trial =
                    Trial { assignment: self.assignment(&loaded)?, purpose: Purpose::Cells };
                let file = loaded.path.filter(|path| overrides.size.is_none() && path.is_file());
                (vec![trial], file.and_then(|path| fs::read(path).ok()))
            }
            None => (self.our_boards(&overrides)?, None),
        };
        let (mut file_name, mut input) =
            (self.file_name.clone(), self.input.as_deref().map(typed_lines));
        if file_name.take_if(|name| name == Path::new("-")).is_some() {
            input = Some(format!("{{cells}}\n{}", input.unwrap_or_default()));
        }
        Ok(Settings {
            command: self.program.clone(),
            authors: if self.each.is_empty() { Authors::Myself } else { Authors::Class },
            needs_confinement: !self.each.is_empty() && !self.unconfined,
            build: self.build.clone(),
            input,
            file_name,
            format: self.format,
            timeout: self.timeout.unwrap_or(DEFAULT_TIMEOUT),
            trials,
            is_board_named: self.board.is_some(),
            is_size_stated: overrides.size.is_some(),
            are_edges_stated: overrides.edges.is_some(),
            arguments: self.args.clone(),
            count: self.generations,
            is_watched: self.watch,
            needs_whole_game: self.whole_game,
            verbatim,
        })
    }

    fn our_boards(&self, overrides: &Overrides) -> Result<Vec<Trial>, Failure> {
        let rules = self.assignment(&probe_board(overrides)?)?.rules;
        let mut trials = trials(rules, overrides.size).map_err(BoardError::Size)?;
        for trial in &mut trials {
            trial.assignment.generations = self.generations.or(trial.assignment.generations);
        }
        Ok(trials)
    }
}

fn parse_symbols(text: &str) -> Result<[char; 2], &'static str> {
    match text.chars().collect::<Vec<char>>()[..] {
        [dead, alive] if dead != alive => Ok([dead, alive]),
        _ => Err("expected two characters, dead and then alive, such as '.*'"),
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
