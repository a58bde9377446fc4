//! Playing puzzles: choosing one, attempting it, recording the best attempt, and the standings.

mod achievements;
mod attempts;
mod by_lines;
mod on_screen;

use std::{borrow::Cow, io};

use crate::{
    cli::failure::Failure,
    game::{display_summary::display_summary, read_players::read_players, session::Session},
    puzzle::{Puzzle, course, daily},
    storage::ledger::{Ending, Ledger},
    terminal::{self, PromptError, Prompter},
    text::date::Date,
};
pub(crate) use achievements::Achievements;
use attempts::Attempts;

/// What the player wants after a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum AfterPuzzle {
    Next,
    Stop,
}

/// Plays `first`, or one chosen from the list, and then the next for as long as the player likes.
/// Returns whether the summary was displayed, as it is after any attempt.
pub(crate) fn play_puzzles(
    prompter: &mut Prompter,
    session: &Session,
    first: Option<Cow<'static, Puzzle>>,
) -> Result<bool, Failure> {
    let ledger = session.ledger.as_ref().map(read_players).transpose()?.unwrap_or_default();
    let mut achievements = Achievements::of(session.player.name(), &ledger);
    let mut upcoming = match first {
        Some(named) => Some(named),
        None => choose(prompter, &achievements)?,
    };
    let mut saved: Option<Ledger> = None;
    while let Some(puzzle) = upcoming {
        let mut attempts = Attempts::begin(&puzzle, session, achievements.best(&puzzle));
        let then = if prompter.is_interactive() && terminal::screen_size().is_some() {
            on_screen::play(&mut attempts)
        } else {
            by_lines::play(prompter, &mut attempts)
        };
        let ending = then.as_ref().map_or_else(Failure::ending, |_| Ending::Stopped);
        if let Some(ledger) = attempts.save(ending, prompter)? {
            achievements = Achievements::of(session.player.name(), saved.insert(ledger));
        }
        upcoming = match (then?, after(&puzzle)) {
            (AfterPuzzle::Stop, _) => None,
            (AfterPuzzle::Next, Some(next)) => Some(Cow::Borrowed(next)),
            (AfterPuzzle::Next, None) => choose(prompter, &achievements)?,
        };
    }
    saved.iter().try_for_each(|ledger| display_summary(io::stdout(), ledger))?;
    Ok(saved.is_some())
}

fn after(puzzle: &Puzzle) -> Option<&'static Puzzle> {
    course().iter().skip_while(|listed| listed.name != puzzle.name).nth(1)
}

/// The first puzzle that is not yet at par is preselected and, away from a terminal, taken.
fn choose(
    prompter: &mut Prompter,
    achievements: &Achievements,
) -> Result<Option<Cow<'static, Puzzle>>, PromptError> {
    let todays = Cow::Owned(daily(Date::today()));
    let mut puzzles: Vec<_> = course().iter().map(Cow::Borrowed).chain([todays]).collect();
    let unsolved = puzzles
        .iter()
        .position(|puzzle| achievements.best(puzzle) != Some(puzzle.par()))
        .unwrap_or(0);
    if !prompter.is_interactive() {
        return Ok(Some(puzzles.swap_remove(unsolved)));
    }
    let line = |puzzle: &Puzzle| {
        let flips = if puzzle.max_flips == 1 { "flip " } else { "flips" };
        let (name, goal, best) = (&puzzle.name, puzzle.goal, achievements.describe(puzzle));
        format!(
            "{name:16}  {goal:7}  {} {flips}  par {:<3}  {best}",
            puzzle.max_flips,
            puzzle.par()
        )
    };
    let lines: Vec<_> = puzzles.iter().map(|puzzle| line(puzzle).trim_end().to_owned()).collect();
    Ok(prompter.choose("Which puzzle?", &lines, unsolved)?.map(|index| puzzles.swap_remove(index)))
}
