//! Shows the ledger as tables.

use std::{
    cmp::Reverse,
    collections::HashMap,
    io::{self, BufWriter, Write},
    ptr,
};

use crate::{
    ledger::{Ledger, PlayerRecord},
    table::{
        Column::{Number, Text},
        write_table,
    },
};

/// A longer path keeps only its end, so that the summary fits a terminal.
const MOST_BOARD_CHARACTERS: usize = 24;

/// Writes every game in the ledger, oldest first, and marks one that has just been played.
pub fn display_summary(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    if ledger.records().is_empty() {
        writeln!(out, "No games have been played yet.")?;
    } else {
        write_games(&mut out, ledger)?;
    }
    out.flush()
}

/// Writes the summary, and then each player's games, total and best, the best player first.
pub(crate) fn display_players(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    display_summary(&mut out, ledger)?;
    let totals = totals(ledger.records().iter());
    if !totals.is_empty() {
        let rows = totals.iter().map(|&(name, Totals { games, total, best })| {
            [name.into(), games.to_string(), total.to_string(), best.to_string()]
        });
        writeln!(out)?;
        write_table(
            &mut out,
            [Text("Player"), Number("Games"), Number("Total"), Number("Best")],
            rows,
        )?;
    }
    out.flush()
}

fn write_games(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    let columns = [
        Text("Name"),
        Text("Date"),
        Number("Generations"),
        Text("Board"),
        Text("Ended"),
        Text("Fate"),
        Text(""),
    ];
    let rows = ledger.records().iter().map(|record| {
        let is_this_game = ledger.this_game().is_some_and(|game| ptr::eq(game, record));
        [
            record.name.clone(),
            record.date.to_string(),
            record.generations.to_string(),
            board_and_world(record),
            record.ended.clone().unwrap_or_default(),
            record.fate.clone().unwrap_or_default(),
            if is_this_game { "<- this game".into() } else { String::new() },
        ]
    });
    write_table(out, columns, rows)
}

/// Such as `glider B36/S23 wrap`.
fn board_and_world(record: &PlayerRecord) -> String {
    let board = record.board.as_deref().unwrap_or_default();
    let board = board.split(" --").next().unwrap_or(board);
    let mut text = match board.char_indices().rev().nth(MOST_BOARD_CHARACTERS) {
        Some(_) => {
            let kept = board.char_indices().rev().nth(MOST_BOARD_CHARACTERS - 2);
            format!("…{}", &board[kept.map_or(0, |(start, _)| start)..])
        }
        None => board.into(),
    };
    let edges = record.edges.as_deref().map(|edges| if edges == "none" { "plane" } else { edges });
    for word in [record.rule.as_deref(), edges].into_iter().flatten() {
        text.extend([if text.is_empty() { "" } else { " " }, word]);
    }
    text
}

#[derive(Debug, Default, Clone, Copy)]
struct Totals {
    games: u64,
    total: u128,
    best: u64,
}

fn totals<'a>(games: impl Iterator<Item = &'a PlayerRecord>) -> Vec<(&'a str, Totals)> {
    let mut players = HashMap::<&str, Totals>::new();
    for game in games {
        let player = players.entry(&game.name).or_default();
        player.games += 1;
        player.total += u128::from(game.generations);
        player.best = player.best.max(game.generations);
    }
    let mut players = Vec::from_iter(players);
    players.sort_unstable_by_key(|&(name, totals)| (Reverse((totals.best, totals.total)), name));
    players
}
