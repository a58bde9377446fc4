//! Shows the ledger as tables: the games, each player's totals and the puzzles' standings.

use std::{
    cmp::Reverse,
    collections::HashMap,
    io::{self, BufWriter, Write},
    ptr,
};

use super::standings_table::{Rows, THIS_GAME, write_standings};
use crate::{
    engine::board::Edges,
    puzzle::Standings,
    storage::ledger::{Ledger, Origin, PlayerRecord},
    text::{
        shortened, shortened_at_start,
        table::{
            Column::{Number, Text},
            write_table,
        },
    },
};

/// A longer path keeps only its end, so that the summary fits a terminal.
const MAX_BOARD_COLUMNS: usize = 24;
/// Room for any Life-like rule. A `MAP` rule would fill the line.
const MAX_RULE_COLUMNS: usize = 21;

#[derive(Clone, Copy)]
enum Table<'a> {
    Games,
    Totals,
    Standings(Rows<'a>),
}

/// Writes every game in the ledger, oldest first, and the top of each puzzle's standings.
///
/// A game that has just been played is marked, and its table comes last, just above the prompt.
pub fn display_summary(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    let mut tables = [Table::Games, Table::Standings(Rows::Around(ledger.this_game()))];
    if ledger.this_game().is_some_and(PlayerRecord::is_classic) {
        tables.reverse();
    }
    write_tables(out, ledger, &tables)
}

/// Writes every game, each player's games, total and best, and each puzzle's full standings.
pub(crate) fn display_players(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    write_tables(out, ledger, &[Table::Games, Table::Totals, Table::Standings(Rows::All)])
}

/// Writes those of `tables` that have rows, with an empty line between them.
fn write_tables(out: impl Write, ledger: &Ledger, tables: &[Table]) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let standings = Standings::replay(ledger.records());
    let has_rows = |table: &&Table| match table {
        Table::Games | Table::Totals => ledger.classic_games().next().is_some(),
        Table::Standings(_) => !standings.is_empty(),
    };
    if !tables.iter().any(|table| has_rows(&table)) {
        writeln!(out, "No games have been played yet.")?;
    }
    for (index, &table) in tables.iter().filter(has_rows).enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        match table {
            Table::Games => write_games(&mut out, ledger)?,
            Table::Totals => write_totals(&mut out, ledger)?,
            Table::Standings(rows) => write_standings(&mut out, &standings, rows)?,
        }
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
    let rows = ledger.classic_games().map(|record| {
        let is_this_game = ledger.this_game().is_some_and(|game| ptr::eq(game, record));
        [
            record.name.clone(),
            record.date.to_string(),
            record.generations.to_string(),
            describe_board(record),
            // 80 columns have room for this column or for the "this game" mark, but not both.
            record.ended.clone().filter(|_| ledger.this_game().is_none()).unwrap_or_default(),
            record.fate.clone().unwrap_or_default(),
            if is_this_game { THIS_GAME.into() } else { String::new() },
        ]
    });
    write_table(out, columns, rows)
}

/// Such as `glider B36/S23 wrap`.
fn describe_board(record: &PlayerRecord) -> String {
    let origin = record.board.as_ref().map(Origin::short_name);
    let origin = origin.map(|name| shortened_at_start(name, MAX_BOARD_COLUMNS));
    let edges = record.edges.as_deref().filter(|&edges| edges != Edges::None.name());
    let rule = record.rule.as_deref().map(|rule| shortened(rule, MAX_RULE_COLUMNS));
    Vec::from_iter([origin.as_deref(), rule.as_deref(), edges].into_iter().flatten()).join(" ")
}

#[derive(Default, Clone, Copy)]
struct Totals {
    games: u64,
    total: u128,
    best: u64,
}

/// The best player comes first.
fn write_totals(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    let mut players = HashMap::<&str, Totals>::new();
    for game in ledger.classic_games() {
        let player = players.entry(&game.name).or_default();
        player.games += 1;
        player.total += u128::from(game.generations);
        player.best = player.best.max(game.generations);
    }
    let mut players = Vec::from_iter(players);
    players.sort_unstable_by_key(|&(name, totals)| (Reverse((totals.best, totals.total)), name));
    let rows = players.iter().map(|&(name, Totals { games, total, best })| {
        [name.into(), games.to_string(), total.to_string(), best.to_string()]
    });
    write_table(out, [Text("Player"), Number("Games"), Number("Total"), Number("Best")], rows)
}
