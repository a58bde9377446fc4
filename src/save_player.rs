//! Appends a game to the ledger, safely however many games end at once.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, ErrorKind},
    path::Path,
};

use crate::{
    files,
    ledger::{self, Ledger, PlayerRecord},
    read_players::{LedgerError, MOST_LEDGER_BYTES, read_bytes},
};

/// Appends `record` to the ledger at `path`, and returns the ledger as it then is.
pub(crate) fn save_player(path: &Path, record: &PlayerRecord) -> Result<Ledger, LedgerError> {
    let unwritable = |error| LedgerError::Unwritable(path.into(), error);
    check_writable(path)?;
    let _lock = lock(path).map_err(unwritable)?;
    // Read again under the lock: another game, or a person, may have changed the file.
    let mut bytes = read_bytes(path)?;
    let ledger = ledger::append(&mut bytes, record)
        .map_err(|error| LedgerError::Syntax(path.into(), error))?;
    if bytes.len() as u64 > MOST_LEDGER_BYTES {
        return Err(LedgerError::TooLarge(path.into()));
    }
    files::replace(path, |file| file.write_all(&bytes)).map_err(unwritable)?;
    Ok(ledger)
}

/// Finds out before a game whether it could be saved.
pub(crate) fn check_writable(path: &Path) -> Result<(), LedgerError> {
    files::check_replaceable(path).map_err(|error| LedgerError::Unwritable(path.into(), error))
}

/// Waits for the lock on a file beside the ledger. Saving replaces the ledger itself, and a lock
/// on that would go with it. For the same reason the lock file is never deleted.
fn lock(ledger: &Path) -> io::Result<Option<File>> {
    if files::is_stream(ledger) {
        return Ok(None);
    }
    let ledger = files::link_target(ledger)?;
    let name = OsString::from_iter([
        ".".as_ref(),
        ledger.file_name().unwrap_or_default(),
        ".lock".as_ref(),
    ]);
    let path = ledger.with_file_name(name);
    let file = match File::options().create(true).append(true).open(&path) {
        // Another user made it; reading is enough to lock it.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => File::open(&path)?,
        opened => opened?,
    };
    file.lock()?;
    Ok(Some(file))
}
