//! Playing puzzles: choosing one, attempting it, recording the best attempt, and the standings.

use std::{
    borrow::Cow,
    io::{self, IsTerminal, Write},
};

pub(crate) use super::standings::BestScores;
use super::{
    Cell, Flips, Puzzle,
    attempts::{Attempts, describe_rank, describe_score, what_happened},
    course, daily,
    screen::play_on_screen,
};
use crate::{
    cli::failure::Failure,
    game::{
        display_generation::{Viewport, display_generation},
        generations::generations,
        read_players::read_players,
    },
    ledger::{Ending, Ledger, session::Session},
    terminal::{self, PromptError, Prompter},
    text::{date::Date, number::plural, word_wrap},
};

/// What the player wants after a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum AfterPuzzle {
    Next,
    Stop,
}

/// Plays `first`, or one chosen from the list, and then the next for as long as the player likes.
/// Returns the ledger as it was last saved, if any attempt was.
pub(crate) fn play_puzzles(
    prompter: &mut Prompter,
    session: &Session,
    first: Option<Cow<'static, Puzzle>>,
) -> Result<Option<Ledger>, Failure> {
    let read_best_scores = || -> Result<_, Failure> {
        let ledger = session.ledger.as_ref().map(read_players).transpose()?.unwrap_or_default();
        Ok(BestScores::of(session.player.name(), &ledger))
    };
    let mut best_scores = read_best_scores()?;
    let mut upcoming = match first {
        Some(named) => Some(named),
        None => choose(prompter, &best_scores)?,
    };
    let mut saved: Option<Ledger> = None;
    while let Some(puzzle) = upcoming {
        let mut attempts = Attempts::begin(&puzzle, session, best_scores.history(&puzzle));
        let after_puzzle = if prompter.is_interactive() && terminal::screen_size().is_some() {
            play_on_screen(&mut attempts)
        } else {
            play_by_lines(prompter, &mut attempts)
        };
        let ending = after_puzzle.as_ref().map_or_else(Failure::ending, |_| Ending::Stopped);
        saved = attempts.save(ending, prompter)?.or(saved);
        if after_puzzle? == AfterPuzzle::Stop {
            break;
        }
        best_scores = read_best_scores()?;
        upcoming = match next_in_course(&puzzle) {
            Some(next) => Some(Cow::Borrowed(next)),
            None => choose(prompter, &best_scores)?,
        };
    }
    Ok(saved)
}

fn next_in_course(puzzle: &Puzzle) -> Option<&'static Puzzle> {
    course().iter().skip_while(|listed| listed.name != puzzle.name).nth(1)
}

/// Asks which puzzle to play. The default, taken without a terminal, is the first not yet at par.
fn choose(
    prompter: &mut Prompter,
    best_scores: &BestScores,
) -> Result<Option<Cow<'static, Puzzle>>, PromptError> {
    let todays = Cow::Owned(daily(Date::today()));
    let mut puzzles: Vec<_> = course().iter().map(Cow::Borrowed).chain([todays]).collect();
    let unsolved = puzzles
        .iter()
        .position(|puzzle| best_scores.history(puzzle).best != Some(puzzle.par()))
        .unwrap_or(0);
    if !prompter.is_interactive() {
        return Ok(Some(puzzles.swap_remove(unsolved)));
    }
    let line = |puzzle: &Puzzle| {
        let (name, goal, best) = (&puzzle.name, puzzle.goal, best_scores.describe(puzzle));
        let (count, par) = (puzzle.max_flips as u64, puzzle.par());
        format!("{name:16}  {goal:7}  {count} {:5}  par {par:<3}  {best}", plural(count, "flip"))
    };
    let lines: Vec<_> = puzzles.iter().map(|puzzle| line(puzzle).trim_end().to_owned()).collect();
    Ok(prompter.choose("Which puzzle?", &lines, unsolved)?.map(|index| puzzles.swap_remove(index)))
}

enum Move {
    Flip(Cell),
    Hint,
    Run,
}

fn play_by_lines(prompter: &mut Prompter, attempts: &mut Attempts) -> Result<AfterPuzzle, Failure> {
    print_puzzle(attempts.puzzle)?;
    loop {
        let flips = ask_for_flips(prompter, attempts)?;
        run(attempts, flips)?;
        if !prompter.confirm("Try again?")? {
            return Ok(AfterPuzzle::Stop);
        }
    }
}

/// The task, and the board with its rows and columns numbered.
fn print_puzzle(puzzle: &Puzzle) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Puzzle: {} ({}, par {})", puzzle.name, puzzle.goal, puzzle.par())?;
    writeln!(out, "{}\n{}\n", puzzle.instructions(), word_wrap(&puzzle.lesson, 80).join("\n"))?;
    let columns: String = (1..=puzzle.size().cols()).map(|col| format!(" {col}")).collect();
    writeln!(out, " {columns}")?;
    for (number, row) in (1..).zip(puzzle.rows()) {
        writeln!(out, "{number}{}", row.chars().flat_map(|cell| [' ', cell]).collect::<String>())?;
    }
    writeln!(out)
}

fn ask_for_flips(prompter: &mut Prompter, attempts: &mut Attempts) -> Result<Flips, PromptError> {
    let mut flips = Flips::default();
    loop {
        let question = "Flip which cell? (row col, hint, or Enter to run)";
        let parse = |typed: &str| match parse_cell(typed) {
            Some([row, col]) => {
                flips.toggle(attempts.puzzle, row, col).map(Move::Flip).map_err(|e| e.to_string())
            }
            None if typed.is_empty() => Ok(Move::Run),
            None if typed.eq_ignore_ascii_case("hint") => Ok(Move::Hint),
            None => Err("please type a row and a column, counted from 1, such as 3 2".into()),
        };
        match prompter.ask(question, None, parse) {
            Ok(Move::Flip(cell)) if flips.contains(cell) => {}
            Ok(Move::Flip(cell)) => {
                terminal::notice(format_args!("The flip at {cell} is taken back."))
            }
            Ok(Move::Hint) => terminal::notice(attempts.hint(flips).1),
            Ok(Move::Run) | Err(PromptError::EndOfInput) => return Ok(flips),
            Err(error) => return Err(error),
        }
    }
}

fn parse_cell(typed: &str) -> Option<[i128; 2]> {
    let fields = typed.split(|c: char| c.is_whitespace() || ",;[]()".contains(c));
    let numbers = fields.filter(|field| !field.is_empty()).map(|field| field.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn run(attempts: &mut Attempts, flips: Flips) -> Result<(), Failure> {
    let attempt = attempts.submit(flips);
    let mut generations = generations(attempts.puzzle.board(&flips, 0)?);
    let mut viewport = Viewport::new(generations.board(), None)?;
    for number in 0..=attempt.outcome.last.into() {
        generations.advance(number - generations.number())?;
        let display = || display_generation(io::stdout().lock(), &generations, &mut viewport);
        attempts.record_generation(attempt, number, display)?;
    }
    let (puzzle, outcome) = (attempts.puzzle, attempt.outcome);
    let mut lines = vec![what_happened(outcome), describe_score(puzzle, attempt)];
    // Programs compare what comes through a pipe, so that stays as it was released.
    lines.extend(io::stdout().is_terminal().then(|| describe_rank(puzzle, outcome)));
    Ok(writeln!(io::stdout(), "{}\n", lines.join("\n"))?)
}
