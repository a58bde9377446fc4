//! Copies a file's access control list, which atomic-write-file does not, to its replacement.
//! On Windows, that list is all the permissions that a file has.

use std::{fs::File, io, path::Path};

#[cfg(target_os = "linux")]
pub(super) fn copy(old: &Path, new: &File) -> io::Result<()> {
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
pub(super) fn copy(old: &Path, new: &File) -> io::Result<()> {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let new = rustix::fs::getpath(new)?;
    exacl::setfacl(&[OsStr::from_bytes(new.as_bytes())], &exacl::getfacl(old, None)?, None)
}

#[cfg(windows)]
pub(super) fn copy(old: &Path, new: &File) -> io::Result<()> {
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
pub(super) fn copy(_old: &Path, _new: &File) -> io::Result<()> {
    Ok(())
}
