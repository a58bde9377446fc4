//! Shows the ledger as tables.

use std::{
    cmp::Reverse,
    collections::HashMap,
    io::{self, BufWriter, Write},
    ptr,
};

use super::standings_table::{Rows, write_standings};
use crate::{
    puzzle::Standings,
    storage::ledger::{Ledger, PlayerRecord},
    text::{
        shortened_at_start,
        table::{
            Column::{Number, Text},
            write_table,
        },
    },
};

pub(super) const THIS_GAME: &str = "<- this game";
/// A longer path keeps only its end, so that the summary fits a terminal.
const MAX_BOARD_COLUMNS: usize = 24;

/// Writes every game in the ledger, oldest first, and the top of each puzzle's standings.
///
/// A game that has just been played is marked, and its table comes last, where the eye is.
pub fn display_summary(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    let standings = Standings::replay(ledger.records());
    let this_game = ledger.this_game();
    let mut sections = Sections::new(out);
    let after_a_classic_game = this_game.is_some_and(PlayerRecord::is_classic);
    if !after_a_classic_game {
        sections.add(has_classic_games(ledger), |out| write_games(out, ledger))?;
    }
    sections.add(!standings.is_empty(), |out| {
        write_standings(out, &standings, Rows::Around(this_game))
    })?;
    if after_a_classic_game {
        sections.add(true, |out| write_games(out, ledger))?;
    }
    sections.finish()
}

/// Writes every game, each player's games, total and best, and each puzzle's full standings.
pub(crate) fn display_players(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    let standings = Standings::replay(ledger.records());
    let mut sections = Sections::new(out);
    sections.add(has_classic_games(ledger), |out| write_games(out, ledger))?;
    sections.add(has_classic_games(ledger), |out| write_totals(out, ledger))?;
    sections.add(!standings.is_empty(), |out| write_standings(out, &standings, Rows::All))?;
    sections.finish()
}

/// Tables with an empty line between them.
struct Sections<W: Write> {
    out: BufWriter<W>,
    is_empty: bool,
}

impl<W: Write> Sections<W> {
    fn new(out: W) -> Self {
        Self { out: BufWriter::new(out), is_empty: true }
    }

    fn add(
        &mut self,
        wanted: bool,
        write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>,
    ) -> io::Result<()> {
        if !wanted {
            return Ok(());
        }
        if !self.is_empty {
            writeln!(self.out)?;
        }
        self.is_empty = false;
        write(&mut self.out)
    }

    fn finish(mut self) -> io::Result<()> {
        if self.is_empty {
            writeln!(self.out, "No games have been played yet.")?;
        }
        self.out.flush()
    }
}

fn has_classic_games(ledger: &Ledger) -> bool {
    ledger.classic_games().next().is_some()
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
            board_and_world(record),
            // The mark takes this column's room on a screen of 80.
            record.ended.clone().filter(|_| ledger.this_game().is_none()).unwrap_or_default(),
            record.fate.clone().unwrap_or_default(),
            if is_this_game { THIS_GAME.into() } else { String::new() },
        ]
    });
    write_table(out, columns, rows)
}

/// Such as `glider B36/S23 wrap`.
fn board_and_world(record: &PlayerRecord) -> String {
    let board = record.board.as_deref().unwrap_or_default();
    let board = if board.starts_with("random --seed ") { "random" } else { board };
    let mut text = shortened_at_start(board, MAX_BOARD_COLUMNS).into_owned();
    let edges = record.edges.as_deref().filter(|&edges| edges != "none");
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
