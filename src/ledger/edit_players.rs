//! Changes the ledger for its user: renames a player, or opens the file in an editor.
//!
//! The editor gets a copy. Games can then be saved while it is open, and they are added to the copy
//! when that takes the ledger's place.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    process,
};

use super::{
    Ledger, LedgerError,
    editor::{EditorError, open_in_editor},
    player_key,
    read::{read_bytes, warn_of_skipped_records},
    save_player::{check_writable, update_ledger},
    session::NameError,
};
use crate::{
    files, ledger,
    terminal::{self, PromptError, Prompter, signals::ExitHook},
    text::{closest, number::counted, printable, printable_path},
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
