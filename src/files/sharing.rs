//! Keeps a file usable by all the accounts that share it. On Windows a new file inherits its
//! folder's permissions, so there is nothing to do.

use std::{fs::File, io, path::Path};

/// Gives `new` the group of the file at `old`, which it will replace, and fails if their folder
/// would then forbid the replacement.
#[cfg(unix)]
pub(super) fn prepare_replacement(old: &Path, new: &File) -> io::Result<()> {
    use std::{fs, os::unix::fs::MetadataExt};

    const STICKY: u32 = 0o1000;
    let Ok(old_file) = fs::metadata(old) else { return Ok(()) };
    copy_group(&old_file, new);
    let folder = fs::metadata(Path::new(".").join(old).parent().unwrap_or(old))?;
    // `new` is ours, unless we are root and could give it the old file's owner.
    let owner = new.metadata()?.uid();
    if folder.mode() & STICKY != 0 && owner != old_file.uid() && owner != folder.uid() {
        let reason = "it is another account's, and its folder is sticky, so only that account may \
                      replace it. Keep it in a folder without the sticky bit (chmod -t)";
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, reason));
    }
    Ok(())
}

/// Lets every account read the lock file at `path`, which is enough to lock it, whatever our umask.
/// Those who may write `guarded` may also write it, as a network file system requires.
#[cfg(unix)]
pub(crate) fn share_lock_file(lock: &File, path: &Path, guarded: &Path) {
    use std::{
        fs,
        os::unix::fs::{MetadataExt, PermissionsExt},
    };

    // Someone may have put a link to a private file in the lock file's place.
    let (Ok(opened), Ok(named)) = (lock.metadata(), fs::symlink_metadata(path)) else { return };
    if (opened.dev(), opened.ino()) != (named.dev(), named.ino())
        || opened.nlink() > 1
        || opened.len() > 0
    {
        return;
    }
    let guarded = fs::metadata(guarded).inspect(|guarded| copy_group(guarded, lock));
    let mode = 0o644 | guarded.map_or(0, |guarded| guarded.mode() & 0o022);
    // Only the owner can do this, and has done it already if it fails.
    let _ = lock.set_permissions(fs::Permissions::from_mode(mode));
}

/// An account that is not in the group cannot do this, and its file keeps a group of its own.
#[cfg(unix)]
fn copy_group(from: &std::fs::Metadata, to: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(to, None, Some(from.gid()));
}

#[cfg(not(unix))]
pub(super) fn prepare_replacement(_old: &Path, _new: &File) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn share_lock_file(_lock: &File, _path: &Path, _guarded: &Path) {}
