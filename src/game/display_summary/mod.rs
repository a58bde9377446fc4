//! Shows all the players. A pipe gets every game; `on_terminal` shows as much as fits.

mod on_terminal;
pub(crate) mod tables;

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use self::tables::{ANY_WIDTH, games_table, write_tables};
use crate::{
    duel::record::describe_result,
    ledger::Ledger,
    puzzle::{
        Leaderboards,
        leaderboard_table::{Rows, daily_result, leaderboard_table},
    },
    standings::standings_table,
};

/// Writes every game in the ledger, oldest first, and the leaders at each puzzle.
///
/// A game that has just been played is marked, and its table comes last, just above the prompt.
pub fn display_summary(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    let tables = match ledger.screen {
        Some(screen) => on_terminal::tables_to_fit(ledger, screen),
        None => all_tables(ledger),
    };
    write_tables(out, &tables)
}

fn all_tables(ledger: &Ledger) -> Vec<Vec<String>> {
    let this_game = ledger.this_game();
    let games = games_table(ledger.classic_games(), this_game, ANY_WIDTH);
    let puzzles = Leaderboards::replay(ledger.records());
    let leaders = |rows: Rows| leaderboard_table(&puzzles, rows, ANY_WIDTH);
    match this_game {
        None => vec![games, leaders(Rows::Around(None))],
        Some(game) if game.is_classic() => vec![leaders(Rows::Around(this_game)), games],
        Some(duel) if duel.duel.is_some() => {
            let result = describe_result(duel).into_iter().collect();
            vec![result, standings_table(ledger, &puzzles, ANY_WIDTH)]
        }
        Some(attempt) => {
            vec![games, daily_result(&puzzles, attempt), leaders(Rows::OnePuzzle(attempt))]
        }
    }
}

/// How many rows of the screen the summary takes, with an empty line after each table.
pub(crate) fn summary_height(ledger: &Ledger) -> usize {
    let tables = ledger.screen.map(|screen| on_terminal::tables_to_fit(ledger, screen));
    on_terminal::height(&tables.unwrap_or_default())
}

/// The ledger to show at the end: the one that was just `saved` to `path`. Someone who leaves a
/// puzzle untried has saved nothing, and on a terminal gets the summary all the same.
pub(crate) fn ledger_to_show(saved: Option<Ledger>, path: Option<&Path>) -> Option<Ledger> {
    let path = path.filter(|_| io::stdout().is_terminal());
    saved.or_else(|| Ledger::read(path?).ok()).map(Ledger::for_stdout)
}

/// For when a signal ends the program, and nothing can be done about a failure.
pub(crate) fn summary_on_signal(saved: Option<Ledger>, path: Option<&Path>) {
    if let Some(ledger) = ledger_to_show(saved, path) {
        let _ = display_summary(io::stdout(), &ledger);
    }
}
