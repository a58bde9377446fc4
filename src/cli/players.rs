//! `life players`, which prints the ledger as tables, JSON or CSV, or verifies its puzzle records.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
};

use super::args::{CsvArgs, LedgerArg};
use crate::{
    cli::failure::Failure,
    game::{
        display_summary::display_players, read_players::read_players,
        session::warn_of_skipped_records,
    },
    puzzle::Standings,
    storage::ledger::{Ledger, write_csv, write_json},
    text::{printable, printable_path},
};

#[derive(Debug, clap::Args)]
pub(super) struct Players {
    /// Print the records as JSON
    #[arg(long, conflicts_with = "csv_output")]
    json: bool,
    #[command(flatten)]
    csv: CsvArgs,
    /// Replay every puzzle record, list those that disagree, and fail if there are any
    #[arg(long, conflicts_with_all = ["json", "csv_output"])]
    verify: bool,
    #[command(flatten)]
    ledger: LedgerArg,
}

impl Players {
    pub(super) fn run(self, ledger: LedgerArg) -> Result<(), Failure> {
        let path = self.ledger.or(ledger).path();
        let ledger = read_players(&path)?;
        warn_of_skipped_records(&path, &ledger);
        if self.verify {
            return verify(&path, &ledger);
        }
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            write_json(&mut out, ledger.records())?;
        } else if let Some(style) = self.csv.style() {
            write_csv(&mut out, style, ledger.records())?;
        } else {
            display_players(&mut out, &ledger)?;
        }
        Ok(out.flush()?)
    }
}

fn verify(path: &Path, ledger: &Ledger) -> Result<(), Failure> {
    let disagreements = Standings::replay(ledger.records()).disagreements;
    let total = ledger.records().len() - ledger.classic_games().count();
    let mut out = BufWriter::new(io::stdout().lock());
    if disagreements.is_empty() {
        writeln!(out, "Every puzzle record agrees with its replay ({total} checked).")?;
        return Ok(out.flush()?);
    }
    // A closed pipe is ignored, so that the exit status still reports the disagreements.
    let _ = disagreements.iter().try_for_each(|(record, disagreement)| {
        let (name, puzzle) =
            (printable(&record.name), record.puzzle.as_deref().unwrap_or_default());
        writeln!(
            out,
            "{}, line {}: {name}, {}: {disagreement}",
            printable_path(path),
            record.line,
            printable(puzzle)
        )
    });
    Err(Failure::Disagreements { count: disagreements.len(), total })
}
