//! Holds the record of a game in progress, and saves it exactly once, however the game ends.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;

use super::{
    Ending, Ledger, LedgerError, PlayerRecord, log::Log, save_player::save_player, session::Session,
};
use crate::{
    terminal::{
        self, Prompter,
        signals::{self, Event, ExitHook},
    },
    text::printable_path,
};

/// Shows the ledger that was just saved, or else the one at a path.
pub(crate) type ShowSummary = fn(Option<Ledger>, Option<&Path>) -> io::Result<()>;

/// The only holder of the score, so that a normal end and a signal save the same one.
#[derive(Debug)]
pub(crate) struct Recorder {
    pending: Arc<PendingRecord>,
    _on_signal: ExitHook,
}

/// Shared with the thread that handles signals.
#[derive(Debug)]
struct PendingRecord {
    /// `None` if the player chose to play unrecorded.
    ledger: Option<PathBuf>,
    /// `None` while there is nothing to save, and once it is saved.
    record: Mutex<Option<PlayerRecord>>,
    follow_up: Mutex<Option<PlayerRecord>>,
}

/// A game that could not be saved. The message holds its record, ready to paste.
#[derive(Debug, thiserror::Error)]
#[error("this game is not in {} yet. {advice}:\n  {json}", printable_path(.ledger))]
pub(crate) struct NotRecordedError {
    ledger: PathBuf,
    advice: &'static str,
    json: String,
    source: Box<LedgerError>,
}

impl Recorder {
    /// From now on, a signal that ends the program first saves the record, if there is one, and
    /// then calls `show_summary` with the ledger that holds it.
    pub(crate) fn start(
        session: &Session,
        record: Option<PlayerRecord>,
        show_summary: ShowSummary,
    ) -> Self {
        let pending = Arc::new(PendingRecord {
            ledger: session.ledger.clone(),
            record: Mutex::new(record),
            follow_up: Mutex::default(),
        });
        let shared = Arc::clone(&pending);
        let _on_signal = ExitHook::new(move |event| {
            let is_hang_up = event == Event::HangUp;
            let saved =
                shared.save(if is_hang_up { Ending::Disconnected } else { Ending::Interrupted });
            Box::new(move || {
                // Start a new line, since the cursor may be in the middle of a prompt.
                terminal::notice("");
                match saved {
                    Ok(saved) => drop(show_summary(saved, shared.ledger.as_deref())),
                    Err(error) => {
                        terminal::error(&error.source);
                        terminal::error(error);
                    }
                }
            })
        });
        Self { pending, _on_signal }
    }

    /// Replaces the record that will be saved.
    pub(crate) fn set_record(&self, record: PlayerRecord) {
        signals::defer_signals(|| *self.pending.record.lock() = Some(record));
    }

    /// Sets a second record, which is saved after the first and left out of the summary.
    pub(crate) fn set_follow_up(&self, record: Option<PlayerRecord>) {
        signals::defer_signals(|| *self.pending.follow_up.lock() = record);
    }

    /// Updates the record if `display` succeeds. No signal can come between the two, so the record
    /// always matches what the player saw.
    pub(crate) fn display_and_update<T>(
        &self,
        display: impl FnOnce() -> io::Result<T>,
        update: impl FnOnce(&mut PlayerRecord),
    ) -> io::Result<T> {
        signals::defer_signals(|| {
            let displayed = display()?;
            self.pending.record.lock().as_mut().map(update);
            Ok(displayed)
        })
    }

    /// Saves the record, offering to try again if that fails. Returns the ledger that holds it.
    pub(crate) fn save(
        self,
        ending: Ending,
        prompter: &mut Prompter,
    ) -> Result<Option<Ledger>, NotRecordedError> {
        loop {
            let saved = self.pending.save(ending);
            let Err(error) = &saved else { return saved };
            signals::defer_signals(|| terminal::error(&error.source));
            if !prompter.confirm("Try again to save this game?").unwrap_or(false) {
                return saved;
            }
        }
    }
}

impl PendingRecord {
    fn save(&self, ending: Ending) -> Result<Option<Ledger>, NotRecordedError> {
        // Both are tried, so that both reach the log.
        let ledger = self.save_one(&self.record, ending);
        let follow_up = self.save_one(&self.follow_up, ending);
        ledger.and_then(|ledger| follow_up.map(|_| ledger))
    }

    fn save_one(
        &self,
        record: &Mutex<Option<PlayerRecord>>,
        ending: Ending,
    ) -> Result<Option<Ledger>, NotRecordedError> {
        let mut unsaved = record.lock();
        let (Some(path), Some(record)) = (&self.ledger, &mut *unsaved) else { return Ok(None) };
        record.set_ending(ending);
        // A second try must not be logged as a second game.
        record.identify();
        let ledger = save_player(path, record).map_err(|error| NotRecordedError {
            ledger: path.clone(),
            advice: if Log::read(path).holds(record) {
                "It is kept, and will be offered once that file can be used. This is its record"
            } else {
                "To keep it, paste this there"
            },
            json: record.to_json(),
            source: error.into(),
        })?;
        *unsaved = None;
        Ok(Some(ledger))
    }
}
