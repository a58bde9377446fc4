//! Parses the command line, runs the command that it names, and sets the exit status.
//! Each command has a file or a folder here.

mod animation;
mod args;
mod board_picker;
mod check;
mod duel;
mod failure;
mod info;
mod manual;
mod menu;
mod output;
mod patterns;
mod play;
mod players;
mod players_menu;
mod puzzle;
mod run;
mod sitting;
mod view;

use std::{
    env,
    path::{Path, PathBuf},
    process::{self, ExitCode},
};

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand, parser::ValueSource};

use self::{
    animation::animate,
    args::{LedgerArg, WindowArg, WorldArgs},
    failure::{Failure, UsageError},
};
use crate::{
    check::{CheckError, confinement},
    engine::Generations,
    files,
    formats::{Alphabet, find::STATE_FILE},
    game::Options,
    terminal::{self, signals},
    text::{closest, number::parse_generations, printable, printable_path},
};

const DEFAULT_DELAY_MS: u64 = 100;

const ABOUT: &str = "\
Conway's Game of Life. Type `life` to play: give a name and a date, watch the board in state.txt \
evolve, and join the ledger in players.json.";

const USAGE: &str = "\
life                 Play, from a menu
       life BOARD N         Animate N generations
       life COMMAND ...";

const EXAMPLES: &str = "\
BOARD is a file, a name from `life patterns`, `random`, or - for stdin.

Examples:
  life                              Play state.txt
  life play glider                  Play a pattern from the library
  life random 250                   Animate 250 generations of random cells
  life duel                         Play against the computer
  life check                        Check the Game of Life that you wrote here
  life view gosper-glider-gun       Watch and edit it, full screen
  life puzzle daily                 Solve today's puzzle
  life info r-pentomino             Find out what becomes of it
  life run acorn 5206 -o ash.png    Picture one distant generation";

#[derive(Debug, Parser)]
#[command(name = "life", version, about = ABOUT, override_usage = USAGE, after_help = EXAMPLES)]
#[command(max_term_width = 80, disable_help_flag = true)]
struct Cli {
    /// Print help
    #[arg(short, long, global = true, action = clap::ArgAction::HelpShort, display_order = 900)]
    help: Option<bool>,
    #[command(subcommand)]
    command: Option<Command>,
    /// The board to animate
    board: Option<PathBuf>,
    /// How many generations to animate
    #[arg(value_name = "N", value_parser = parse_generations, allow_negative_numbers = true)]
    count: Option<u64>,
    /// Milliseconds between frames on a terminal [default: 100]
    #[arg(long, value_name = "MS", requires = "board")]
    delay: Option<u64>,
    /// The symbols of the frames: X and -, 1 and 0, or * and . [default: stars]
    #[arg(long, requires = "board", value_parser = args::one_of(Alphabet::ALL, Alphabet::name))]
    format: Option<Alphabet>,
    #[command(flatten)]
    window: WindowArg,
    #[command(flatten)]
    ledger: LedgerArg,
    #[command(flatten)]
    world: WorldArgs,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play the game, without the menu
    Play(play::Play),
    /// Play against the computer, or a friend
    Duel(duel::Duel),
    /// Find out whether your own Game of Life is right, and if not, why
    Check(check::Check),
    /// Watch and edit a board, full screen
    View(view::View),
    /// Solve scored puzzles
    Puzzle(puzzle::Puzzle),
    /// Show the ledger of games played
    Players(players::Players),
    /// Say what becomes of a board
    Info(info::Info),
    /// Compute generation N alone, as fast as possible
    Run(run::RunArgs),
    /// Write a board's cells in another format
    Convert(run::Convert),
    /// List the built-in library of patterns
    Patterns(patterns::Patterns),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, for `life man > life.1; man ./life.1`
    Man,
}

