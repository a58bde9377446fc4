//! How a sitting at the menu, a puzzle or a duel begins and ends.

use std::{io, path::Path};

use crate::{
    game::{
        display_summary::{display_summary, ledger_to_show},
        player_info::player_info,
        read_players::read_players,
    },
    ledger::{
        Ledger,
        session::{Session, SessionError, check_ledger},
    },
    terminal::Prompter,
};

/// Reads the ledger, so that a faulty one is reported first, and then asks who is playing.
pub(super) fn sign_in(prompter: &mut Prompter, path: &Path) -> Result<Session, SessionError> {
    let ledger = check_ledger(prompter, path, read_players(path))?;
    let player = player_info(prompter, ledger.as_ref().and_then(Ledger::last_name))?;
    Ok(Session::new(player, ledger))
}

pub(super) fn show_ledger(saved: Option<Ledger>, session: &Session) -> io::Result<()> {
    let ledger = ledger_to_show(saved, session.ledger.as_deref());
    ledger.map_or(Ok(()), |ledger| display_summary(io::stdout(), &ledger))
}
