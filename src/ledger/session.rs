//! Holds who is playing and which ledger their games go into, and checks that it can be used.

use std::path::{Path, PathBuf};

use super::{Ledger, PlayerRecord, edit_players::edit_players, save_player::check_writable};
use crate::{
    game::{
        GameError,
        player_info::{Player, player_info},
        read_players::{LedgerError, read_players, warn_of_skipped_records},
    },
    terminal::{self, Prompter},
};

#[derive(Debug)]
pub(crate) struct Session {
    pub(crate) player: Player,
    /// `None` if the ledger cannot be used, and the player chose to go on without it.
    pub(crate) ledger: Option<PathBuf>,
}

impl Session {
    /// Takes the `ledger` that was read from `path`, and frees it: a save reads the file again.
    pub(crate) fn new(player: Player, path: &Path, ledger: Option<Ledger>) -> Self {
        Self { player, ledger: ledger.map(|_| path.into()) }
    }

    /// Asks who is playing before any board is chosen, as the menu and the puzzles do.
    pub(crate) fn start(prompter: &mut Prompter, path: &Path) -> Result<Self, GameError> {
        let ledger = retry_until_usable(prompter, path, |path| read_players(path))?;
        let player = player_info(prompter, ledger.as_ref().and_then(Ledger::last_name))?;
        Ok(Self::new(player, path, ledger))
    }

    /// The record of a game that has not yet displayed a generation.
    pub(crate) fn new_record(&self) -> PlayerRecord {
        self.player.record(0)
    }
}

/// Returns the ledger if `read` succeeds and `path` is writable. Otherwise a terminal offers to
/// retry, to edit it, or to play unrecorded, which gives `None`.
pub(crate) fn retry_until_usable(
    prompter: &mut Prompter,
    path: &Path,
    read: impl Fn(&Path) -> Result<Ledger, LedgerError>,
) -> Result<Option<Ledger>, GameError> {
    loop {
        let error = match read(path).and_then(|ledger| check_writable(path).map(|()| ledger)) {
            Ok(ledger) => {
                warn_of_skipped_records(path, &ledger);
                return Ok(Some(ledger));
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
            _ => return Err(GameError::Declined),
        }
    }
}
