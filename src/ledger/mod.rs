//! Reads and changes the ledger, `players.json`. People edit it by hand, so reading is lenient, and
//! appending a record or renaming a player leaves the rest of the file as it was typed.

mod document;
pub(crate) mod edit_players;
mod editor;
mod export;
pub(crate) mod lock;
mod log;
pub(crate) mod lost_games;
pub(crate) mod names;
pub(crate) mod read;
mod record;
pub(crate) mod recorder;
pub(crate) mod save_player;
pub(crate) mod session;
pub(crate) mod splice;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, path::PathBuf};

use serde_json::value::RawValue;

use self::document::Document;
use crate::{terminal, text::number::counted};
pub use document::SyntaxError;
pub(crate) use export::{write_csv, write_json};
pub(crate) use names::{is_same_player, player_key};
pub use read::LedgerError;
pub use record::PlayerRecord;
pub(crate) use record::{DuelKeys, Ending, Field};

/// The ledger that is used if no other is named.
pub(crate) const LEDGER_FILE: &str = "players.json";

const MAX_WARNINGS: usize = 10;

/// The games in a ledger, oldest first.
#[derive(Debug, Clone, Default)]
pub struct Ledger {
    records: Vec<PlayerRecord>,
    /// The first few entries that were not understood, and how many more there are.
    skipped: Vec<Skipped>,
    more_skipped: usize,
    /// Whether the last record was appended by this process.
    ends_with_this_game: bool,
    pub(crate) path: PathBuf,
    /// The rows and columns that its summary should fit in, if that is for a terminal.
    pub(crate) screen: Option<(usize, usize)>,
}

/// An entry that stays in the file but cannot be counted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: this record is not counted, because {fault}")]
pub(crate) struct Skipped {
    line: usize,
    fault: record::Fault,
}

impl Ledger {
    /// Marks the ledger as one to be shown on standard output, which may be a terminal.
    pub(crate) fn for_stdout(self) -> Self {
        Self { screen: terminal::screen_size(), ..self }
    }

    /// Who played the latest game.
    pub(crate) fn last_name(&self) -> Option<&str> {
        self.records().last().map(PlayerRecord::name)
    }

    /// Each player once, as first spelt, in alphabetical order.
    pub(crate) fn player_names(&self) -> Vec<&str> {
        let mut names = BTreeMap::new();
        for name in self.records.iter().flat_map(PlayerRecord::players) {
            names.entry(player_key(name)).or_insert(name);
        }
        names.into_values().collect()
    }

    /// The records that were understood.
    pub fn records(&self) -> &[PlayerRecord] {
        &self.records
    }

    /// One message, with its line, for each entry that was not understood. After ten, one message
    /// counts the rest.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let more = self.skipped.last().filter(|_| self.more_skipped > 0).map(|last| {
            let records = counted(self.more_skipped as u64, "more record");
            format!("from line {} on: {records} cannot be counted either", last.line)
        });
        self.skipped.iter().map(Skipped::to_string).chain(more)
    }

    /// The records that are not of puzzles or duels.
    pub(crate) fn classic_games(&self) -> impl DoubleEndedIterator<Item = &PlayerRecord> + Clone {
        self.records.iter().filter(|record| record.is_classic())
    }

    /// The record that a save has just added.
    pub(crate) fn this_game(&self) -> Option<&PlayerRecord> {
        self.records.last().filter(|_| self.ends_with_this_game)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, SyntaxError> {
        let document = Document::new(text)?;
        Ok(Self::from_entries(&document, &document.entries()?))
    }

    fn from_entries(document: &Document, entries: &[&RawValue]) -> Self {
        // No record is shorter than this, though an entry may be.
        let may_be_record =
            entries.iter().filter(|entry| entry.get().len() > r#"{"generations":0}"#.len());
        let mut ledger =
            Self { records: Vec::with_capacity(may_be_record.count() + 1), ..Self::default() };
        for (entry, line) in entries.iter().zip(document.lines_of(entries)) {
            match record::read_record(entry, line) {
                Ok(record) => ledger.records.push(record),
                Err(_) if ledger.skipped.len() == MAX_WARNINGS => ledger.more_skipped += 1,
                Err(fault) => ledger.skipped.push(Skipped { line, fault }),
            }
        }
        ledger
    }
}
