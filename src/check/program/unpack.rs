//! Makes one folder of what a student handed in: folders, source files, zips, and zips in those.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use zip::{ZipArchive, result::ZipError};

use super::{
    Submission,
    languages::Language,
    listing::{MAX_BYTES, MAX_ENTRIES, TOO_LARGE},
};
use crate::{
    check::class::{Part, Student},
    text::{io_reason, printable_path},
};

const MAX_NESTING: usize = 4;
/// Beside a folder, these do not make the folder around them the program's.
const PAPERS: [&str; 5] = ["pdf", "md", "docx", "html", "zip"];

pub(in crate::check) fn is_submission(path: &Path) -> bool {
    path.is_dir() || (path.is_file() && (is_zip(path) || Language::of(path).is_some()))
}

pub(in crate::check) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// What one student's zips may still unpack to, at whatever depth.
struct Room {
    bytes: u64,
    entries: usize,
}

impl Submission<'_> {
    /// The folder that holds the program.
    pub(super) fn unpack(&self, student: &Student) -> io::Result<PathBuf> {
        let folder = self.scratch_path();
        let mut room = Room { bytes: MAX_BYTES, entries: MAX_ENTRIES };
        fs::create_dir(&folder)?;
        for part in &student.parts {
            match part {
                Part::Folder(path) => self.list(path)?.copy_into(&folder)?,
                Part::File { path, name } => _ = fs::copy(path, folder.join(inside(name)?))?,
                Part::Entries { zip, entries } => {
                    let mut zip = open(zip)?;
                    for (index, name) in entries {
                        extract(&mut zip, *index, &folder.join(inside(name)?), &mut room)?;
                    }
                }
            }
        }
        if student.is_from_canvas {
            restore_names(&folder)?;
        }
        self.unpack_inner_zips(&folder, &mut room)?;
        self.innermost(folder)
    }

    /// Stops once there are sources, since a zip beside them is only an old copy, or data.
    fn unpack_inner_zips(&self, folder: &Path, room: &mut Room) -> io::Result<()> {
        for _ in 0..MAX_NESTING {
            let listing = self.list(folder)?;
            let zips: Vec<&Path> = listing.own_files().filter(|file| is_zip(file)).collect();
            if zips.is_empty() || listing.own_files().any(|file| Language::of(file).is_some()) {
                break;
            }
            for name in &zips {
                let zip = folder.join(name);
                let target =
                    if zips.len() == 1 { zip.with_file_name("") } else { zip.with_extension("") };
                let moved = self.scratch_path();
                fs::rename(zip, &moved)?;
                unzip(&moved, &target, room).map_err(|error| in_zip(name, &error))?;
            }
        }
        Ok(())
    }

    /// Passes through each folder that has nothing but one more in it, unless the command needs it.
    fn innermost(&self, mut folder: PathBuf) -> io::Result<PathBuf> {
        loop {
            let mut words = self.settings.command.iter().map(Path::new);
            let is_needed = words.any(|word| word.is_relative() && folder.join(word).exists());
            let entries = fs::read_dir(&folder)?.flatten().map(|entry| entry.path());
            let entries: Vec<PathBuf> = entries.filter(|path| !is_ignored(path)).collect();
            match &entries[..] {
                [only] if only.is_dir() && !only.is_symlink() && !is_needed => {
                    folder.clone_from(only)
                }
                _ => return Ok(folder),
            }
        }
    }
}

fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_paper = path.extension().is_some_and(|end| PAPERS.iter().any(|it| end == *it));
    name.starts_with('.') || name == "__MACOSX" || is_paper
}

/// Canvas calls a file `life-1.h` when it is handed in again, but the program still wants `life.h`.
/// Files such as `part-1.c` and `part-2.c`, which would then share a name, keep their own.
fn restore_names(folder: &Path) -> io::Result<()> {
    let mut files_by_name: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        files_by_name.entry(without_number(&name).unwrap_or(name.into())).or_default().push(path);
    }
    for (name, files) in files_by_name {
        if let [only] = &files[..] {
            fs::rename(only, folder.join(name))?;
        }
    }
    Ok(())
}

fn without_number(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let (stem, number) = stem.rsplit_once('-')?;
    number.parse::<u8>().ok().map(|_| format!("{stem}.{extension}"))
}

type Zip = ZipArchive<BufReader<File>>;

fn open(path: &Path) -> io::Result<Zip> {
    ZipArchive::new(BufReader::new(File::open(path)?)).map_err(damaged)
}

/// Keeps the kind of `error`, since a full disk is no student's fault.
fn in_zip(name: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}, in {}", io_reason(error), printable_path(name)))
}

fn damaged(error: ZipError) -> io::Error {
    io::Error::other(format!("the zip is damaged, cut short or locked ({error})"))
}

/// The names in a zip, in order, with `/` between their parts.
pub(in crate::check) fn entry_names(path: &Path) -> io::Result<Vec<String>> {
    let (mut zip, mut names) = (open(path)?, Vec::new());
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(damaged)?;
        names.push(entry.name().map_err(damaged)?.replace('\\', "/"));
    }
    Ok(names)
}

fn unzip(path: &Path, target: &Path, room: &mut Room) -> io::Result<()> {
    let mut zip = open(path)?;
    if zip.len() > room.entries || zip.decompressed_size() > Some(room.bytes.into()) {
        return Err(io::Error::other(TOO_LARGE));
    }
    for (index, name) in entry_names(path)?.iter().enumerate() {
        extract(&mut zip, index, &target.join(inside(Path::new(name))?), room)?;
    }
    Ok(())
}

/// Refuses a name that would lead out of the student's folder.
fn inside(name: &Path) -> io::Result<&Path> {
    use std::path::Component::{CurDir, Normal};
    if name.components().all(|part| matches!(part, Normal(_) | CurDir)) {
        return Ok(name);
    }
    Err(io::Error::other(format!("`{}` leads out of the zip", printable_path(name))))
}

/// `ZipArchive::extract` has no limit on size, and makes links, through which a later file could be
/// written. Here links are skipped.
fn extract(zip: &mut Zip, index: usize, path: &Path, room: &mut Room) -> io::Result<()> {
    let too_large = || io::Error::other(TOO_LARGE);
    let mut entry = zip.by_index(index).map_err(damaged)?;
    room.entries = room.entries.checked_sub(1).ok_or_else(too_large)?;
    if entry.is_symlink() {
        return Ok(());
    } else if entry.is_dir() {
        return fs::create_dir_all(path);
    } else if entry.size() > room.bytes {
        return Err(too_large());
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        entry.unix_mode().unwrap_or(0) & 0o100 | 0o600,
    );
    let mut file = options.write(true).create(true).truncate(true).open(path)?;
    // The sizes that a zip states may be false.
    let written = io::copy(&mut entry.by_ref().take(room.bytes + 1), &mut file)?;
    room.bytes = room.bytes.checked_sub(written).ok_or_else(too_large)?;
    Ok(())
}
