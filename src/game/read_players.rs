//! Reads the ledger of past games. Its format, and saving to it, are in `ledger/`.

use std::path::Path;

use crate::ledger::{Ledger, LedgerError};

/// Reads the ledger at `path`. A file that is missing or empty holds no games.
pub fn read_players(path: impl AsRef<Path>) -> Result<Ledger, LedgerError> {
    Ledger::read(path.as_ref())
}
