//! Ranks the players at each puzzle. The ledger is edited by hand, so every score here comes from
//! replaying a record's flips, and never from its `score`.

use std::{
    borrow::Cow,
    cmp::Ordering,
    collections::{BTreeSet, HashMap, HashSet, hash_map},
    iter,
};

use super::{FlipError, Flips, Goal, Puzzle, UnknownPuzzle, course, find};
use crate::{
    ledger::{Field, PlayerRecord, is_same_player, player_key},
    text::{
        date::Date,
        number::{counted, ordinal},
        printable,
    },
};

#[derive(Debug, Default)]
pub(crate) struct Standings<'a> {
    /// In the order of the course, and then the dailies by date.
    pub(crate) leaderboards: Vec<Leaderboard<'a>>,
    pub(crate) disagreements: Vec<(&'a PlayerRecord, Disagreement)>,
}

/// Each player's best attempt at one puzzle, the best first.
#[derive(Debug)]
pub(crate) struct Leaderboard<'a> {
    pub(crate) puzzle: Cow<'static, Puzzle>,
    pub(crate) entries: Vec<Entry<'a>>,
    /// The keys of the players who have seen a hint, whether or not they made an attempt after it.
    hinted_players: HashSet<String>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) record: &'a PlayerRecord,
    pub(crate) score: Option<u32>,
    /// Whether the player had seen a hint to this puzzle, in this session or an earlier one.
    pub(crate) hinted: bool,
    /// From 1. Equal results share a place.
    pub(crate) place: usize,
    /// The record's index in the ledger.
    order: usize,
}

/// What a replay finds wrong with a record.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Disagreement {
    #[error(transparent)]
    Puzzle(#[from] UnknownPuzzle),
    #[error("its flips, {:.60}, are not a list of [row, col] pairs", printable(.0))]
    UnreadableFlips(String),
    #[error("its flips are not allowed: {0}")]
    Flips(#[from] FlipError),
    #[error("it claims a score of {:.60}, but its flips {}", printable(.claimed), match .replayed {
        Some(score) => format!("score {score}"),
        None => "do not solve the puzzle".into(),
    })]
    Score { claimed: String, replayed: Option<u32> },
}

impl<'a> Standings<'a> {
    pub(crate) fn replay(records: impl IntoIterator<Item = &'a PlayerRecord>) -> Self {
        let mut standings = Self::default();
        let mut index = LeaderboardIndex::default();
        for (order, record) in records.into_iter().enumerate() {
            let Some(name) = &record.puzzle else { continue };
            let replayed = index
                .get_or_insert(name, record.date(), &mut standings.leaderboards)
                .and_then(|leaderboard| leaderboard.replay(record, order));
            standings.disagreements.extend(replayed.err().map(|error| (record, error)));
        }
        standings.leaderboards.iter_mut().for_each(Leaderboard::rank);
        standings.leaderboards.sort_by_cached_key(|Leaderboard { puzzle, .. }| {
            let in_course = course().iter().position(|listed| listed.name == puzzle.name);
            (in_course.unwrap_or(usize::MAX), puzzle.name.clone())
        });
        standings
    }
}

impl<'a> Leaderboard<'a> {
    /// Whether this is the puzzle of an attempt that we have just recorded.
    pub(super) fn is_of(&self, attempt: &PlayerRecord) -> bool {
        attempt.puzzle.as_ref() == Some(&self.puzzle.name)
    }

    fn has_seen_a_hint(&self, player: &str) -> bool {
        self.hinted_players.contains(&player_key(player))
    }

