//! Writes the standings of every puzzle as one table, for the summary.

use std::{
    io::{self, Write},
    ptr,
};

use crate::{
    puzzle::{Entry, Leaderboard, Standings},
    storage::ledger::PlayerRecord,
    text::table::{
        Column::{Number, Text},
        write_table,
    },
};

pub(super) const THIS_GAME: &str = "<- this game";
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
        visible_entries(leaderboard, rows).map(move |entry| {
            let mark = match this_game
                .filter(|game| is_this_puzzle(leaderboard) && game.name == entry.record.name)
            {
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

fn visible_entries<'a>(
    leaderboard: &'a Leaderboard,
    rows: Rows,
) -> impl Iterator<Item = &'a Entry<'a>> + Clone + use<'a> {
    let (first, last) = match rows {
        Rows::All => (0, usize::MAX),
        Rows::Around(game) => {
            let is_yours = |entry: &Entry| game.is_some_and(|game| game.name == entry.record.name);
            let yours = leaderboard.entries.iter().position(is_yours);
            yours.map_or((0, 0), |row| (row.saturating_sub(ROWS_EACH_SIDE), row + ROWS_EACH_SIDE))
        }
    };
    let leader = leaderboard.entries.first().filter(|_| first > 0);
    leader.into_iter().chain(leaderboard.entries.iter().take(last.saturating_add(1)).skip(first))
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
