//! Playing puzzles: choosing one, attempting it, recording the best attempt, and the standings.

mod attempts;
mod best_scores;
mod line_mode;
mod on_screen;
mod verdict;

use std::borrow::Cow;

use self::attempts::Attempts;
use super::{Puzzle, course, daily};
use crate::{
    cli::failure::Failure,
    game::read_players::read_players,
    ledger::{Ending, Ledger, session::Session},
    terminal::{self, PromptError, Prompter},
    text::{date::Date, number::plural},
};
pub(crate) use best_scores::BestScores;

/// What the player wants after a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum AfterPuzzle {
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
            on_screen::play(&mut attempts)
        } else {
            line_mode::play(prompter, &mut attempts)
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
