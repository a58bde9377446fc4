//! The table with a row for each player, which ranks them by their best game or by their puzzles.

use std::{cmp::Reverse, collections::HashMap};

use unicode_width::UnicodeWidthStr;

use crate::{
    ledger::{Ledger, PlayerRecord, is_same_player, player_key},
    puzzle::{Progress, Standings, course},
    text::{
        date::Date,
        number::{counted, grouped},
        shortened, shortened_at_start,
        table::{
            Column::{Number, Text},
            Table, table_lines,
        },
    },
};

const MIN_NAME_COLUMNS: usize = 7;
const BETWEEN_COLUMNS: &str = " | ";

/// Every player, the leader first.
pub(super) struct Players<'a> {
    players: Vec<Totals<'a>>,
    by_puzzles: bool,
    has_puzzles: bool,
    /// Who has just played.
    me: Option<&'a str>,
}

pub(super) struct Totals<'a> {
    /// As it was spelt in the player's first record.
    pub(super) name: &'a str,
    /// From 1. Equals share a place.
    pub(super) place: usize,
    /// These three count classic games alone.
    pub(super) games: u64,
    total: u128,
    pub(super) best: Option<u64>,
    puzzles: Progress,
    latest: &'a PlayerRecord,
}

impl<'a> Players<'a> {
    /// They are ranked by puzzles after a puzzle, or if no classic game has been played.
    pub(super) fn of(ledger: &'a Ledger, standings: &Standings, today: Date) -> Self {
        let (progress, mut players) = (standings.progress(today), HashMap::new());
        for record in ledger.records() {
            let key = player_key(&record.name);
            // A hint alone does not make a player.
            let Some(puzzles) =
                progress.get(&key).copied().or(record.is_classic().then(Progress::default))
            else {
                continue;
            };
            let player = players.entry(key).or_insert_with(|| Totals {
                name: &record.name,
                place: 0,
                games: 0,
                total: 0,
                best: None,
                puzzles,
                latest: record,
            });
            if record.is_classic() {
                player.games += 1;
                player.total += u128::from(record.generations);
                player.best = player.best.max(Some(record.generations));
            }
            if record.date() >= player.latest.date() {
                player.latest = record;
            }
        }
        let this_game = ledger.this_game();
        let by_puzzles =
            this_game.or(ledger.classic_games().next()).is_none_or(|game| !game.is_classic());
        let merit = |player: &Totals| {
            (by_puzzles.then_some(player.puzzles), player.best.filter(|_| !by_puzzles))
        };
        let mut players = Vec::from_iter(players.into_values());
        players
            .sort_unstable_by_key(|player| (Reverse((merit(player), player.total)), player.name));
        let mut ahead = 0;
        for equals in players.chunk_by_mut(|a, b| merit(a) == merit(b)) {
            equals.iter_mut().for_each(|player| player.place = ahead + 1);
            ahead += equals.len();
        }
        Self {
            players,
            by_puzzles,
            has_puzzles: !progress.is_empty(),
            me: this_game.map(PlayerRecord::name),
        }
    }

    pub(super) fn all(&self) -> &[Totals<'a>] {
        &self.players
    }

    pub(super) fn is_me(&self, player: &Totals) -> bool {
        self.me.is_some_and(|me| is_same_player(me, player.name))
    }

    pub(super) fn title(&self) -> String {
        let order = if self.by_puzzles {
            "puzzles at par, and then by daily streak"
        } else {
            "the generations of their best game"
        };
        format!("{}, by {order}", counted(self.players.len() as u64, "player"))
    }

    /// The cells for the best game, the puzzles at par and the streak. Those of puzzles are empty
    /// until someone has played one.
    fn scores(
        &self,
        &Totals { best, puzzles: Progress { at_par, streak }, .. }: &Totals,
    ) -> [String; 3] {
        let at_par =
            if self.has_puzzles { format!("{at_par}/{}", course().len()) } else { String::new() };
        let streak = if self.has_puzzles { grouped(streak) } else { String::new() };
        [best.map_or("-".into(), |best| best.to_string()), at_par, streak]
    }

    /// Without places or dates, for a reader who has the games themselves.
    pub(super) fn totals(&self, is_shown: impl Fn(&str) -> bool, width: usize) -> Vec<String> {
        let columns = [
            Text("Player"),
            Number("Games"),
            Number("Total"),
            Number("Best"),
            Number("At par"),
            Number("Streak"),
        ];
        let rows = self.players.iter().filter(|player| is_shown(player.name)).map(|player| {
            let [best, at_par, streak] = self.scores(player);
            [
                player.name.into(),
                player.games.to_string(),
                player.total.to_string(),
                best,
                at_par,
                streak,
            ]
        });
        table_lines(columns, rows, width).collect()
    }

    pub(super) fn in_one_column(&self, width: usize) -> Vec<String> {
        let columns = [
            Number("Place"),
            Text("Player"),
            Number("Best"),
            Number("Games"),
            Number("At par"),
            Number("Streak"),
            Text("Last date"),
            Text(""),
        ];
        let rows = self.players.iter().map(|player| {
            let [best, at_par, streak] = self.scores(player);
            let (date, mark) =
                (player.latest.date.to_string(), if self.is_me(player) { "<- you" } else { "" });
            [
                player.place.to_string(),
                player.name.into(),
                best,
                player.games.to_string(),
                at_par,
                streak,
                date,
                mark.into(),
            ]
        });
        table_lines(columns, rows, width).collect()
    }

    /// Two halves side by side, so that a class fits a screen. `None` if there is no room to tell
    /// every name from the others.
    pub(super) fn in_two_columns(&self, width: usize) -> Option<Vec<String>> {
        let columns = [
            Number("#"),
            Text("Player"),
            Number("Best"),
            Number("At par"),
            Number("Streak"),
            Text(""),
        ];
        let row = |player: &Totals, name: String| {
            let [best, at_par, streak] = self.scores(player);
            [
                player.place.to_string(),
                name,
                best,
                at_par,
                streak,
                if self.is_me(player) { "<-" } else { "" }.into(),
            ]
        };
        let blank_names =
            self.players.iter().map(|player| row(player, "-".repeat(MIN_NAME_COLUMNS)));
        let narrowest = Table::measure(columns, blank_names).compact().width();
        let spare = (width.saturating_sub(BETWEEN_COLUMNS.len()) / 2).checked_sub(narrowest)?;
        let names = Vec::from_iter(self.players.iter().map(|player| player.name));
        let names = distinct_short_names(&names, MIN_NAME_COLUMNS + spare)
            .filter(|names| names.len() > 1)?;

        let rows = self.players.iter().zip(&names).map(|(player, name)| row(player, name.clone()));
        let table = Table::measure(columns, rows.clone()).compact();
        let half = self.players.len().div_ceil(2);
        let mut right = table.lines(rows.clone().skip(half));
        let join = |left: String| {
            let padding = " ".repeat(table.width().saturating_sub(left.width()));
            format!("{left}{padding}{BETWEEN_COLUMNS}{}", right.next().unwrap_or_default())
                .trim_end()
                .into()
        };
        Some(table.lines(rows.take(half)).map(join).collect())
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
