//! Makes a folder of a submission, as it was handed in: a zip, a source file or a folder.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use zip::ZipArchive;

use super::{
    languages::Language,
    listing::{MAX_BYTES, MAX_ENTRIES, TOO_LARGE},
};
use crate::text::printable;

pub(crate) fn is_submission(path: &Path) -> bool {
    path.is_dir() || path.is_file() && (is_zip(path) || Language::of(path).is_some())
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The folder that holds the program. A file is unpacked into `scratch`, which does not exist yet.
/// A folder with nothing but one more in it is passed through, unless `is_root` accepts it.
pub(super) fn unpack(
    path: &Path,
    scratch: &Path,
    is_root: impl Fn(&Path) -> bool,
) -> io::Result<PathBuf> {
    let mut folder = if path.is_dir() { path } else { scratch }.to_path_buf();
    if !path.is_dir() {
        fs::create_dir(scratch)?;
        match path.file_name().filter(|_| !is_zip(path)) {
            Some(name) => _ = fs::copy(path, scratch.join(name))?,
            None => unzip(File::open(path)?, scratch)?,
        }
    }
    loop {
        let is_paper = |path: &Path| {
            path.extension()
                .is_some_and(|end| ["pdf", "md", "docx"].iter().any(|paper| end == *paper))
        };
        let is_ignored =
            |name: &str| name.starts_with('.') || name == "__MACOSX" || is_paper(name.as_ref());
        let entries = fs::read_dir(&folder)?
            .flatten()
            .filter(|entry| !is_ignored(&entry.file_name().to_string_lossy()));
        match &Vec::from_iter(entries)[..] {
            [only] if only.file_type()?.is_dir() && !is_root(&folder) => folder = only.path(),
            _ => return Ok(folder),
        }
    }
}

/// No link is ever made, so nothing can be written through one.
fn unzip(file: File, target: &Path) -> io::Result<()> {
    let damaged =
        |error| io::Error::other(format!("the zip is damaged, cut short or locked ({error})"));
    let mut zip = ZipArchive::new(io::BufReader::new(file)).map_err(damaged)?;
    let mut room = MAX_BYTES;
    if zip.len() > MAX_ENTRIES || zip.decompressed_size() > Some(room.into()) {
        return Err(io::Error::other(TOO_LARGE));
    }
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?.replace('\\', "/");
        let mut destination = PathBuf::from(&name);
        if entry.is_symlink() {
            destination.set_file_name(io::read_to_string(entry.by_ref().take(4096))?);
        }
        if !stays_inside(name.as_ref()) || !stays_inside(&destination) {
            return Err(io::Error::other(format!(
                "`{}` in the zip leads outside it",
                printable(&name)
            )));
        } else if entry.is_symlink() || name.ends_with('/') {
            continue;
        }
        let path = target.join(name);
        fs::create_dir_all(path.parent().unwrap_or(target))?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            entry.unix_mode().unwrap_or(0) & 0o100 | 0o600,
        );
        // The sizes that a zip states may be false.
        let written = io::copy(
            &mut entry.by_ref().take(room + 1),
            &mut options.write(true).create(true).truncate(true).open(path)?,
        )?;
        room = room.checked_sub(written).ok_or_else(|| io::Error::other(TOO_LARGE))?;
    }
    Ok(())
}

fn stays_inside(path: &Path) -> bool {
    let depth = path.components().try_fold(0usize, |depth, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    depth.is_some()
}
