//! Plays a puzzle without a terminal: flips are read as `row col`, and generations are printed.

use std::io::{self, IsTerminal, Write};

use super::{AfterPuzzle, attempts::Attempts, verdict};
use crate::{
    cli::failure::Failure,
    game::{
        display_generation::{Viewport, display_generation},
        generations::generations,
    },
    puzzle::{Cell, Flips, Puzzle},
    terminal::{self, PromptError, Prompter},
    text::word_wrap,
};

enum Move {
    Flip(Cell),
    Hint,
    Run,
}

pub(super) fn play(
    prompter: &mut Prompter,
    attempts: &mut Attempts,
) -> Result<AfterPuzzle, Failure> {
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
    let mut lines = vec![verdict::what_happened(outcome), verdict::score(puzzle, attempt)];
    // Programs compare what comes through a pipe, so that stays as it was released.
    lines.extend(io::stdout().is_terminal().then(|| verdict::rank(puzzle, outcome)));
    Ok(writeln!(io::stdout(), "{}\n", lines.join("\n"))?)
}
