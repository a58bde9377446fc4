//! A player at the keyboard, and the ledger that their games go into.

use std::path::{Path, PathBuf};

use crate::{
    cli::failure::Failure,
    game::{player_info::Player, read_players::LedgerError, save_player::check_writable},
    storage::ledger::{Ledger, PlayerRecord},
    terminal::{self, Prompter},
    text::printable_path,
};

#[derive(Debug)]
pub(crate) struct Session {
    pub(crate) player: Player,
    /// `None` if the ledger cannot be used, and the player chose to go on without it.
    pub(crate) ledger: Option<PathBuf>,
}

impl Session {
    /// The record of a game that has yet to display a generation.
    pub(crate) fn new_record(&self) -> PlayerRecord {
        PlayerRecord::new(self.player.name().into(), self.player.date(), 0)
    }
}

/// The ledger, once `read` succeeds and it is known to be writable. Until then a terminal offers
/// to retry, or to play unrecorded, which gives `None`.
pub(crate) fn usable_ledger(
    prompter: &mut Prompter,
    path: &Path,
    read: impl Fn() -> Result<Ledger, LedgerError>,
) -> Result<Option<Ledger>, Failure> {
    loop {
        let error = match read().and_then(|ledger| check_writable(path).map(|()| ledger)) {
            Ok(ledger) => {
                warn_of_skipped_records(path, &ledger);
                return Ok(Some(ledger));
            }
            Err(error) if prompter.is_interactive() => error,
            Err(error) => return Err(error.into()),
        };
        terminal::error(&error);
        let choices = ["Retry, now that I have fixed it", "Play unrecorded", "Quit"];
        match prompter.choose("The ledger cannot be used. What now?", &choices, 0)? {
            Some(0) => {}
            Some(1) => return Ok(None),
            _ => return Err(Failure::NoGame),
        }
    }
}

pub(crate) fn warn_of_skipped_records(path: &Path, ledger: &Ledger) {
    for warning in ledger.warnings() {
        terminal::warning(format_args!("{}, {warning}", printable_path(path)));
    }
}
