//! One player's best score at each puzzle, for the puzzle lists.

use std::collections::HashMap;

use crate::{
    ledger::{Ledger, is_same_player},
    puzzle::{Goal, Puzzle, Standings},
};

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
