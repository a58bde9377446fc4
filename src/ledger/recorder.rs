//! Holds the records of a game in progress, and saves them exactly once, however the game ends.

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
        self, Prompter, is_disconnected,
        signals::{self, Event, ExitHook},
    },
    text::printable_path,
};

/// Shows the ledger that was just saved, or else the one at a path.
pub(crate) type ShowSummary = fn(Option<Ledger>, Option<&Path>);

/// The only holder of the score, so that a normal end, an error and a signal save the same one.
#[derive(Debug)]
pub(crate) struct Recorder {
    unsaved: Arc<Unsaved>,
    _on_signal: ExitHook,
}

/// Shared with the thread that handles signals.
#[derive(Debug)]
struct Unsaved {
    /// `None` if the player chose to play unrecorded.
    ledger: Option<PathBuf>,
    records: Mutex<Vec<PlayerRecord>>,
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
    /// From now on, a signal that ends the program first saves the records, if there are any, and
    /// then calls `show_summary`.
    pub(crate) fn start(session: &Session, show_summary: ShowSummary) -> Self {
        let unsaved =
            Arc::new(Unsaved { ledger: session.ledger.clone(), records: Mutex::default() });
        let shared = Arc::clone(&unsaved);
        let _on_signal = ExitHook::new(move |event| {
            let is_hang_up = event == Event::HangUp;
            let saved =
                shared.save(if is_hang_up { Ending::Disconnected } else { Ending::Interrupted });
            Box::new(move || {
                // Start a new line, since the cursor may be in the middle of a prompt.
                terminal::notice("");
                match saved {
                    Ok(saved) => show_summary(saved, shared.ledger.as_deref()),
                    Err(error) => error.print(),
                }
            })
        });
        Self { unsaved, _on_signal }
    }

    pub(crate) fn add_record(&self, record: PlayerRecord) {
        signals::defer_signals(|| self.unsaved.records.lock().push(record));
    }

    /// Replaces the latest record, or adds the first.
    pub(crate) fn set_record(&self, record: PlayerRecord) {
        signals::defer_signals(|| {
            let mut records = self.unsaved.records.lock();
            records.pop();
            records.push(record);
        });
    }

    /// Updates the latest record if `display` succeeds. No signal can come between the two, so the
    /// record always matches what the player saw.
    pub(crate) fn display_and_update(
        &self,
        display: impl FnOnce() -> io::Result<()>,
        update: impl FnOnce(&mut PlayerRecord),
    ) -> io::Result<()> {
        signals::defer_signals(|| {
            let displayed = display();
            if let Some(record) = self.unsaved.records.lock().last_mut() {
                match &displayed {
                    Ok(()) => update(record),
                    Err(error) if is_disconnected(error) => record.set_ending(Ending::Disconnected),
                    Err(_) => {}
                }
            }
            displayed
        })
    }

    /// Saves the records, offering to try again if that fails. Returns the ledger that holds them.
    pub(crate) fn save(
        self,
        ending: Ending,
        prompter: &mut Prompter,
    ) -> Result<Option<Ledger>, NotRecordedError> {
        loop {
            let saved = self.unsaved.save(ending);
            let Err(error) = &saved else { return saved };
            signals::defer_signals(|| terminal::error(&error.source));
            if !prompter.confirm("Try again to save this game?").unwrap_or(false) {
                self.unsaved.records.lock().clear();
                return saved;
            }
        }
    }
}

impl Drop for Recorder {
    /// Records are left only if an error has ended the game.
    fn drop(&mut self) {
        let ending = if terminal::is_closed() { Ending::Disconnected } else { Ending::Failed };
        if let Err(error) = self.unsaved.save(ending) {
            error.print();
        }
    }
}

impl Unsaved {
    /// Every record is tried, so that each reaches the log. Those that fail are kept.
    fn save(&self, ending: Ending) -> Result<Option<Ledger>, NotRecordedError> {
        let Some(path) = &self.ledger else { return Ok(None) };
        let (mut ledger, mut failure) = (None, None);
        self.records.lock().retain_mut(|record| {
            record.set_ending(ending);
            // A second try must not be logged as a second game.
            record.identify();
            match save_player(path, record) {
                Ok(saved) => {
                    ledger = Some(saved);
                    false
                }
                Err(error) => {
                    failure.get_or_insert(NotRecordedError::new(path, record, error));
                    true
                }
            }
        });
        failure.map_or(Ok(ledger), Err)
    }
}

impl NotRecordedError {
    fn new(ledger: &Path, record: &PlayerRecord, cause: LedgerError) -> Self {
        let advice = if Log::read(ledger).holds(record) {
            "It is kept, and will be offered once that file can be used. This is its record"
        } else {
            "To keep it, paste this there"
        };
        Self { ledger: ledger.into(), advice, json: record.to_json(), source: cause.into() }
    }

    fn print(&self) {
        terminal::error(&self.source);
        terminal::error(self);
    }
}
