//! `life players`, which prints the ledger as tables, JSON or CSV, edits it, or verifies its puzzle
//! records.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
};

use super::{
    args::{CsvArgs, LedgerArg},
    failure::Failure,
};
use crate::{
    duel,
    game::{
        display_summary::tables::{ANY_WIDTH, games_table, totals_table, write_tables},
        read_players::read_players,
    },
    ledger::{
        Ledger, PlayerRecord,
        edit_players::{EditError, edit_players, rename_player},
        is_same_player,
        lost_games::{may_have_lost_games, recover_lost_games},
        names::parse_name,
        read::warn_of_skipped_records,
        write_csv, write_json,
    },
    puzzle::{
        Leaderboards,
        leaderboard_table::{Rows, leaderboard_table},
    },
    standings::{standing_of, standings_table},
    terminal::{self, Prompter},
    text::{number::counted, printable, printable_path},
};

#[derive(Debug, clap::Args)]
pub(super) struct Players {
    /// Show only this player's games; upper and lower case are the same
    #[arg(conflicts_with = "action")]
    name: Option<String>,
    /// Print the records as JSON
    #[arg(long, conflicts_with_all = ["csv_output", "action"])]
    json: bool,
    #[command(flatten)]
    csv: CsvArgs,
    /// Change a player's name in all their records, and nothing else
    #[arg(long, group = "action", conflicts_with = "csv_output")]
    #[arg(num_args = 2, value_names = ["OLD", "NEW"], action = clap::ArgAction::Set)]
    rename: Option<Vec<String>>,
    /// Open the ledger in your editor ($VISUAL or $EDITOR), and check it afterwards
    #[arg(long, group = "action", conflicts_with = "csv_output")]
    edit: bool,
    /// Replay every puzzle and duel, list those that disagree, and fail if there are any
    #[arg(long, group = "action", conflicts_with = "csv_output")]
    verify: bool,
}

impl Players {
    pub(super) fn run(self, ledger: LedgerArg) -> Result<(), Failure> {
        let path = ledger.path();
        if let Some([old, new]) = self.rename.as_deref() {
            return Ok(rename(&path, old.trim(), new.trim())?);
        } else if self.edit {
            return Ok(edit_players(&mut Prompter::stdio(), &path)?);
        }
        let mut ledger = read_players(&path)?;
        // A prompter takes over the keyboard, so there is none until it may be needed.
        if may_have_lost_games(&path, &ledger) {
            ledger = recover_lost_games(&mut Prompter::stdio(), &path, ledger)?;
        }
        warn_of_skipped_records(&path, &ledger);
        if self.verify {
            return verify(&path, &ledger);
        }
        for record in ledger.records() {
            if let Some(fault) = duel::record::disagreement(record) {
                let (path, line) = (printable_path(&path), record.line);
                terminal::warning(format_args!("{path}, line {line}: in this duel, {fault}"));
            }
        }
        let name = self.name.as_deref().map(str::trim);
        let records = ledger.records().iter();
        let records = records
            .filter(|it| name.is_none_or(|name| it.players().any(|it| is_same_player(name, it))));
        if let (Some(name), None) = (name, records.clone().next()) {
            return Err(EditError::unknown_player(name, &path, &ledger).into());
        }
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            write_json(&mut out, records)?;
        } else if let Some(style) = self.csv.style() {
            write_csv(&mut out, style, records)?;
        } else {
            display_players(&ledger, name)?;
        }
        Ok(out.flush()?)
    }
}

/// Writes every game, each player's totals, the standings, and each puzzle's players. With a
/// `player`, it writes only that player's rows.
fn display_players(ledger: &Ledger, player: Option<&str>) -> io::Result<()> {
    let width = terminal::screen_size().map_or(ANY_WIDTH, |(_, width)| width);
    let games = ledger.classic_games();
    let games = games.filter(|game| player.is_none_or(|player| is_same_player(player, &game.name)));
    let puzzles = Leaderboards::replay(ledger.records());
    let tables = [
        games_table(games.clone(), None, width),
        totals_table(games, width),
        match player {
            Some(player) => standing_of(player, ledger, &puzzles, width),
            None => standings_table(ledger, &puzzles, width),
        },
        leaderboard_table(&puzzles, player.map_or(Rows::All, Rows::Player), width),
    ];
    write_tables(io::stdout(), &tables)
}

pub(super) fn rename(path: &Path, old: &str, new: &str) -> Result<(), EditError> {
    let records = counted(rename_player(path, old, &parse_name(new)?)? as u64, "record");
    terminal::notice(format_args!("Renamed {} to {new} in {records}.", printable(old)));
    Ok(())
}

fn verify(path: &Path, ledger: &Ledger) -> Result<(), Failure> {
    let mut faults: Vec<(&PlayerRecord, String)> = Vec::new();
    for (record, fault) in Leaderboards::replay(ledger.records()).disagreements {
        let puzzle = printable(record.puzzle.as_deref().unwrap_or_default());
        faults.push((record, format!("{puzzle}: {fault}")));
    }
    for record in ledger.records() {
        faults
            .extend(duel::record::disagreement(record).map(|it| (record, format!("a duel: {it}"))));
    }
    let total = ledger.records().len() - ledger.classic_games().count();
    let mut out = BufWriter::new(io::stdout().lock());
    if faults.is_empty() {
        writeln!(out, "Every puzzle and duel agrees with its replay ({total} checked).")?;
        return Ok(out.flush()?);
    }
    for (record, fault) in &faults {
        let (path, name) = (printable_path(path), printable(&record.name));
        // A closed pipe is ignored, so that the exit status still reports the disagreements.
        let _ = writeln!(out, "{path}, line {}: {name}, {fault}", record.line);
    }
    Err(Failure::Disagreements { count: faults.len(), total })
}
