//! Finds the board files in the current folder, for the game's list and the viewer's.

use std::{
    cmp::Reverse,
    fs::{self, File},
    iter,
    path::{Path, PathBuf},
    sync::mpsc::{self, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{Format, Overrides, find::STATE_FILE};
use crate::text::number::counted;

/// How long the folder is searched. A file that is not listed by then can still be typed.
const SEARCH_TIME: Duration = Duration::from_millis(300);
const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_FILES_LISTED: usize = 200;

/// The files here that read as boards, each with a few words. The likeliest are tried first, on a
/// thread that is left behind if one of them is slow.
pub(crate) fn boards_here() -> Vec<(PathBuf, String)> {
    let (sender, found) = mpsc::channel();
    let deadline = Instant::now() + SEARCH_TIME;
    let _ = thread::Builder::new().spawn(move || search(&sender, deadline));
    let found = iter::from_fn(|| found.recv_timeout(deadline - Instant::now()).ok());
    let mut found: Vec<(PathBuf, String)> = found.take(MAX_FILES_LISTED).collect();
    found.sort();
    found
}

fn search(found: &Sender<(PathBuf, String)>, deadline: Instant) {
    let files = fs::read_dir(".").into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = files.map(|file| file.file_name().into()).collect();
    paths.retain(|path| !path.to_string_lossy().starts_with(['.', '-']));
    paths.sort_by_cached_key(|path| {
        Reverse((path == STATE_FILE, Format::from_path(path).is_some(), is_txt(path)))
    });
    for path in paths.into_iter().take_while(|_| Instant::now() < deadline) {
        let Some(about) = describe(&path) else { continue };
        if found.send((path, about)).is_err() {
            return;
        }
    }
}

fn is_txt(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "txt")
}

/// `None` unless the file reads as a board. With an odd extension, it must read cleanly.
fn describe(path: &Path) -> Option<String> {
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)?;
    let format = Format::from_path(path);
    let overrides = Overrides { max_memory: 64 << 20, ..Overrides::default() };
    let file = super::read(File::open(path).ok()?, format, &overrides).ok()?;
    let reads_cleanly = file.warnings.is_empty() && file.board.population() > 0;
    if format.is_none() && !is_txt(path) && !reads_cleanly {
        return None;
    }
    let cells = counted(file.board.population(), "live cell");
    let size = file.board.size().map_or("on the plane".into(), |size| size.to_string());
    Some(format!("in this folder: {size}, {cells}"))
}
