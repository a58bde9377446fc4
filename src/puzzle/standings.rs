//! Ranks the players at each puzzle. The ledger is edited by hand, so every score here comes from
//! replaying a record's flips, and never from its `score`.

use std::{
    borrow::Cow,
    cmp::Ordering,
    collections::{HashMap, HashSet, hash_map},
};

use super::{FlipError, Flips, Goal, Puzzle, UnknownPuzzle, course, find};
use crate::{
    ledger::{Field, Ledger, PlayerRecord, is_same_player, player_key},
    text::{date::Date, printable},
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
    pub(crate) fn has_seen_a_hint(&self, player: &str) -> bool {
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

/// What the ledger says of one player, by the name of the puzzle.
#[derive(Debug)]
pub(crate) struct BestScores(HashMap<String, History>);

/// What one player has done at one puzzle.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct History {
    pub(super) best: Option<u32>,
    best_was_hinted: bool,
    pub(super) has_seen_a_hint: bool,
}

impl BestScores {
    pub(crate) fn of(player: &str, ledger: &Ledger) -> Self {
        let records = ledger.records().iter().filter(|record| is_same_player(&record.name, player));
        let histories = Standings::replay(records).leaderboards.into_iter().map(|leaderboard| {
            let best = leaderboard.entries.first();
            let history = History {
                best: best.and_then(|best| best.score),
                best_was_hinted: best.is_some_and(|best| best.hinted),
                has_seen_a_hint: leaderboard.has_seen_a_hint(player),
            };
            (leaderboard.puzzle.name.clone(), history)
        });
        Self(histories.collect())
    }

    pub(super) fn history(&self, puzzle: &Puzzle) -> History {
        self.0.get(&puzzle.name).copied().unwrap_or_default()
    }

    /// A few words for a list, or none if the puzzle is unsolved.
    pub(crate) fn describe(&self, puzzle: &Puzzle) -> String {
        let history = self.history(puzzle);
        let Some(score) = history.best else { return String::new() };
        let result = match puzzle.goal {
            _ if score == puzzle.par() => "solved at par".into(),
            Goal::Snuff => format!("solved in {score}"),
            Goal::Outlast => format!("lasted {score}"),
        };
        if history.best_was_hinted { result + ", hinted" } else { result }
    }
}
