//! Notices games that are in the log but not in the ledger, and offers to put them back.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use super::{
    Ledger, LedgerError, PlayerRecord,
    lock::lock,
    log::Log,
    save_player::{LockedLedger, check_writable},
};
use crate::{
    terminal::{self, Prompter},
    text::{number::counted, printable_path},
};

const MAX_NAMED: usize = 10;

/// Looks for games that `ledger` has lost. A terminal asks what to do, and a pipe gets a warning.
/// Returns the ledger as it then is.
pub(crate) fn recover_lost_games(
    prompter: &mut Prompter,
    path: &Path,
    ledger: Ledger,
) -> Result<Ledger, LedgerError> {
    if !may_have_lost_games(path, &ledger) {
        return Ok(ledger);
    }
    let lost = lost_games(path)?;
    let Some(latest) = lost.last() else { return Ok(ledger) };
    let news =
        format!("{} is missing {}", printable_path(path), counted(lost.len() as u64, "game"));
    if !prompter.is_interactive() || !io::stdout().is_terminal() || check_writable(path).is_err() {
        let advice = "`life players` on a terminal can put games back";
        terminal::warning(format_args!("{news} (the latest: {}). {advice}", latest.describe()));
        return Ok(ledger);
    }
    terminal::notice(format_args!("{news}:"));
    for game in lost.iter().take(MAX_NAMED) {
        terminal::notice(format_args!("  {}", game.describe()));
    }
    if lost.len() > MAX_NAMED {
        terminal::notice(format_args!("  and {} more", lost.len() - MAX_NAMED));
    }
    match prompter.yes_or_no(if lost.len() == 1 { "Put it back?" } else { "Put them back?" }) {
        Ok(true) => put_back(path, &lost),
        Ok(false) => forget(path, &lost).map(|()| ledger),
        // With no answer, the question comes again next time.
        Err(_) => Ok(ledger),
    }
}

/// A quick look without the lock, so a game that is being saved just now may seem lost.
pub(crate) fn may_have_lost_games(path: &Path, ledger: &Ledger) -> bool {
    !Log::read(path).missing_from(ledger).is_empty()
}

fn lost_games(path: &Path) -> Result<Vec<PlayerRecord>, LedgerError> {
    // Someone who may only read the ledger still gets an answer.
    let _lock = lock(path);
    let text = super::read::read_text(path)?;
    let mut lost = Log::read(path).missing_from(&Ledger::parse_at(path, &text)?);
    lost.retain(|game| !game.is_mentioned_in(&text));
    Ok(lost)
}

fn put_back(path: &Path, games: &[PlayerRecord]) -> Result<Ledger, LedgerError> {
    let mut file = LockedLedger::open(path)?;
    file.append_missing(games)?;
    file.save()
}

fn forget(path: &Path, games: &[PlayerRecord]) -> Result<(), LedgerError> {
    let mut file = LockedLedger::open(path)?;
    file.log.forget(games);
    file.log.save();
    Ok(())
}
