//! Lets one program at a time change the ledger.
//!
//! The lock is on an empty file beside the ledger. The ledger itself cannot hold it, because saving
//! replaces the ledger with a new file. For the same reason the lock file is never deleted.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use crate::{
    files::{self, permissions},
    terminal::{self, signals},
    text::{io_reason, printable_path},
};

/// A lock's holder counts as stuck if the ledger has not changed for this long. No save is so slow.
const STUCK_AFTER: Duration = Duration::from_secs(5);
const LOOK_EVERY: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_millis(5);
/// How often to try a lock file that another account may have made but not yet shared.
const ATTEMPTS_TO_OPEN: u32 = 100;

/// Waits for the lock, which is held until the file is dropped. A device or a pipe has none.
pub(super) fn lock(ledger: &Path) -> io::Result<Option<File>> {
    if files::is_stream(ledger) {
        return Ok(None);
    }
    let ledger = files::link_target(ledger)?;
    let file = open(&ledger)?;
    wait_for_lock(&file, &ledger)?;
    Ok(Some(file))
}

/// Finds out whether [`lock`] will be allowed, without making a lock file.
pub(super) fn check_lockable(ledger: &Path) -> io::Result<()> {
    let ledger = files::link_target(ledger)?;
    if lock_path(&ledger).exists() { open(&ledger).map(drop) } else { Ok(()) }
}

fn lock_path(ledger: &Path) -> PathBuf {
    hidden_beside(ledger, "lock")
}

/// Such as `.players.json.lock`.
pub(super) fn hidden_beside(ledger: &Path, extension: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(ledger.file_name().unwrap_or_default());
    ledger.with_file_name(name).with_added_extension(extension)
}

fn open(ledger: &Path) -> io::Result<File> {
    let path = lock_path(ledger);
    let mut attempts = 1;
    let error = loop {
        // Windows cannot lock a file that is open only for appending.
        let opened =
            File::options().read(true).write(true).create(true).truncate(false).open(&path);
        // If another account made it, reading is enough to lock it.
        match opened.or_else(|error| File::open(&path).map_err(|_| error)) {
            Ok(file) => {
                permissions::share_lock_file(&file, &path, ledger);
                return Ok(file);
            }
            Err(error) if error.kind() != ErrorKind::PermissionDenied => break error,
            Err(error) if attempts == ATTEMPTS_TO_OPEN => break error,
            Err(_) => attempts += 1,
        }
        thread::sleep(RETRY_AFTER);
    };
    let (path, reason) = (printable_path(&path), io_reason(&error));
    let advice = "Delete that file while no game is running";
    Err(io::Error::new(error.kind(), format!("cannot open its lock, {path}: {reason}. {advice}")))
}

/// Waits as long as it takes, unless the program is being ended and the lock's holder is stuck.
fn wait_for_lock(lock: &File, ledger: &Path) -> io::Result<()> {
    let modified_at = || fs::metadata(ledger).and_then(|metadata| metadata.modified()).ok();
    let (mut seen, mut unchanged_since, mut has_warned) = (modified_at(), Instant::now(), false);
    let mut looked_at = Instant::now();
    loop {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(RETRY_AFTER),
            outcome => return Ok(outcome?),
        }
        // Looking opens the file on Windows, and an open file may not be replaceable there.
        if looked_at.elapsed() < LOOK_EVERY {
            continue;
        }
        looked_at = Instant::now();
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
