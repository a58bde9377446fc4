//! Replaces files atomically, so that a crash leaves either the whole old file or the whole new
//! one.

pub(crate) mod permissions;
mod typed_path;

use std::{
    fs::{self, File, FileTimes, OpenOptions},
    io::{self, ErrorKind, Write},
    iter,
    path::{self, Component, Path, PathBuf, Prefix},
    sync::{Arc, Weak},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use atomic_write_file::AtomicWriteFile;
use parking_lot::Mutex;

pub(crate) use typed_path::expand_typed_path;

const MAX_LINKS: usize = 40;
/// A replacement has this time of last access until it is in place. Its name alone would not tell
/// it from a person's own copy, such as `.players.json.backup`.
const TEMPORARY_MARK: Duration = Duration::from_secs(1_000_000_000);

/// The replacements being written, for [`discard_unfinished`].
static UNFINISHED: Mutex<Vec<Weak<Mutex<Option<AtomicWriteFile>>>>> = Mutex::new(Vec::new());

/// Replaces the file at `path` with what `write` writes. Links and permissions are kept.
///
/// A device or a pipe, such as `/dev/stdout`, is simply written to.
pub(crate) fn replace<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if is_stream(path) {
        return write(&mut open_stream(path)?);
    }
    let mut unfinished = UNFINISHED.lock();
    let replacement = open_replacement(path)?;
    let mut file = replacement.as_file().try_clone()?;
    let _ = remove_leftovers(path);
    if cfg!(unix) {
        set_accessed(&file, UNIX_EPOCH + TEMPORARY_MARK);
    }
    let replacement = Arc::new(Mutex::new(Some(replacement)));
    unfinished.retain(|other| other.strong_count() > 0);
    unfinished.push(Arc::downgrade(&replacement));
    drop(unfinished);

    let result = write(&mut file)?;
    drop(file);
    let mut replacement = replacement.lock();
    let replacement = replacement.take().ok_or(io::Error::from(ErrorKind::Interrupted))?;
    // This fails if there is no old file, or the file system has no such lists.
    let _ = permissions::copy_acl(path, replacement.as_file());
    commit(replacement, path)?;
    Ok(result)
}

/// Shared folders and some network drives cannot sync a folder. That comes last, so the file has
/// been replaced by then.
#[cfg(unix)]
fn commit(replacement: AtomicWriteFile, path: &Path) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;

    let identity = |file: fs::Metadata| (file.dev(), file.ino());
    let file = replacement.as_file().try_clone()?;
    let new = identity(file.metadata()?);
    let is_in_place = || fs::metadata(path).is_ok_and(|file| identity(file) == new);
    replacement.commit().or_else(|error| if is_in_place() { Ok(()) } else { Err(error) })?;
    set_accessed(&file, SystemTime::now());
    Ok(())
}

/// Windows may refuse to replace a file while anything has it open, if only for a moment: another
/// game that is reading it, or a virus scanner.
#[cfg(windows)]
fn commit(replacement: AtomicWriteFile, path: &Path) -> io::Result<()> {
    use std::thread;

    const SHARING_VIOLATION: i32 = 32;
    const ATTEMPTS: usize = 400;
    let is_in_use = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let Ok(temporary) = winx::file::get_file_path(replacement.as_file()) else {
        return replacement.commit();
    };
    let target = link_target(path)?;
    let mut result = replacement.commit();
    for _ in 0..ATTEMPTS {
        if !result.as_ref().is_err_and(is_in_use) {
            break;
        }
        thread::sleep(Duration::from_millis(10));
        result = fs::rename(&temporary, &target);
    }
    result.inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// Removes the temporary files of all replacements in progress, before a signal ends the program.
/// Only on Linux do they have no name, and so vanish by themselves.
pub(crate) fn discard_unfinished() {
    for replacement in UNFINISHED.lock().iter().filter_map(Weak::upgrade) {
        replacement.lock().take();
    }
}

/// Removes the temporary files, such as `.players.json.x7KqZ2`, that a killed program left beside
/// `path`.
fn remove_leftovers(path: &Path) -> io::Result<()> {
    let path = Path::new(".").join(link_target(path)?);
    let prefix = format!(".{}.", path.file_name().unwrap_or_default().display());
    for entry in fs::read_dir(path.parent().unwrap_or(&path))?.flatten() {
        let has_name = entry
            .file_name()
            .to_string_lossy()
            .strip_prefix(&prefix)
            .is_some_and(|end| end.len() == 6);
        if has_name && entry.metadata()?.accessed()? == UNIX_EPOCH + TEMPORARY_MARK {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// A failure is ignored: it costs no more than a leftover file.
fn set_accessed(file: &File, time: SystemTime) {
    let _ = file.set_times(FileTimes::new().set_accessed(time));
}

/// Checks that [`replace`] will be allowed, so that a long computation is not wasted.
pub(crate) fn check_replaceable(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { open_replacement(path).map(drop) }
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
pub(crate) fn link_target(path: &Path) -> io::Result<PathBuf> {
    let end = links(path).enumerate().last().filter(|&(followed, _)| followed < MAX_LINKS);
    end.map(|(_, path)| path).ok_or_else(|| io::Error::other("its symbolic links form a loop"))
}

/// `path`, and then each path that its chain of symbolic links leads to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1)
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
    let new = AtomicWriteFile::open(&path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "its folder does not exist"),
        _ => error,
    })?;
    permissions::prepare_replacement(&path, new.as_file())?;
    Ok(new)
}

/// Whether `path` is a device or a pipe, or stands for something already open, as `/dev/stdout`
/// does. That may be an ordinary file, to which the shell is appending.
pub(crate) fn is_stream(path: &Path) -> bool {
    is_windows_device(path)
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
        || descriptor(path).is_some()
}

/// Opens a stream for writing, so that nothing written to it before or after is overwritten.
fn open_stream(path: &Path) -> io::Result<File> {
    match descriptor(path) {
        // Opened by its path, it would have a position of its own, and could be written to even if
        // the shell had opened it for reading.
        #[cfg(unix)]
        Some(Descriptor { number, is_ours: true }) => filedescriptor::FileDescriptor::dup(&number)
            .and_then(|copy| copy.as_file())
            .map_err(|_| io::Error::other("it is not open")),
        descriptor => File::options().write(true).append(descriptor.is_some()).open(path),
    }
}

#[cfg_attr(windows, allow(dead_code, reason = "Windows has no such paths"))]
struct Descriptor {
    number: i32,
    is_ours: bool,
}

/// The descriptor that `path`, or a link on the way to its target, names in `/dev/fd` or `/proc`.
fn descriptor(path: &Path) -> Option<Descriptor> {
    links(path).find_map(|path| {
        let number = path.file_name()?.to_str()?.parse().ok()?;
        let folder = path::absolute(&path).ok()?.parent()?.canonicalize().ok()?;
        let is_ours = folder == Path::new("/dev/fd")
            || fs::canonicalize("/proc/self").is_ok_and(|ours| folder.starts_with(ours));
        let is_listed = folder.ends_with("fd") && (is_ours || folder.starts_with("/proc"));
        is_listed.then_some(Descriptor { number, is_ours })
    })
}

/// Windows resolves `NUL`, `CON` and the like to `\\.\NUL`, and they have no metadata.
fn is_windows_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => match prefix.kind() {
            // `\\.\C:\` leads to ordinary files.
            Prefix::DeviceNS(name) => !name.as_encoded_bytes().ends_with(b":"),
            _ => false,
        },
        _ => false,
    })
}
