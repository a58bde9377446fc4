//! The menu's lists for changing who plays, renaming a player and removing a game.

use std::path::Path;

use super::{failure::Failure, players::rename};
use crate::{
    game::read_players::read_players,
    ledger::{
        PlayerRecord,
        edit_players::{edit_players, remove_game},
        is_same_player,
        names::parse_name,
        session::Player,
    },
    terminal::{self, PromptError, Prompter},
    text::printable_path,
};

/// A longer list can be narrowed by typing.
const MAX_SHORT_LIST: usize = 12;
const MAX_GAMES_LISTED: usize = 1000;

/// Asks for one of the ledger's players, other than `except`, or for a new name.
pub(super) fn choose_name(
    prompter: &mut Prompter,
    question: &str,
    path: &Path,
    except: &str,
) -> Result<Option<String>, PromptError> {
    // Even with no ledger to list, a new name can be typed.
    let ledger = read_players(path).unwrap_or_default();
    let mut names = ledger.player_names();
    names.retain(|name| parse_name(name).is_ok() && !is_same_player(name, except));
    names.insert(0, "Someone new");
    let choice = if names.len() == 1 { Some(0) } else { choose(prompter, question, &names)? };
    match choice {
        Some(0) => prompter.ask("What is their name?", None, parse_name).map(Some),
        Some(index) => Ok(Some(names[index].into())),
        None => Ok(None),
    }
}

fn choose(
    prompter: &mut Prompter,
    question: &str,
    items: &[impl std::fmt::Display],
) -> Result<Option<usize>, PromptError> {
    if items.len() <= MAX_SHORT_LIST {
        prompter.choose(question, items, 0)
    } else {
        prompter.search(&format!("{question} Type to search"), items, 0)
    }
}

/// Offers the ways to change the ledger. If `player` is renamed, they play on under the new name.
pub(super) fn change_ledger(
    prompter: &mut Prompter,
    path: &Path,
    player: &mut Player,
) -> Result<(), Failure> {
    let in_editor = format!("Open {} in my editor", printable_path(path));
    match prompter.choose(
        "What needs changing?",
        &["Rename a player", "Remove a game", &in_editor],
        0,
    )? {
        Some(0) => rename_from_list(prompter, path, player),
        Some(1) => remove_from_list(prompter, path),
        Some(_) => Ok(edit_players(prompter, path)?),
        None => Ok(()),
    }
}

fn rename_from_list(
    prompter: &mut Prompter,
    path: &Path,
    player: &mut Player,
) -> Result<(), Failure> {
    let ledger = read_players(path)?;
    let names = ledger.player_names();
    if names.is_empty() {
        terminal::notice("Nobody has played yet.");
        return Ok(());
    }
    let Some(index) = choose(prompter, "Rename whom?", &names)? else { return Ok(()) };
    let (old, new) = (names[index], prompter.ask("What is the new name?", None, parse_name)?);
    let is_taken = names.iter().any(|&name| name != old && is_same_player(name, &new));
    if is_taken && !prompter.confirm(&format!("There is already a {new}. Make them one player?"))? {
        return Ok(());
    }
    rename(path, old, &new)?;
    if is_same_player(player.name(), old) {
        player.name = new;
    }
    Ok(())
}

fn remove_from_list(prompter: &mut Prompter, path: &Path) -> Result<(), Failure> {
    let ledger = read_players(path)?;
    let games: Vec<&PlayerRecord> = ledger.records().iter().rev().take(MAX_GAMES_LISTED).collect();
    let lines: Vec<String> = games.iter().map(|game| game.describe()).collect();
    if lines.is_empty() {
        terminal::notice("Nobody has played yet.");
        return Ok(());
    }
    let Some(index) = choose(prompter, "Which game? The latest is first.", &lines)? else {
        return Ok(());
    };
    if prompter.confirm(&format!("Remove {}?", lines[index]))? {
        remove_game(path, games[index])?;
        terminal::notice("That game is removed.");
    }
    Ok(())
}
