//! What each player has done at the puzzles: their best results, their pars and their streaks.

use std::{
    collections::{BTreeSet, HashMap},
    iter,
};

use super::{Entry, Goal, Leaderboard, Leaderboards, Puzzle, Score};
use crate::{
    ledger::{is_same_player, player_key},
    text::{
        date::Date,
        number::{counted, ordinal},
    },
};

/// How far a player has come at the puzzles.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Progress {
    /// The puzzles of the course that are solved at par.
    pub(crate) at_par: usize,
    /// The dailies of consecutive dates that count, up to yesterday's or today's.
    pub(crate) streak: u32,
}

/// What one player has done at one puzzle.
#[derive(Debug, Clone, Default)]
pub(crate) struct History {
    pub(super) best: Score,
    pub(super) has_seen_a_hint: bool,
    /// Each other player's best.
    rivals: Vec<Score>,
    /// For a daily, the streak up to the day before.
    streak_before: u32,
}

impl Leaderboards<'_> {
    /// Each puzzle player's progress, by [`player_key`].
    pub(crate) fn progress(&self) -> HashMap<String, Progress> {
        let mut players: HashMap<String, (usize, BTreeSet<Date>)> = HashMap::new();
        for Leaderboard { puzzle, entries, .. } in &self.all {
            for entry in entries {
                let (at_par, days) = players.entry(player_key(&entry.record.name)).or_default();
                match puzzle.date {
                    Some(date) if puzzle.earns_streak(entry.score) => _ = days.insert(date),
                    Some(_) => {}
                    None => *at_par += usize::from(puzzle.is_at_par(entry.score)),
                }
            }
        }
        let today = Date::today();
        let mut progress = HashMap::new();
        for (player, (at_par, days)) in players {
            let streak = streak(Some(today), &days).max(streak(today.day_before(), &days));
            progress.insert(player, Progress { at_par, streak });
        }
        progress
    }

    pub(crate) fn history(&self, player: &str, puzzle: &Puzzle) -> History {
        let mut history = History::default();
        if let Some(leaderboard) = self.all.iter().find(|it| it.puzzle.name == puzzle.name) {
            history.has_seen_a_hint = leaderboard.has_seen_a_hint(player);
            for entry in &leaderboard.entries {
                if entry.is_by(player) {
                    history.best = entry.score;
                } else {
                    history.rivals.push(entry.score);
                }
            }
        }
        if let Some(date) = puzzle.date {
            history.streak_before = streak(date.day_before(), &self.streak_days(player));
        }
        history
    }

    /// The dates of the dailies that count toward this player's streak.
    fn streak_days(&self, player: &str) -> BTreeSet<Date> {
        let mut days = BTreeSet::new();
        for Leaderboard { puzzle, entries, .. } in &self.all {
            if entries.iter().any(|entry| entry.is_by(player) && puzzle.earns_streak(entry.score)) {
                days.extend(puzzle.date);
            }
        }
        days
    }
}

impl Entry<'_> {
    pub(super) fn is_by(&self, player: &str) -> bool {
        is_same_player(&self.record.name, player)
    }
}

/// How many dates in a row are among `days`, going back from `last`.
fn streak(last: Option<Date>, days: &BTreeSet<Date>) -> u32 {
    let dates = iter::successors(last, |date| date.day_before());
    dates.take_while(|date| days.contains(date)).count() as u32
}

impl History {
    /// Whether nothing is left to gain: it is at par, or solved after a hint.
    pub(super) fn is_finished(&self, puzzle: &Puzzle) -> bool {
        puzzle.is_at_par(self.best) || (self.has_seen_a_hint && self.best.points.is_some())
    }

    /// A few words for a list, or none if the puzzle is unsolved.
    pub(crate) fn describe(&self, puzzle: &Puzzle) -> String {
        let Some(points) = self.best.points else { return String::new() };
        let hinted = if self.best.is_hinted { ", hinted" } else { "" };
        match puzzle.goal {
            _ if puzzle.is_at_par(self.best) => "solved at par".into(),
            Goal::Snuff => format!("solved in {points}{hinted}"),
            Goal::Outlast => format!("lasted {points}{hinted}"),
        }
    }

    /// For a daily, the player's place and streak, and a line for friends that gives no flip away.
    pub(super) fn daily_result(&self, puzzle: &Puzzle) -> Vec<String> {
        let Some(date) = puzzle.date else { return Vec::new() };
        let streak = self.streak_before + 1;
        let days = counted(streak, "day");
        if !puzzle.earns_streak(self.best) {
            return vec![if self.has_seen_a_hint {
                "After a hint, this daily does not count toward a streak.".into()
            } else if self.best.points.is_none() {
                format!("Not solved yet. Solve it for a streak of {days}.")
            } else {
                format!("Flipping nothing does as well. Beat that for a streak of {days}.")
            }];
        }
        let ahead = self.rivals.iter().filter(|&&rival| puzzle.rank(rival, self.best).is_lt());
        let (place, players) = (ordinal(ahead.count() + 1), self.rivals.len() + 1);
        let (result, par) = (self.describe(puzzle), puzzle.par());
        vec![
            format!("You are {place} of {players} at this daily. Your streak is {days}. To share:"),
            format!("Life daily {date}: {result} (par {par}), streak {streak}"),
        ]
    }
}
