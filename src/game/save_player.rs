//! Appends a game to the ledger, safely however many games end at once.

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

/// Saving even the longest ledger changes it sooner than this.
const STUCK: Duration = Duration::from_secs(5);

/// Appends `record` to the ledger at `path`, and returns the ledger as it then is.
pub(crate) fn save_player(path: &Path, record: &PlayerRecord) -> Result<Ledger, LedgerError> {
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
    wait_for(&file, &ledger)?;
    Ok(Some(file))
}

/// Waits as long as it takes, unless the program is being ended and the lock's holder is stuck.
fn wait_for(lock: &File, ledger: &Path) -> io::Result<()> {
    let last_change = || fs::metadata(ledger).and_then(|found| found.modified()).ok();
    let (mut seen, mut unchanged_since, mut has_said) = (last_change(), Instant::now(), false);
    loop {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
            outcome => return Ok(outcome?),
        }
        if seen != last_change() {
            (seen, unchanged_since) = (last_change(), Instant::now());
        } else if unchanged_since.elapsed() > STUCK && signals::is_ending() {
            return Err(io::Error::other("another program has it locked"));
        } else if unchanged_since.elapsed() > STUCK && !has_said {
            terminal::notice("Waiting for another program to unlock the ledger...");
            has_said = true;
        }
    }
}
