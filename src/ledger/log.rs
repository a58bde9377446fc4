//! Keeps a copy of the latest games in a hidden file beside the ledger, `.players.json.log`.
//!
//! An editor that saves an old version of the ledger removes the games that have ended since. Each
//! game is written here first, so that it can be missed and put back. The log has the ledger's
//! format, and is changed under the ledger's lock. Only a game that cannot get the lock writes without
//! it, since that game would otherwise be lost.

use std::{
    collections::{HashMap, HashSet},
    io,
    path::{Path, PathBuf},
};

use super::{Ledger, PlayerRecord, lock::hidden_beside, write_json};
use crate::{
    files, terminal,
    text::{io_reason, printable_path},
};

/// How many games are kept, besides any that are missing from the ledger.
const MAX_GAMES: usize = 500;

pub(super) struct Log {
    /// The ledger itself, and not a link to it. `None` for a device, which has no log.
    ledger: Option<PathBuf>,
    pub(super) games: Vec<PlayerRecord>,
}

impl Log {
    /// The log is only a safeguard, so one that cannot be read counts as empty.
    pub(super) fn read(ledger: &Path) -> Self {
        let ledger = files::link_target(ledger).ok().filter(|_| !files::is_stream(ledger));
        let path = ledger.as_deref().map(log_path).filter(|path| path.is_file());
        let mut games = path.and_then(|path| Ledger::read(&path).ok()).unwrap_or_default().records;
        games.retain(|game| game.id.is_some());
        Self { ledger, games }
    }

    pub(super) fn holds(&self, game: &PlayerRecord) -> bool {
        self.games.iter().any(|logged| logged.id == game.id)
    }

    pub(super) fn add(&mut self, game: &PlayerRecord) {
        if !self.holds(game) {
            self.games.push(game.clone());
        }
    }

    pub(super) fn forget(&mut self, games: &[PlayerRecord]) {
        let ids: HashSet<_> = games.iter().map(|game| &game.id).collect();
        self.games.retain(|game| !ids.contains(&game.id));
    }

    /// The logged games that `ledger` has no record of.
    pub(super) fn missing_from(&self, ledger: &Ledger) -> Vec<PlayerRecord> {
        let recorded = self.records_in(ledger);
        self.games.iter().filter(|game| !recorded.contains_key(&game.id)).cloned().collect()
    }

    /// Takes over any corrections that were made in `ledger`, and drops the oldest games that are
    /// safely there.
    pub(super) fn follow(&mut self, ledger: &Ledger) {
        let recorded = self.records_in(ledger);
        let first_kept = self.games.len().saturating_sub(MAX_GAMES);
        for (index, game) in std::mem::take(&mut self.games).into_iter().enumerate() {
            match recorded.get(&game.id) {
                Some(_) if index < first_kept => {}
                Some(&corrected) => self.games.push(corrected.clone()),
                None => self.games.push(game),
            }
        }
    }

    /// The ledger's own records of the logged games, by their ids.
    fn records_in<'a>(&self, ledger: &'a Ledger) -> HashMap<&'a Option<String>, &'a PlayerRecord> {
        let ids: HashSet<_> = self.games.iter().map(|game| &game.id).collect();
        let logged = ledger.records.iter().filter(|record| ids.contains(&record.id));
        logged.map(|record| (&record.id, record)).collect()
    }

    /// A failure is only a warning: it must not keep a game out of the ledger too.
    pub(super) fn save(&self) {
        let Some(ledger) = &self.ledger else { return };
        let path = log_path(ledger);
        if let Err(error) = self.write(&path, ledger) {
            let (path, reason) = (printable_path(&path), io_reason(&error));
            terminal::warning(format_args!("cannot write {path}: {reason}"));
        }
    }

    fn write(&self, path: &Path, ledger: &Path) -> io::Result<()> {
        if self.games.is_empty() && !path.exists() {
            return Ok(());
        }
        let mut json = Vec::new();
        write_json(&mut json, &self.games)?;
        files::replace_like(path, ledger, &json)
    }
}

fn log_path(ledger: &Path) -> PathBuf {
    hidden_beside(ledger, "log")
}
