//! Replaces files atomically, so that a crash leaves either the whole old file or the whole new
//! one.

pub(crate) mod permissions;
mod typed_path;

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write},
    iter,
    path::{self, Component, Path, PathBuf, Prefix},
    sync::{Arc, Weak},
};

use atomic_write_file::AtomicWriteFile;
use parking_lot::Mutex;

pub(crate) use typed_path::expand_typed_path;

const MAX_LINKS: usize = 40;

/// The replacements being written, for [`discard_unfinished`].
static UNFINISHED: Mutex<Vec<Weak<Mutex<Option<AtomicWriteFile>>>>> = Mutex::new(Vec::new());

/// Decides whether the file at a path may lose what it holds. The error says why not.
pub(crate) type Consent = fn(&Path) -> io::Result<()>;

/// The [`Consent`] of someone who has already agreed.
pub(crate) fn always(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// Replaces the file at `path` with what `write` writes. Links and permissions are kept.
/// If the file holds other bytes than the new ones, that needs `consent`.
///
/// A device or a pipe, such as `/dev/stdout`, is simply written to.
pub(crate) fn replace<T, E: From<io::Error>>(
    path: &Path,
    consent: Consent,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if is_stream(path) {
        return write(&mut open_stream(path)?);
    }
    let mut unfinished = UNFINISHED.lock();
    let replacement = open_replacement(path)?;
    let mut file = replacement.as_file().try_clone()?;
    let replacement = Arc::new(Mutex::new(Some(replacement)));
    unfinished.retain(|other| other.strong_count() > 0);
    unfinished.push(Arc::downgrade(&replacement));
    drop(unfinished);

    let result = write(&mut file)?;
    if would_lose_bytes(path, &mut file) {
        consent(path)?;
    }
    drop(file);
    let mut replacement = replacement.lock();
    let replacement = replacement.take().ok_or(io::Error::from(ErrorKind::Interrupted))?;
    // This fails if there is no old file, or the file system has no such lists.
    let _ = permissions::copy_acl(path, replacement.as_file());
    commit(replacement, path)?;
    Ok(result)
}

/// Whether there is a file at `path` that is neither empty nor the same as `new`.
fn would_lose_bytes(path: &Path, new: &mut File) -> bool {
    let has_bytes = fs::metadata(path).is_ok_and(|old| old.len() > 0);
    has_bytes && !is_same(path, new).unwrap_or(false)
}

fn is_same(path: &Path, new: &mut File) -> io::Result<bool> {
    let mut old = BufReader::new(File::open(path)?);
    if old.get_ref().metadata()?.len() != new.metadata()?.len() {
        return Ok(false);
    }
    new.rewind()?;
    loop {
        let old_part = old.fill_buf()?;
        let mut new_part = vec![0; old_part.len()];
        new.read_exact(&mut new_part)?;
        if old_part.is_empty() || old_part != new_part {
            return Ok(old_part.is_empty());
        }
        old.consume(new_part.len());
    }
}

/// Shared folders and some network drives cannot sync a folder. That comes last, so the file has
/// been replaced by then.
#[cfg(unix)]
fn commit(replacement: AtomicWriteFile, path: &Path) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;

    let identity = |file: fs::Metadata| (file.dev(), file.ino());
    let new = identity(replacement.as_file().metadata()?);
    let is_in_place = || fs::metadata(path).is_ok_and(|file| identity(file) == new);
    replacement.commit().or_else(|error| if is_in_place() { Ok(()) } else { Err(error) })
}

/// Windows may refuse to replace a file while anything has it open, if only for a moment: another
/// game that is reading it, or a virus scanner.
#[cfg(windows)]
fn commit(replacement: AtomicWriteFile, path: &Path) -> io::Result<()> {
    use std::{thread, time::Duration};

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

/// Replaces one of our own files, and gives it the permissions of the file `model`, if there is one.
///
/// A link at `path` is not followed: in a shared folder, someone else may have put it there.
pub(crate) fn replace_like(path: &Path, model: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut new = AtomicWriteFile::open(path)?;
    permissions::copy(model, new.as_file());
    new.write_all(bytes)?;
    commit(new, path)
}

/// Creates the first of `name.extension`, `name-2.extension` and so on that is not yet in `folder`.
pub(crate) fn create_numbered(
    folder: &Path,
    name: &str,
    extension: &str,
) -> io::Result<(PathBuf, File)> {
    let mut path = folder.join(format!("{name}.{extension}"));
    let mut number = 1;
    loop {
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return Ok((path, created?)),
        }
        path = folder.join(format!("{name}-{number}.{extension}"));
    }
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
    let new = AtomicWriteFile::options().read(true).open(&path);
    let new = new.map_err(|error| match error.kind() {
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
