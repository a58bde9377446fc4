//! Playing puzzles: choosing one, attempting it, recording the best attempt, and the standings.

use std::{
    borrow::Cow,
    io::{self, IsTerminal, Write},
};

use super::{
    Cell, Flips, Leaderboards, Puzzle,
    attempts::{Attempts, describe_rank, describe_score, what_happened},
    course, daily,
    error::PlayError,
    history::History,
    screen::{AfterPuzzle, play_on_screen},
};
use crate::{
    formats::Heading,
    ledger::{Ledger, recorder::ShowSummary, session::Session},
    terminal::{self, PromptError, Prompter},
    text::{date::Date, number::plural, word_wrap},
};

/// Plays `first`, or one chosen from the list, and then the next for as long as the player likes.
/// Returns the ledger as it was last saved, if any attempt was.
pub(crate) fn play_puzzles(
    prompter: &mut Prompter,
    session: &Session,
    first: Option<Cow<'static, Puzzle>>,
    show_summary: ShowSummary,
) -> Result<Option<Ledger>, PlayError> {
    let mut list = vec![Cow::Owned(daily(Date::today()))];
    list.extend(course().iter().map(Cow::Borrowed));
    let (mut upcoming, mut saved) = (first, None);
    loop {
        let ledger = session.ledger.as_deref().map(Ledger::read).transpose()?.unwrap_or_default();
        let puzzles = Leaderboards::replay(ledger.records());
        let history = |puzzle: &Puzzle| puzzles.history(session.player.name(), puzzle);
        let puzzle = match upcoming {
            Some(puzzle) => puzzle,
            None => match choose(prompter, &list, history)? {
                Some(index) => list[index].clone(),
                None => return Ok(saved),
            },
        };
        let mut attempts = Attempts::begin(&puzzle, session, history(&puzzle), show_summary);
        // Saving reads the ledger again, and a large one should not be in memory twice.
        drop(ledger);
        let after_puzzle = if prompter.is_interactive() && terminal::screen_size().is_some() {
            play_on_screen(&mut attempts)
        } else {
            play_by_lines(prompter, &mut attempts)
        };
        saved = attempts.save(prompter)?.or(saved);
        let index = list.iter().position(|listed| listed.name == puzzle.name);
        let next = match after_puzzle? {
            AfterPuzzle::Stop => return Ok(saved),
            AfterPuzzle::Next => index.map(|index| index + 1),
            AfterPuzzle::Previous => index.and_then(|index| index.checked_sub(1)),
            AfterPuzzle::List => None,
        };
        upcoming = next.and_then(|index| list.get(index)).cloned();
    }
}

/// Asks which of `list` to play. The default, taken without a terminal, is the first of the course
/// that is not yet finished, or else the daily.
fn choose(
    prompter: &mut Prompter,
    list: &[Cow<Puzzle>],
    history: impl Fn(&Puzzle) -> History,
) -> Result<Option<usize>, PromptError> {
    let is_next =
        |puzzle: &Cow<Puzzle>| puzzle.date.is_none() && !history(puzzle).is_finished(puzzle);
    let default = list.iter().position(is_next).unwrap_or(0);
    if !prompter.is_interactive() {
        return Ok(Some(default));
    }
    let line = |puzzle: &Cow<Puzzle>| {
        let (name, goal, best) = (&puzzle.name, puzzle.goal, history(puzzle).describe(puzzle));
        let (count, par) = (puzzle.max_flips as u64, puzzle.par());
        let flips = plural(count, "flip");
        format!("{name:16}  {goal:7}  {count} {flips:5}  par {par:<3}  {best}")
            .trim_end()
            .to_owned()
    };
    prompter.choose("Which puzzle?", &list.iter().map(line).collect::<Vec<_>>(), default)
}

enum Move {
    Flip(Cell),
    Hint,
    Run,
}

fn play_by_lines(
    prompter: &mut Prompter,
    attempts: &mut Attempts,
) -> Result<AfterPuzzle, PlayError> {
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
            Ok(Move::Hint) => terminal::notice(attempts.hint(flips).text),
            Ok(Move::Run) | Err(PromptError::EndOfInput) => return Ok(flips),
            Err(error) => return Err(error),
        }
    }
}

/// A row and a column, with spaces, a comma or brackets round them.
pub(crate) fn parse_cell(typed: &str) -> Option<[i128; 2]> {
    let fields = typed.split(|c: char| c.is_whitespace() || ",;[]()".contains(c));
    let numbers = fields.filter(|field| !field.is_empty()).map(|field| field.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn run(attempts: &mut Attempts, flips: Flips) -> Result<(), PlayError> {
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
