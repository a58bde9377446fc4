//! Changes the ledger for its user: renames a player, or opens the file in an editor.
//!
//! The editor gets a copy. Games can then be saved while it is open, and they are added to the copy
//! when that takes the ledger's place.

use std::{
    env,
    fs::{self, File},
    io::{self, Write},
    path::{self, Path, PathBuf},
    process::{self, Command, ExitStatus},
};

use super::{
    Ledger, LedgerError, player_key,
    read::{read_bytes, warn_of_skipped_records},
    save_player::{check_writable, update_ledger},
    session::NameError,
};
use crate::{
    files, ledger,
    terminal::{self, PromptError, Prompter, signals::ExitHook},
    text::{closest, io_reason, number::counted, printable, printable_path},
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum EditError {
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    #[error(transparent)]
    Editor(#[from] EditorError),
    #[error(transparent)]
    Prompt(#[from] PromptError),
    #[error("the new name cannot be used: {0}")]
    Name(#[from] NameError),
    #[error("{} has no player named {}{}", printable_path(.ledger), printable(.name), match .closest {
        Some(closest) => format!(" (did you mean {}?)", printable(closest)),
        None => String::new(),
    })]
    UnknownPlayer { ledger: PathBuf, name: String, closest: Option<String> },
    #[error("{} is not a file, so it cannot be edited", printable_path(.0))]
    NotAFile(PathBuf),
    #[error("your edit is not a valid ledger, so it was not saved")]
    Invalid,
    #[error("your edit is empty, so it was not saved. To remove every game, leave just []")]
    Empty,
    #[error("someone else edited {} meanwhile, so your edit was not saved", printable_path(.0))]
    Conflict(PathBuf),
    #[error("{source}\nYour version is kept in {}", printable_path(.copy))]
    Kept { copy: PathBuf, source: Box<Self> },
}

impl EditError {
    pub(crate) fn unknown_player(name: &str, path: &Path, ledger: &Ledger) -> Self {
        let names = ledger.player_names().into_iter().map(|name| (player_key(name), name));
        let closest = closest(&player_key(name), names, 2).map(Into::into);
        Self::UnknownPlayer { ledger: path.into(), name: name.into(), closest }
    }
}

/// Gives the player `old` the name `new`, and returns how many records they have.
pub(crate) fn rename_player(path: &Path, old: &str, new: &str) -> Result<usize, EditError> {
    let syntax = |error| LedgerError::Syntax(path.into(), error);
    update_ledger(path, |bytes| match ledger::rename(bytes, old, new).map_err(syntax)? {
        (_, 0) => Err(EditError::unknown_player(old, path, &Ledger::parse(bytes).map_err(syntax)?)),
        (renamed, count) => {
            *bytes = renamed;
            Ok(count)
        }
    })
}

/// Opens the ledger in the user's editor, checks the result, and saves it. After an error the
/// ledger is unchanged, and whatever was typed is kept in a file that the error names.
pub(crate) fn edit_players(prompter: &mut Prompter, path: &Path) -> Result<(), EditError> {
    if files::is_stream(path) {
        return Err(EditError::NotAFile(path.into()));
    }
    check_writable(path)?;
    let original = read_bytes(path)?;
    let copy = write_copy(path, &original)?;
    let _on_signal = {
        let message = format!("\nThe copy that you were editing is {}", printable_path(&copy));
        ExitHook::new(move |_| Box::new(move || terminal::notice(message)))
    };
    let outcome = edit_until_valid(prompter, path, &copy, &original).and_then(|edited| {
        if edited == original {
            terminal::notice("Nothing was changed. (An editor such as `code` needs its --wait.)");
            return Ok(());
        }
        // Emptying the file is a common way to cancel, and a crash or a full disk can do it too.
        if is_blank(&edited) {
            return Err(EditError::Empty);
        }
        save(path, &original, edited)
    });
    match outcome {
        Err(error) if !read_bytes(&copy).is_ok_and(|left| left == original || is_blank(&left)) => {
            Err(EditError::Kept { copy, source: error.into() })
        }
        outcome => {
            let _ = fs::remove_file(&copy);
            outcome
        }
    }
}

fn is_blank(bytes: &[u8]) -> bool {
    // The other bytes are those of byte order marks, and the zeros of UTF-16.
    bytes.iter().all(|byte| byte.is_ascii_whitespace() || b"\xef\xbb\xbf\xfe\xff\0".contains(byte))
}

/// Makes a file such as `players.edit-1234.json` beside the ledger, and no more public than it.
fn write_copy(ledger: &Path, bytes: &[u8]) -> Result<PathBuf, LedgerError> {
    let target = files::link_target(ledger).unwrap_or(ledger.into());
    let mut path = PathBuf::new();
    let mut write = || -> io::Result<()> {
        let names = (process::id()..).map(|id| target.with_extension(format!("edit-{id}.json")));
        path = names.into_iter().find(|name| !name.exists()).unwrap_or_default();
        let mut file = File::create_new(&path)?;
        if let Ok(metadata) = fs::metadata(&target) {
            // Some file systems have no permissions.
            let _ = file.set_permissions(metadata.permissions());
        }
        file.write_all(bytes).inspect_err(|_| drop(fs::remove_file(&path)))
    };
    write().map_err(|error| LedgerError::Unwritable(path.clone(), error))?;
    Ok(path)
}

/// Returns the copy's bytes. They are a valid ledger, though some records may not count.
fn edit_until_valid(
    prompter: &mut Prompter,
    path: &Path,
    copy: &Path,
    original: &[u8],
) -> Result<Vec<u8>, EditError> {
    let mut line = first_faulty_line(&Ledger::parse(original));
    loop {
        prompter.with_terminal_restored(|| open_in_editor(copy, line))?;
        // An editor that removed the copy has not asked for an empty ledger.
        fs::metadata(copy).map_err(|error| LedgerError::Unreadable(copy.into(), error))?;
        let edited = read_bytes(copy)?;
        let parsed = Ledger::parse(&edited);
        match &parsed {
            Ok(ledger) => warn_of_skipped_records(path, ledger),
            Err(error) => terminal::error(LedgerError::Syntax(path.into(), error.clone())),
        }
        line = first_faulty_line(&parsed);
        match line {
            Some(line) if prompter.confirm(&format!("Reopen it at line {line}?"))? => {}
            _ if parsed.is_ok() => return Ok(edited),
            _ => return Err(EditError::Invalid),
        }
    }
}

fn first_faulty_line(parsed: &Result<Ledger, ledger::SyntaxError>) -> Option<usize> {
    parsed.as_ref().map_or_else(|error| Some(error.line()), Ledger::first_skipped_line)
}

/// Replaces the ledger with `edited`, plus the games that were appended since it was `original`.
fn save(path: &Path, original: &[u8], mut edited: Vec<u8>) -> Result<(), EditError> {
    let conflict = |_| EditError::Conflict(path.into());
    let added = update_ledger(path, |current| {
        let (mut expected, mut added) = (original.to_vec(), 0);
        if current != original {
            let known = Ledger::parse(original).map_err(conflict)?.records().len();
            for record in Ledger::parse(current).map_err(conflict)?.records().iter().skip(known) {
                ledger::append(&mut expected, record).map_err(conflict)?;
                ledger::append(&mut edited, record).map_err(conflict)?;
                added += 1u64;
            }
        }
        // If those games do not account for every change, saving would undo someone's edit.
        if *current != expected {
            return Err(EditError::Conflict(path.into()));
        }
        *current = edited;
        Ok(added)
    })?;
    let games = format!(", with {} that ended meanwhile", counted(added, "game"));
    let games = if added > 0 { &games } else { "" };
    terminal::notice(format_args!("Saved {}{games}.", printable_path(path)));
    Ok(())
}

const DEFAULT_EDITOR: &str = if cfg!(windows) { "notepad" } else { "vi" };

#[derive(Debug, thiserror::Error)]
pub(crate) enum EditorError {
    #[error("cannot start the editor `{}`: {}", printable(.0), io_reason(.1))]
    NotStarted(String, io::Error),
    #[error("the editor `{}` failed ({}). VISUAL or EDITOR names the one to use", printable(.0), .1)]
    Failed(String, ExitStatus),
}

/// Runs `VISUAL`, `EDITOR` or the system's usual editor on `file`, at `line` if it knows how.
pub(super) fn open_in_editor(file: &Path, line: Option<usize>) -> Result<(), EditorError> {
    let setting = |name| env::var(name).ok().filter(|value| !value.trim().is_empty());
    let editor = setting("VISUAL").or_else(|| setting("EDITOR")).unwrap_or(DEFAULT_EDITOR.into());
    // A path with spaces in it is usually left unquoted.
    let quoted = if Path::new(&editor).is_absolute() && Path::new(&editor).is_file() {
        format!("\"{editor}\"")
    } else {
        editor.trim().to_owned()
    };
    let (before, after) = line.map(|line| line_arguments(&quoted, line)).unwrap_or_default();
    // An absolute path cannot be mistaken for one of the editor's options.
    let status = path::absolute(file).and_then(|file| {
        let command_line = format!("{quoted} {before} \"{FILE_VARIABLE}{after}\"");
        shell(&command_line).env("LIFE_FILE", file).status()
    });
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(EditorError::Failed(editor, status)),
        Err(error) => Err(EditorError::NotStarted(editor, error)),
    }
}

/// What to put before the file's name, and at its end, for `editor` to open it at `line`.
fn line_arguments(editor: &str, line: usize) -> (String, String) {
    let program = match editor.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(['"', '\'']).next(),
        None => editor.split_whitespace().next(),
    };
    let name = program.and_then(|program| Path::new(program).file_stem()).unwrap_or_default();
    match name.to_string_lossy().to_lowercase().as_str() {
        "vi" | "vim" | "nvim" | "gvim" | "mvim" | "nano" | "pico" | "emacs" | "emacsclient"
        | "micro" | "kak" | "joe" | "mcedit" | "gedit" | "editor" => {
            (format!("+{line}"), "".into())
        }
        "code" | "codium" => ("--goto".into(), format!(":{line}")),
        "subl" | "hx" | "zed" => ("".into(), format!(":{line}")),
        "notepad++" => (format!("-n{line}"), "".into()),
        _ => Default::default(),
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
