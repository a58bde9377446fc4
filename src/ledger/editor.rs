//! Opens a file in the user's own editor.
//!
//! dialoguer's `Editor` would do, but it deletes an edit that was not saved as UTF-8.

use std::{
    env, io,
    path::{self, Path},
    process::{Command, ExitStatus},
};

use crate::text::{io_reason, printable};

const DEFAULT_EDITOR: &str = if cfg!(windows) { "notepad" } else { "vi" };

#[derive(Debug, thiserror::Error)]
pub(crate) enum EditorError {
    #[error("cannot start the editor `{}`: {}", printable(.0), io_reason(.1))]
    NotStarted(String, io::Error),
    #[error("the editor `{}` failed ({}). VISUAL or EDITOR names the one to use", printable(.0), .1)]
    Failed(String, ExitStatus),
}

/// Runs `VISUAL`, `EDITOR` or the system's usual editor on `file`.
pub(super) fn open_in_editor(file: &Path) -> Result<(), EditorError> {
    let setting = |name| env::var(name).ok().filter(|value| !value.trim().is_empty());
    let editor = setting("VISUAL").or_else(|| setting("EDITOR")).unwrap_or(DEFAULT_EDITOR.into());
    // A path with spaces in it is usually left unquoted.
    let quoted = if Path::new(&editor).is_absolute() && Path::new(&editor).is_file() {
        format!("\"{editor}\"")
    } else {
        editor.trim().to_owned()
    };
    // An absolute path cannot be mistaken for one of the editor's options.
    let status = path::absolute(file).and_then(|file| {
        let command_line = format!("{quoted} \"{FILE_VARIABLE}\"");
        shell(&command_line).env("LIFE_FILE", file).status()
    });
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(EditorError::Failed(editor, status)),
        Err(error) => Err(EditorError::NotStarted(editor, error)),
    }
}

/// The file's name goes through the environment, so the shell never takes any of it for a command.
const FILE_VARIABLE: &str = if cfg!(windows) { "%LIFE_FILE%" } else { "$LIFE_FILE" };

/// The shell splits the editor's arguments, as it does for Git.
#[cfg(not(windows))]
fn shell(command_line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", command_line]);
    command
}

/// Only cmd.exe finds an editor that is a batch file, as `code` is.
#[cfg(windows)]
fn shell(command_line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    command.raw_arg(format!("/D /S /C \"{command_line}\""));
    command
}
