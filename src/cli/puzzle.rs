//! The `life puzzle` command: lists the puzzles, or starts playing them.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{
    args::LedgerArg,
    failure::{Failure, UsageError},
    sitting::{show_ledger, sign_in},
};
use crate::{
    game::{display_summary::summary_on_signal, read_players::read_players},
    puzzle::{self, Leaderboards, PuzzleJson, course, play::play_puzzles},
    terminal::{self, Prompter},
    text::{
        date::Date,
        printable,
        table::{
            Column::{Number, Text},
            write_table,
        },
    },
};

#[derive(Debug, clap::Args)]
pub(super) struct Puzzle {
    /// A name from `life puzzle --list`, or `daily` [default: choose from the list]
    name: Option<String>,
    /// The date of the daily puzzle [default: today]
    #[arg(long, requires = "name")]
    date: Option<Date>,
    /// List the puzzles, or the one named, instead of playing
    #[arg(long)]
    list: bool,
    /// Print the list as JSON
    #[arg(long, requires = "list")]
    json: bool,
}

impl Puzzle {
    pub(super) fn run(self, ledger: LedgerArg) -> Result<(), Failure> {
        if self.date.is_some()
            && !self.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("daily"))
        {
            return Err(UsageError::DateWithoutDaily.into());
        }
        let today = Some(self.date.unwrap_or_else(Date::today));
        let named = self.name.map(|name| puzzle::find(&name, today)).transpose()?;
        let listed = named.as_deref().map_or(course(), std::slice::from_ref);
        if self.json {
            let listed: Vec<_> = listed.iter().map(PuzzleJson::from).collect();
            let json = serde_json::to_string_pretty(&listed).map_err(io::Error::from)?;
            return Ok(writeln!(io::stdout(), "{json}")?);
        }
        let ledger = ledger.path();
        if self.list {
            return Ok(print_list(listed, &ledger)?);
        }
        if let Some(daily) = named.as_ref().filter(|puzzle| puzzle.is_in_the_future()) {
            return Err(Failure::FutureDaily(daily.name.clone()));
        }
        let mut prompter = Prompter::stdio();
        let session = sign_in(&mut prompter, &ledger)?;
        let saved = play_puzzles(&mut prompter, &session, named, summary_on_signal)?;
        Ok(show_ledger(saved, &session)?)
    }
}

/// Nobody has been asked their name, so the results shown are those of whoever played last.
fn print_list(puzzles: &[puzzle::Puzzle], ledger: &Path) -> io::Result<()> {
    let ledger =
        read_players(ledger).inspect_err(|error| terminal::warning(error)).unwrap_or_default();
    let player = ledger.records().last().map_or("", |record| record.name());
    let results = Leaderboards::replay(ledger.records());
    let rows = puzzles.iter().map(|puzzle| {
        let (flips, par) = (puzzle.max_flips.to_string(), puzzle.par().to_string());
        [
            puzzle.name.clone(),
            puzzle.goal.to_string(),
            flips,
            par,
            results.history(player, puzzle).describe(puzzle),
        ]
    });
    let best = format!("{}'s best", printable(player));
    let columns = [Text("Puzzle"), Text("Goal"), Number("Flips"), Number("Par"), Text(&best)];
    write_table(io::stdout().lock(), columns, rows)
}
