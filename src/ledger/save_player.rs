//! Appends a game to the ledger, under a lock so that games that end at once are all kept.

use std::path::Path;

use super::{
    Ledger, LedgerError, PlayerRecord,
    lock::{check_lockable, lock},
    read::{MAX_LEDGER_BYTES, read_bytes},
};
use crate::{files, ledger};

/// Appends `record` to the ledger at `path`, and returns the ledger as it then is.
///
/// A missing file is created. After an error the file is unchanged.
pub fn save_player(path: impl AsRef<Path>, record: &PlayerRecord) -> Result<Ledger, LedgerError> {
    let path = path.as_ref();
    update_ledger(path, |bytes| {
        ledger::append(bytes, record).map_err(|error| LedgerError::Syntax(path.into(), error))
    })
}

/// Lets `change` alter the ledger's bytes, and saves them if it succeeds.
pub(super) fn update_ledger<T, E: From<LedgerError>>(
    path: &Path,
    change: impl FnOnce(&mut Vec<u8>) -> Result<T, E>,
) -> Result<T, E> {
    let unwritable = |error| LedgerError::Unwritable(path.into(), error);
    check_writable(path)?;
    let _lock = lock(path).map_err(unwritable)?;
    // Read under the lock: another game, or a person, may have changed the file.
    let mut bytes = read_bytes(path)?;
    let result = change(&mut bytes)?;
    if bytes.len() as u64 > MAX_LEDGER_BYTES {
        return Err(LedgerError::TooLarge(path.into()).into());
    }
    files::replace(path, |file| file.write_all(&bytes)).map_err(unwritable)?;
    Ok(result)
}

/// Finds out before a game whether it could be saved.
pub(crate) fn check_writable(path: &Path) -> Result<(), LedgerError> {
    files::check_replaceable(path)
        .and_then(|()| check_lockable(path))
        .map_err(|error| LedgerError::Unwritable(path.into(), error))
}
