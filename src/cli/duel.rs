//! `life duel`, and choosing an opponent from the menu.

use std::path::Path;

use super::{
    args::LedgerArg,
    failure::{Failure, UsageError},
    players_menu::choose_name,
    sitting::{show_ledger, sign_in},
};
use crate::{
    duel::{Opponent, TOP_LEVEL, play::play_duels, record::next_level},
    game::{display_summary::summary_on_signal, read_players::read_players},
    ledger::{is_same_player, names::parse_name},
    terminal::{self, PromptError, Prompter},
};

#[derive(Debug, clap::Args)]
pub(super) struct Duel {
    /// The computer's level, from 1 to 7 [default: the lowest that you have not beaten]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=i64::from(TOP_LEVEL)))]
    level: Option<u8>,
    /// Play this person, at the same keyboard
    #[arg(long, value_name = "NAME", conflicts_with = "level", value_parser = |name: &str| parse_name(name.trim()))]
    against: Option<String>,
    /// Fixes the start, and the computer's choices
    #[arg(long)]
    seed: Option<u64>,
}

impl Duel {
    pub(super) fn run(self, ledger: LedgerArg) -> Result<(), Failure> {
        let (path, mut prompter) = (ledger.path(), Prompter::stdio());
        let session = sign_in(&mut prompter, &path)?;
        let player = session.player.name();
        let opponent = match (self.against, self.level) {
            (Some(name), _) if is_same_player(&name, player) => Err(UsageError::DuelWithOneself)?,
            (Some(name), _) => Opponent::Person(name),
            (None, Some(level)) => Opponent::Computer { level },
            (None, None) => Opponent::Computer { level: unbeaten_level(&path, player) },
        };
        let saved = play_duels(&mut prompter, &session, opponent, self.seed, summary_on_signal)?;
        Ok(show_ledger(saved, &session)?)
    }
}

fn unbeaten_level(ledger: &Path, player: &str) -> u8 {
    next_level(&read_players(ledger).unwrap_or_default(), player)
}

/// `None` if the player backs out.
pub(super) fn choose_opponent(
    prompter: &mut Prompter,
    ledger: &Path,
    player: &str,
) -> Result<Option<Opponent>, PromptError> {
    let next = unbeaten_level(ledger, player);
    let mut choices = vec!["A friend at this keyboard".to_owned()];
    for level in 1..=TOP_LEVEL {
        let mark = if level < next { " (beaten)" } else { "" };
        choices.push(format!("The computer, level {level}{mark}"));
    }
    match prompter.choose("Against whom?", &choices, next.into())? {
        None => Ok(None),
        Some(0) => match choose_name(prompter, "Which friend?", ledger, player)? {
            Some(name) if is_same_player(&name, player) => {
                terminal::notice("A duel needs two players.");
                Ok(None)
            }
            name => Ok(name.map(Opponent::Person)),
        },
        Some(level) => Ok(Some(Opponent::Computer { level: level as u8 })),
    }
}
