//! Makes one folder of what a student handed in: folders, source files, zips, and zips in those.

use std::{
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
    text::printable,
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
                Part::File { path, name } => _ = fs::copy(path, folder.join(name))?,
                Part::Entries { zip, entries } => {
                    let mut zip = open(zip)?;
                    for (index, name) in entries {
                        extract(&mut zip, *index, &folder.join(name), &mut room)?;
                    }
                }
            }
        }
        // A zip beside the sources is only an old copy, or data.
        for _ in 0..MAX_NESTING {
            let listing = self.list(&folder)?;
            let zips: Vec<&Path> = listing.own_files().filter(|file| is_zip(file)).collect();
            if zips.is_empty() || listing.own_files().any(|file| Language::of(file).is_some()) {
                break;
            }
            for zip in &zips {
                let zip = folder.join(zip);
                let target =
                    if zips.len() == 1 { zip.with_file_name("") } else { zip.with_extension("") };
                let moved = self.scratch_path();
                fs::rename(zip, &moved)?;
                unzip(&moved, &target, &mut room)?;
            }
        }
        self.innermost(folder)
    }

    /// Passes through each folder that has nothing but one more in it, unless the command needs it.
    fn innermost(&self, mut folder: PathBuf) -> io::Result<PathBuf> {
        let is_ignored = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_paper = path.extension().is_some_and(|end| PAPERS.iter().any(|it| end == *it));
            name.starts_with('.') || name == "__MACOSX" || is_paper
        };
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

type Zip = ZipArchive<BufReader<File>>;

fn open(path: &Path) -> io::Result<Zip> {
    ZipArchive::new(BufReader::new(File::open(path)?)).map_err(damaged)
}

fn damaged(error: ZipError) -> io::Error {
    io::Error::other(format!("the zip is damaged, cut short or locked ({error})"))
}

fn unzip(path: &Path, target: &Path, room: &mut Room) -> io::Result<()> {
    let mut zip = open(path)?;
    if zip.len() > room.entries || zip.decompressed_size() > Some(room.bytes.into()) {
        return Err(io::Error::other(TOO_LARGE));
    }
    for index in 0..zip.len() {
        let name = zip
            .by_index_raw(index)
            .and_then(|it| Ok(it.name()?.replace('\\', "/")))
            .map_err(damaged)?;
        extract(&mut zip, index, &target.join(inside(&name)?), room)?;
    }
    Ok(())
}

/// The path for an entry's name, which must stay inside the folder.
fn inside(name: &str) -> io::Result<&Path> {
    use std::path::Component::{CurDir, Normal};
    let path = Path::new(name);
    let is_inside = path.components().all(|part| matches!(part, Normal(_) | CurDir));
    let outside = || io::Error::other(format!("`{}` in the zip leads outside it", printable(name)));
    if is_inside { Ok(path) } else { Err(outside()) }
}

/// `ZipArchive::extract` has no limit on size, and makes links, through which a later file could be
/// written. Here links are skipped.
fn extract(zip: &mut Zip, index: usize, path: &Path, room: &mut Room) -> io::Result<()> {
    let too_large = || io::Error::other(TOO_LARGE);
    let mut entry = zip.by_index(index).map_err(damaged)?;
    inside(&entry.name().map_err(damaged)?.replace('\\', "/"))?;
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
