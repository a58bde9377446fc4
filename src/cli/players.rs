//! `life players`.

use std::io::{self, BufWriter, Write};

use super::args::LedgerArg;
use crate::{
    display_summary::display_players,
    failure::Failure,
    game::warn_of_skipped_records,
    ledger::{write_csv, write_json},
    read_players::read_players,
};

#[derive(Debug, clap::Args)]
pub(super) struct Players {
    /// Print the records as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print the records as CSV
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    ledger: LedgerArg,
}

impl Players {
    pub(super) fn run(self, ledger: LedgerArg) -> Result<(), Failure> {
        let path = self.ledger.or(ledger).path();
        let ledger = read_players(&path)?;
        warn_of_skipped_records(&path, &ledger);
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            write_json(&mut out, ledger.records())?;
        } else if self.csv {
            write_csv(&mut out, ledger.records())?;
        } else {
            display_players(&mut out, &ledger)?;
        }
        Ok(out.flush()?)
    }
}
