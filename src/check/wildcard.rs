//! The shells of Windows leave a `*` to the program.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// What `path` stands for, if its last name has a `*`. Otherwise, or if nothing matches, `path`.
pub(super) fn expanded(path: &Path) -> Vec<PathBuf> {
    matches(path).filter(|paths| !paths.is_empty()).unwrap_or_else(|| vec![path.into()])
}

fn matches(path: &Path) -> Option<Vec<PathBuf>> {
    let (start, end) = path.file_name()?.to_str()?.split_once('*').filter(|_| !path.exists())?;
    let parent = path.parent()?;
    let mut paths = Vec::new();
    for entry in fs::read_dir(Path::new(".").join(parent)).ok()?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && name.strip_prefix(start).is_some_and(|it| it.ends_with(end)) {
            paths.push(parent.join(entry.file_name()));
        }
    }
    paths.sort();
    Some(paths)
}
