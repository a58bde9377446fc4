//! Keeps track of the temporary copies and the running programs, so that none outlives `life`.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
    process::{Child, Command},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::Duration,
};

use parking_lot::Mutex;
use walkdir::{DirEntry, WalkDir};

/// How often, and how far apart, to try what fails while a file is still in use.
const ATTEMPTS: usize = 50;
const PAUSE: Duration = Duration::from_millis(20);

/// A temporary folder for the copies, and the programs that run in them.
#[derive(Debug)]
pub(crate) struct Workspace {
    root: PathBuf,
    copies: AtomicUsize,
    /// The process ids. `None` once the workspace is closed.
    running: Mutex<Option<HashSet<u32>>>,
}

impl Workspace {
    pub(crate) fn new() -> io::Result<Self> {
        let root = tempfile::Builder::new().prefix("life-check-").tempdir()?.keep();
        Ok(Self { root, copies: AtomicUsize::new(0), running: Mutex::new(Some(HashSet::new())) })
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    /// A path at which to make a copy.
    pub(super) fn new_path(&self) -> PathBuf {
        self.root.join(self.copies.fetch_add(1, Relaxed).to_string())
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut attempts = 1..ATTEMPTS;
        loop {
            let mut running = self.running.lock();
            let ids = running.as_mut().ok_or(io::ErrorKind::Interrupted)?;
            match command.spawn() {
                // Another program, just starting, may briefly hold the copy open for writing.
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy
                        && attempts.next().is_some() => {}
                result => return result.inspect(|child| _ = ids.insert(child.id())),
            }
            drop(running);
            thread::sleep(PAUSE);
        }
    }

    /// Ends `child`, if it still runs, and whatever it started.
    pub(super) fn end(&self, child: &mut Child) {
        let is_listed = self.running.lock().as_mut().is_some_and(|ids| ids.remove(&child.id()));
        // Windows finds a process's children only while it runs.
        if is_listed && (cfg!(unix) || matches!(child.try_wait(), Ok(None))) {
            kill_tree(child.id());
        }
        // These fail only if it has already gone.
        let _ = child.kill();
        let _ = child.wait();
    }

    /// Ends every program, lets no more start, and removes the copies.
    pub(crate) fn close(&self) {
        let Some(ids) = self.running.lock().take() else { return };
        ids.into_iter().for_each(kill_tree);
        for _ in 0..ATTEMPTS {
            if fs::remove_dir_all(&self.root).is_ok() || !self.root.exists() {
                return;
            }
            thread::sleep(PAUSE);
        }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.close();
    }
}

#[cfg(unix)]
fn kill_tree(id: u32) {
    use nix::{
        sys::signal::{Signal, killpg},
        unistd::Pid,
    };
    let _ = killpg(Pid::from_raw(id.cast_signed()), Signal::SIGKILL);
}

#[cfg(not(unix))]
fn kill_tree(id: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}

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
        let (mut entries, mut bytes, real_root) = (Vec::new(), 0, root.canonicalize()?);
        let is_wanted = |entry: &DirEntry| {
            let is_outside = |real: PathBuf| real == skipped || real_root.starts_with(real);
            let is_folder = entry.file_type().is_dir();
            !(is_folder
                && (entry.file_name() == ".git"
                    || entry.path().canonicalize().is_ok_and(is_outside)))
        };
        let walk = WalkDir::new(&root).follow_links(true).min_depth(1).into_iter();
        for entry in walk.filter_entry(is_wanted) {
            let entry = match entry {
                Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
                entry => entry?,
            };
            let path = entry.path().strip_prefix(&root).map_err(io::Error::other)?.into();
            if entry.file_type().is_file() {
                bytes += entry.metadata()?.len();
                entries.push((path, Kind::File));
            } else if entry.file_type().is_dir() {
                entries.push((path, Kind::Folder));
            }
            if bytes > MAX_BYTES || entries.len() > MAX_ENTRIES {
                return Err(io::Error::other(
                    "it holds over 500 MB or 20,000 files. Put the program in a smaller one",
                ));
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
