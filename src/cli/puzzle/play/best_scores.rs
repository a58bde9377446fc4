//! One player's best score at each puzzle, for the puzzle lists.

use std::collections::HashMap;

use crate::{
    puzzle::{Goal, Puzzle, Standings},
    storage::ledger::Ledger,
};

/// A player's best score at each puzzle, by its name, and whether it took a hint.
#[derive(Debug)]
pub(crate) struct BestScores(HashMap<String, (u32, bool)>);

impl BestScores {
    pub(crate) fn of(player: &str, ledger: &Ledger) -> Self {
        let tables =
            Standings::replay(ledger.records().iter().filter(|record| record.name == player))
                .leaderboards;
        let solved = tables.iter().filter_map(|table| {
            let best = table.entries.first()?;
            Some((table.puzzle.name.clone(), (best.score?, best.hinted)))
        });
        Self(solved.collect())
    }

    pub(super) fn best(&self, puzzle: &Puzzle) -> Option<u32> {
        self.0.get(&puzzle.name).map(|&(score, _)| score)
    }

    /// A few words for a list, or none if the puzzle is unsolved.
    pub(crate) fn describe(&self, puzzle: &Puzzle) -> String {
        let Some(&(score, hinted)) = self.0.get(&puzzle.name) else { return String::new() };
        let result = match puzzle.goal {
            _ if score == puzzle.par() => "solved at par".into(),
            Goal::Snuff => format!("solved in {score}"),
            Goal::Outlast => format!("lasted {score}"),
        };
        if hinted { result + ", hinted" } else { result }
    }
}
