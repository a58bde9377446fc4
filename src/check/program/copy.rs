//! Copies a student's folder, so that running the program changes nothing in it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// More than any assignment needs. A folder past these is probably the wrong one.
const MAX_BYTES: u64 = 500 << 20;
const MAX_ENTRIES: usize = 20_000;

/// The files and folders in a folder, each after its parent, as paths from that folder.
#[derive(Debug)]
pub(super) struct Listing {
    pub(super) root: PathBuf,
    entries: Vec<(PathBuf, Kind)>,
}

#[derive(Debug, PartialEq, Eq)]
enum Kind {
    File,
    Folder,
}

impl Listing {
    /// Links are followed, since a copy of a link would lead back to the student's own file.
    /// `.git`, pipes, devices, broken links, links back up the tree and `skipped` are left out.
    pub(super) fn of(folder: &Path, skipped: &Path) -> io::Result<Self> {
        let (root, skipped) = (std::path::absolute(folder)?, skipped.canonicalize()?);
        let (mut entries, mut bytes) = (Vec::new(), 0);
        let mut unread = vec![PathBuf::new()];
        while let Some(parent) = unread.pop() {
            let real_parent = root.join(&parent).canonicalize()?;
            for entry in fs::read_dir(&real_parent)? {
                let entry = entry?;
                let Ok(metadata) = fs::metadata(entry.path()) else { continue };
                let path = parent.join(entry.file_name());
                if metadata.is_file() {
                    bytes += metadata.len();
                    entries.push((path, Kind::File));
                } else if metadata.is_dir() && entry.file_name() != ".git" {
                    let real = entry.path().canonicalize()?;
                    if real != skipped && !real_parent.starts_with(&real) {
                        unread.push(path.clone());
                        entries.push((path, Kind::Folder));
                    }
                }
                if bytes > MAX_BYTES || entries.len() > MAX_ENTRIES {
                    return Err(io::Error::other(
                        "it holds over 500 MB or 20,000 files. Put the program in a smaller one",
                    ));
                }
            }
        }
        Ok(Self { root, entries })
    }

    /// Where `copy` has what `path` names, if that is a full path into the folder. A script may
    /// read and write the files beside it, so the student's own must not be the one that runs.
    pub(super) fn path_in(&self, copy: &Path, path: &Path) -> Option<PathBuf> {
        let real = path.is_absolute().then(|| path.canonicalize())?.ok()?;
        let inside = real.strip_prefix(self.root.canonicalize().ok()?).ok()?;
        Some(copy.join(inside)).filter(|path| path.exists())
    }

    /// Makes the folder `target`, and copies everything into it.
    pub(super) fn copy_to(&self, target: &Path) -> io::Result<()> {
        fs::create_dir(target)?;
        self.entries.iter().try_for_each(|(path, kind)| match kind {
            Kind::Folder => fs::create_dir(target.join(path)),
            Kind::File => fs::copy(self.root.join(path), target.join(path)).map(drop),
        })
    }
}
