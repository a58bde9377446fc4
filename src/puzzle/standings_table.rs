//! Writes the standings of every puzzle as one table, for the summary.

use std::{
    io::{self, Write},
    ptr,
};

use super::{Entry, Leaderboard, Standings};
use crate::{
    ledger::{PlayerRecord, is_same_player},
    text::{
        table::{
            Column::{Number, Text},
            Table,
        },
        word_wrap,
    },
};

pub(crate) const THIS_GAME: &str = "<- this game";
const ROWS_EACH_SIDE: usize = 2;

/// Which of each puzzle's rows to show.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Rows<'a> {
    All,
    /// The leader, and the rows around this game's player, if any.
    Around(Option<&'a PlayerRecord>),
    /// The same, for the puzzle of one record alone, and with fewer rows if `room` is short.
    OnePuzzle {
        of: &'a PlayerRecord,
        this_game: Option<&'a PlayerRecord>,
        /// How many rows there may be besides the leader's.
        room: usize,
    },
    /// One player's rows.
    Player(&'a str),
}

impl<'a> Rows<'a> {
    /// Whether [`write_standings`] has anything to write.
    pub(crate) fn any_in(self, standings: &Standings) -> bool {
        let has_rows = |leaderboard| !visible_entries(leaderboard, self).is_empty();
        standings.leaderboards.iter().any(has_rows) || self.disagreements(standings) > 0
    }

    fn disagreements(self, standings: &Standings) -> usize {
        let records = standings.disagreements.iter().map(|(record, _)| record);
        match self {
            Self::Player(name) => records.filter(|it| is_same_player(name, &it.name)).count(),
            _ => records.count(),
        }
    }

    fn this_game(self) -> Option<&'a PlayerRecord> {
        match self {
            Self::Around(this_game) | Self::OnePuzzle { this_game, .. } => this_game,
            Self::All | Self::Player(_) => None,
        }
    }
}

pub(crate) fn write_standings(
    mut out: impl Write,
    standings: &Standings,
    rows: Rows,
    width: usize,
) -> io::Result<()> {
    let this_game = rows.this_game();
    let is_this_puzzle = |leaderboard: &Leaderboard| {
        this_game.is_some_and(|game| game.puzzle.as_ref() == Some(&leaderboard.puzzle.name))
    };
    let mut leaderboards: Vec<_> = standings.leaderboards.iter().collect();
    leaderboards.sort_by_key(|leaderboard| is_this_puzzle(leaderboard));

    let lines = leaderboards.iter().flat_map(|&leaderboard| {
        // Finding a daily puzzle's par means solving it, so only the one just played is solved.
        let par = is_this_puzzle(leaderboard)
            .then(|| leaderboard.puzzle.par())
            .or(leaderboard.puzzle.known_par());
        visible_entries(leaderboard, rows).into_iter().map(move |entry| {
            let mark = match this_game.filter(|game| {
                is_this_puzzle(leaderboard) && is_same_player(&game.name, &entry.record.name)
            }) {
                Some(game) if ptr::eq(game, entry.record) => THIS_GAME,
                Some(_) => "<- your best",
                None => "",
            };
            format_row(leaderboard, par, entry, mark)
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
        Table::measure(columns, lines.clone()).within(width).write(&mut out, lines)?;
    }
    let count = rows.disagreements(standings);
    let line = format!(
        "Puzzle records that disagree with their replay: {count}. See `life players --verify`."
    );
    if count > 0 { writeln!(out, "{}", word_wrap(&line, width).join("\n")) } else { Ok(()) }
}

fn visible_entries<'a>(leaderboard: &'a Leaderboard, rows: Rows) -> Vec<&'a Entry<'a>> {
    let entries = leaderboard.entries.iter();
    let row_of = |name| entries.clone().position(|entry| is_same_player(name, &entry.record.name));
    let yours = match rows {
        Rows::All => return entries.collect(),
        Rows::Player(name) => {
            return Vec::from_iter(row_of(name).map(|row| &leaderboard.entries[row]));
        }
        Rows::OnePuzzle { of, .. } if of.puzzle.as_ref() != Some(&leaderboard.puzzle.name) => {
            return Vec::new();
        }
        _ => rows.this_game().and_then(|game| row_of(&game.name)),
    };
    let each_side = match rows {
        Rows::OnePuzzle { room, .. } => ROWS_EACH_SIDE.min(room.saturating_sub(1) / 2),
        _ => ROWS_EACH_SIDE,
    };
    let is_near = |row: usize| yours.is_some_and(|yours| yours.abs_diff(row) <= each_side);
    entries.enumerate().filter(|&(row, _)| row == 0 || is_near(row)).map(|(_, it)| it).collect()
}

fn format_row(
    leaderboard: &Leaderboard,
    par: Option<u32>,
    entry: &Entry,
    mark: &str,
) -> [String; 7] {
    let hinted = if entry.hinted { "hinted " } else { "" };
    [
        leaderboard.puzzle.name.clone(),
        par.map(|par| par.to_string()).unwrap_or_default(),
        entry.score.map_or("-".into(), |_| entry.place.to_string()),
        entry.record.name.clone(),
        entry.score.map_or("unsolved".into(), |score| score.to_string()),
        entry.record.date.to_string(),
        format!("{hinted}{mark}"),
    ]
}
