//! The standings: one table of the players, by what they have earned. A classic game earns nothing,
//! since anyone can ask for more generations.

use std::{cmp::Reverse, collections::HashMap};

use crate::{
    duel::record::{DuelResults, duel_results},
    ledger::{Ledger, is_same_player, player_key},
    puzzle::{Leaderboards, Progress, course},
    text::{
        table::{
            Column::{Number, Text},
            table_lines,
        },
        word_wrap,
    },
};

const LEGEND: &str = "Level is the computer's, in a duel. Par is a puzzle's best possible score. A streak is daily puzzles in a row in \
    which you beat flipping nothing. After a hint, an attempt counts for neither.";

/// One player's row.
#[derive(Debug, Default)]
struct Standing<'a> {
    /// As it was first spelt in the ledger.
    name: &'a str,
    /// From 1. Equals share a place.
    place: usize,
    duels: DuelResults,
    puzzles: Progress,
}

impl Standing<'_> {
    /// What orders the table. The greater is ahead.
    fn earned(&self) -> (u8, usize, u32, u32) {
        (self.duels.level, self.puzzles.at_par, self.puzzles.streak, self.duels.won)
    }
}

/// The table and its legend, or nothing if there have been only classic games.
pub(crate) fn standings_table(
    ledger: &Ledger,
    puzzles: &Leaderboards,
    width: usize,
) -> Vec<String> {
    let me = ledger.this_game().map(|game| game.name());
    table(&ranked(ledger, puzzles), me, width)
}

/// The same, with only one player's row.
pub(crate) fn standing_of(
    player: &str,
    ledger: &Ledger,
    puzzles: &Leaderboards,
    width: usize,
) -> Vec<String> {
    let mut standings = ranked(ledger, puzzles);
    standings.retain(|standing| is_same_player(standing.name, player));
    table(&standings, None, width)
}

fn ranked<'a>(ledger: &'a Ledger, puzzles: &Leaderboards) -> Vec<Standing<'a>> {
    let mut players: HashMap<String, Standing> = HashMap::new();
    for (key, progress) in puzzles.progress() {
        players.entry(key).or_default().puzzles = progress;
    }
    for (key, results) in duel_results(ledger) {
        players.entry(key).or_default().duels = results;
    }
    let mut standings = Vec::new();
    for name in ledger.player_names() {
        standings.extend(players.remove(&player_key(name)).map(|it| Standing { name, ..it }));
    }
    standings.sort_by_key(|standing| Reverse(standing.earned()));
    let mut ahead = 0;
    for equals in standings.chunk_by_mut(|a, b| a.earned() == b.earned()) {
        equals.iter_mut().for_each(|standing| standing.place = ahead + 1);
        ahead += equals.len();
    }
    standings
}

fn table(standings: &[Standing], me: Option<&str>, width: usize) -> Vec<String> {
    let columns = [
        Number("Place"),
        Text("Player"),
        Number("Level beaten"),
        Number("At par"),
        Number("Streak"),
        Number("Won v people"),
        Number("Lost v people"),
        Text(""),
    ];
    let rows = standings.iter().map(|standing| {
        let is_me = me.is_some_and(|me| is_same_player(me, standing.name));
        // Having earned nothing is no first place.
        let has_place = standing.earned() != Default::default();
        [
            if has_place { standing.place.to_string() } else { "-".into() },
            standing.name.into(),
            if standing.duels.level > 0 { standing.duels.level.to_string() } else { "-".into() },
            format!("{}/{}", standing.puzzles.at_par, course().len()),
            standing.puzzles.streak.to_string(),
            standing.duels.won.to_string(),
            standing.duels.lost.to_string(),
            if is_me { "<- you".into() } else { String::new() },
        ]
    });
    let mut lines = table_lines(columns, rows, width);
    if !lines.is_empty() {
        lines.extend(word_wrap(LEGEND, width.min(80)));
    }
    lines
}
