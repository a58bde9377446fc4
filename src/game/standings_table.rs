//! The standings of the puzzles, as one table.

use std::{
    io::{self, Write},
    ptr,
};

use super::display_summary::THIS_GAME;
use crate::{
    puzzle::{Entry, Leaderboard, Standings},
    storage::ledger::PlayerRecord,
    text::table::{
        Column::{Number, Text},
        write_table,
    },
};

const ROWS_EACH_SIDE: usize = 2;

/// Which of each puzzle's rows to show.
#[derive(Debug, Clone, Copy)]
pub(super) enum Rows<'a> {
    All,
    /// The leader, and the rows around this game's player, if any.
    Around(Option<&'a PlayerRecord>),
}

pub(super) fn write_standings(
    mut out: impl Write,
    standings: &Standings,
    rows: Rows,
) -> io::Result<()> {
    let this_game = if let Rows::Around(game) = rows { game } else { None };
    let is_this_puzzle = |table: &Leaderboard| {
        this_game.is_some_and(|game| game.puzzle.as_ref() == Some(&table.puzzle.name))
    };
    let mut tables: Vec<_> = standings.leaderboards.iter().collect();
    tables.sort_by_key(|table| is_this_puzzle(table));

    let lines = tables.iter().flat_map(|&table| {
        // A daily's par takes solving, which only the one just played is worth.
        let par = is_this_puzzle(table).then(|| table.puzzle.par()).or(table.puzzle.known_par());
        shown(table, rows).map(move |entry| {
            let mark = match this_game
                .filter(|game| is_this_puzzle(table) && game.name == entry.record.name)
            {
                Some(game) if ptr::eq(game, entry.record) => THIS_GAME,
                Some(_) => "<- your best",
                None => "",
            };
            line(table, par, entry, mark)
        })
    });
    let columns = [
        Text("Puzzle"),
        Number("Par"),
        Number("Place"),
        Text("Name"),
        Number("Score"),
        Text("Date"),
        Text(""),
    ];
    if lines.clone().next().is_some() {
        write_table(&mut out, columns, lines)?;
    }
    match standings.disagreements.len() {
        0 => Ok(()),
        count => writeln!(
            out,
            "Puzzle records that disagree with their replay: {count}. See `life players --verify`."
        ),
    }
}

fn shown<'a>(
    table: &'a Leaderboard,
    rows: Rows,
) -> impl Iterator<Item = &'a Entry<'a>> + Clone + use<'a> {
    let (first, last) = match rows {
        Rows::All => (0, usize::MAX),
        Rows::Around(game) => {
            let is_yours = |entry: &Entry| game.is_some_and(|game| game.name == entry.record.name);
            let yours = table.entries.iter().position(is_yours);
            yours.map_or((0, 0), |row| (row.saturating_sub(ROWS_EACH_SIDE), row + ROWS_EACH_SIDE))
        }
    };
    let leader = table.entries.first().filter(|_| first > 0);
    leader.into_iter().chain(table.entries.iter().take(last.saturating_add(1)).skip(first))
}

fn line(table: &Leaderboard, par: Option<u32>, entry: &Entry, mark: &str) -> [String; 7] {
    let hinted = if entry.hinted { "hinted " } else { "" };
    [
        table.puzzle.name.clone(),
        par.map(|par| par.to_string()).unwrap_or_default(),
        entry.score.map_or("-".into(), |_| entry.place.to_string()),
        entry.record.name.clone(),
        entry.score.map_or("unsolved".into(), |score| score.to_string()),
        entry.record.date.to_string(),
        format!("{hinted}{mark}"),
    ]
}
