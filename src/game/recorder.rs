//! Keeps the record of a game in progress, and sees that it is saved once however the game ends.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use crate::{
    game::{display_summary::display_summary, read_players::LedgerError, save_player::save_player},
    storage::ledger::{Ending, Ledger, PlayerRecord},
    terminal::{
        self, Prompter,
        signals::{self, Event, ExitHook, ExitMessage, lock},
    },
    text::printable_path,
};

/// The one place where the score is counted, so the prompt, a signal and the summary agree.
#[derive(Debug)]
pub(crate) struct Recorder {
    card: Arc<Card>,
    _on_signal: ExitHook,
}

#[derive(Debug)]
struct Card {
    /// `None` if the player chose to play unrecorded.
    ledger: Option<PathBuf>,
    /// `None` while there is nothing to save, and once it is saved.
    unsaved: Mutex<Option<PlayerRecord>>,
}

/// A game that could not be saved. The message holds its record, ready to paste.
#[derive(Debug, thiserror::Error)]
#[error("this game was not recorded. To keep it, paste this into {}:\n  {record}", printable_path(.ledger))]
pub(crate) struct NotRecordedError {
    ledger: PathBuf,
    record: String,
}

struct FailedSave {
    cause: LedgerError,
    not_recorded: NotRecordedError,
}

impl Recorder {
    /// From now on a signal saves the record, if there is one by then, before it takes effect.
    pub(crate) fn start(ledger: Option<&Path>, record: Option<PlayerRecord>) -> Self {
        let card = Arc::new(Card { ledger: ledger.map(Into::into), unsaved: Mutex::new(record) });
        let shared = Arc::clone(&card);
        Self { card, _on_signal: ExitHook::new(move |event| shared.save_on_signal(event)) }
    }

    /// Puts `record` in place of the one so far.
    pub(crate) fn set_record(&self, record: PlayerRecord) {
        signals::defer_signals(|| *lock(&self.card.unsaved) = Some(record));
    }

    /// Changes the record if `display` succeeds. No signal can come between the two.
    pub(crate) fn display_and_update(
        &self,
        display: impl FnOnce() -> io::Result<()>,
        change: impl FnOnce(&mut PlayerRecord),
    ) -> io::Result<()> {
        signals::defer_signals(|| {
            display()?;
            lock(&self.card.unsaved).as_mut().map(change);
            Ok(())
        })
    }

    /// Saves the record, offering to try again if that fails. Returns the ledger that holds it.
    pub(crate) fn save(
        self,
        ending: Ending,
        prompter: &mut Prompter,
    ) -> Result<Option<Ledger>, NotRecordedError> {
        loop {
            let FailedSave { cause, not_recorded } = match self.card.save(ending) {
                Ok(ledger) => return Ok(ledger),
                Err(failure) => *failure,
            };
            signals::defer_signals(|| terminal::error(cause));
            if !prompter.confirm("Try again to save this game?").unwrap_or(false) {
                return Err(not_recorded);
            }
        }
    }
}

impl Card {
    fn save(&self, ending: Ending) -> Result<Option<Ledger>, Box<FailedSave>> {
        let mut unsaved = lock(&self.unsaved);
        let (Some(path), Some(record)) = (&self.ledger, &mut *unsaved) else { return Ok(None) };
        if record.is_classic() {
            record.ended.get_or_insert_with(|| ending.name().into());
        }
        let ledger = save_player(path, record).map_err(|cause| {
            let not_recorded = NotRecordedError { ledger: path.clone(), record: record.to_json() };
            Box::new(FailedSave { cause, not_recorded })
        })?;
        *unsaved = None;
        Ok(Some(ledger))
    }

    fn save_on_signal(&self, event: Event) -> ExitMessage {
        let ending =
            if event == Event::HangUp { Ending::Disconnected } else { Ending::Interrupted };
        let saved = self.save(ending);
        Box::new(move || {
            // The cursor may be in the middle of a prompt.
            terminal::notice("");
            match saved {
                Ok(Some(ledger)) => drop(display_summary(io::stdout(), &ledger)),
                Ok(None) => {}
                Err(failure) => {
                    terminal::error(failure.cause);
                    terminal::error(failure.not_recorded);
                }
            }
        })
    }
}
