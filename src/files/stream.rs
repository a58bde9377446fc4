//! Recognises the paths that are written to, not replaced: devices, pipes and open descriptors.

use std::{
    fs::{self, File},
    io,
    path::{self, Component, Path, Prefix},
};

use super::links;

/// Whether `path` is a device or a pipe, or stands for something already open, as `/dev/stdout`
/// does. That may be an ordinary file, to which the shell is appending.
pub(crate) fn is_stream(path: &Path) -> bool {
    is_windows_device(path)
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
        || descriptor(path).is_some()
}

/// Opens a stream for writing, so that nothing written to it before or after is overwritten.
pub(super) fn open(path: &Path) -> io::Result<File> {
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
