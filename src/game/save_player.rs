//! Appends a game to the ledger, under a lock so that games that end at once are all kept.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use crate::{
    game::read_players::{LedgerError, MAX_LEDGER_BYTES, read_bytes},
    storage::{
        files,
        ledger::{self, Ledger, PlayerRecord},
    },
    terminal::{self, signals},
};

/// A lock's holder counts as stuck if the ledger has not changed for this long. No save is so slow.
const STUCK_AFTER: Duration = Duration::from_secs(5);

/// Appends `record` to the ledger at `path`, and returns the ledger as it then is.
///
/// A missing file is created. After an error the file is unchanged.
pub fn save_player(path: impl AsRef<Path>, record: &PlayerRecord) -> Result<Ledger, LedgerError> {
    let path = path.as_ref();
    let unwritable = |error| LedgerError::Unwritable(path.into(), error);
    check_writable(path)?;
    let _lock = lock(path).map_err(unwritable)?;
    // Read again under the lock: another game, or a person, may have changed the file.
    let mut bytes = read_bytes(path)?;
    let ledger = ledger::append(&mut bytes, record)
        .map_err(|error| LedgerError::Syntax(path.into(), error))?;
    if bytes.len() as u64 > MAX_LEDGER_BYTES {
        return Err(LedgerError::TooLarge(path.into()));
    }
    files::replace(path, |file| file.write_all(&bytes)).map_err(unwritable)?;
    Ok(ledger)
}

/// Finds out before a game whether it could be saved.
pub(crate) fn check_writable(path: &Path) -> Result<(), LedgerError> {
    files::check_replaceable(path).map_err(|error| LedgerError::Unwritable(path.into(), error))
}

/// Waits for the lock on a file beside the ledger. The ledger itself cannot hold the lock, because
/// saving replaces it with a new file. For the same reason the lock file is never deleted.
fn lock(ledger: &Path) -> io::Result<Option<File>> {
    if files::is_stream(ledger) {
        return Ok(None);
    }
    let ledger = files::link_target(ledger)?;
    let name = ledger.file_name().unwrap_or_default();
    let path = ledger.with_file_name(OsString::from_iter([".".as_ref(), name, ".lock".as_ref()]));
    let file = match File::options().create(true).append(true).open(&path) {
        // Another user made it; reading is enough to lock it.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => File::open(&path)?,
        opened => opened?,
    };
    wait_for_lock(&file, &ledger)?;
    Ok(Some(file))
}

/// Waits as long as it takes, unless the program is being ended and the lock's holder is stuck.
fn wait_for_lock(lock: &File, ledger: &Path) -> io::Result<()> {
    let modified_at = || fs::metadata(ledger).and_then(|metadata| metadata.modified()).ok();
    let (mut seen, mut unchanged_since, mut has_warned) = (modified_at(), Instant::now(), false);
    loop {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
            outcome => return Ok(outcome?),
        }
        if seen != modified_at() {
            (seen, unchanged_since) = (modified_at(), Instant::now());
        } else if unchanged_since.elapsed() > STUCK_AFTER && signals::is_ending() {
            return Err(io::Error::other("another program has it locked"));
        } else if unchanged_since.elapsed() > STUCK_AFTER && !has_warned {
            terminal::notice("Waiting for another program to unlock the ledger...");
            has_warned = true;
        }
    }
}
