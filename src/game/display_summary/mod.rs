//! Shows the ledger as tables. A pipe gets every game; `on_terminal` shows as much as fits.

pub(crate) mod on_terminal;
mod players_table;

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::Path,
    ptr,
};

use self::players_table::Players;
use crate::{
    board::Edges,
    formats::Origin,
    ledger::{Ledger, PlayerRecord, is_same_player},
    puzzle::{
        Standings,
        standings_table::{Rows, THIS_GAME, daily_result, standings_lines},
    },
    terminal,
    text::{
        date::Date,
        shortened, shortened_at_start,
        table::{
            Column::{Number, Text},
            table_lines,
        },
    },
};

/// The width of a pipe or a file.
const ANY_WIDTH: usize = usize::MAX;
/// A longer path keeps only its end, so that the summary fits a terminal.
const MAX_BOARD_COLUMNS: usize = 24;
/// Room for any Life-like rule. A `MAP` rule would fill the line.
const MAX_RULE_COLUMNS: usize = 21;
const NO_GAMES: &str = "No games have been played yet.";

/// Writes every game in the ledger, oldest first, and the top of each puzzle's standings.
///
/// A game that has just been played is marked, and its table comes last, just above the prompt.
pub fn display_summary(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    let (standings, this_game) = (Standings::replay(ledger.records()), ledger.this_game());
    let games: &mut dyn Iterator<Item = String> =
        &mut games_lines(ledger.classic_games(), this_game, ANY_WIDTH);
    let puzzles = |rows| standings_lines(&standings, rows, ANY_WIDTH).into_iter();
    match this_game {
        None => write_tables(out, [games, &mut puzzles(Rows::Around(None))]),
        Some(game) if game.is_classic() => {
            write_tables(out, [&mut puzzles(Rows::Around(this_game)), games])
        }
        Some(attempt) => {
            let result = &mut daily_result(&standings, attempt).into_iter();
            write_tables(out, [games, result, &mut puzzles(Rows::OnePuzzle(attempt, 2))])
        }
    }
}

/// Shows the ledger that was just `saved` to `path`. Someone who leaves a puzzle untried has saved
/// nothing, and on a terminal gets the summary all the same.
pub(crate) fn show_summary(saved: Option<Ledger>, path: Option<&Path>) -> io::Result<()> {
    let ledger = saved.or_else(|| Ledger::read(path.filter(|_| io::stdout().is_terminal())?).ok());
    let Some((ledger, path)) = ledger.zip(path) else { return Ok(()) };
    match terminal::screen_size() {
        Some(screen) => on_terminal::display_to_fit(&ledger, path, screen).map(drop),
        None => display_summary(io::stdout(), &ledger),
    }
}

/// Writes every game, each player's totals, and each puzzle's full standings. With a `player`, it
/// writes only that player's rows.
pub(crate) fn display_players(ledger: &Ledger, player: Option<&str>) -> io::Result<()> {
    let width = terminal::screen_size().map_or(ANY_WIDTH, |(_, width)| width);
    let is_shown = |name: &str| player.is_none_or(|player| is_same_player(player, name));
    let standings = Standings::replay(ledger.records());
    let games: &mut dyn Iterator<Item = String> =
        &mut games_lines(ledger.classic_games().filter(|game| is_shown(&game.name)), None, width);
    let totals = Players::of(ledger, &standings, Date::today()).totals(is_shown, width);
    let puzzles = standings_lines(&standings, player.map_or(Rows::All, Rows::Player), width);
    write_tables(io::stdout(), [games, &mut totals.into_iter(), &mut puzzles.into_iter()])
}

/// Writes those of `tables` that have lines, with an empty line between them.
fn write_tables(
    out: impl Write,
    tables: impl IntoIterator<Item = impl Iterator<Item = String>>,
) -> io::Result<()> {
    let (mut out, mut is_empty) = (BufWriter::new(out), true);
    for (index, line) in tables.into_iter().flat_map(Iterator::enumerate) {
        writeln!(out, "{}{line}", if index == 0 && !is_empty { "\n" } else { "" })?;
        is_empty = false;
    }
    if is_empty {
        writeln!(out, "{NO_GAMES}")?;
    }
    out.flush()
}

fn games_lines<'a>(
    games: impl Iterator<Item = &'a PlayerRecord> + Clone,
    this_game: Option<&PlayerRecord>,
    width: usize,
) -> impl Iterator<Item = String> {
    let columns = [
        Text("Name"),
        Text("Date"),
        Number("Generations"),
        Text("Board"),
        Text("Ended"),
        Text("Fate"),
        Text(""),
    ];
    let rows = games.map(move |record| {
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
    Vec::from_iter([origin.as_deref(), rule.as_deref(), edges].into_iter().flatten()).join(" ")
}
