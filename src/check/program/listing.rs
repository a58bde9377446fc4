//! Lists a student's folder, within limits, and copies it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::check::frames::encoding_of;

/// More than any assignment needs. A folder past these is probably the wrong one.
pub(super) const MAX_BYTES: u64 = 500 << 20;
pub(super) const MAX_ENTRIES: usize = 20_000;
pub(super) const TOO_LARGE: &str = "it holds over 500 MB or 20,000 files";

/// No program needs these to run. The last three are what Cargo leaves of our own build.
const UNWANTED_FOLDERS: [&str; 5] =
    [".git", "__MACOSX", "built/debug/deps", "built/debug/build", "built/debug/incremental"];

/// The files and folders in a folder, each after its parent, as paths from that folder.
#[derive(Debug, Clone)]
pub(super) struct Listing {
    pub(super) root: PathBuf,
    entries: Vec<(PathBuf, Kind)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Kind {
    File,
    Folder,
    /// A link to this path in the folder.
    #[cfg(unix)]
    Link(PathBuf),
}

impl Listing {
    /// Links out of the folder are followed, since a copy of one would lead back to the student's
    /// own file. Those that stay inside remain links.
    /// `.git`, pipes, devices, broken links, links back up the tree and `skipped` are left out.
    pub(super) fn of(folder: &Path, skipped: &Path, follows_links_out: bool) -> io::Result<Self> {
        let root = std::path::absolute(folder)?;
        let (real_root, skipped) = (root.canonicalize()?, skipped.canonicalize()?);
        let (mut entries, mut bytes) = (Vec::new(), 0);
        let walk = WalkDir::new(&root).follow_links(true).min_depth(1).sort_by_file_name();
        let mut walk = walk.into_iter().filter_entry(|entry| {
            if entry.path_is_symlink() && !follows_links_out {
                entry.path().canonicalize().is_ok_and(|real| real.starts_with(&real_root))
            } else {
                !entry.file_type().is_dir() || is_wanted_folder(entry.path(), &real_root, &skipped)
            }
        });
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
                entry => entry?,
            };
            let path = entry.path().strip_prefix(&root).map_err(io::Error::other)?.into();
            #[cfg(unix)]
            if entry.path_is_symlink()
                && let Ok(inside) = entry.path().canonicalize()?.strip_prefix(&real_root)
            {
                entries.push((path, Kind::Link(inside.into())));
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
                continue;
            }
            if entry.file_type().is_file() {
                bytes += entry.metadata()?.len();
                entries.push((path, Kind::File));
            } else if entry.file_type().is_dir() {
                entries.push((path, Kind::Folder));
            }
            if bytes > MAX_BYTES || entries.len() > MAX_ENTRIES {
                return Err(io::Error::other(TOO_LARGE));
            }
        }
        Ok(Self { root, entries })
    }

    /// The files that a student may have written, and not those of tools and libraries.
    pub(super) fn own_files(&self) -> impl Iterator<Item = &Path> {
        let is_foreign = |name: &str| {
            name.starts_with('.')
                || ["node_modules", "venv", "site-packages", "target", "CMakeFiles"].contains(&name)
        };
        let files =
            self.entries.iter().filter(|(_, kind)| *kind == Kind::File).map(|(path, _)| &**path);
        files.filter(move |path| !path.iter().any(|name| is_foreign(&name.to_string_lossy())))
    }

    /// The text of a small file, or nothing.
    pub(super) fn text(&self, file: &Path) -> String {
        let is_small = self.root.join(file).metadata().is_ok_and(|file| file.len() < 1 << 20);
        let bytes = is_small.then(|| fs::read(self.root.join(file)).ok()).flatten();
        let bytes = bytes.unwrap_or_default();
        encoding_of(&bytes).decode(&bytes).0.into()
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
        self.copy_into(target)
    }

    pub(super) fn copy_into(&self, target: &Path) -> io::Result<()> {
        self.entries.iter().try_for_each(|(path, kind)| match kind {
            Kind::Folder => fs::create_dir(target.join(path)),
            #[cfg(unix)]
            Kind::Link(inside) => {
                std::os::unix::fs::symlink(target.join(inside), target.join(path))
            }
            Kind::File => fs::copy(self.root.join(path), target.join(path)).map(drop),
        })
    }
}

/// `root` and `skipped` have had their links resolved.
fn is_wanted_folder(folder: &Path, root: &Path, skipped: &Path) -> bool {
    let leads_back =
        folder.canonicalize().is_ok_and(|real| real == skipped || root.starts_with(real));
    !leads_back && !UNWANTED_FOLDERS.iter().any(|name| folder.ends_with(name))
}
