//! The players at each puzzle as a table, and the result of a daily, for the summary.

use std::ptr;

use super::{Entry, Leaderboard, Leaderboards};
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
/// How many rows to show on each side of the player's own.
const NEAR: usize = 2;

/// Which rows to show.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Rows<'a> {
    All,
    /// One player's.
    Player(&'a str),
    /// For every puzzle, the leader's and those around the player of this classic game.
    Around(Option<&'a PlayerRecord>),
    /// For the puzzle of this attempt, the leader's and those around its player's.
    OnePuzzle(&'a PlayerRecord),
}

pub(crate) fn leaderboard_table(puzzles: &Leaderboards, rows: Rows, width: usize) -> Vec<String> {
    let mut table = Vec::new();
    for leaderboard in &puzzles.all {
        let Leaderboard { puzzle, .. } = leaderboard;
        for entry in visible_entries(leaderboard, rows) {
            // What a pipe gets after a classic game is as it was released, with no par for a daily.
            let par = if matches!(rows, Rows::Around(_)) {
                puzzle.known_par()
            } else {
                Some(puzzle.par())
            };
            let mark = match rows {
                Rows::OnePuzzle(attempt) if ptr::eq(attempt, entry.record) => THIS_GAME,
                Rows::OnePuzzle(attempt) if entry.is_by(&attempt.name) => "<- your best",
                _ => "",
            };
            table.push([
                puzzle.name.clone(),
                par.map(|par| par.to_string()).unwrap_or_default(),
                entry.score.points.map_or("-".into(), |_| entry.place.to_string()),
                entry.record.name.clone(),
                entry.score.points.map_or("unsolved".into(), |score| score.to_string()),
                entry.record.date.to_string(),
                format!("{}{mark}", if entry.score.is_hinted { "hinted " } else { "" }),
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
    let mut lines = table_lines(columns, table.iter().cloned(), width);
    let is_shown = |name| !matches!(rows, Rows::Player(player) if !is_same_player(player, name));
    let count = puzzles.disagreements.iter().filter(|(record, _)| is_shown(&record.name)).count();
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
    let this_game = match rows {
        Rows::All => return entries.collect(),
        Rows::Player(name) => return entries.filter(|entry| entry.is_by(name)).collect(),
        Rows::Around(this_game) => this_game,
        Rows::OnePuzzle(attempt) if leaderboard.is_of(attempt) => Some(attempt),
        Rows::OnePuzzle(_) => return Vec::new(),
    };
    let yours =
        this_game.and_then(|game| entries.clone().position(|entry| entry.is_by(&game.name)));
    let is_near = |row: usize| yours.is_some_and(|yours| yours.abs_diff(row) <= NEAR);
    entries.enumerate().filter(|&(row, _)| row == 0 || is_near(row)).map(|(_, it)| it).collect()
}

/// If `attempt` was at a daily, how its player stands and a line to share.
pub(crate) fn daily_result(puzzles: &Leaderboards, attempt: &PlayerRecord) -> Vec<String> {
    let leaderboard = puzzles.all.iter().find(|leaderboard| leaderboard.is_of(attempt));
    let result = |Leaderboard { puzzle, .. }: &Leaderboard| {
        puzzles.history(&attempt.name, puzzle).daily_result(puzzle)
    };
    leaderboard.map(result).unwrap_or_default()
}
