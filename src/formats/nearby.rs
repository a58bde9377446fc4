//! Finds the board files in the current folder, for the game's list and the viewer's.

use std::{
    cmp::Reverse,
    fs::{self, File},
    iter,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use super::{Format, Overrides};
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
    let _ = thread::Builder::new().spawn(move || {
        let files = fs::read_dir(".").into_iter().flatten().flatten();
        let mut paths: Vec<_> = files.map(|file| PathBuf::from(file.file_name())).collect();
        let is_text = |path: &Path| path.extension().is_some_and(|extension| extension == "txt");
        paths.sort_by_cached_key(|path| {
            Reverse((path == "state.txt", Format::from_path(path).is_some(), is_text(path)))
        });
        let in_time = paths.into_iter().take_while(|_| Instant::now() < deadline);
        in_time
            .filter_map(|path| Some((describe(&path)?, path)))
            .try_for_each(|(about, path)| sender.send((path, about)))
    });
    let found = iter::from_fn(|| found.recv_timeout(deadline - Instant::now()).ok());
    let mut found: Vec<_> = found.take(MAX_FILES_LISTED).collect();
    found.sort();
    found
}

/// `None` unless the file reads as a board, with no doubt about it or with a board's extension.
fn describe(path: &Path) -> Option<String> {
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)?;
    let (format, overrides) =
        (Format::from_path(path), Overrides { max_memory: 64 << 20, ..Overrides::default() });
    let file = super::read(File::open(path).ok()?, format, &overrides).ok()?;
    let cells = counted(file.board.population(), "live cell");
    let size = file.board.size().map_or("on the plane".into(), |size| size.to_string());
    let is_hidden = path.to_string_lossy().starts_with(['.', '-']);
    let is_likely =
        format.is_some() || path.extension().is_some_and(|extension| extension == "txt");
    (!is_hidden && (is_likely || file.warnings.is_empty() && file.board.population() > 0))
        .then(|| format!("in this folder: {size}, {cells}"))
}
