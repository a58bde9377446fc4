//! The temporary folder of one check, and the programs that run in it.

use std::{
    fs, io,
    path::{Path, PathBuf},
    process::Child,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use parking_lot::Mutex;

use super::keyboard::Started;
use crate::check::confinement::{
    Authors, Confinement,
    keeper::{Keeper, WORKSPACE_PREFIX, kill_group},
};

/// Programs that were written on Windows call these.
#[cfg(unix)]
const WINDOWS_COMMANDS: [(&str, &str); 2] =
    [("cls", r"printf '\033[H\033[2J'"), ("pause", "echo Press Enter; read line")];

#[derive(Debug)]
pub(crate) struct Workspace {
    root: PathBuf,
    pub(crate) confinement: Confinement,
    copies: AtomicUsize,
    /// `None` once the workspace is closed.
    keeper: Mutex<Option<Keeper>>,
}

impl Workspace {
    /// The arguments are those of [`Confinement::new`].
    pub(crate) fn new(
        authors: Authors,
        named: &[PathBuf],
        submissions: &[PathBuf],
    ) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // Other accounts must not see the copies.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(WORKSPACE_PREFIX).tempdir()?;
        let keeper = Mutex::new(Some(Keeper::start(folder.path())?));
        let root = folder.keep();
        add_commands(&root.join("bin"))?;
        let confinement = Confinement::new(authors, named, submissions, &root)?;
        Ok(Self { root, confinement, copies: 0.into(), keeper })
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    /// The folder that is added to the end of the programs' `PATH`.
    pub(super) fn commands(&self) -> PathBuf {
        self.root.join("bin")
    }

    /// A path that nothing has yet.
    pub(super) fn new_path(&self) -> PathBuf {
        self.root.join(self.copies.fetch_add(1, Relaxed).to_string())
    }

    pub(super) fn spawn(&self, start: impl FnOnce() -> io::Result<Started>) -> io::Result<Started> {
        let mut keeper = self.keeper.lock();
        let keeper = keeper.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        start().inspect(|started| keeper.note(started.child.id()))
    }

    /// Ends `child`, if it still runs, and whatever it started.
    pub(super) fn end(&self, child: &mut Child) {
        // Windows finds a process's children only while it runs.
        if cfg!(unix) || matches!(child.try_wait(), Ok(None)) {
            kill_group(child.id());
        }
        // These fail only if it has already gone.
        let _ = child.kill();
        let _ = child.wait();
        if let Some(keeper) = self.keeper.lock().as_mut() {
            keeper.note(child.id());
        }
    }

    /// Ends every program, lets no more start, and removes the copies.
    pub(crate) fn close(&self) {
        *self.keeper.lock() = None;
    }
}

fn add_commands(folder: &Path) -> io::Result<()> {
    fs::create_dir(folder)?;
    #[cfg(unix)]
    for (name, script) in WINDOWS_COMMANDS {
        for path in [folder.join(name), folder.join(name.to_uppercase())] {
            fs::write(&path, format!("#!/bin/sh\n{script}\n"))?;
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        }
    }
    Ok(())
}
