//! Holds who is playing and which ledger their games go into, and checks that it can be used.

use std::path::{Path, PathBuf};

use super::{
    Ledger, LedgerError, PlayerRecord, edit_players::edit_players, lost_games::recover_lost_games,
    read::warn_of_skipped_records, save_player::check_writable,
};
use crate::{
    terminal::{self, PromptError, Prompter},
    text::date::Date,
};

/// Who is playing, and when.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Player {
    pub(crate) name: String,
    pub(crate) date: Date,
}

impl Player {
    /// From 1 to 100 characters, trimmed, none of them a control character.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The date that the player gave.
    pub fn date(&self) -> Date {
        self.date
    }

    /// The record of a game in which this player saw `generations` generations.
    pub fn record(&self, generations: u64) -> PlayerRecord {
        PlayerRecord::new(self.name.clone(), self.date, generations)
    }
}

/// A player, and the ledger that their games go into.
#[derive(Debug, Clone)]
pub(crate) struct Session {
    pub(crate) player: Player,
    /// `None` if the ledger cannot be used, and the player chose to go on without it.
    pub(crate) ledger: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SessionError {
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    /// The ledger cannot be used, and the player chose to quit.
    #[error("no game was played")]
    Declined,
    #[error(transparent)]
    Prompt(#[from] PromptError),
}

impl Session {
    pub(crate) fn new(player: Player, ledger: Option<Ledger>) -> Self {
        Self { player, ledger: ledger.map(|ledger| ledger.path) }
    }
}

/// Returns the ledger that was `read` from `path`, if games can be added to it. Otherwise a
/// terminal offers to retry, to edit it, or to play unrecorded, which gives `None`.
pub(crate) fn check_ledger(
    prompter: &mut Prompter,
    path: &Path,
    mut read: Result<Ledger, LedgerError>,
) -> Result<Option<Ledger>, SessionError> {
    loop {
        let error = match read.and_then(|ledger| check_writable(path).map(|()| ledger)) {
            Ok(ledger) => {
                warn_of_skipped_records(path, &ledger);
                return Ok(Some(recover_lost_games(prompter, path, ledger)?));
            }
            Err(error) if prompter.is_interactive() => error,
            Err(error) => return Err(error.into()),
        };
        terminal::error(&error);
        let can_edit = matches!(error, LedgerError::Syntax(..));
        let mut choices = vec!["Retry, now that I have fixed it", "Play unrecorded"];
        choices.extend(can_edit.then_some("Open it in my editor").into_iter().chain(["Quit"]));
        match prompter.choose("The ledger cannot be used. What now?", &choices, 0)? {
            Some(0) => {}
            Some(1) => return Ok(None),
            Some(2) if can_edit => edit_players(prompter, path).unwrap_or_else(terminal::error),
            _ => return Err(SessionError::Declined),
        }
        read = Ledger::read(path);
    }
}
