//! The tables of classic games, and writing several tables one below another.

use std::{
    cmp::Reverse,
    collections::HashMap,
    io::{self, BufWriter, Write},
    ptr,
};

use crate::{
    board::Edges,
    formats::Origin,
    ledger::{PlayerRecord, player_key},
    puzzle::leaderboard_table::THIS_GAME,
    text::{
        shortened, shortened_at_start,
        table::{
            Column::{Number, Text},
            table_lines,
        },
    },
};

/// The width of a pipe or a file.
pub(crate) const ANY_WIDTH: usize = usize::MAX;
/// A longer path keeps only its end, so that the summary fits a terminal.
const MAX_BOARD_COLUMNS: usize = 24;
/// Room for any Life-like rule. A `MAP` rule would fill the line.
const MAX_RULE_COLUMNS: usize = 21;

/// Writes those of `tables` that have lines, with an empty line between them.
pub(crate) fn write_tables(out: impl Write, tables: &[Vec<String>]) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    if tables.iter().all(Vec::is_empty) {
        writeln!(out, "No games have been played yet.")?;
    }
    for (index, table) in tables.iter().filter(|table| !table.is_empty()).enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        table.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    }
    out.flush()
}

/// A row for each of `games`.
pub(crate) fn games_table<'a>(
    games: impl Iterator<Item = &'a PlayerRecord> + Clone,
    this_game: Option<&PlayerRecord>,
    width: usize,
) -> Vec<String> {
    let columns = [
        Text("Name"),
        Text("Date"),
        Number("Generations"),
        Text("Board"),
        Text("Ended"),
        Text("Fate"),
        Text(""),
    ];
    let rows = games.map(|record| {
        let is_this_game = this_game.is_some_and(|game| ptr::eq(game, record));
        [
            record.name.clone(),
            record.date.to_string(),
            record.generations.to_string(),
            describe_board(record),
            // 80 columns have room for this column or for the "this game" mark, but not both.
            record.ended.clone().filter(|_| this_game.is_none()).unwrap_or_default(),
            record.fate.clone().unwrap_or_default(),
            if is_this_game { THIS_GAME.into() } else { String::new() },
        ]
    });
    table_lines(columns, rows, width)
}

/// Such as `glider B36/S23 wrap`.
fn describe_board(record: &PlayerRecord) -> String {
    let origin = record.board.as_ref().map(Origin::short_name);
    let origin = origin.map(|name| shortened_at_start(name, MAX_BOARD_COLUMNS));
    let edges = record.edges.as_deref().filter(|&edges| edges != Edges::None.name());
    let rule = record.rule.as_deref().map(|rule| shortened(rule, MAX_RULE_COLUMNS));
    let parts: Vec<&str> =
        [origin.as_deref(), rule.as_deref(), edges].into_iter().flatten().collect();
    parts.join(" ")
}

struct Totals<'a> {
    /// As it was spelt in the player's first game.
    name: &'a str,
    games: u64,
    generations: u128,
    longest: u64,
}

/// A row for each player of `games`, with their generations in all and in their longest game.
pub(crate) fn totals_table<'a>(
    games: impl Iterator<Item = &'a PlayerRecord>,
    width: usize,
) -> Vec<String> {
    let mut players: HashMap<String, Totals> = HashMap::new();
    for game in games {
        let new = Totals { name: &game.name, games: 0, generations: 0, longest: 0 };
        let player = players.entry(player_key(&game.name)).or_insert(new);
        player.games += 1;
        player.generations += u128::from(game.generations);
        player.longest = player.longest.max(game.generations);
    }
    let mut players: Vec<Totals> = players.into_values().collect();
    players.sort_by_key(|player| (Reverse((player.longest, player.generations)), player.name));
    let rows = players.iter().map(|player| {
        [
            player.name.into(),
            player.games.to_string(),
            player.generations.to_string(),
            player.longest.to_string(),
        ]
    });
    table_lines([Text("Player"), Number("Games"), Number("Total"), Number("Best")], rows, width)
}
