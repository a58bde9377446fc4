//! Replaces files atomically, so that a crash leaves either the whole old file or the whole new
//! one.

use std::{
    fs::{self, OpenOptions},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// Replaces the file at `path` with what `write` writes. Links and permissions are kept.
///
/// A device or a pipe, such as `/dev/stdout`, is simply written to.
pub(crate) fn replace<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if is_stream(path) {
        return write(&mut OpenOptions::new().write(true).open(path)?);
    }
    let mut file = open_replacement(path)?;
    let result = write(&mut file)?;
    file.commit()?;
    Ok(result)
}

/// Checks that [`replace`] will be allowed, so that a long computation is not wasted.
pub(crate) fn check_replaceable(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { open_replacement(path)?.discard() }
}

/// Whether `path` exists but is neither a file nor a folder: a device or a pipe.
pub(crate) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
pub(crate) fn link_target(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.parent().unwrap_or(Path::new("")).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn open_replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    let path = link_target(path)?;
    // A rename needs no permission on the file that it replaces, so that is checked here.
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        OpenOptions::new().write(true).open(&path)?;
    }
    AtomicWriteFile::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "its folder does not exist"),
        _ => error,
    })
}

/// A path typed at a prompt, where no shell is at hand to expand `~` or to take off the quotes
/// that a file gets when it is dragged in.
pub(crate) fn expand_typed_path(typed: &str) -> String {
    let unquoted = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
    let path = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(typed);
    match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest).to_string_lossy().into_owned(),
        _ => path.into(),
    }
}
