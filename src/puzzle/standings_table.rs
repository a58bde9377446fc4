//! The standings of the puzzles as a table, and the result of a daily, for the summary.

use std::ptr;

use super::{Entry, Leaderboard, Standings};
use crate::{
    ledger::{PlayerRecord, is_same_player},
    text::{
        table::{
            Column::{Number, Text},
            table_lines,
        },
        word_wrap,
    },
};

pub(crate) const THIS_GAME: &str = "<- this game";

/// Which rows to show.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Rows<'a> {
    All,
    /// One player's.
    Player(&'a str),
    /// For every puzzle, the leader's and those around the player of this classic game.
    Around(Option<&'a PlayerRecord>),
    /// For the puzzle of this attempt, the leader's and so many on each side of its player's.
    OnePuzzle(&'a PlayerRecord, usize),
}

pub(crate) fn standings_lines(standings: &Standings, rows: Rows, width: usize) -> Vec<String> {
    let mut table = Vec::new();
    for leaderboard in &standings.leaderboards {
        let Leaderboard { puzzle, .. } = leaderboard;
        for entry in visible_entries(leaderboard, rows) {
            // What a pipe gets after a classic game is as it was released, with no par for a daily.
            let par = if matches!(rows, Rows::Around(_)) {
                puzzle.known_par()
            } else {
                Some(puzzle.par())
            };
            let mark = match rows {
                Rows::OnePuzzle(attempt, _) if ptr::eq(attempt, entry.record) => THIS_GAME,
                Rows::OnePuzzle(attempt, _)
                    if is_same_player(&attempt.name, &entry.record.name) =>
                {
                    "<- your best"
                }
                _ => "",
            };
            table.push([
                puzzle.name.clone(),
                par.map(|par| par.to_string()).unwrap_or_default(),
                entry.score.map_or("-".into(), |_| entry.place.to_string()),
                entry.record.name.clone(),
                entry.score.map_or("unsolved".into(), |score| score.to_string()),
                entry.record.date.to_string(),
                format!("{}{mark}", if entry.hinted { "hinted " } else { "" }),
            ]);
        }
    }
    let columns = [
        Text("Puzzle"),
        Number("Par"),
        Number("Place"),
        Text("Name"),
        Number("Score"),
        Text("Date"),
        Text(""),
    ];
    let mut lines = Vec::from_iter(table_lines(columns, table.iter().cloned(), width));
    let is_shown = |name| !matches!(rows, Rows::Player(player) if !is_same_player(player, name));
    let count = standings.disagreements.iter().filter(|(record, _)| is_shown(&record.name)).count();
    if count > 0 {
        let line = format!(
            "Puzzle records that disagree with their replay: {count}. See `life players --verify`."
        );
        lines.extend(word_wrap(&line, width));
    }
    lines
}

fn visible_entries<'a>(leaderboard: &'a Leaderboard, rows: Rows) -> Vec<&'a Entry<'a>> {
    let entries = leaderboard.entries.iter();
    let (this_game, each_side) = match rows {
        Rows::All => return entries.collect(),
        Rows::Player(name) => {
            return entries.filter(|entry| is_same_player(name, &entry.record.name)).collect();
        }
        Rows::Around(this_game) => (this_game, 2),
        Rows::OnePuzzle(attempt, each_side) if leaderboard.is_of(attempt) => {
            (Some(attempt), each_side)
        }
        Rows::OnePuzzle(..) => return Vec::new(),
    };
    let yours = this_game.and_then(|game| {
        entries.clone().position(|entry| is_same_player(&game.name, &entry.record.name))
    });
    let is_near = |row: usize| yours.is_some_and(|yours| yours.abs_diff(row) <= each_side);
    entries.enumerate().filter(|&(row, _)| row == 0 || is_near(row)).map(|(_, it)| it).collect()
}

/// If `attempt` was at a daily, how its player stands and a line to share.
pub(crate) fn daily_result(standings: &Standings, attempt: &PlayerRecord) -> Vec<String> {
    let leaderboard = standings.leaderboards.iter().find(|leaderboard| leaderboard.is_of(attempt));
    let result = |Leaderboard { puzzle, .. }: &Leaderboard| {
        standings.history(&attempt.name, puzzle).daily_result(puzzle)
    };
    leaderboard.map(result).unwrap_or_default()
}
