//! Sees that no program and no temporary file outlives a check, however the check ends.
//!
//! The keeper is a second `life`, which is told through a pipe of each program that starts or ends.
//! The pipe closes even if the check is killed or panics, and the keeper then clears up.

use std::{
    collections::HashSet,
    env, fs,
    io::{self, Write},
    path::Path,
    process::{Child, Command, ExitCode, Stdio},
    thread,
    time::Duration,
};

/// The first argument of the keeper. It is not for people to type.
pub(super) const KEEP: &str = "--internal-keep";
/// The keeper removes only a folder whose name starts with this.
pub(crate) const WORKSPACE_PREFIX: &str = "life-check-";

/// A check's end of the pipe.
#[derive(Debug)]
pub(crate) struct Keeper(Child);

impl Keeper {
    pub(crate) fn start(workspace: &Path) -> io::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(KEEP).arg(workspace);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // Ctrl-C and `timeout` signal our whole group.
        start_own_group(&mut command);
        command.spawn().map(Self)
    }

    /// Call this when the program with this id has started, and again when it has been ended.
    pub(crate) fn note(&mut self, id: u32) {
        if let Some(pipe) = &mut self.0.stdin {
            let _ = pipe.write_all(format!("{id}\n").as_bytes());
        }
    }
}

impl Drop for Keeper {
    /// Waiting closes the pipe.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

/// The keeper's whole job.
pub(super) fn keep(workspace: &Path) -> ExitCode {
    let name = workspace.file_name().unwrap_or_default().to_string_lossy();
    if !name.starts_with(WORKSPACE_PREFIX) {
        return ExitCode::FAILURE;
    }
    let mut running: HashSet<u32> = HashSet::new();
    for id in io::stdin().lines().map_while(|line| line.ok()?.parse().ok()) {
        if !running.remove(&id) {
            running.insert(id);
        }
    }
    running.into_iter().for_each(kill_group);
    // A program that is being killed may still add a file, or on Windows hold one.
    for _ in 0..50 {
        if remove_folder(workspace).is_ok() || !workspace.exists() {
            return ExitCode::SUCCESS;
        }
        thread::sleep(Duration::from_millis(20));
    }
    ExitCode::FAILURE
}

/// Removes `folder`, even if a program has taken away the permissions on parts of it.
pub(crate) fn remove_folder(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder).or_else(|_| {
        allow_removal(folder);
        fs::remove_dir_all(folder)
    })
}

fn allow_removal(folder: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            allow_removal(&entry.path());
        }
    }
}

#[cfg(unix)]
pub(crate) fn start_own_group(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
}

#[cfg(windows)]
pub(crate) fn start_own_group(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
}

/// Ends a program, and whatever it started.
#[cfg(unix)]
pub(crate) fn kill_group(id: u32) {
    use nix::{
        sys::signal::{Signal, killpg},
        unistd::Pid,
    };
    let _ = killpg(Pid::from_raw(id.cast_signed()), Signal::SIGKILL);
}

#[cfg(windows)]
pub(crate) fn kill_group(id: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}
