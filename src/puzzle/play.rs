//! Playing puzzles: choosing one, attempting it, recording the best attempt, and the standings.

use std::{
    borrow::Cow,
    io::{self, IsTerminal, Write},
    path::Path,
};

pub(crate) use super::standings::BestScores;
use super::{
    Cell, Flips, Puzzle,
    attempts::{Attempts, describe_rank, describe_score, what_happened},
    course, daily,
    screen::play_on_screen,
};
use crate::{
    formats::Heading,
    ledger::{Ledger, LedgerError, recorder::NotRecordedError, session::Session},
    terminal::{self, PromptError, Prompter},
    text::{date::Date, io_reason, number::plural, word_wrap},
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum PuzzleError {
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    #[error(transparent)]
    NotRecorded(#[from] NotRecordedError),
    #[error(transparent)]
    Prompt(#[from] PromptError),
    #[error("cannot use the terminal: {}", io_reason(.0))]
    Terminal(io::Error),
    #[error("cannot write the output: {}", io_reason(.0))]
    Output(#[from] io::Error),
}

/// Shows the ledger that was just saved, or else the one at a path.
pub(super) type ShowSummary = fn(Option<Ledger>, Option<&Path>) -> io::Result<()>;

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
    show_summary: ShowSummary,
) -> Result<Option<Ledger>, PuzzleError> {
    let read_best_scores = || -> Result<_, PuzzleError> {
        let ledger = session.ledger.as_deref().map(Ledger::read).transpose()?.unwrap_or_default();
        Ok(BestScores::of(session.player.name(), &ledger))
    };
    let mut best_scores = read_best_scores()?;
    let mut upcoming = match first {
        Some(named) => Some(named),
        None => choose(prompter, &best_scores)?,
    };
    let mut saved: Option<Ledger> = None;
    while let Some(puzzle) = upcoming {
        let mut attempts =
            Attempts::begin(&puzzle, session, best_scores.history(&puzzle), show_summary);
        let after_puzzle = if prompter.is_interactive() && terminal::screen_size().is_some() {
            play_on_screen(&mut attempts)
        } else {
            play_by_lines(prompter, &mut attempts)
        };
        saved = attempts.save(prompter)?.or(saved);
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

fn play_by_lines(
    prompter: &mut Prompter,
    attempts: &mut Attempts,
) -> Result<AfterPuzzle, PuzzleError> {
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
    for (number, row) in (1..).zip(puzzle.rows(&Flips::default(), 0)) {
        writeln!(out, "{number} {}", spaced(&row))?;
    }
    writeln!(out)
}

fn spaced(row: &str) -> String {
    row.chars().flat_map(|cell| [' ', cell]).skip(1).collect()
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

fn run(attempts: &mut Attempts, flips: Flips) -> Result<(), PuzzleError> {
    let attempt = attempts.submit(flips);
    for number in 0..=attempt.outcome.last {
        let rows = attempts.puzzle.rows(&flips, number);
        let rows: String = rows.iter().map(|row| spaced(row) + "\n").collect();
        let frame = format!("{}\n{rows}\n", Heading(number.into()));
        let display = || io::stdout().write_all(frame.as_bytes());
        attempts.record_generation(attempt, number.into(), display)?;
    }
    let (puzzle, outcome) = (attempts.puzzle, attempt.outcome);
    let mut lines = vec![what_happened(outcome), describe_score(puzzle, attempt)];
    // Programs compare what comes through a pipe, so that stays as it was released.
    lines.extend(io::stdout().is_terminal().then(|| describe_rank(puzzle, outcome)));
    Ok(writeln!(io::stdout(), "{}\n", lines.join("\n"))?)
}
