//! Keeps track of the temporary copies and the running programs, so that none outlives `life`.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
    process::Child,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::Duration,
};

use parking_lot::{Mutex, RwLock};

use super::keyboard::Started;

/// How often, and how far apart, to try what fails while a file is still in use.
const ATTEMPTS: usize = 50;
const PAUSE: Duration = Duration::from_millis(20);

/// Programs that were written on Windows call these. The workspace is last in their `PATH`.
#[cfg(unix)]
const WINDOWS_COMMANDS: [(&str, &str); 2] =
    [("cls", r"printf '\033[H\033[2J'"), ("pause", "echo Press Enter; read line")];

/// A temporary folder for the copies, and the programs that run in them.
#[derive(Debug)]
pub(crate) struct Workspace {
    root: PathBuf,
    copies: AtomicUsize,
    /// Each running program holds this for reading, or for writing if it is to run alone.
    pub(super) machine: RwLock<()>,
    /// The process ids. `None` once the workspace is closed.
    running: Mutex<Option<HashSet<u32>>>,
}

impl Workspace {
    pub(crate) fn new() -> io::Result<Self> {
        let root = tempfile::Builder::new().prefix("life-check-").tempdir()?;
        #[cfg(unix)]
        for (name, script) in WINDOWS_COMMANDS {
            use std::{io::Write, os::unix::fs::OpenOptionsExt};
            // Where names ignore case, the second file is the first again.
            for name in [name.into(), name.to_uppercase()] {
                let mut file = fs::File::options()
                    .write(true)
                    .create(true)
                    .truncate(true)
                    .mode(0o700)
                    .open(root.path().join(name))?;
                writeln!(file, "#!/bin/sh\n{script}")?;
            }
        }
        let root = root.keep();
        Ok(Self {
            root,
            copies: AtomicUsize::new(0),
            machine: RwLock::new(()),
            running: Mutex::new(Some(HashSet::new())),
        })
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    /// A path at which to make a copy.
    pub(super) fn new_path(&self) -> PathBuf {
        self.root.join(self.copies.fetch_add(1, Relaxed).to_string())
    }

    pub(super) fn spawn(&self, start: impl Fn() -> io::Result<Started>) -> io::Result<Started> {
        let mut attempts = 1..ATTEMPTS;
        loop {
            let mut running = self.running.lock();
            let ids = running.as_mut().ok_or(io::ErrorKind::Interrupted)?;
            match start() {
                // Another program, just starting, may briefly hold the copy open for writing.
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy
                        && attempts.next().is_some() => {}
                result => return result.inspect(|started| _ = ids.insert(started.child.id())),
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
    let _ =
        std::process::Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}