    /// Enters `record` with the score that its flips reach. A score that it states must agree.
    fn replay(&mut self, record: &'a PlayerRecord, order: usize) -> Result<(), Disagreement> {
        if record.hinted == Some(true) {
            self.hinted_players.insert(player_key(&record.name));
        }
        let hinted = self.has_seen_a_hint(&record.name);
        let flips = match &record.flips {
            // This record is of a hint alone, and is no attempt.
            None if record.hinted == Some(true) && record.score.is_none() => return Ok(()),
            None => Flips::default(),
            Some(Field::Parsed(pairs)) => Flips::from_pairs(&self.puzzle, pairs)?,
            Some(Field::Raw(text)) => {
                return Err(Disagreement::UnreadableFlips(text.to_string()));
            }
        };
        let score = self.puzzle.score(&flips).score;
        self.entries.push(Entry { record, score, hinted, place: 0, order });
        match &record.score {
            Some(claimed) if claimed.parsed().copied() != score.map(u64::from) => {
                Err(Disagreement::Score { claimed: claimed.to_string(), replayed: score })
            }
            _ => Ok(()),
        }
    }

    /// Keeps each player's best entry, sorted by result and then by position in the ledger.
    fn rank(&mut self) {
        let goal = self.puzzle.goal;
        let mut players = HashMap::<String, Entry>::new();
        for entry in self.entries.drain(..) {
            let best = players.entry(player_key(&entry.record.name)).or_insert(entry);
            if entry.compare(best, goal).is_lt() {
                *best = entry;
            }
        }
        self.entries.extend(players.into_values());
        self.entries.sort_unstable_by(|a, b| a.compare(b, goal).then(a.order.cmp(&b.order)));
        let mut ahead = 0;
        for equals in self.entries.chunk_by_mut(|a, b| a.compare(b, goal).is_eq()) {
            equals.iter_mut().for_each(|entry| entry.place = ahead + 1);
            ahead += equals.len();
        }
    }
}

impl Entry<'_> {
    /// Of equal scores, the one reached without a hint is better.
    fn compare(&self, other: &Self, goal: Goal) -> Ordering {
        goal.rank(self.score, other.score).then(self.hinted.cmp(&other.hinted))
    }
}

/// Maps each spelling of a puzzle's name to its leaderboard, so that a daily is generated once.
#[derive(Default)]
struct LeaderboardIndex<'a> {
    by_spelling: HashMap<(&'a str, Option<Date>), usize>,
    by_name: HashMap<String, usize>,
}

impl<'a> LeaderboardIndex<'a> {
    fn get_or_insert<'t>(
        &mut self,
        name: &'a str,
        played_on: Option<Date>,
        leaderboards: &'t mut Vec<Leaderboard<'a>>,
    ) -> Result<&'t mut Leaderboard<'a>, Disagreement> {
        let today = played_on.filter(|_| name.eq_ignore_ascii_case("daily"));
        let index = match self.by_spelling.entry((name, today)) {
            hash_map::Entry::Occupied(known) => *known.get(),
            hash_map::Entry::Vacant(new) => {
                let puzzle = find(name, today)?;
                *new.insert(*self.by_name.entry(puzzle.name.clone()).or_insert_with(|| {
                    leaderboards.push(Leaderboard {
                        puzzle,
                        entries: Vec::new(),
                        hinted_players: HashSet::new(),
                    });
                    leaderboards.len() - 1
                }))
            }
        };
        Ok(&mut leaderboards[index])
    }
}

/// How far a player has come at the puzzles. The greater is the further.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Progress {
    /// The puzzles of the course that are solved at par.
    pub(crate) at_par: usize,
    /// The dailies of consecutive dates that are solved, up to yesterday's or a later one.
    pub(crate) streak: u32,
}

/// What one player has done at one puzzle.
#[derive(Debug, Clone, Default)]
pub(crate) struct History {
    pub(super) best: Option<u32>,
    pub(super) best_was_hinted: bool,
    pub(super) has_seen_a_hint: bool,
    /// Each other player's best score, and whether it was hinted.
    rivals: Vec<(Option<u32>, bool)>,
    /// For a daily, the streak up to the day before.
    streak_before: u32,
}

