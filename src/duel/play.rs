//! Plays duels, one after another, and records each.

use std::io::{self, Write};

use super::{
    Duel, Opponent, RULES, cell_at,
    referee::Referee,
    rules::{Position, SIDE},
    screen::{AfterDuel, play_on_screen},
};
use crate::{
    board::random::Random,
    ledger::{
        Ending, Ledger,
        recorder::{Recorder, ShowSummary},
        session::Session,
    },
    puzzle::{error::PlayError, play::parse_cell},
    terminal::{self, PromptError, Prompter},
};

/// Plays `opponent` for as long as the player likes. `seed` fixes the starts and the computer's
/// choices. Returns the ledger as it was last saved, if any duel was.
pub(crate) fn play_duels(
    prompter: &mut Prompter,
    session: &Session,
    mut opponent: Opponent,
    seed: Option<u64>,
    show_summary: ShowSummary,
) -> Result<Option<Ledger>, PlayError> {
    let mut random = Random::new(seed.unwrap_or_else(Random::fresh_seed));
    let (mut player, mut saved) = (session.player.name().to_owned(), None);
    loop {
        let start = Position::random_start(&mut || random.next());
        let mut referee = Referee {
            duel: Duel {
                player: player.clone(),
                opponent: opponent.clone(),
                start,
                flips: Vec::new(),
            },
            random: &mut random,
            recorder: Recorder::start(session, show_summary),
            date: session.player.date(),
        };
        let after_duel = if prompter.is_interactive() && terminal::screen_size().is_some() {
            play_on_screen(&mut referee)?
        } else {
            play_by_lines(prompter, &mut referee)?
        };
        saved = referee.recorder.save(Ending::Stopped, prompter)?.or(saved);
        if after_duel == AfterDuel::Stop {
            return Ok(saved);
        }
        match &mut opponent {
            Opponent::Computer { level } => *level += u8::from(after_duel == AfterDuel::NextLevel),
            // Two people take turns at going first.
            Opponent::Person(name) => std::mem::swap(name, &mut player),
        }
    }
}

/// Each board goes to standard output as soon as it is known, and the talk to standard error.
fn play_by_lines(prompter: &mut Prompter, referee: &mut Referee) -> Result<AfterDuel, PlayError> {
    terminal::notice(RULES.join("\n"));
    loop {
        let position = referee.duel.position();
        referee.duel.describe_last_turn().into_iter().for_each(terminal::notice);
        writeln!(io::stdout(), "{}\n", position.rows(" ").join("\n"))?;
        if referee.duel.is_over() {
            return Ok(AfterDuel::Stop);
        }
        if let Some(level) = referee.duel.computers_turn() {
            referee.flip_for_computer(level);
            continue;
        }
        let side = position.side_to_move();
        let (name, letter) = (referee.duel.name(side), side.letter());
        let question = format!("{name} ({letter}), flip which cell? (row col)");
        match prompter.ask(&question, None, parse_flip) {
            Ok(cell) => referee.flip(cell),
            Err(PromptError::EndOfInput) => return Ok(AfterDuel::Stop),
            Err(error) => return Err(error.into()),
        }
    }
}

fn parse_flip(typed: &str) -> Result<usize, String> {
    let cell = parse_cell(typed)
        .and_then(|[row, col]| cell_at(row.try_into().ok()?, col.try_into().ok()?));
    cell.ok_or(format!("please type a row and a column, each from 1 to {SIDE}, such as 3 2"))
}
