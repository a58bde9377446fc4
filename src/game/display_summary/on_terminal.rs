//! The summary on a terminal, which is short enough to read without scrolling where it can be.

use std::collections::HashSet;

use super::tables::games_table;
use crate::{
    duel::record::describe_result,
    ledger::{LEDGER_FILE, Ledger, PlayerRecord, player_key},
    puzzle::{
        Leaderboards,
        leaderboard_table::{Rows, daily_result, leaderboard_table},
    },
    standings::standings_table,
    text::{number::counted, printable, printable_path, word_wrap},
};

/// The shell's prompt, or the offer of the menu.
const ROWS_BELOW: usize = 1;

/// The tables for a screen of so many rows and columns. What is newest comes last.
pub(super) fn tables_to_fit(ledger: &Ledger, (rows, width): (usize, usize)) -> Vec<Vec<String>> {
    match ledger.this_game() {
        Some(game) if game.is_classic() => after_a_game(ledger, game, rows, width),
        Some(duel) if duel.duel.is_some() => after_a_duel(ledger, duel, width),
        Some(attempt) => after_a_puzzle(ledger, attempt, width),
        None => {
            let puzzles = Leaderboards::replay(ledger.records());
            let standings = standings_table(ledger, &puzzles, width);
            let rows_left = rows.saturating_sub(height(std::slice::from_ref(&standings)));
            vec![games_to_fit(ledger, rows_left, width), standings]
        }
    }
}

/// The rows that `tables` take, with an empty line after each.
pub(super) fn height(tables: &[Vec<String>]) -> usize {
    tables.iter().filter(|table| !table.is_empty()).map(|table| table.len() + 1).sum()
}

fn after_a_game(
    ledger: &Ledger,
    game: &PlayerRecord,
    rows: usize,
    width: usize,
) -> Vec<Vec<String>> {
    let (name, score) = (printable(&game.name), counted(game.generations, "generation"));
    let result = format!("{name}: {score}. Saved in {}.", printable_path(&ledger.path));
    let result = word_wrap(&result, width);
    let games = games_to_fit(ledger, rows.saturating_sub(result.len() + 1), width);
    let mut tables = vec![result, games];
    if height(&tables) + ROWS_BELOW > rows {
        // The top will scroll away, so the result goes below.
        tables.reverse();
    }
    tables
}

fn after_a_duel(ledger: &Ledger, duel: &PlayerRecord, width: usize) -> Vec<Vec<String>> {
    let standings = standings_table(ledger, &Leaderboards::replay(ledger.records()), width);
    vec![standings, word_wrap(&describe_result(duel).unwrap_or_default(), width)]
}

fn after_a_puzzle(ledger: &Ledger, attempt: &PlayerRecord, width: usize) -> Vec<Vec<String>> {
    let puzzles = Leaderboards::replay(ledger.records());
    let result = daily_result(&puzzles, attempt);
    vec![
        standings_table(ledger, &puzzles, width),
        result.iter().flat_map(|line| word_wrap(line, width)).collect(),
        leaderboard_table(&puzzles, Rows::OnePuzzle(attempt), width),
    ]
}

/// Every classic game if they fit in `rows`, and otherwise each player's latest.
fn games_to_fit(ledger: &Ledger, rows: usize, width: usize) -> Vec<String> {
    let count = ledger.classic_games().count();
    let mut seen = HashSet::new();
    let mut latest: Vec<&PlayerRecord> =
        ledger.classic_games().rev().filter(|game| seen.insert(player_key(&game.name))).collect();
    // The headings and an empty line take a row each.
    if count + 2 + ROWS_BELOW <= rows || latest.len() == count {
        return games_table(ledger.classic_games(), ledger.this_game(), width);
    }
    latest.reverse();
    let mut table = games_table(latest.into_iter(), ledger.this_game(), width);
    let footer = format!("Each player's latest game. All {count}: {}", command(ledger));
    table.extend(word_wrap(&footer, width));
    table
}

/// What to type to see this ledger.
fn command(ledger: &Ledger) -> String {
    let path = printable_path(&ledger.path);
    if path == LEDGER_FILE {
        "life players".into()
    } else if path.contains(' ') {
        format!("life players --players \"{path}\"")
    } else {
        format!("life players --players {path}")
    }
}
