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

/// Gives `new` the permissions of `model`, as far as the file system has any. Its owner may write it.
pub(crate) fn copy(model: &Path, new: &File) {
    let _ = copy_acl(model, new);
    #[cfg(unix)]
    if let Some(model) = std::fs::metadata(model).ok().filter(|model| model.is_file()) {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

        copy_group(&model, new);
        let _ = new.set_permissions(PermissionsExt::from_mode(model.mode() & 0o666 | 0o600));
        // Only root can give a file away, and must, or the model's owner could not read it.
        let _ = fchown(new, Some(model.uid()), None);
    }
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

// Copies a file's access control list, which atomic-write-file does not, to its replacement.
// On Windows, that list is all the permissions that a file has.

#[cfg(target_os = "linux")]
pub(super) fn copy_acl(old: &Path, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};

    const NAME: &str = "system.posix_acl_access";
    const MAX_BYTES: usize = 1 << 16;
    let mut list = vec![0; MAX_BYTES];
    Ok(match getxattr(old, NAME, &mut list[..]) {
        Ok(length) => fsetxattr(new, NAME, &list[..length], XattrFlags::empty()),
        // The new file may have inherited a list from its folder.
        Err(rustix::io::Errno::NODATA) => fremovexattr(new, NAME),
        Err(error) => Err(error),
    }?)
}

#[cfg(target_os = "macos")]
pub(super) fn copy_acl(old: &Path, new: &File) -> io::Result<()> {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let new = rustix::fs::getpath(new)?;
    exacl::setfacl(&[OsStr::from_bytes(new.as_bytes())], &exacl::getfacl(old, None)?, None)
}

#[cfg(windows)]
pub(super) fn copy_acl(old: &Path, new: &File) -> io::Result<()> {
    use windows_permissions::{
        constants::{SeObjectType::SE_FILE_OBJECT, SecurityInformation as Part},
        wrappers::{
            ConvertSecurityDescriptorToStringSecurityDescriptor as to_text, GetNamedSecurityInfo,
            SetNamedSecurityInfo,
        },
    };

    let old = GetNamedSecurityInfo(old, SE_FILE_OBJECT, Part::Dacl)?;
    // The crate shows its flags only as text. `P` means that nothing is inherited from the folder.
    let text = to_text(&old, Part::Dacl)?.to_string_lossy().into_owned();
    // A file system without permissions, such as FAT, has no entries.
    let Some(list) = text.contains('(').then(|| old.dacl()).flatten() else { return Ok(()) };
    let part = if text.starts_with("D:P") { Part::Dacl | Part::ProtectedDacl } else { Part::Dacl };
    let new = winx::file::get_file_path(new)?;
    SetNamedSecurityInfo(&new, SE_FILE_OBJECT, part, None, None, Some(list), None)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub(super) fn copy_acl(_old: &Path, _new: &File) -> io::Result<()> {
    Ok(())
}
