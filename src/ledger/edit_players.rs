//! Changes the ledger for its user: renames a player, or opens the file in an editor.
//!
//! The editor gets a copy. Games can then be saved while it is open, and the log says which they
//! were when the copy takes the ledger's place.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    Ledger, LedgerError, PlayerRecord,
    document::BYTE_ORDER_MARK,
    editor::{EditorError, open_in_editor},
    is_same_player,
    log::Log,
    names::NameError,
    player_key,
    read::{read_text, warn_of_skipped_records},
    save_player::{LockedLedger, check_writable},
    splice,
};
use crate::{
    files::{self, permissions},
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
    #[error("those two have played a duel against each other, so they cannot become one player")]
    Rivals,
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
    let mut file = LockedLedger::open(path)?;
    let has = |game: &PlayerRecord, name: &str| game.players().any(|it| is_same_player(it, name));
    let ledger = Ledger::parse_at(path, &file.text)?;
    if !is_same_player(old, new) && ledger.records().iter().any(|it| has(it, old) && has(it, new)) {
        return Err(EditError::Rivals);
    }
    let (renamed, count) =
        splice::rename(&file.text, old, new).map_err(|error| file.syntax_error(error))?;
    if count == 0 {
        return Err(EditError::unknown_player(old, path, &ledger));
    }
    file.text = renamed;
    file.save()?;
    Ok(count)
}

/// Removes `game` for good, if it is still there.
pub(crate) fn remove_game(path: &Path, game: &PlayerRecord) -> Result<(), LedgerError> {
    let mut file = LockedLedger::open(path)?;
    if let Some(text) =
        splice::remove(&file.text, game).map_err(|error| file.syntax_error(error))?
    {
        file.text = text;
    }
    file.log.forget(std::slice::from_ref(game));
    file.save().map(drop)
}

/// Opens the ledger in the user's editor, checks the result, and saves it. After an error the
/// ledger is unchanged, and whatever was typed is kept in a file that the error names.
pub(crate) fn edit_players(prompter: &mut Prompter, path: &Path) -> Result<(), EditError> {
    if files::is_stream(path) {
        return Err(EditError::NotAFile(path.into()));
    }
    check_writable(path)?;
    let original = read_text(path)?;
    let log_before = Log::read(path);
    let copy = write_copy(path, &original)?;
    let message = format!("\nThe copy that you were editing is {}", printable_path(&copy));
    let _on_signal = ExitHook::new(move |_| Box::new(move || terminal::notice(message)));

    let outcome = edit_until_valid(prompter, path, &copy)
        .and_then(|edited| save_edit(path, &original, &log_before, edited));
    let has_no_work = read_text(&copy).is_ok_and(|left| left == original || is_blank(&left));
    match outcome {
        Err(error) if !has_no_work => Err(EditError::Kept { copy, source: error.into() }),
        outcome => {
            let _ = fs::remove_file(&copy);
            outcome
        }
    }
}

fn is_blank(text: &str) -> bool {
    text.trim_start_matches(BYTE_ORDER_MARK).trim().is_empty()
}

/// Makes a file such as `players.edit-1234.json` beside the ledger, and no more public than it.
fn write_copy(ledger: &Path, text: &str) -> Result<PathBuf, LedgerError> {
    let write = || -> io::Result<PathBuf> {
        let target = files::link_target(ledger)?;
        let stem = target.file_stem().unwrap_or_default().display();
        let name = format!("{stem}.edit-{}", std::process::id());
        let folder = target.parent().unwrap_or(Path::new(""));
        let (path, mut file) = files::create_numbered(folder, &name, "json")?;
        permissions::copy(&target, &file);
        file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok(path)
    };
    write().map_err(|error| LedgerError::Unwritable(ledger.into(), error))
}

/// Returns the copy's text. It is a valid ledger, though some records may not count.
fn edit_until_valid(
    prompter: &mut Prompter,
    path: &Path,
    copy: &Path,
) -> Result<String, EditError> {
    loop {
        prompter.with_terminal_restored(|| open_in_editor(copy))?;
        // An editor that removed the copy has not asked for an empty ledger.
        fs::metadata(copy).map_err(|error| LedgerError::Unreadable(copy.into(), error))?;
        let edited = read_text(copy)?;
        let parsed = Ledger::parse_at(path, &edited);
        match &parsed {
            Ok(ledger) if ledger.warnings().next().is_none() => return Ok(edited),
            Ok(ledger) => warn_of_skipped_records(path, ledger),
            Err(error) => terminal::error(error),
        }
        if !prompter.confirm("Open it again?")? {
            return parsed.map(|_| edited).map_err(|_| EditError::Invalid);
        }
    }
}

/// Replaces the ledger with `edited`, plus the games that were logged since it was `original`.
fn save_edit(
    path: &Path,
    original: &str,
    log_before: &Log,
    edited: String,
) -> Result<(), EditError> {
    if edited == original {
        terminal::notice("Nothing was changed. (An editor such as `code` needs its --wait.)");
        return Ok(());
    }
    // Emptying the file is a common way to cancel, and a crash or a full disk can do it too.
    if is_blank(&edited) {
        return Err(EditError::Empty);
    }
    let mut file = LockedLedger::open(path)?;
    let meanwhile = games_saved_meanwhile(&file, original, log_before);
    if file.text != original && with_games(original, &meanwhile).as_ref() != Some(&file.text) {
        return Err(EditError::Conflict(path.into()));
    }

    // A game that was removed on purpose must not be offered back later.
    let mut removed = file.log.games.clone();
    removed.retain(|game| game.is_mentioned_in(original) && !game.is_mentioned_in(&edited));
    file.log.forget(&removed);
    file.text = edited;
    file.append_missing(&meanwhile)?;
    file.save()?;
    let games = match meanwhile.len() {
        0 => String::new(),
        count => format!(", with {} that ended meanwhile", counted(count as u64, "game")),
    };
    terminal::notice(format_args!("Saved {}{games}.", printable_path(path)));
    Ok(())
}

/// The logged games that the editor's copy never had, except those that were lost before the edit.
fn games_saved_meanwhile(
    file: &LockedLedger,
    original: &str,
    log_before: &Log,
) -> Vec<PlayerRecord> {
    let was_lost =
        |game: &PlayerRecord| log_before.holds(game) && !game.is_mentioned_in(&file.text);
    let mut games = file.log.games.clone();
    games.retain(|game| !game.is_mentioned_in(original) && !was_lost(game));
    games
}

/// What `text` has become if `games` were saved, and nobody made any other change.
fn with_games(text: &str, games: &[PlayerRecord]) -> Option<String> {
    let mut text = text.to_owned();
    for game in games {
        splice::append(&mut text, game).ok()?;
    }
    Some(text)
}
