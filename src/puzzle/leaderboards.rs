//! Ranks the players at each puzzle. The ledger is edited by hand, so every score here comes from
//! replaying a record's flips, and never from its `score`.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet, hash_map},
};

use super::{FlipError, Flips, Puzzle, Score, UnknownPuzzle, course, find};
use crate::{
    ledger::{Field, PlayerRecord, player_key},
    text::{date::Date, printable},
};

#[derive(Debug, Default)]
pub(crate) struct Leaderboards<'a> {
    /// In the order of the course, and then the dailies by date.
    pub(crate) all: Vec<Leaderboard<'a>>,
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
    pub(crate) score: Score,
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

impl<'a> Leaderboards<'a> {
    pub(crate) fn replay(records: impl IntoIterator<Item = &'a PlayerRecord>) -> Self {
        let mut puzzles = Self::default();
        let mut index = LeaderboardIndex::default();
        for (order, record) in records.into_iter().enumerate() {
            let Some(name) = &record.puzzle else { continue };
            let replayed = index
                .get_or_insert(name, record.date(), &mut puzzles.all)
                .and_then(|leaderboard| leaderboard.replay(record, order));
            puzzles.disagreements.extend(replayed.err().map(|error| (record, error)));
        }
        puzzles.all.iter_mut().for_each(Leaderboard::rank);
        puzzles.all.sort_by_cached_key(|Leaderboard { puzzle, .. }| {
            let in_course = course().iter().position(|listed| listed.name == puzzle.name);
            (in_course.unwrap_or(usize::MAX), puzzle.name.clone())
        });
        puzzles
    }
}

impl<'a> Leaderboard<'a> {
    /// Whether this is the puzzle of an attempt that we have just recorded.
    pub(super) fn is_of(&self, attempt: &PlayerRecord) -> bool {
        attempt.puzzle.as_ref() == Some(&self.puzzle.name)
    }

    pub(super) fn has_seen_a_hint(&self, player: &str) -> bool {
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
        let result = Score { points: score, is_hinted: hinted };
        self.entries.push(Entry { record, score: result, place: 0, order });
        match &record.score {
            Some(claimed) if claimed.parsed().copied() != score.map(u64::from) => {
                Err(Disagreement::Score { claimed: claimed.to_string(), replayed: score })
            }
            _ => Ok(()),
        }
    }

    /// Keeps each player's best entry, sorted by result and then by position in the ledger.
    fn rank(&mut self) {
        let compare = |a: &Entry, b: &Entry| self.puzzle.rank(a.score, b.score);
        let mut players = HashMap::<String, Entry>::new();
        for entry in self.entries.drain(..) {
            let best = players.entry(player_key(&entry.record.name)).or_insert(entry);
            if compare(&entry, best).is_lt() {
                *best = entry;
            }
        }
        self.entries.extend(players.into_values());
        self.entries.sort_unstable_by(|a, b| compare(a, b).then(a.order.cmp(&b.order)));
        let mut ahead = 0;
        for equals in self.entries.chunk_by_mut(|a, b| compare(a, b).is_eq()) {
            equals.iter_mut().for_each(|entry| entry.place = ahead + 1);
            ahead += equals.len();
        }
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
