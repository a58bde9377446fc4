//! Writes the tables of classic games for the summary: a row for each game, or for each player.

use std::{
    cmp::Reverse,
    collections::HashMap,
    io::{self, Write},
    ptr,
};

use unicode_width::UnicodeWidthStr;

use crate::{
    board::Edges,
    formats::Origin,
    ledger::{PlayerRecord, player_key},
    puzzle::standings_table::THIS_GAME,
    text::{
        shortened, shortened_at_start,
        table::{
            Column::{self, Number, Text},
            Table,
        },
    },
};

/// A longer path keeps only its end, so that the summary fits a terminal.
const MAX_BOARD_COLUMNS: usize = 24;
/// Room for any Life-like rule. A `MAP` rule would fill the line.
const MAX_RULE_COLUMNS: usize = 21;
const MIN_NAME_COLUMNS: usize = 7;
const BETWEEN_COLUMNS: &str = " | ";

pub(super) fn write_games<'a>(
    out: impl Write,
    games: impl Iterator<Item = &'a PlayerRecord> + Clone,
    this_game: Option<&PlayerRecord>,
    width: usize,
) -> io::Result<()> {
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
    Table::measure(columns, rows.clone()).within(width).write(out, rows)
}

/// Such as `glider B36/S23 wrap`.
fn describe_board(record: &PlayerRecord) -> String {
    let origin = record.board.as_ref().map(Origin::short_name);
    let origin = origin.map(|name| shortened_at_start(name, MAX_BOARD_COLUMNS));
    let edges = record.edges.as_deref().filter(|&edges| edges != Edges::None.name());
    let rule = record.rule.as_deref().map(|rule| shortened(rule, MAX_RULE_COLUMNS));
    Vec::from_iter([origin.as_deref(), rule.as_deref(), edges].into_iter().flatten()).join(" ")
}

/// A row for each player, the best first.
pub(super) struct Totals<'a>(Vec<PlayerTotals<'a>>);

struct PlayerTotals<'a> {
    /// As it was spelt in the player's first game.
    name: &'a str,
    games: u64,
    total: u128,
    best: u64,
    latest: &'a PlayerRecord,
}

impl<'a> Totals<'a> {
    const COLUMNS: [Column<'static>; 5] =
        [Text("Player"), Number("Games"), Number("Total"), Number("Best"), Text("Last date")];

    pub(super) fn of(games: impl Iterator<Item = &'a PlayerRecord>) -> Self {
        let mut players = HashMap::new();
        for game in games {
            let new = PlayerTotals { name: &game.name, games: 0, total: 0, best: 0, latest: game };
            let player = players.entry(player_key(&game.name)).or_insert(new);
            player.games += 1;
            player.total += u128::from(game.generations);
            player.best = player.best.max(game.generations);
            if game.date() >= player.latest.date() {
                player.latest = game;
            }
        }
        let mut players = Vec::from_iter(players.into_values());
        players.sort_unstable_by_key(|player| (Reverse((player.best, player.total)), player.name));
        Self(players)
    }

    fn rows(&self) -> impl Iterator<Item = [String; 5]> + Clone {
        self.0.iter().map(|PlayerTotals { name, games, total, best, latest }| {
            let date = latest.date.to_string();
            [name.to_string(), games.to_string(), total.to_string(), best.to_string(), date]
        })
    }

    /// Leaves out the dates, for a reader who has the games themselves.
    pub(super) fn write(&self, out: impl Write, width: usize) -> io::Result<()> {
        let rows = self.rows().map(|[name, games, total, best, _]| [name, games, total, best]);
        let [columns @ .., _] = Self::COLUMNS;
        Table::measure(columns, rows.clone()).within(width).write(out, rows)
    }

    /// Empty if there are no players.
    pub(super) fn in_one_column(&self, width: usize) -> String {
        let table = Table::measure(Self::COLUMNS, self.rows()).within(width);
        let lines = table.lines(self.rows()).filter(|_| !self.0.is_empty());
        lines.map(|line| line + "\n").collect()
    }

    /// Two halves side by side, so that a class fits a screen. If there is no room to tell every
    /// name from the others, there is one column.
    pub(super) fn in_two_columns(&self, width: usize) -> String {
        let renamed =
            |[_, games, total, best, date]: [String; 5], name| [name, games, total, best, date];
        let blank_names = self.rows().map(|row| renamed(row, "-".repeat(MIN_NAME_COLUMNS)));
        let narrowest = Table::measure(Self::COLUMNS, blank_names).compact().width();
        let spare = (width.saturating_sub(BETWEEN_COLUMNS.len()) / 2).checked_sub(narrowest);
        let names = Vec::from_iter(self.0.iter().map(|player| player.name));
        let names = spare.and_then(|spare| distinct_short_names(&names, MIN_NAME_COLUMNS + spare));
        let Some(names) = names.filter(|names| names.len() > 1) else {
            return self.in_one_column(width);
        };
        let rows = self.rows().zip(&names).map(|(row, name)| renamed(row, name.clone()));
        let table = Table::measure(Self::COLUMNS, rows.clone()).compact();
        let half = self.0.len().div_ceil(2);
        let mut right = table.lines(rows.clone().skip(half));
        let join = |left: String| {
            let padding = " ".repeat(table.width().saturating_sub(left.width()));
            let line =
                format!("{left}{padding}{BETWEEN_COLUMNS}{}", right.next().unwrap_or_default());
            format!("{}\n", line.trim_end())
        };
        table.lines(rows.take(half)).map(join).collect()
    }
}

/// Each of `names` in at most `columns`, or `None` if two would look the same. Those that start
/// alike keep more of their ends, as `Chris… Ali` and `Chris… Roe` do.
fn distinct_short_names(names: &[&str], columns: usize) -> Option<Vec<String>> {
    let mut short = Vec::from_iter(names.iter().map(|name| shortened(name, columns).into_owned()));
    let mut end_columns = columns / 2..=columns;
    loop {
        let mut counts = HashMap::<String, usize>::new();
        short.iter().for_each(|name| *counts.entry(name.clone()).or_default() += 1);
        if counts.len() == names.len() {
            return Some(short);
        }
        let end_columns = end_columns.next()?;
        for (short, name) in short.iter_mut().zip(names) {
            if counts[short] > 1 && name.width() > columns {
                // Both parts have a `…`, and one is enough.
                let start = shortened(name, columns + 1 - end_columns);
                let end = shortened_at_start(name, end_columns);
                *short = format!("{}{end}", start.trim_end_matches('…'));
            }
        }
    }
}
