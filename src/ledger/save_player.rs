//! Changes the ledger's file, under a lock so that games that end at once are all kept.

use std::{fs::File, path::Path};

use super::{
    Ledger, LedgerError, PlayerRecord, SyntaxError,
    lock::{check_lockable, lock},
    log::Log,
    read::{MAX_LEDGER_BYTES, read_text},
    splice,
};
use crate::files;

/// Appends `record` to the ledger at `path`, and returns the ledger as it then is.
///
/// A missing file is created. After an error the file is unchanged.
pub fn save_player(path: impl AsRef<Path>, record: &PlayerRecord) -> Result<Ledger, LedgerError> {
    let path = path.as_ref();
    let mut record = record.clone();
    record.identify();

    // The log comes first, so that the game is kept even if the ledger cannot be used.
    let lock = lock(path);
    let mut log = Log::read(path);
    log.add(&record);
    let appended = with_record(path, &record).inspect(|(_, ledger)| log.follow(ledger));
    log.save();

    check_writable(path)?;
    let _lock = lock.map_err(|error| LedgerError::Unwritable(path.into(), error))?;
    let (text, ledger) = appended?;
    write_text(path, &text)?;
    Ok(ledger)
}

/// The ledger's text with `record` at its end, and the games in that text.
fn with_record(path: &Path, record: &PlayerRecord) -> Result<(String, Ledger), LedgerError> {
    let mut text = read_text(path)?;
    let ledger = splice::append(&mut text, record)
        .map_err(|error| LedgerError::Syntax(path.into(), error))?;
    Ok((text, Ledger { path: path.into(), ..ledger }))
}

/// The ledger's text and its log. No other game can change them until this is dropped.
pub(super) struct LockedLedger<'a> {
    path: &'a Path,
    pub(super) text: String,
    pub(super) log: Log,
    _lock: Option<File>,
}

impl<'a> LockedLedger<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self, LedgerError> {
        check_writable(path)?;
        let _lock = lock(path).map_err(|error| LedgerError::Unwritable(path.into(), error))?;
        Ok(Self { path, text: read_text(path)?, log: Log::read(path), _lock })
    }

    pub(super) fn syntax_error(&self, error: SyntaxError) -> LedgerError {
        LedgerError::Syntax(self.path.into(), error)
    }

    /// Appends those of `games` that the text lacks.
    pub(super) fn append_missing(&mut self, games: &[PlayerRecord]) -> Result<(), LedgerError> {
        for game in games {
            if !game.is_mentioned_in(&self.text) {
                splice::append(&mut self.text, game).map_err(|error| self.syntax_error(error))?;
            }
        }
        Ok(())
    }

    pub(super) fn save(mut self) -> Result<Ledger, LedgerError> {
        let ledger = Ledger::parse_at(self.path, &self.text)?;
        write_text(self.path, &self.text)?;
        self.log.follow(&ledger);
        self.log.save();
        Ok(ledger)
    }
}

fn write_text(path: &Path, text: &str) -> Result<(), LedgerError> {
    if text.len() as u64 > MAX_LEDGER_BYTES {
        return Err(LedgerError::TooLarge(path.into()));
    }
    files::replace(path, files::always, |file| file.write_all(text.as_bytes()))
        .map_err(|error| LedgerError::Unwritable(path.into(), error))
}

/// Finds out before a game whether it could be saved.
pub(crate) fn check_writable(path: &Path) -> Result<(), LedgerError> {
    files::check_replaceable(path)
        .and_then(|()| check_lockable(path))
        .map_err(|error| LedgerError::Unwritable(path.into(), error))
}