impl Standings<'_> {
    /// Each puzzle player's progress, by [`player_key`].
    pub(crate) fn progress(&self, today: Date) -> HashMap<String, Progress> {
        let mut players = HashMap::<String, (usize, BTreeSet<Date>)>::new();
        for Leaderboard { puzzle, entries, .. } in &self.leaderboards {
            for entry in entries {
                let (at_par, dates) = players.entry(player_key(&entry.record.name)).or_default();
                match puzzle.date {
                    Some(date) => dates.extend(entry.score.map(|_| date)),
                    None => *at_par += usize::from(entry.score == Some(puzzle.par())),
                }
            }
        }
        let progress = |(at_par, dates): (usize, BTreeSet<Date>)| {
            let latest = dates.last().copied().filter(|&latest| Some(latest) >= today.day_before());
            Progress { at_par, streak: streak(latest, &dates) }
        };
        players.into_iter().map(|(player, solved)| (player, progress(solved))).collect()
    }

    pub(crate) fn history(&self, player: &str, puzzle: &Puzzle) -> History {
        let is_mine = |entry: &&Entry| is_same_player(&entry.record.name, player);
        let mut history = History::default();
        if let Some(leaderboard) = self.leaderboards.iter().find(|it| it.puzzle.name == puzzle.name)
        {
            let (mine, others): (Vec<&Entry>, Vec<&Entry>) =
                leaderboard.entries.iter().partition(is_mine);
            history.best = mine.first().and_then(|best| best.score);
            history.best_was_hinted = mine.first().is_some_and(|best| best.hinted);
            history.has_seen_a_hint = leaderboard.has_seen_a_hint(player);
            history.rivals = others.iter().map(|entry| (entry.score, entry.hinted)).collect();
        }
        if let Some(date) = puzzle.date {
            let is_solved = |it: &&Leaderboard| {
                it.entries.iter().find(is_mine).is_some_and(|entry| entry.score.is_some())
            };
            let dates = self.leaderboards.iter().filter(is_solved).filter_map(|it| it.puzzle.date);
            history.streak_before = streak(date.day_before(), &dates.collect());
        }
        history
    }
}

/// How many dates in a row are `solved`, going back from `last`.
fn streak(last: Option<Date>, solved: &BTreeSet<Date>) -> u32 {
    iter::successors(last, |date| date.day_before())
        .take_while(|date| solved.contains(date))
        .count() as u32
}

impl History {
    /// A few words for a list, or none if the puzzle is unsolved.
    pub(crate) fn describe(&self, puzzle: &Puzzle) -> String {
        let Some(score) = self.best else { return String::new() };
        let result = match puzzle.goal {
            _ if score == puzzle.par() => "solved at par".into(),
            Goal::Snuff => format!("solved in {score}"),
            Goal::Outlast => format!("lasted {score}"),
        };
        if self.best_was_hinted { result + ", hinted" } else { result }
    }

    /// For a daily, the player's place and streak, and a line for friends that gives no flip away.
    pub(super) fn daily_result(&self, puzzle: &Puzzle) -> Vec<String> {
        let Some(date) = puzzle.date else { return Vec::new() };
        if self.best.is_none() {
            return vec![format!(
                "Not solved yet. Solve it for a streak of {}.",
                counted(self.streak_before + 1, "day")
            )];
        }
        let is_ahead = |&&(score, hinted): &&(Option<u32>, bool)| {
            puzzle.goal.rank(score, self.best).then(hinted.cmp(&self.best_was_hinted)).is_lt()
        };
        let place = ordinal(self.rivals.iter().filter(is_ahead).count() + 1);
        let (players, streak) = (self.rivals.len() + 1, self.streak_before + 1);
        vec![
            format!(
                "You are {place} of {players} at this daily. Your streak is {}. To share:",
                counted(streak, "day")
            ),
            format!(
                "Life daily {date}: {} (par {}), streak {streak}",
                self.describe(puzzle),
                puzzle.par()
            ),
        ]
    }
}