/// Runs the `life` command with this process's arguments.
pub fn main() -> ExitCode {
    if let Some(status) = confinement::run_as_helper() {
        return status;
    }
    terminal::ignore_empty_no_color();
    signals::prepare(files::discard_unfinished);
    let matches = Cli::command().try_get_matches().unwrap_or_else(|error| exit_with(error));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| exit_with(error));
    let result = reject_misplaced_flags(&matches).and_then(|()| dispatch(cli));
    // If a signal is being handled, it is the signal that ends the program.
    signals::defer_signals(|| match result {
        Err(Failure::Check(CheckError::NotRight)) => ExitCode::FAILURE,
        Err(error) if error.exit_status() != 0 => {
            error.print();
            ExitCode::from(error.exit_status())
        }
        _ => ExitCode::SUCCESS,
    })
}

/// Prints clap's error, or the help, and exits.
///
/// clap quotes arguments as they came, escape codes included, and mixes them with its own colours.
/// So the message is made again, from arguments whose control characters are escaped.
fn exit_with(error: clap::Error) -> ! {
    let escaped = env::args_os().map(|arg| printable(&arg.to_string_lossy()).into_owned());
    match Cli::command().try_get_matches_from(escaped) {
        Err(again) if again.kind() == error.kind() => again.exit(),
        // Escaping changed the fault, so print the first message without colours.
        _ => {
            terminal::notice(error.render().to_string().trim_end());
            process::exit(error.exit_code())
        }
    }
}

fn dispatch(cli: Cli) -> Result<(), Failure> {
    let Cli { command, board, count, delay, format, window, ledger, world, .. } = cli;
    match (command, board, count) {
        (Some(Command::Play(command)), ..) => command.run(ledger),
        (Some(Command::Duel(command)), ..) => command.run(ledger),
        (Some(Command::Check(command)), ..) => command.run(),
        (Some(Command::View(command)), ..) => command.run(),
        (Some(Command::Puzzle(command)), ..) => command.run(ledger),
        (Some(Command::Players(command)), ..) => command.run(ledger),
        (Some(Command::Info(command)), ..) => command.run(),
        (Some(Command::Run(command)), ..) => command.run(),
        (Some(Command::Convert(command)), ..) => command.run(),
        (Some(Command::Patterns(command)), ..) => command.run(),
        (Some(Command::Completions { shell }), ..) => {
            Ok(manual::print_completions(Cli::command(), shell)?)
        }
        (Some(Command::Man), ..) => Ok(manual::print_page(Cli::command())?),
        (None, None, _) => menu::run(Options {
            board: world.request(None),
            window: window.window,
            ledger: ledger.path(),
        }),
        (None, Some(board), None) => Err(explain_lone_word(printable_path(&board)).into()),
        (None, Some(board), Some(count)) => {
            let generations = Generations::new(world.load(board)?.into_board(), world.resources());
            let alphabet = format.unwrap_or(Alphabet::Stars);
            animate(generations, count, window.window, alphabet, delay)
        }
    }
}

/// clap accepts the top-level flags before a command, where only `--players` can apply.
fn reject_misplaced_flags(matches: &ArgMatches) -> Result<(), Failure> {
    let Some(command) = matches.subcommand_name() else { return Ok(()) };
    let is_misplaced =
        |id: &str| id != "players" && matches.value_source(id) == Some(ValueSource::CommandLine);
    // Building the command a second time would slow every short run.
    if !matches.ids().any(|id| is_misplaced(id.as_str())) {
        return Ok(());
    }
    let cli = Cli::command();
    let misplaced = cli.get_arguments().find(|arg| is_misplaced(arg.get_id().as_str()));
    misplaced.map_or(Ok(()), |arg| {
        let argument = arg.get_long().map_or("BOARD".into(), |long| format!("--{long}"));
        Err(UsageError::BeforeCommand { argument, command: command.into() }.into())
    })
}

/// A single word that is not a command is a misspelt one, a board without its N, or the reverse.
fn explain_lone_word(typed: String) -> UsageError {
    if parse_generations(&typed).is_ok() && !Path::new(&typed).exists() {
        let board = if Path::new(STATE_FILE).exists() { STATE_FILE } else { "random" };
        return UsageError::MissingBoard { board, count: typed };
    }
    let cli = Cli::command();
    let commands = cli.get_subcommands().map(|command| (command.get_name(), command));
    match closest(&typed, commands, 1) {
        Some(command) => UsageError::UnknownCommand { typed, closest: command.get_name().into() },
        None => UsageError::MissingCount(typed),
    }
}
